"""The text of a saved page, without its menus."""

import re

from lxml import etree

from curator.formats.common.input_file import Input
from curator.formats.documents.document import Document, of_text

_BLOCKS = re.compile(
    r"br|p|div|pre|hr|li|ul|ol|d[ltd]|tr|table|caption|h[1-6]|blockquote|section|article|header|main"
)
_UNREAD = re.compile(r"script|style|noscript|template|nav|footer|select|button|svg|r[tp]")
_EDGE_SPACE = re.compile(r"\A[ \t\r\n]+|(?<![ \t\r\n])[ \t\r\n]+\Z")


class _Page:
    """Takes the parser's events. A tree would end at the depth that unclosed tags soon reach."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self.title = ""
        self.tables: list[list[list[str]]] = []
        self._data: list[str] = []
        self._unread = self._pre = 0
        """How many elements are open whose text is passed over, and how many <pre>."""
        self._cell = 0
        """Where in `parts` the current table cell starts."""

    def start(self, tag: str, attributes: object) -> None:
        self._edge(tag, 1)
        if tag == "table":
            self.tables.append([])
        elif tag == "tr" and self.tables:
            self.tables[-1].append([])
        elif tag in ("td", "th"):
            self._cell = len(self.parts)

    def end(self, tag: str) -> None:
        if tag == "title":
            self.title, self._data = self.title or "".join(self._data), []
        self._edge(tag, -1)
        if tag in ("td", "th"):
            if self.tables and self.tables[-1]:
                self.tables[-1][-1].append("".join(self.parts[self._cell :]).strip())
            self._cell = len(self.parts)
            self.parts.append("　")

    def data(self, text: str) -> None:
        if not self._unread:
            self._data.append(text)

    def close(self) -> None:
        self._edge("p", 0)

    def _edge(self, tag: str, step: int) -> None:
        # A line break within a text stays, since a style sheet may well show it.
        text, self._data = "".join(self._data), []
        self.parts.append(text if self._pre else _EDGE_SPACE.sub(" ", text))
        self.parts.append("\n" if _BLOCKS.fullmatch(tag) else "")
        self._unread += step * bool(_UNREAD.fullmatch(tag))
        self._pre += step * (tag == "pre")


def read(file: Input) -> Document:
    page = _Page()
    parser = etree.HTMLParser(target=page, encoding="utf-8", huge_tree=True)
    parser.feed(file.text().encode() or b" ")
    parser.close()
    text = "\n".join(line.strip(" \t") for line in "".join(page.parts).splitlines())
    return Document(of_text(text).lines, " ".join(page.title.split()), page.tables)

"""A text file as one speech, CNN/DailyMail's stories, and the SGML of DUC's newswire files."""

import html
import re
from collections.abc import Iterator

from curator.formats import limits
from curator.formats.common import markup
from curator.formats.common.input_file import Input
from curator.formats.interface import Record

_TAG = re.compile(r"</?[A-Za-z][^<>]*>")
_PARAGRAPH = re.compile(r"</?[Pps](?:\s[^<>]*)?>|\n\s*\n|\n(?=[ \t]{2,}|\t)")
_HIGHLIGHT = re.compile(r"^@highlight[ \t]*$", re.MULTILINE)


def records(file: Input) -> Iterator[Record]:
    file.format = "text"
    text = content(file)
    if not text.strip():
        return
    text, *highlights = _HIGHLIGHT.split(text)
    parts = documents(text.strip() if highlights else text)
    source = {"text": parts[0]} if len(parts) == 1 else {"documents": parts}
    summary = {"highlights": _summary(highlights)} if highlights else {}
    yield Record({"id": file.stem, **source, **summary}, file.place(1))


def _summary(highlights: list[str]) -> str:
    """A story's highlights are the sentences of one summary, and come without full stops."""
    points = filter(None, (" ".join(highlight.split()) for highlight in highlights))
    return " ".join(point if point[-1] in ".!?。" else f"{point}." for point in points)


def content(file: Input) -> str:
    text = file.text(limits.SPEECH_CHARACTERS, "the speech")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def documents(text: str) -> list[str]:
    """What stands in <TEXT> in each <DOC>; a file without those tags is one document."""
    if "<TEXT>" not in text or "</TEXT>" not in text:
        return [text]
    bodies = (
        [part.partition("</TEXT>")[0] for part in document.split("<TEXT>")[1:]]
        for document in text.split("</DOC>")
    )
    return [_prose("\n\n".join(body)) for body in bodies if body]


def _prose(sgml: str) -> str:
    """A paragraph a line, since newswire is wrapped at a fixed width."""
    paragraphs = (" ".join(_TAG.sub("", part).split()) for part in _PARAGRAPH.split(sgml))
    text = "\n".join(filter(None, paragraphs))
    return markup.ENTITY.sub(lambda found: html.unescape(found[0]), text)

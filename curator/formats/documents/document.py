"""A document of any kind, as lines."""

import re
import unicodedata
from dataclasses import dataclass, field
from importlib import import_module

from curator.formats import limits
from curator.formats.common.input_file import Input
from curator.formats.documents import layout

_DECOMPOSED = re.compile("[ぁ-ヿ][\u3099\u309a]|[\u2f00-\u2fd5]")
"""Kana as macOS spells them, and the radicals that PDFs give for kanji."""
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\u200b\u2060\ufeff\ufffe\uffff]")


@dataclass(frozen=True, slots=True)
class Document:
    lines: list[str]
    """A paragraph each, as far as the file tells."""
    title: str = ""
    """What a page calls itself, apart from its text."""
    tables: list[list[list[str]]] = field(default_factory=list)
    """The cells of its tables, which are among the lines too."""
    numbers: list[int] = field(default_factory=list)
    """In a text file, the line on which each paragraph starts."""


def read(file: Input, kind: str) -> Document:
    """`kind` is text, or the name of a module here: html, docx or pdf."""
    if kind == "text":
        return of_text(file.text())
    found: Document = import_module(f"curator.formats.documents.{kind}").read(file)
    return Document(list(map(_normalised, found.lines)), found.title, found.tables)


def check_size(characters: int, file: Input) -> None:
    what = f"{file.name}: the text"
    limits.check(characters, limits.RECORD_CHARACTERS, what, "characters", limits.CUT_IT)


def of_text(text: str) -> Document:
    pages, n = [], 1
    for page in _normalised(text).split("\f"):
        lines = page.splitlines()
        pages.append([layout.typed(line, at) for at, line in enumerate(lines, n) if line.strip()])
        n += page.count("\n")
    joined = layout.paragraphs(layout.without_margins(pages) if len(pages) > 1 else pages[0])
    return Document([line.text for line in joined], numbers=[line.n for line in joined])


def _normalised(text: str) -> str:
    text = _DECOMPOSED.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return _INVISIBLE.sub("", text).replace("\xa0", " ")

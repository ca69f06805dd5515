"""The topics of a reference, which `〔1〕…〔2〕…` marks."""

import re
from dataclasses import dataclass

from curator.records import Span

_MARKER = re.compile(r"〔(\d{1,3})〕")  # Four digits are a year.


@dataclass(frozen=True, slots=True)
class Topic:
    number: int | None
    """None for text that no marker precedes."""
    span: Span
    """Where `text` stands in the reference."""
    text: str


def split_topics(reference: str) -> list[Topic]:
    """Each topic that has text, without its marker and the space around it."""
    markers = list(_MARKER.finditer(reference))
    numbers = [None, *(int(marker[1]) for marker in markers)]
    starts = [0, *(marker.end() for marker in markers)]
    ends = [*(marker.start() for marker in markers), len(reference)]
    topics = []
    for number, start, end in zip(numbers, starts, ends, strict=True):
        if text := reference[start:end].strip():
            first = reference.index(text, start)
            topics.append(Topic(number, Span(first, first + len(text)), text))
    return topics


def has_topics(reference: str) -> bool:
    return _MARKER.search(reference) is not None


def strip_topics(reference: str) -> str:
    """The reference without its markers."""
    return _MARKER.sub("", reference).strip()

"""Bunsetsu dependencies from GiNZA, as plain values that need no spaCy to read."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, islice, pairwise
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

PARSER = "ginza-5/1"
"""Part of a stored parse's key. Raise the last number when parses change."""

# The tokeniser refuses about 49 kB, and the parser is lost long before that.
_LONGEST = 600
_BATCH = 16
# "strings" spells out the words that have vectors, which the parser finds by their hashes.
_UNUSED = ("ner", "morphologizer", "compound_splitter", "attribute_ruler", "strings")


@dataclass(frozen=True, slots=True)
class Segment:
    """A bunsetsu, as offsets into its sentence."""

    start: int
    end: int
    head: int
    """The index of the later segment that it depends on; -1 for the last."""


@dataclass(frozen=True, slots=True)
class Parse:
    """A sentence and the segments that cover it, without gaps."""

    text: str
    segments: tuple[Segment, ...]


Parses = Callable[[Sequence[str]], list[Parse]]
"""`parse`, or a cache in front of it."""


def parse(sentences: Sequence[str]) -> list[Parse]:
    """One tree for each sentence. The first call loads GiNZA, which takes seconds."""
    from threadpoolctl import threadpool_limits

    if not sentences:
        return []
    parts = [_parts(sentence) for sentence in sentences]
    docs = _ginza().pipe(chain.from_iterable(parts), batch_size=_BATCH)
    # BLAS's threads wait for each other, which is several times slower if a core is busy.
    with threadpool_limits(1, user_api="blas"):
        return [
            Parse(sentence, _joined(each, [_segments(doc) for doc in islice(docs, len(each))]))
            for sentence, each in zip(sentences, parts, strict=True)
        ]


def encode(parsed: Parse) -> bytes:
    ends_and_heads = [[segment.end, segment.head] for segment in parsed.segments]
    return json.dumps(
        [parsed.text, ends_and_heads], ensure_ascii=False, separators=(",", ":")
    ).encode()


def decode(data: bytes) -> Parse:
    text, ends_and_heads = json.loads(data)
    return Parse(text, _tiled(ends_and_heads))


@cache
def _ginza() -> "Language":
    import spacy
    from thinc.api import use_ops

    # Parsing is mostly matrix products, at which NumPy's BLAS is far quicker than spaCy's BLIS.
    with use_ops("numpy", use_blis=False):
        nlp = spacy.load("ja_ginza", exclude=_UNUSED)
    nlp.add_pipe("disable_sentencizer", before="parser")
    return nlp


def _parts(sentence: str) -> list[str]:
    """An overlong sentence in parts, cut after commas where it has any."""
    parts, start = [], 0
    while start < len(sentence):
        end = start + _LONGEST
        if end < len(sentence):
            end = sentence.rfind("、", start, end) + 1 or end
        parts.append(sentence[start:end])
        start = end
    return parts


def _segments(doc: "Doc") -> list[tuple[int, int]]:
    """The start and head of each bunsetsu. One without a later head leans on the next."""
    labels = doc.user_data["bunsetu_bi_labels"]
    starts: list[int] = []
    owners = []
    for token in doc:
        if labels[token.i] == "B":
            starts.append(token.idx)
        owners.append(len(starts) - 1)
    heads = [index + 1 for index in range(len(starts))]
    for token in doc:
        if owners[token.head.i] > owners[token.i] and not token.is_punct:
            heads[owners[token.i]] = owners[token.head.i]
    # GiNZA gives the comma after an opening word to the following bunsetsu.
    text = doc.text
    shifted = [start + (start > 0 and text[start] == "、") for start in starts]
    none_emptied = len({*shifted, len(text)}) > len(starts)
    return list(zip(shifted if none_emptied else starts, heads, strict=True))


def _joined(parts: list[str], trees: list[list[tuple[int, int]]]) -> tuple[Segment, ...]:
    """One tree, in which the root of each part depends on the root of the last."""
    last = sum(map(len, trees)) - 1
    ends_and_heads: list[Sequence[int]] = []
    offset = 0
    for part, tree in zip(parts, trees, strict=True):
        first = len(ends_and_heads)
        for (_, head), (end, _) in pairwise(tree):
            ends_and_heads.append((offset + end, first + head))
        offset += len(part)
        ends_and_heads.append((offset, last if len(ends_and_heads) < last else -1))
    return _tiled(ends_and_heads)


def _tiled(ends_and_heads: Sequence[Sequence[int]]) -> tuple[Segment, ...]:
    """Segments that each start where the one before it ends."""
    starts = [0, *(end for end, _ in ends_and_heads)]
    return tuple(
        Segment(start, end, head)
        for start, (end, head) in zip(starts, ends_and_heads, strict=False)
    )

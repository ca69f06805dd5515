"""Finding speeches whose source lies inside another's."""

import re
from collections.abc import Iterable, Iterator, Sequence

from curator.records import Speech, Status
from curator.store.database import Transaction
from curator.store.listing import Filter
from curator.store.state import resolve
from curator.text import fold

_SHORTEST = 30
"""Characters. Anything shorter, such as a greeting, recurs without being copied."""

_PREFIX_END = re.compile("[\u3000：:）〕]")
"""Where a speaker's name in front of a sentence may end."""

_INNER_END = re.compile(r"[。！？\n](?=.)|[.!?](?= )")
"""Where sentences may have been joined, which must not hide a speech that starts or ends there."""

_FEW = 10
"""Speeches. For more, reading every stored speech is quicker than a search for each."""

Sources = dict[str, dict[int, dict[str, str]]]
"""Source keys by opening, length and text. Many speeches may share a formal opening."""


def opening(speech: Speech) -> str:
    """Empty for a speech that is too slight to look for."""
    start = _squeezed(speech.text[: 8 * _SHORTEST])[:_SHORTEST]
    return start if len(start) == _SHORTEST and speech.status is not Status.EXCLUDED else ""


def find_containments(tx: Transaction | None, new: Sequence[Speech]) -> set[tuple[str, str]]:
    """Outer and inner source keys, for what lies inside the new speeches and around them."""
    fresh = _sources(new)
    pairs = {pair for speech in new for pair in _inside(speech, fresh)}
    if tx is None or not new:
        return pairs
    stored = tx.listing.openings()
    wanted = {id for s in new for start, _ in _starts(s) for id in stored.get(start, {}).values()}
    known = _sources(resolve(each).speech for each in tx.speeches.each(wanted))
    pairs.update(pair for speech in new for pair in _inside(speech, known))
    for each in tx.speeches.each(_suspects(tx, [speech for speech in new if opening(speech)])):
        pairs.update(_inside(resolve(each).speech if each.cells else each.imported, fresh))
    return pairs


def _suspects(tx: Transaction, inner: Sequence[Speech]) -> Iterable[str]:
    """The speeches that may contain any of these: those with a long word of its start."""
    if len(inner) > _FEW:
        return tx.listing.ids()
    starts = (speech.sentences[0].text[: 8 * _SHORTEST] for speech in inner if speech.sentences)
    words = {max(fold(start).split(), key=len, default="")[:_SHORTEST] for start in starts}
    return {id for word in words for id in tx.listing.ids(Filter(text=word))}


def _sources(speeches: Iterable[Speech]) -> Sources:
    found: Sources = {}
    for speech in speeches:
        if start := opening(speech):
            text = _squeezed(speech.text)
            found.setdefault(start, {}).setdefault(len(text), {})[text] = speech.source.key
    return found


def _inside(speech: Speech, sources: Sources) -> Iterator[tuple[str, str]]:
    """What starts where a sentence does, and ends where one does."""
    starts = _starts(speech)
    if not any(start in sources for start, _ in starts):
        return
    text = _squeezed(speech.text)
    ends = {len(text), *(offset for _, offset in starts)}
    inner_keys = [
        texts.get(text[offset : offset + size])
        for start, offset in starts
        for size, texts in sources.get(start, {}).items()
        if offset + size in ends and size < len(text)
    ]
    if any(inner_keys):
        outer_key = speech.source.key
        yield from ((outer_key, key) for key in inner_keys if key)


def _starts(speech: Speech) -> list[tuple[str, int]]:
    """The opening that each sentence would give a speech, and its offset without white space."""
    text, offset, end, starts = _squeezed(speech.text), 0, 0, []
    for sentence in speech.sentences:
        marks = (
            *_PREFIX_END.finditer(sentence.text, 0, _SHORTEST),
            *_INNER_END.finditer(sentence.text),
        )
        for start in (0, *sorted(mark.end() for mark in marks)):
            offset += len(_squeezed(speech.text[end : sentence.start + start]))
            end = sentence.start + start
            starts.append((text[offset : offset + _SHORTEST], offset))
    return starts


def _squeezed(text: str) -> str:
    return "".join(text.split())

"""Finding speeches whose source lies inside another's."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise

from curator.records import Speech, Status, comparable
from curator.store.database import Transaction
from curator.store.state import resolve
from curator.text import fold

_SHORTEST = 30
"""Characters. Anything shorter, such as a greeting, recurs without being copied."""

_PREFIX_END = re.compile("[\u3000：:）〕]")
"""Where a speaker's name in front of a sentence may end."""

_INNER_END = re.compile(r"[。｡．！？\n](?=.)|[.!?](?= )")
"""Where sentences may have been joined, which must not hide a speech that starts or ends there."""

_WORD = re.compile(r"[a-z]+|[^\W_]")
"""What no punctuation or line break comes in the middle of."""

_FEW = 10
"""Speeches. For more, reading every stored speech is quicker than a search for each."""

Sources = dict[str, dict[int, dict[str, str]]]
"""Source keys by opening, length and text. Many speeches may share a formal opening."""


def opening(speech: Speech) -> str:
    """Empty for a speech that is too slight to look for."""
    start = ""
    for sentence in speech.sentences:
        if len(start := (start + comparable(sentence.text))[:_SHORTEST]) == _SHORTEST:
            break
    return start if len(start) == _SHORTEST and speech.status is not Status.EXCLUDED else ""


def find_containments(tx: Transaction | None, new: Sequence[Speech]) -> set[tuple[str, str]]:
    """Outer and inner source keys, for what lies inside the new speeches and around them."""
    fresh = _sources(new)
    pairs = {pair for speech in new for pair in _inside(speech, fresh)}
    if tx is None or not new:
        return pairs
    stored = tx.listing.openings()
    wanted = {id for s in new for start in _openings(s) for id in stored.get(start, {}).values()}
    known = _sources(resolve(each).speech for each in tx.speeches.each(wanted))
    pairs.update(pair for speech in new for pair in _inside(speech, known))
    for each in tx.speeches.each(_suspects(tx, [speech for speech in new if opening(speech)])):
        pairs.update(_inside(resolve(each).speech if each.cells else each.imported, fresh))
    return pairs


def _suspects(tx: Transaction, inner: Sequence[Speech]) -> Iterable[str]:
    """The speeches that may contain any of these."""
    if len(inner) > _FEW:
        return tx.listing.ids()
    starts = (fold(speech.sentences[0].text[: 8 * _SHORTEST]) for speech in inner)
    return {id for start in starts for id in tx.listing.holding(_WORD.findall(start)[:_SHORTEST])}


def _sources(speeches: Iterable[Speech]) -> Sources:
    found: Sources = {}
    for speech in speeches:
        if start := opening(speech):
            text = comparable("".join(sentence.text for sentence in speech.sentences))
            found.setdefault(start, {}).setdefault(len(text), {})[text] = speech.source.text_key
    return found


def _inside(speech: Speech, sources: Sources) -> Iterator[tuple[str, str]]:
    """What starts where a sentence does, and ends where one does."""
    text, offsets = _letters(speech)
    ends = {len(text), *offsets}
    inner_keys = [
        texts.get(text[offset : offset + size])
        for offset in offsets
        for size, texts in sources.get(text[offset : offset + _SHORTEST], {}).items()
        if offset + size in ends and size < len(text)
    ]
    if any(inner_keys):
        outer_key = speech.source.text_key
        yield from ((outer_key, key) for key in inner_keys if key)


def _openings(speech: Speech) -> list[str]:
    """Those that its sentences would give a speech."""
    text, offsets = _letters(speech)
    return [text[offset : offset + _SHORTEST] for offset in offsets]


def _letters(speech: Speech) -> tuple[str, list[int]]:
    """Its comparable text, and the offsets in that at which another speech could start."""
    parts = []
    for sentence in speech.sentences:
        said = sentence.text
        marks = (*_PREFIX_END.finditer(said, 0, _SHORTEST), *_INNER_END.finditer(said))
        cuts = [0, *sorted(mark.end() for mark in marks), len(said)]
        parts += [comparable(said[start:end]) for start, end in pairwise(cuts)]
    return "".join(parts), list(dict.fromkeys(accumulate(map(len, parts), initial=0)))

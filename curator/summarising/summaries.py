"""Putting sentences together into a summary."""

import re
import sys
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from curator.records import CuratorError, Piece, Prediction, Source, Span, Speech, Summary
from curator.reduction import Parses, Reducer
from curator.reduction.draft import Candidate
from curator.reduction.reducer import Reduction
from curator.summarising.shortlist import best, picked, shortlist
from curator.text import rules
from curator.text.brackets import BRACKETS
from curator.text.reading import reading, source_as_read, speech_as_read

_STUB = 3  # A reduction this short, such as 次。, says less than the sentence cut at the limit.
# A cut splits no word that spaces set apart, and no pair of brackets.
_WORD = re.compile(r"\S+")
_CHARACTER = re.compile(
    "".join(f"{re.escape(left)}.*?{re.escape(right)}|" for left, right in BRACKETS.items()) + r"\S"
)


def wanted(source: Source, prediction: Prediction) -> list[str]:
    """The sentences that `summarise` may ask to have parsed."""
    if prediction.summary or not (prediction.picks and rules(source.language).is_reduced):
        return []
    source = source_as_read(source)
    return [source.sentences[n - 1] for n in shortlist(source, prediction)]


def summarise(
    source: Source,
    prediction: Prediction,
    reducer: Reducer,
    parses: Parses,
    max_sentences: int | None = None,
) -> Summary:
    """A summary within the limit or, with `max_sentences`, that many whole sentences.

    A system's own text is returned unchanged. Without that or any picks, the summary is empty.
    """
    check_max_sentences(max_sentences)
    if (text := prediction.summary) or not prediction.picks:
        length = rules(source.language).length
        unreduced = sum(length(source.sentences[n - 1]) for n in prediction.picks)
        return Summary(text, prediction.picks, length(text), unreduced)
    summary = _summarise(source_as_read(source), prediction, reducer, parses, max_sentences)
    return _with_written_offsets(summary, source)


def _summarise(
    source: Source,
    prediction: Prediction,
    reducer: Reducer,
    parses: Parses,
    max_sentences: int | None,
) -> Summary:
    if max_sentences:
        numbers = best(source, prediction, max_sentences)
        return _summary(source, {n: _whole(source, n) for n in numbers})
    picks = picked(source, prediction)
    if not rules(source.language).is_reduced:
        everything = best(source, prediction, len(source.sentences))
        reductions = _whole_sentences(source, picks) or _whole_sentences(source, everything)
    else:
        certain = dict.fromkeys(sorted(picks), 1.0)
        chances = shortlist(source, prediction) if reducer.chooses_sentences else certain
        reductions = _reduced(source, _candidates(source, chances, parses), reducer)
    used = {n: reduction for n, reduction in reductions.items() if reduction.text}
    if sum(len(reduction.text) for reduction in used.values()) > min(_STUB, source.limit // 10):
        return _summary(source, used)
    return _summary(source, {n: _cut(source, n) for n in picks[:1] or best(source, prediction, 1)})


def check_max_sentences(max_sentences: int | None) -> None:
    if max_sentences is not None and max_sentences < 1:
        raise CuratorError(f"A summary cannot have {max_sentences} sentences. Give 1 or more.")


def shorten(speech: Speech, numbers: Iterable[int], reducer: Reducer, parses: Parses) -> Summary:
    """The given sentences within the limit, with the segments that a reviewer kept."""
    written, speech = speech.source, speech_as_read(speech)
    source = speech.source
    kept = {n: speech.sentences[n - 1].kept for n in sorted(numbers)}
    live = [n for n in kept if kept[n] != () and source.sentences[n - 1].strip()]
    topics = _topics(speech, kept)
    if rules(source.language).is_reduced:
        candidates = [
            replace(candidate, kept=kept[candidate.n], topic=topics[candidate.n])
            for candidate in _candidates(source, dict.fromkeys(kept, 1.0), parses)
        ]
        reductions = _reduced(source, candidates, reducer)
    else:
        firsts = {topics[n]: n for n in reversed(live)}.values()
        turns = sorted(live, key=lambda n: (kept[n] is None, n not in firsts))
        fitting = _whole_sentences(source, turns)
        reductions = {
            n: fitting.get(n) or Reduction("", _pieces(source, n, 0), crowded=bool(kept[n]))
            for n in kept
        }
    if live and not any(reduction.text for reduction in reductions.values()):
        n = live[0]
        start = min(kept[n] or [Span(0, 0)]).start
        reductions[n] = replace(_cut(source, n, start), crowded=kept[n] is not None)
    return _with_written_offsets(_summary(source, reductions), written)


def _with_written_offsets(summary: Summary, source: Source) -> Summary:
    """Map the pieces back to the stored text. A speaker's prefix becomes a dropped piece."""
    pieces = []
    for n in summary.sentences:
        read = reading(source.sentences[n - 1], source.language)
        if read.starts[0]:
            pieces.append(Piece(n, Span(0, read.starts[0]), False))
        pieces += (replace(p, span=read.written(p.span)) for p in summary.pieces if p.n == n)
    return replace(summary, pieces=tuple(pieces))


def _topics(speech: Speech, numbers: Iterable[int]) -> dict[int, int]:
    """One topic for each sentence: of several, the one that the fewest sentences have."""
    served = {n: speech.sentences[n - 1].topics for n in numbers}
    counts = Counter(topic for topics in served.values() for topic in topics)
    if len(counts) < 2:
        return dict.fromkeys(served, 0)
    return {n: min(topics, key=counts.__getitem__, default=0) for n, topics in served.items()}


def _candidates(source: Source, chances: Mapping[int, float], parses: Parses) -> list[Candidate]:
    parsed = parses([source.sentences[n - 1] for n in chances]) if chances else []
    return [Candidate(n, parse, chances[n]) for n, parse in zip(chances, parsed, strict=True)]


def _reduced(
    source: Source, candidates: Sequence[Candidate], reducer: Reducer
) -> dict[int, Reduction]:
    reductions = reducer.reduce(source, candidates) if candidates else []
    return {c.n: reduction for c, reduction in zip(candidates, reductions, strict=True)}


def _whole_sentences(source: Source, numbers: Iterable[int]) -> dict[int, Reduction]:
    """Each of the sentences in turn, if there is still room for it."""
    length, room, taken = rules(source.language).length, source.limit, {}
    for n in numbers:
        if 0 < (size := length(source.sentences[n - 1])) <= room:
            taken[n], room = _whole(source, n), room - size
    return taken


def _whole(source: Source, n: int) -> Reduction:
    text = source.sentences[n - 1]
    return Reduction(text, _pieces(source, n, len(text)), crowded=False)


def _cut(source: Source, n: int, start: int = 0, end: int = sys.maxsize) -> Reduction:
    """The last resort: as much of a sentence as fits, from `start` on."""
    text, language = source.sentences[n - 1], source.language
    pattern = _WORD if rules(language).separator else _CHARACTER
    units = list(pattern.finditer(text, start, end))[: source.limit]
    start = units[0].start() if units else start
    whole = list(rules(language).unbreakable(text))
    for unit in reversed(units):
        if any(span.start < unit.end() < span.end for span in whole):
            continue
        cut = text[start : unit.end()] + "…" * (unit.end() < len(text))
        if rules(language).length(cut) <= source.limit:
            return Reduction(cut, _pieces(source, n, unit.end(), start), crowded=False)
    if units and text[start] in BRACKETS:
        return _cut(source, n, start + 1, units[0].end() - 1)  # A quotation too long to fit.
    return Reduction("…", _pieces(source, n, 0), crowded=False)


def _pieces(source: Source, n: int, end: int, start: int = 0) -> tuple[Piece, ...]:
    """A sentence of which one stretch is kept."""
    size = len(source.sentences[n - 1])
    stretches = (0, start, False), (start, end, True), (end, size, False)
    return tuple(
        Piece(n, Span(left, right), kept) for left, right, kept in stretches if left < right
    )


def _summary(source: Source, reductions: dict[int, Reduction]) -> Summary:
    numbers = tuple(sorted(reductions))
    texts = tuple(reductions[n].text for n in numbers)
    marked = (reductions[n].marker + reductions[n].text for n in numbers)
    text = rules(source.language).separator.join(filter(None, marked))
    length = rules(source.language).length
    return Summary(
        text,
        numbers,
        length(text),
        unreduced=sum(length(source.sentences[n - 1]) for n in numbers),
        pieces=tuple(piece for n in numbers for piece in reductions[n].pieces),
        reductions=texts,
        crowded=any(reduction.crowded for reduction in reductions.values()),
    )

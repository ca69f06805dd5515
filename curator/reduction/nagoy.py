"""Sentence reduction as in section 2.4 of Ogawa et al. (2019)."""

import math
from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from curator.records import Source, Span, Speech
from curator.reduction.draft import Candidate, Chunk, Draft, render
from curator.reduction.endings import closed, replace_ending
from curator.reduction.parsing import Parse, Parses, Segment
from curator.reduction.reducer import Align, Choice, Parameters
from curator.text import Word
from curator.text.japanese.numerals import expressions
from curator.text.japanese.words import words
from curator.text.topics import strip_topics

CHOOSES_SENTENCES = False

# The paper names these features, and says only that their weights were adjusted by hand.
_CASES = {"を": 1.0, "が": 0.8, "に": 0.6, "は": 0.4, "の": 0.4, "と": 0.3, "で": 0.2}
_NEARNESS = 1.0
_FREQUENCY = 0.5


def prepare(speeches: Sequence[Speech], align: Align, parses: Parses) -> list[Counter[str]]:
    """The nouns of each speech's references."""
    return [
        Counter(noun for text in speech.references for noun in _nouns(words(strip_topics(text))))
        for speech in speeches
    ]


def fit(samples: Sequence[Counter[str]], subsets: Sequence[Sequence[int]]) -> Iterator[Parameters]:
    for subset in subsets:
        nouns: Counter[str] = Counter()
        for at in subset:
            nouns.update(samples[at])
        yield {"nouns": dict(nouns)}


def importance(segment: Sequence[Word], depth: int, nouns: Mapping[str, int]) -> float:
    """A segment's score, from its depth, its case and its nouns' frequency in summaries."""
    particles = [word.surface for word in segment if word.pos == "助詞"]
    case = _CASES.get(particles[-1], 0.0) if particles else 0.0
    frequency = max((nouns.get(noun, 0) for noun in _nouns(segment)), default=0)
    return _NEARNESS / (1 + depth) + case + _FREQUENCY * math.log1p(frequency)


def drafts(parameters: Parameters, source: Source, candidates: Sequence[Candidate]) -> list[Draft]:
    return [_draft(candidate.parse, parameters["nouns"]) for candidate in candidates]


def choose(drafts: Sequence[Draft], room: int, allowed: Sequence[Choice | None]) -> list[Choice]:
    """Each last segment, then the most important segments that fit with their paths to it."""
    pools = [
        frozenset(range(len(draft))) if pool is None else pool
        for draft, pool in zip(drafts, allowed, strict=True)
    ]
    lasts = [(at, max(pool)) for at, pool in enumerate(pools) if pool]
    ranked = sorted(
        ((at, index) for at, pool in enumerate(pools) for index in sorted(pool)),
        key=lambda place: -drafts[place[0]][place[1]].value,
    )
    chosen: list[Choice] = [frozenset() for _ in drafts]
    for at, index in lasts + ranked:
        draft = drafts[at]
        grown = chosen[at] | (pools[at] & {*_path(draft, index), max(pools[at])})
        cost = len(render(draft, grown)) - len(render(draft, chosen[at]))
        if cost <= room:
            chosen[at], room = grown, room - cost
    return chosen


def _nouns(analysed: Iterable[Word]) -> list[str]:
    return [word.lemma for word in analysed if word.pos == "名詞"]


def _path(draft: Draft, index: int) -> Iterable[int]:
    while index >= 0:
        yield index
        index = draft[index].head


def _draft(parse: Parse, nouns: Mapping[str, int]) -> Draft:
    """The ending is replaced after parsing, so that both reducers share one stored parse."""
    if not parse.text.strip():
        return ()
    replaced = replace_ending(parse.text)
    segments = _with_whole_numbers(parse)
    *inner, last = [s for s in segments if replaced.startswith(parse.text[: s.start + 1])]
    ending = replaced[last.start :]
    score = importance(words(ending), 0, nouns)
    chunks = {
        len(inner): Chunk(Span(last.start, len(parse.text)), -1, ending, ending, score, score)
    }
    depths = {len(inner): 0}
    for index, segment in reversed(list(enumerate(inner))):
        head = min(segment.head, len(inner))
        depths[index] = depths[head] + 1
        text = parse.text[segment.start : segment.end]
        score = importance(words(text), depths[index], nouns)
        chunks[index] = Chunk(Span(segment.start, segment.end), head, text, closed(text), score)
    return tuple(chunks[index] for index in sorted(chunks))


def _with_whole_numbers(parse: Parse) -> list[Segment]:
    """The parser cuts 五、六十人 at the comma, and either half alone is another number."""
    inside = {at for start, end in expressions(parse.text) for at in range(start + 1, end)}
    lasts = [segment for segment in parse.segments if segment.end not in inside]
    ends = [segment.end for segment in lasts]
    return [
        Segment(start, s.end, bisect(ends, parse.segments[s.head].start) if s.head >= 0 else -1)
        for start, s in zip([0, *ends], lasts, strict=False)
    ]

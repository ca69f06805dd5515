"""Score systems' picks and summaries beside the baselines."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from curator.labelling import support
from curator.records import CuratorError, Language, Origin, Progress, Speech, silent, within
from curator.scoring.extraction import Extraction, extraction, is_judged
from curator.scoring.intervals import estimate
from curator.scoring.rouge import Measure
from curator.scoring.summaries import Pooling, is_over_long, pooling_of, score_text
from curator.scoring.units import Unit
from curator.summarising.evaluation.baselines import oracle, positional
from curator.summarising.evaluation.comparison import Scored, compare
from curator.summarising.evaluation.report import Figures, LanguageResults, Report, Result, Topics
from curator.summarising.summaries import check_max_sentences


@dataclass(frozen=True, slots=True)
class Contender:
    """What is scored, by speech id. Without picks it gets no extraction scores."""

    name: str
    summaries: Mapping[str, str]
    picks: Mapping[str, Collection[int]] | None = None
    stale: Collection[str] = ()
    """Its predictions for these were made on another text, and are not scored."""
    seen: Collection[str] = ()
    """It may have been trained on these."""


def evaluate(
    speeches: Sequence[Speech],
    systems: Sequence[Contender],
    *,
    labeller: str = "",
    max_sentences: int | None = None,
    seed: int = 0,
    progress: Progress = silent,
) -> Report:
    """Measure ROUGE on the speeches that have a reference, and extraction on those with labels.

    With `max_sentences`, limits do not apply and the baselines take that many sentences.
    """
    check_max_sentences(max_sentences)
    _check(speeches, systems)
    languages = sorted({speech.language for speech in speeches}, key=list(Language).index)
    results = {}
    for index, language in enumerate(languages):
        share = within(progress, index / len(languages), (index + 1) / len(languages))
        own = [speech for speech in speeches if speech.language is language]
        results[language] = _LanguageEvaluation(own, max_sentences, seed).run(systems, share)
    return Report(results, labeller, max_sentences, seed)


def _check(speeches: Sequence[Speech], systems: Sequence[Contender]) -> None:
    if not any(speech.references or _is_labelled(speech) for speech in speeches):
        raise CuratorError(
            "No speech has a reference or labels to measure against. "
            "Import speeches with their summaries, or review some."
        )
    for system in systems:
        if not any(speech.id in system.summaries for speech in speeches):
            first = next(iter(system.summaries), None)
            found = "it has none" if first is None else f"its first is for {first}"
            raise CuratorError(
                f"{system.name} has no summary of the speeches being evaluated: {found}. "
                f"Give its summaries the speeches' ids, such as {speeches[0].id}."
            )


def _is_labelled(speech: Speech) -> bool:
    return any(map(is_judged, speech.sentences))


class _LanguageEvaluation:
    """The speeches of one language, and how they are measured."""

    def __init__(self, speeches: list[Speech], max_sentences: int | None, seed: int) -> None:
        self.speeches = speeches
        self.max_sentences = max_sentences
        self.seed = seed
        self.referenced = [speech for speech in speeches if speech.references]
        labelled = list(filter(_is_labelled, speeches))
        self.labelled = {
            Topics.ALL: labelled,
            Topics.SINGLE: [speech for speech in labelled if not speech.multi_topic],
            Topics.MULTI: [speech for speech in labelled if speech.multi_topic],
        }

    def run(self, systems: Sequence[Contender], progress: Progress) -> LanguageResults:
        progress("Making the baselines", 0.0)
        simple = [self._positional("lead", from_end=False), self._positional("tail", from_end=True)]
        best = Contender("oracle", {s.id: oracle(s, self.max_sentences) for s in self.referenced})
        everyone = [*systems, *simple, best]
        rival = max(map(self._scored, simple), key=lambda each: sum(each.rouge.values()))
        results, scored = [], []
        for index, system in enumerate(everyone):
            progress(f"Scoring {system.name}", (index + 1) / (len(everyone) + 1))
            baseline = index >= len(systems)
            scored.append(self._scored(system, checked=not baseline))
            results.append(self._result(system, scored[-1], rival, baseline))
        pairs = combinations(scored[: len(systems)], 2)
        origins = Counter(
            sentence.origin
            for speech in self.speeches
            for sentence in filter(is_judged, speech.sentences)
        )
        pooled = Counter(pooling_of(s) for s in self.referenced if len(s.references) > 1)
        return LanguageResults(
            speeches=len(self.speeches),
            with_reference=len(self.referenced),
            labelled={topics: len(speeches) for topics, speeches in self.labelled.items()},
            labels={origin: origins[origin] for origin in Origin},
            pooling={pooling: pooled[pooling] for pooling in Pooling},
            rival=rival.name if self.referenced else None,
            systems=tuple(results),
            comparisons=tuple(compare(*pair, self.seed) for pair in pairs),
        )

    def _positional(self, name: str, from_end: bool) -> Contender:
        texts, picks = {}, {}
        for speech in self.speeches:
            extract = positional(speech, from_end, self.max_sentences)
            texts[speech.id], picks[speech.id] = extract.text, extract.picks
        return Contender(name, texts, picks)

    def _is_over_long(self, system: Contender, speech: Speech) -> bool:
        return not self.max_sentences and is_over_long(system.summaries.get(speech.id, ""), speech)

    def _texts(self, system: Contender) -> list[tuple[str, Speech]]:
        """Each summary and its speech. A missing or over-long one is scored as empty."""
        return [
            ("" if self._is_over_long(system, s) else system.summaries.get(s.id, ""), s)
            for s in self.referenced
        ]

    def _scored(self, system: Contender, checked: bool = False) -> Scored:
        """Only `checked` summaries are searched for claims that their source does not support."""
        picks, labelled = system.picks, self.labelled[Topics.ALL]
        given = [s for s in self.speeches if checked and system.summaries.get(s.id)]
        return Scored(
            system.name,
            system.summaries,
            rouge={speech.id: score_text(text, speech).f for text, speech in self._texts(system)},
            extraction={}
            if picks is None
            else {s.id: extraction([s], [picks.get(s.id, ())]) for s in labelled},
            unsupported={
                s.id: bool(support.check(s, system.summaries[s.id], [s.question]).findings)
                for s in given
            },
        )

    def _result(self, system: Contender, own: Scored, rival: Scored, baseline: bool) -> Result:
        gains = [[f - rival.rouge[id]] for id, f in own.rouge.items() if not baseline]
        unsupported = [[flag] for flag in own.unsupported.values()]
        return Result(
            name=system.name,
            baseline=baseline,
            extraction={
                topics: self._extraction([own.extraction[speech.id] for speech in speeches])
                for topics, speeches in self.labelled.items()
                if speeches and own.extraction
            },
            rouge=self._rouge(system) if self.referenced else {},
            gain=estimate(gains, self.seed)[0] if gains else None,
            missing=sum(speech.id not in system.summaries for speech in self.referenced),
            over_long=sum(self._is_over_long(system, speech) for speech in self.referenced),
            stale=sum(speech.id in system.stale for speech in self.speeches),
            unsupported=estimate(unsupported, self.seed)[0] if unsupported else None,
            may_have_seen=tuple(s.id for s in self.speeches if s.id in system.seen),
        )

    def _extraction(self, counts: Sequence[Extraction]) -> Figures:
        hits = [(c.hits, c.hits, 2 * c.hits) for c in counts]
        totals = [(c.positive, c.picked, c.positive + c.picked) for c in counts]
        return Figures(*estimate(hits, self.seed, totals))

    def _rouge(self, system: Contender) -> dict[Unit, dict[Measure, Figures]]:
        rows = []
        for text, speech in self._texts(system):
            scores = [score_text(text, speech, m, u) for u in Unit for m in Measure]
            rows.append([figure for s in scores for figure in (s.recall, s.precision, s.f)])
        column = iter(estimate(rows, self.seed))
        return {
            unit: {
                measure: Figures(next(column), next(column), next(column)) for measure in Measure
            }
            for unit in Unit
        }

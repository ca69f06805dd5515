"""What the review screen shows beside a speech: scores, candidates and both previews."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from curator.labelling.doubt import candidates
from curator.records import (
    CuratorError,
    Doubt,
    Label,
    Labelling,
    Prediction,
    Reason,
    Span,
    Speech,
    Split,
    Summary,
    fingerprint,
)
from curator.reduction import DEFAULT_REDUCER
from curator.store.recent import Recent
from curator.store.state import resolve
from curator.text import rules
from curator.text.reading import as_read
from curator.workspace.runs.model_files import reducer_from
from curator.workspace.runs.parses import ParseCache
from curator.workspace.runs.predictions import Forecasting, forecaster_of

if TYPE_CHECKING:
    from curator.models.interface import Weights
    from curator.reduction import Reducer


@dataclass(frozen=True, slots=True)
class Insight:
    labelling: Labelling | None
    prediction: Prediction | None
    """Out of sample. None before any training, and for dev and test speeches."""
    doubt: Doubt
    candidates: tuple[int, ...]
    """The positive and redundant sentences, and others that might be positive."""
    question: str
    """For an answer, the reference of the question before it."""


@dataclass(frozen=True, slots=True)
class Previews:
    from_labels: Summary | None
    """None without a positive sentence."""
    from_model: Summary | None


_previews: Recent[Summary | None] = Recent(8)
# These two spare each preview the reading of megabytes from the database.
_weights: Recent[Weights] = Recent(1)
_reducers: Recent[Reducer] = Recent(1)


class Previewing(Forecasting):
    def insight(self, speech: Speech) -> Insight:
        with self.database.reading() as tx:
            stored = self._stored(tx, speech.id)
            entry = tx.listing.get([stored.id])[stored.id]
            question = ""
            before = tx.listing.neighbour(entry, forward=False)
            if before and before.topic == entry.topic and before.speaker != entry.speaker:
                asked = resolve(tx.speeches.one(before.id)).speech.references
                asks = rules(speech.language).cues.asking.search
                if asked and asks(asked[0]) and not any(map(asks, speech.references)):
                    question = asked[0]
        labelling = stored.auto.labelling if stored.auto.is_for(speech) else None
        prediction = self.prediction(speech)
        doubt = entry.doubt
        if disputed := next((s.n for s in speech.sentences if s.disputed), None):
            doubt = Doubt(doubt.score, Reason.DISPUTED, disputed)
        return Insight(
            labelling, prediction, doubt, candidates(speech, labelling, prediction), question
        )

    def prediction(self, speech: Speech) -> Prediction | None:
        """The active run's, where a reviewer may see it."""
        if speech.split is not Split.TRAIN or not speech.sentences:
            return None
        for attempt in range(2):
            with self.database.reading() as tx:
                if found := tx.runs.predictions([speech]):
                    return found[speech.id]
                run = tx.runs.active()
            if attempt or run is None or speech.language not in run.languages:
                break
            self._predict_for([speech.id])  # It was cut or joined since the last training.
        return None

    def previews(self, speech: Speech, wait: bool = False) -> Previews:
        """Unless it may `wait` for the parser, it raises `UnparsedError` for missing parses."""
        from curator.summarising import shorten, summarise

        parses, reducer = ParseCache(self.database, wait), self._active_reducer()
        prediction = self.prediction(speech)
        numbers, source = positives(speech), speech.source

        def from_labels() -> Summary:
            parses.fetch(to_parse(speech, prediction))  # So that one error names all that lack.
            return shorten(speech, numbers, reducer, parses)

        def from_model() -> Summary | None:
            return summarise(source, prediction, reducer, parses) if prediction else None

        kept = [speech.sentences[n - 1].kept for n in numbers]
        labelled, predicted = (source, reducer, numbers, kept), (source, reducer, prediction)
        own = _previews.get(("labels", speech.id), labelled, from_labels) if numbers else None
        if own and (text := speech.approved_summary):
            with self.database.reading() as tx:
                basis = self._stored(tx, speech.id).shared("approved", {}).get("basis")
            if basis == approval_basis(speech, numbers):
                own = replace(own, text=text, length=rules(speech.language).length(text))
        return Previews(own, _previews.get(("model", speech.id), predicted, from_model))

    def prefetch(self, ids: Iterable[str]) -> None:
        """Parse what these speeches' previews need now, or after one likely edit."""
        for id in ids:
            with suppress(CuratorError):  # It may have been removed since.
                speech = self.speech(id)
                insight = self.insight(speech)
                texts = (speech.sentences[n - 1].text for n in insight.candidates)
                likely = [as_read(text, speech.language) for text in texts]
                if rules(speech.language).is_reduced:
                    self.parse(to_parse(speech, insight.prediction) + likely)

    def parse(self, sentences: Iterable[str]) -> None:
        ParseCache(self.database).fetch(list(sentences))

    def phrases(self, speech: Speech, n: int) -> list[Span]:
        """The phrases of sentence n that won PriorSum's pooling, if that is the active model."""
        with self.database.reading() as tx:
            run = tx.runs.active()
            if run is None or run.model != "priorsum" or speech.split is not Split.TRAIN:
                return []
            weights = _weights.get(
                "", run.id, lambda: forecaster_of(tx, run, held_out=False).model.weights()
            )
        from curator.models.priorsum.model import phrases

        return phrases(weights, speech.source, n)

    def _active_reducer(self) -> Reducer:
        with self.database.reading() as tx:
            key = run.reducer_key if (run := tx.runs.active()) else ""
            return _reducers.get("", key, lambda: reducer_from(DEFAULT_REDUCER, tx.runs.blob(key)))


def positives(speech: Speech) -> list[int]:
    return [s.n for s in speech.sentences if s.label is Label.POSITIVE]


def approval_basis(speech: Speech, numbers: Iterable[int]) -> str:
    """What a summary was approved with. Once a reviewer changes that, the preview is live again."""
    chosen = (speech.sentences[n - 1] for n in sorted(numbers))
    return fingerprint(speech.limit, *((s.text, s.kept and [*map(tuple, s.kept)]) for s in chosen))


def to_parse(speech: Speech, prediction: Prediction | None) -> list[str]:
    """The sentences whose parses the previews need."""
    from curator.summarising import wanted

    if not rules(speech.language).is_reduced:
        return []
    labelled = [as_read(speech.sentences[n - 1].text, speech.language) for n in positives(speech)]
    return labelled + (wanted(speech.source, prediction) if prediction else [])

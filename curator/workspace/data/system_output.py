"""The scores, picks and finished summaries that an export writes beside the speeches."""

import sys
from collections.abc import Iterable, Iterator, Sequence

from curator.formats import Format
from curator.models import BUILT_IN_MODEL
from curator.records import Prediction, Progress, Speech, Summary, within
from curator.store.cells import APPROVED, Approval
from curator.store.database import Transaction
from curator.store.statements import batches
from curator.store.stored import Stored
from curator.summarising import shorten
from curator.text import rules
from curator.workspace import reading
from curator.workspace.context import Context
from curator.workspace.review.preview import positives, to_parse
from curator.workspace.runs.parses import ParseCache
from curator.workspace.runs.predictions import active_predictions, active_reducer
from curator.workspace.runs.resolving import Outside, Runnable, predicted_by, resolve_model
from curator.workspace.runs.stored_drafts import drafted_once
from curator.workspace.runs.summarising import Style, summarised

_AT_ONCE = 2000
"""Speeches in memory."""


class SystemOutput:
    """It knows a speech once that has passed through `along`. By default the active run is used."""

    def __init__(
        self,
        context: Context,
        tx: Transaction,
        format: Format,
        system: Runnable | Outside | None,
        progress: Progress,
    ) -> None:
        self._context, self._tx, self._format = context, tx, format
        self._system, self._progress = system, progress
        self._predictions: dict[str, Prediction] = {}
        self._summaries: dict[str, Summary] = {}
        self._stale: list[str] = []
        self._lacking: list[str] = []

    def along(self, speeches: Iterable[Speech], is_scored: bool) -> Iterator[Speech]:
        """The speeches, each with its question, and after its output has been worked out."""
        # A file of predictions would be read again for each batch.
        is_file = isinstance(self._system, Outside) and self._system.file
        for batch in batches(speeches, sys.maxsize if is_file else _AT_ONCE):
            asked = reading.with_questions(self._tx, batch)
            if self._system:
                self._predict(self._system, asked)
            elif is_scored:
                self._predictions |= active_predictions(self._tx, asked)
            if self._format.needs_summary:
                self._summaries |= self._finished(asked)
            yield from asked

    def prediction(self, speech: Speech) -> Prediction | None:
        return self._predictions.get(speech.id)

    def scores(self, speech: Speech) -> Sequence[float] | None:
        return made.scores if (made := self.prediction(speech)) else None

    def summary(self, speech: Speech) -> Summary | None:
        return self._summaries.get(speech.id)

    def gaps(self) -> dict[str, list[str]]:
        """The speeches for which a named system had nothing, under each reason."""
        if not self._system:
            return {}
        return {
            f"Stale in {self._system.name}, as the text has changed": sorted(self._stale),
            f"Without a prediction by {self._system.name}": self._lacking,
        }

    def _predict(self, system: Runnable | Outside, speeches: Sequence[Speech]) -> None:
        predicted = predicted_by(self._context, system, speeches)
        self._predictions |= predicted.current
        self._stale += predicted.stale
        known = predicted.current.keys() | predicted.stale
        self._lacking += (s.id for s in speeches if s.sentences and s.id not in known)

    def _finished(self, speeches: Sequence[Speech]) -> dict[str, Summary]:
        """The approved summaries, and drafts where the format has no use for a reference."""
        by_id = {speech.id: speech for speech in speeches if speech.approved_summary}
        approved = {s.id: _approved(s, by_id[s.id]) for s in self._tx.speeches.each(by_id)}
        wanted = [
            s
            for s in speeches
            if s.sentences
            and s.id not in approved
            and (self._format.needs_reductions or not s.references)
        ]
        if self._format.dataset or self._system:
            return self._drafted(wanted) | approved
        return drafted_once(self._context.database, self._drafted, wanted) | approved

    def _drafted(self, speeches: Sequence[Speech]) -> dict[str, Summary]:
        """From the positive sentences, else from the system."""
        context, labelled = self._context, [speech for speech in speeches if positives(speech)]
        parses = ParseCache(context.database, progress=within(self._progress, 0, 0.5))
        parses.fetch([sentence for speech in labelled for sentence in to_parse(speech, None)])
        done = {s.id: shorten(s, positives(s), active_reducer(context), parses) for s in labelled}
        # Where a reviewer marked every sentence negative, there is nothing to say.
        rest = [s for s in speeches if s.id not in done and not all(x.label for x in s.sentences)]
        if not rest or self._format.needs_reductions:
            return done
        system, made = self._system, self._predictions
        if not system:
            system = resolve_model(context, None if self._tx.runs.active() else BUILT_IN_MODEL)
            made = predicted_by(context, system, rest).current
        progress = within(self._progress, 0.5, 1)
        drafts = summarised(context, system, rest, made, Style(), True, progress)
        return done | {each.speech.id: each.summary for each in drafts}


def _approved(stored: Stored, speech: Speech) -> Summary:
    """With what each sentence was reduced to, where that is known."""
    reduced = dict((stored.shared(APPROVED) or Approval()).reductions)
    used = [s for s in speech.sentences if s.text in reduced]
    text, length = speech.approved_summary, rules(speech.language).length
    numbers, reductions = tuple(s.n for s in used), tuple(reduced[s.text] for s in used)
    return Summary(text, numbers, length(text), sum(length(s.text) for s in used), (), reductions)

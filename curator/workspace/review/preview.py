"""What the review screen shows beside a speech: scores, candidates and both previews."""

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
from curator.store.cells import ALIGNED, APPROVED
from curator.store.database import Transaction
from curator.store.listing import Entry
from curator.store.recent import Recent
from curator.store.state import resolve
from curator.store.systems import ACTIVE, Predictions
from curator.summarising import shorten, summarise, wanted
from curator.text import rules
from curator.text.reading import as_read
from curator.workspace import reading
from curator.workspace.context import Context, present, view_of
from curator.workspace.review.exchanges import other_side
from curator.workspace.runs.parses import ParseCache
from curator.workspace.runs.predictions import (
    active_reducer,
    predict_for,
    predictor_of,
    suggestions,
)

if TYPE_CHECKING:
    from curator.models.interface import Weights


@dataclass(frozen=True, slots=True)
class Insight:
    labelling: Labelling | None
    prediction: Prediction | None
    """Out of sample. None for dev and test speeches and, before any training, with a reference."""
    doubt: Doubt
    candidates: tuple[int, ...]
    """The positive and redundant sentences, and others that might be positive."""
    question: str
    """For an answer without links, the reference of the question before it."""
    exchange: tuple[Speech, ...] = ()
    """The questions that it answers, then the answers to it."""
    is_aligned: bool = False
    """Whether it holds a newsletter's entry, which can be moved."""
    stale: bool = False
    """Whether the system's prediction was made on another text, and so is not shown."""


@dataclass(frozen=True, slots=True)
class Previews:
    from_labels: Summary | None
    """None without a positive sentence."""
    from_model: Summary | None


_previews: Recent[Summary | None] = Recent(8)
_weights: "Recent[Weights]" = Recent(1)  # Reading them takes megabytes from the database.


def insight(context: Context, speech: Speech, system: str = ACTIVE) -> Insight:
    with context.database.reading() as tx:
        stored = present(tx, speech.id)
        entry = tx.listing.get([stored.id])[stored.id]
        question = "" if entry.sitting else _question_before(tx, speech, entry)
        exchange = tuple(view_of(context, tx, each).speech for each in other_side(tx, speech))
    labelling = stored.auto.labelling if stored.auto.is_for(speech) else None
    found = _predictions(context, speech, system)
    prediction = found.current.get(speech.id)
    doubt = entry.doubt
    if disputed := next((s.n for s in speech.sentences if s.disputed), None):
        doubt = Doubt(doubt.score, Reason.DISPUTED, disputed)
    return Insight(
        labelling,
        prediction,
        doubt,
        candidates(speech, labelling, prediction),
        question,
        exchange,
        bool(stored.shared(ALIGNED)),
        bool(found.stale),
    )


def _question_before(tx: Transaction, speech: Speech, entry: Entry) -> str:
    """The reference of the speech before it, if that asks what this one answers."""
    before = tx.listing.neighbour(entry, forward=False)
    if not before or before.topic != entry.topic or before.speaker == entry.speaker:
        return ""
    asked = resolve(tx.speeches.one(before.id)).speech.references
    asks = rules(speech.language).cues.asking.search
    return asked[0] if asked and asks(asked[0]) and not any(map(asks, speech.references)) else ""


def _predictions(context: Context, speech: Speech, system: str) -> Predictions:
    """A speech that was cut or joined since the last training gets its prediction now."""
    with context.database.reading() as tx:
        found = suggestions(tx, speech, system)
        lacking = not found.current and system == ACTIVE and speech.split is Split.TRAIN
        run = tx.runs.active() if lacking else None
    if run is None or speech.language not in run.languages:
        return found
    predict_for(context, [speech.id])
    with context.database.reading() as tx:
        return suggestions(tx, speech, system)


def previews(
    context: Context, speech: Speech, wait: bool = False, system: str = ACTIVE
) -> Previews:
    """Unless it may `wait` for the parser, it raises `UnparsedError` for missing parses."""
    parses, reducer = ParseCache(context.database, wait), active_reducer(context)
    prediction = _predictions(context, speech, system).current.get(speech.id)
    if speech.replies_to:
        with context.database.reading() as tx:
            (speech,) = reading.with_questions(tx, [speech])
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
        with context.database.reading() as tx:
            approval = present(tx, speech.id).shared(APPROVED)
        if approval and approval.basis == approval_basis(speech, numbers):
            own = replace(own, text=text, length=rules(speech.language).length(text))
    return Previews(own, _previews.get(("model", speech.id, system), predicted, from_model))


def prefetch(context: Context, ids: Iterable[str], system: str = ACTIVE) -> None:
    """Parse what these speeches' previews need now, or after one likely edit."""
    for id in ids:
        with suppress(CuratorError):  # It may have been removed since.
            speech = reading.speech(context, id)
            known = insight(context, speech, system)
            texts = (speech.sentences[n - 1].text for n in known.candidates)
            likely = [as_read(text, speech.language) for text in texts]
            if rules(speech.language).is_reduced:
                parse(context, to_parse(speech, known.prediction) + likely)


def parse(context: Context, sentences: Iterable[str]) -> None:
    ParseCache(context.database).fetch(list(sentences))


def phrases(context: Context, speech: Speech, n: int) -> list[Span]:
    """The phrases of sentence n that won PriorSum's pooling, if that is the active model."""
    with context.database.reading() as tx:
        run = tx.runs.active()
        if run is None or run.model != "priorsum" or speech.split is not Split.TRAIN:
            return []
        weights = _weights.get(
            "", run.id, lambda: predictor_of(tx, run, out_of_fold=False).model.weights()
        )
    from curator.models.priorsum.model import phrases

    return phrases(weights, speech.source, n)


def positives(speech: Speech) -> list[int]:
    return [s.n for s in speech.sentences if s.label is Label.POSITIVE]


def approval_basis(speech: Speech, numbers: Iterable[int]) -> str:
    """What a summary was approved with. Once a reviewer changes that, the preview is live again."""
    chosen = (speech.sentences[n - 1] for n in sorted(numbers))
    return fingerprint(speech.limit, *((s.text, s.kept and [*map(tuple, s.kept)]) for s in chosen))


def to_parse(speech: Speech, prediction: Prediction | None) -> list[str]:
    """The sentences whose parses the previews need."""
    if not rules(speech.language).is_reduced:
        return []
    labelled = [as_read(speech.sentences[n - 1].text, speech.language) for n in positives(speech)]
    return labelled + (wanted(speech.source, prediction) if prediction else [])

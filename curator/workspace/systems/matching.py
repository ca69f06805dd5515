"""From what a file gives to full predictions on the stored speeches' sentences."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import chain

from curator.formats import GivenPrediction
from curator.models.common.sentence_selection import by_score
from curator.records import CuratorError, Label, Prediction, Span, Speech, comparable
from curator.store.stored import grid_of, spans_of
from curator.store.systems import projected
from curator.text.phrasing import counted, listed
from curator.workspace.derived.auto_labels import each_auto_labels
from curator.workspace.derived.labellers import Labeller

_CHOSEN = 0.5
_MOST_CHOSEN = 1 / 3
"""Where more of all the scores reach `_CHOSEN`, they rank the sentences and do not choose."""


def by_stored_id(
    given: Sequence[GivenPrediction], ids: Collection[str]
) -> tuple[dict[str, GivenPrediction], list[str]]:
    """The predictions by their speeches' full ids, and the given ids that name no speech.

    A file may have unique endings in place of all its ids.
    """
    full: dict[str, list[str]] = defaultdict(list)
    wanted = {each.id for each in given}
    sizes = {len(id) for id in wanted} if wanted.isdisjoint(ids) else set()
    for id in ids:
        for ending in {id, *(id[-size:] for size in sizes)} & wanted:
            full[ending].append(id)
    found: dict[str, GivenPrediction] = {}
    for each in (each for each in given if each.id in full):
        id, *others = names = full[each.id]
        if others:
            raise CuratorError(
                f"{each.place}: {each.id} ends {len(names)} ids: {listed(names)}. "
                "Give more of the id."
            )
        if found.setdefault(id, each) != each:
            raise CuratorError(
                f"{each.place}: {id} has another prediction at {found[id].place}. Keep one."
            )
    return found, [each.id for each in given if each.id not in full]


class Matcher:
    """Fills in what a system left out. How to read its scores is decided once, from all of them."""

    def __init__(self, given: Iterable[GivenPrediction], labeller: Labeller) -> None:
        self._labeller = labeller
        scores = list(chain.from_iterable(each.scores for each in given))
        low, high = min(scores, default=0.0), max(scores, default=1.0)
        self._low, self._high = (low, high) if low < 0 or high > 1 else (0.0, 1.0)
        cut = self._low / 2 + self._high / 2
        rare = sum(score >= cut for score in scores) <= _MOST_CHOSEN * len(scores)
        self._chooses = rare or set(scores) == {low, high}
        """Whether the scores say which sentences to pick, and do not only rank them."""
        self.notes: dict[str, None] = {}
        """What was filled in or passed over, and how."""

    def each(self, pairs: Sequence[tuple[Speech, GivenPrediction]]) -> dict[str, Prediction]:
        """Full predictions by id, without those that were made on another text."""
        made: dict[str, Prediction] = {}
        unsourced = []  # With a summary but no picks: the labeller finds them.
        for speech, given in pairs:
            if (
                given.summary
                and given.quoted
                and comparable("".join(given.quoted)) == comparable(speech.text)
            ):
                given = replace(given, quoted=(), sentences=given.quoted)  # The source, not picks.
            given = self._without_reference(speech, given)
            if (spans := _spans(speech, given)) is None:
                continue
            picks = _picks(speech, given, len(spans))
            if given.quoted and picks is None:
                continue
            scores = self._scaled(given.scores) or _as_scores(picks or (), len(spans))
            own = projected(
                Prediction(scores, picks or (), (), given.summary), spans, grid_of(speech)
            )
            if picks is None and given.summary:
                unsourced.append(replace(speech, references=(given.summary,)))
            elif picks is None:
                own = replace(own, picks=self._best(speech, own.scores))
            made[speech.id] = own
        for speech, picks in zip(unsourced, _sources_of(unsourced, self._labeller), strict=True):
            self.notes[f"The {self._labeller.name} labeller found the summaries' sentences."] = None
            own = made[speech.id]
            scores = own.scores if any(own.scores) else _as_scores(picks, len(own.scores))
            made[speech.id] = replace(own, scores=scores, picks=picks)
        return made

    def _without_reference(self, speech: Speech, given: GivenPrediction) -> GivenPrediction:
        """A data set's own records, with scores added, still hold the references."""
        has_source = given.text or given.sentences
        if not (has_source and (given.scores or given.picks) and given.summary):
            return given
        if comparable(given.summary) not in map(comparable, speech.references):
            return given
        self.notes["Passed over: the summaries that are the references."] = None
        return replace(given, summary="")

    def _scaled(self, scores: tuple[float, ...]) -> tuple[float, ...]:
        if not scores or (self._low, self._high) == (0, 1):
            return scores
        self.notes[f"Scores from {self._low:g} to {self._high:g} were scaled to 0–1."] = None
        low, width = self._low / 2, self._high / 2 - self._low / 2  # Halves cannot overflow.
        return tuple((score / 2 - low) / width if width else 0.0 for score in scores)

    def _best(self, speech: Speech, scores: Sequence[float]) -> tuple[int, ...]:
        if not self._chooses:
            self.notes["The picks are the best sentences, up to the limit."] = None
            return by_score(speech.source, scores)
        self.notes["The picks are the sentences from .5 up or, without one, the best."] = None
        chosen = tuple(n for n, score in enumerate(scores, 1) if score >= _CHOSEN)
        return chosen or (by_score(speech.source, scores) if len(set(scores)) > 1 else ())


def _sources_of(summarised: Sequence[Speech], labeller: Labeller) -> list[tuple[int, ...]]:
    """The sentences that each speech's reference was written from."""
    autos = each_auto_labels(summarised, labeller) if summarised else []
    marks = (auto.labelling.marks if auto.labelling else () for auto in autos)
    return [tuple(n for n, m in enumerate(own, 1) if m.label is Label.POSITIVE) for own in marks]


def _as_scores(picks: Collection[int], sentences: int) -> tuple[float, ...]:
    return tuple(float(n in picks) for n in range(1, sentences + 1))


def _spans(speech: Speech, given: GivenPrediction) -> tuple[Span, ...] | None:
    """Where the sentences that it numbers lie. None if the file shows another text."""
    own = [sentence.text for sentence in speech.sentences]
    if not given.sentences:
        same = given.text in ("", speech.text) or comparable(given.text) == comparable(speech.text)
        return spans_of(speech) if same else None
    if [*given.sentences] == own or [*map(comparable, given.sentences)] == [*map(comparable, own)]:
        return spans_of(speech)
    if comparable("".join(given.sentences)) != comparable("".join(own)):
        return None
    spans = [Span(0, 0)]  # The same text, cut into other sentences.
    for text in map(str.strip, given.sentences):
        if (start := speech.text.find(text, spans[-1].end)) < 0:
            return None
        spans.append(Span(start, start + len(text)))
    return tuple(spans[1:])


def _picks(speech: Speech, given: GivenPrediction, sentences: int) -> tuple[int, ...] | None:
    """The picks, if it gives any and its quotations are sentences of the speech.

    Scores, labels or picks that do not fit the number of `sentences` are refused.
    """
    has = f"{given.place}: {speech.id} has {counted(sentences, 'sentence')}"
    for size, what in ((len(given.scores), "score"), (given.count, "label")):
        if size not in (0, sentences):
            raise CuratorError(
                f"{has}, but {counted(size, what)}. Give one for each sentence of `curator export`."
            )
    if given.picks and given.picks[-1] > sentences:
        raise CuratorError(f"{has}, but {given.picks[-1]} is picked. `curator show` numbers them.")
    if not given.quoted:
        return given.picks
    numbers = {comparable(s.text): s.n for s in reversed(speech.sentences)}
    picks = {numbers.get(comparable(text), 0) for text in given.quoted}
    return None if 0 in picks else tuple(sorted(picks))

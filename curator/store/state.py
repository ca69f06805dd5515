"""The speech as it stands: what was imported, under reviewers' corrections and labels.

From the bottom up, the layers of labels are: auto, accepted in bulk, imported, each reviewer's
accepted and then single labels, and the adjudicator's.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from curator.records import Label, Origin, Sentence, Span, Speech, Status, Vote
from curator.store.cells import (
    ALIGNED,
    APPROVED,
    BENEATH,
    BOUNDARY,
    EXTENT,
    FOR_PRINT,
    HOLD,
    KEPT,
    LIMIT,
    MARK,
    REFERENCES,
    REPLIES,
    RULING,
    TOPIC,
    Acceptance,
    Approval,
    References,
    SpanLabel,
)
from curator.store.layers import Grid, remainders, trimmed
from curator.store.recent import Recent
from curator.store.stored import SHARED, Stored, basis_of, imported_layer, spans_of

_Laid = dict[int, list[SpanLabel]]
_CORRECTIONS = (BOUNDARY, EXTENT, REFERENCES, LIMIT)
_TIE_ORDER = (Label.POSITIVE, Label.REDUNDANT, Label.NEGATIVE)


@dataclass(frozen=True, slots=True)
class State:
    speech: Speech
    accepted_by: tuple[str, ...] = ()
    in_bulk: bool = False
    reviewers: tuple[str, ...] = ()
    """Everyone who has labelled any of it."""
    blind: bool = False
    """Whether others' labels are hidden."""


def resolve(stored: Stored, viewer: str | None = None, blind: bool = False) -> State:
    """With the labels in force or, for a viewer, with their own on top.

    A blind viewer sees nobody else's labels until they, or two others, have accepted the speech.
    """
    others = {place: value for place, value in stored.cells.items() if place[1].field is not MARK}
    imported = stored.imported
    inputs = (imported.text, imported.sentences, imported.references, stored.auto, others, blind)
    copies = (stored.group, stored.auto.setting)  # These share all but their description.
    lower = _lower_layers.get((copies, viewer), inputs, lambda: _LowerLayers(stored, viewer, blind))
    grid = lower.grid
    marks = {
        name: grid.lay(layer)
        for name, layer in stored.layers(MARK).items()
        if name == viewer or not lower.blind
    }
    sentences = lower.labelled(marks)
    _mend_links(sentences)

    reviewers = tuple(sorted(marks.keys() | lower.frozen.keys()))
    kept = _add_kept(stored, grid, sentences, viewer if lower.blind else None)
    status, note = _status(stored, bool(lower.standing), bool(reviewers or lower.ruled or kept))
    references = references_of(stored)
    approval = stored.shared(APPROVED) or Approval(imported.approved_summary)
    hidden = lower.blind and approval.by != viewer
    topic, replies = stored.shared(TOPIC), stored.shared(REPLIES)
    for_print, aligned = stored.shared(FOR_PRINT), stored.shared(ALIGNED) or ()
    speech = replace(
        imported,
        text=grid.text,
        sentences=tuple(sentences),
        references=references.texts,
        drafted=references.drafted,
        draft_summary=references.draft,
        approved_summary="" if hidden or references.texts else approval.text,
        limit=stored.shared(LIMIT) or imported.limit,
        documents=tuple(start for start in imported.documents if start < len(grid.text)),
        turns=tuple(turn for turn in imported.turns if turn[0] < len(grid.text)),
        topic=imported.topic if topic is None else topic,
        multi_topic=imported.multi_topic or len({p.summary for p in aligned if p.summary}) > 1,
        replies_to=replies.ids if replies else imported.replies_to,
        for_print=imported.for_print if for_print is None else for_print,
        status=status,
        note=note,
        contains=stored.contains,
    )
    return State(speech, lower.standing, lower.in_bulk, reviewers, lower.blind)


def references_of(stored: Stored) -> References:
    speech = stored.imported
    as_imported = References(speech.references, speech.drafted, speech.draft_summary)
    return stored.shared(REFERENCES) or as_imported


class _LowerLayers:
    """All but reviewers' single labels. It is kept, so a label on a long speech costs little."""

    def __init__(self, stored: Stored, viewer: str | None, blind: bool) -> None:
        self.grid, self.viewer, references = _grid(stored), viewer, references_of(stored)
        acceptances, rulings = stored.acceptances(), stored.layers(RULING).get(SHARED, [])
        versions = [references.texts, *references.accepted] if acceptances else ()
        bases = [basis_of(self.grid.text, texts) for texts in versions]
        standing = [(by, each) for by, each in acceptances if set(each.bases) & set(bases)]
        readers = {by for by, each in standing if not each.bulk}
        self.blind = blind and not (viewer and (viewer in readers or len(readers) > 1))
        if self.blind:
            rulings = [ruling for ruling in rulings if ruling.by == viewer]
            acceptances = [(by, each) for by, each in acceptances if by == viewer]
            standing = [(by, each) for by, each in standing if each.bulk]
        self.standing = tuple(dict.fromkeys(by for by, _ in standing))
        self.ruled = self.grid.lay(rulings)
        # Labels that nobody read give way to those of a corrected reference.
        bulk = _layers((by, each) for by, each in standing if each.bulk and bases[0] in each.bases)
        self.in_bulk = any(each.bulk for _, each in standing)
        read = _layers((by, each) for by, each in acceptances if not each.bulk)
        self.frozen = {name: self.grid.lay(layer) for name, layer in read.items()}
        unread = next(iter(bulk.values()), [])
        imported = stored.imported
        inputs = (imported.text, imported.sentences, stored.auto, stored.extent, self.grid.spans)
        self._unread = _unread.get(
            (stored.group, stored.auto.setting),
            (*inputs, unread),
            lambda: _unreviewed(stored, self.grid, unread),
        )
        self._beneath = self.grid.lay(stored.layers(BENEATH).get(SHARED, []))
        self._sentences = self._decided(
            self._unread, self.frozen, [self.ruled, *self.frozen.values()]
        )

    def labelled(self, marks: Mapping[str, _Laid]) -> list[Sentence]:
        """The sentences, with each reviewer's single labels on top of their accepted ones."""
        own = self.frozen | {
            name: _stack(self.grid, laid, self.frozen.get(name, {})) for name, laid in marks.items()
        }
        return self._decided(self._sentences, dict(sorted(own.items())), marks.values())

    def _decided(
        self, sentences: Sequence[Sentence], own: Mapping[str, _Laid], where: Iterable[_Laid]
    ) -> list[Sentence]:
        grid, ruled, decided = self.grid, self.ruled, list(sentences)
        votes: tuple[Vote, ...] = ()
        alike: object = None
        for i in sorted({i for laid in where for i in laid}):
            parts = [laid.get(i) for laid in own.values()]
            beneath = self._beneath.get(i, [])  # Completes a vote on part of a joined sentence.
            if beneath or parts != alike:  # A run of accepted negatives shares its votes.
                alike = None if beneath else parts
                votes = tuple(
                    Vote(name, grid.mark(grid.stack(i, part, beneath)))
                    for name, part in zip(own, parts, strict=True)
                    if part
                )
            ruling = Vote(ruled[i][0].by or "", grid.mark(ruled[i])) if i in ruled else None
            decided[i] = _decide(self._unread[i], votes, ruling, self.viewer)
        return decided


_lower_layers = Recent[_LowerLayers]()
_unread = Recent[list[Sentence]]()  # These outlast an acceptance.


def _grid(stored: Stored) -> Grid:
    """The text and its sentences after cuts and joins."""
    text, spans = stored.imported.text, list(spans_of(stored.imported))
    if extent := stored.shared(EXTENT):
        text = text[: extent.end]
        clipped = (span if span.end <= len(text) else trimmed(text, *span) for span in spans)
        spans = [span for span in clipped if span]
        spans += [Span(len(text) + start, len(text) + end) for start, end in extent.spans]
        text += extent.tail
    # Joins come first: a cut may lie in what stood between two sentences.
    for is_cut, offset in sorted((cut, at.start) for _, at, cut in stored.placed(BOUNDARY)):
        i = bisect_left(spans, offset, key=lambda span: span.start)
        if is_cut and i > 0 and offset < spans[i - 1].end:
            start, end = spans[i - 1]
            spans[i - 1 : i] = filter(
                None, (trimmed(text, start, offset), trimmed(text, offset, end))
            )
        elif not is_cut and 0 < i < len(spans) and spans[i].start == offset:
            spans[i - 1 : i + 1] = [Span(spans[i - 1].start, spans[i].end)]
    return Grid(text, spans)


def _layers(acceptances: Iterable[tuple[str, Acceptance]]) -> dict[str, list[SpanLabel]]:
    found: dict[str, list[SpanLabel]] = {}
    for reviewer, each in acceptances:
        if each.layer:
            found.setdefault(reviewer, []).extend(each.layer)
    return {name: sorted(layer, key=lambda part: part.start) for name, layer in found.items()}


def _stack(grid: Grid, upper: _Laid, lower: _Laid) -> _Laid:
    return lower | {i: grid.stack(i, parts, lower.get(i, [])) for i, parts in upper.items()}


def _unreviewed(stored: Stored, grid: Grid, bulk: Sequence[SpanLabel]) -> list[Sentence]:
    """The sentences before anyone read them."""
    auto, imported = stored.auto, stored.imported
    only_auto = not (bulk or stored.extent.labels or any(s.label for s in imported.sentences))
    if only_auto and auto.labelling and auto.spans == tuple(grid.spans):
        # Nearly every speech: no span needs laying.
        marks, text = auto.labelling.marks, grid.text
        return [
            Sentence(n, a, b, text[a:b], m.label, m.of, m.topics, Origin.AUTO, None, m.label)
            for n, ((a, b), m) in enumerate(zip(grid.spans, marks, strict=True), 1)
        ]

    end = stored.extent.end
    from_file = [p._replace(end=min(p.end, end)) for p in imported_layer(imported) if p.start < end]
    from_file += [part.shifted(end) for part in stored.extent.labels]
    automatic, files = grid.lay(auto.layer()), grid.lay(from_file)
    laid = _stack(grid, files, _stack(grid, grid.lay(bulk), automatic))
    sentences = []
    for i, (a, b) in enumerate(grid.spans):
        if i not in laid:
            sentences.append(Sentence(i + 1, a, b, grid.text[a:b]))
            continue
        m = grid.mark(laid[i])
        origin = Origin.IMPORTED if i in files else Origin.AUTO
        guess = grid.mark(automatic[i]).label if i in automatic else None
        sentences.append(
            Sentence(i + 1, a, b, grid.text[a:b], m.label, m.of, m.topics, origin, None, guess)
        )
    return sentences


def _decide(
    s: Sentence, votes: tuple[Vote, ...], ruling: Vote | None, viewer: str | None
) -> Sentence:
    """The adjudicated label, else the majority's. A tie is disputed, and leans to the labeller."""
    disputed = False
    if ruling:
        chosen = ruling
    elif len(votes) == 1:
        chosen = votes[0]
    else:
        tally = Counter(vote.mark.label for vote in votes)
        leaders = [label for label in _TIE_ORDER if tally[label] == max(tally.values())]
        disputed = len(leaders) > 1
        label = s.auto_label if s.auto_label in leaders else leaders[0]
        chosen = min(votes, key=lambda vote: (vote.reviewer != viewer, vote.mark.label != label))
    m = chosen.mark  # By position, which takes half the time of `replace`.
    return Sentence(
        *(s.n, s.start, s.end, s.text, m.label, m.of, m.topics, Origin.REVIEWER, chosen.reviewer),
        *(s.auto_label, disputed, ruling is not None, votes),
    )


def _mend_links(sentences: list[Sentence]) -> None:
    """Deal with redundant sentences whose target is not positive."""
    heirs: dict[int | None, int] = {}
    outvoted = []
    for s in [s for s in sentences if s.label is Label.REDUNDANT]:
        target = sentences[s.of - 1] if s.of and s.of != s.n else None
        if target and target.label is Label.POSITIVE:
            continue
        if target and s.origin is Origin.REVIEWER and target.reviewer != s.reviewer:
            outvoted.append((s, target.n))
            continue
        heir = heirs.setdefault(s.of, s.n)
        label, of = (Label.POSITIVE, None) if heir == s.n else (Label.REDUNDANT, heir)
        guess = label if s.origin is Origin.AUTO and s.auto_label else s.auto_label
        sentences[s.n - 1] = replace(s, label=label, of=of, auto_label=guess)
    for s, n in outvoted:  # The target lost the vote, unless it has just been promoted.
        if sentences[n - 1].label is not Label.POSITIVE:
            sentences[s.n - 1] = replace(s, disputed=True)


def _add_kept(stored: Stored, grid: Grid, sentences: list[Sentence], only_by: str | None) -> bool:
    """To the sentences that the choices cover whole. Returns whether there are any choices."""
    choices: dict[int, list[tuple[Span, tuple[Span, ...]]]] = {}
    for _, span, chosen in stored.placed(KEPT):
        if only_by in (None, chosen.by):
            for i in grid.touched(*span):
                choices.setdefault(i, []).append((span, chosen.spans))
    for i, own in choices.items():
        start, end = whole = grid.spans[i]
        # Two copies may have chosen on spans that overlap.
        own = [choice for choice in own if not remainders(grid.text, whole, choice[:1])][-1:] or own
        if not remainders(grid.text, whole, (span for span, _ in own)):
            within = ((max(a, start), min(b, end)) for _, spans in own for a, b in spans)
            kept = tuple(Span(a - start, b - start) for a, b in within if a < b)
            sentences[i] = replace(sentences[i], kept=kept)
    return bool(choices)


def _status(stored: Stored, accepted: bool, labelled: bool) -> tuple[Status, str]:
    imported, hold = stored.imported, stored.shared(HOLD)
    held, note = hold or (imported.status, imported.note)
    if held in (Status.FLAGGED, Status.EXCLUDED):
        return Status(held), note
    if accepted:
        return Status.REVIEWED, note
    # Lifting the flag of a speech that contains others is work begun, which an export then shows.
    vouched = imported.status is Status.IN_PROGRESS or (stored.contains and hold)
    if stored.contains and not vouched:
        return Status.FLAGGED, note
    by_hand = _CORRECTIONS if stored.shared(ALIGNED) is None else (BOUNDARY,)
    corrected = any(key.field in by_hand for _, key in stored.cells)
    return Status.IN_PROGRESS if labelled or corrected or vouched else Status.UNREVIEWED, note

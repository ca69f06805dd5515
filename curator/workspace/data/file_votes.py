"""Reviewers' labels in a file, for speeches that are stored already.

A file does not say when it was exported. So the log decides: a label that its reviewer has had and
given up is from before that, and is not brought back.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from curator.records import Label, Mark, Origin, Sentence, Speech, Status
from curator.store.cells import APPROVED, MARK, RULING, Acceptance, Approval
from curator.store.database import Transaction
from curator.store.log import Action, Kind, Writes
from curator.store.state import resolve
from curator.store.stored import SHARED, Stored, grid_of
from curator.workspace.data import file_reviews
from curator.workspace.data.update.cut_and_joined import reached_from
from curator.workspace.data.update.versions import same_sentences
from curator.workspace.review import cell_writes
from curator.workspace.review.preview import approval_basis

_FROM_FILE = " from a file"

_Choice = tuple[Label, int | None]
"""A mark without its topics, which other tools do not show."""


@dataclass(frozen=True, slots=True)
class Overruled:
    """Something in a file that is not in force after its import."""

    id: str
    n: int
    """The sentence as the file numbers it, or 0 for the whole speech."""
    what: str
    reason: str


@dataclass(slots=True)
class FileVotes:
    """What files' votes would write."""

    writes: Writes = field(default_factory=dict)
    counts: Counter[str] = field(default_factory=Counter)
    """By reviewer, the labels that are new."""
    accepted: dict[str, None] = field(default_factory=dict)
    """The ids of the speeches that become accepted, in order."""
    ids: dict[str, None] = field(default_factory=dict)
    """The records that bring any of this."""
    refused: list[Overruled] = field(default_factory=list)

    def action(self, importer: str) -> Action:
        return Action(importer, Kind.LABEL, detail=f"{self.counts.total()}{_FROM_FILE}")


@dataclass(slots=True)
class Holder:
    """A stored speech that has some of a record's sentences."""

    stored: Stored
    speech: Speech
    numbers: dict[int, int]
    """For each of the record's sentences that it has, its own number."""

    def mark(self, mark: Mark) -> Mark:
        """A record's mark, renumbered. One that repeats another speech's sentence is positive."""
        if mark.of is None:
            return mark
        of = self.numbers.get(mark.of)
        return replace(mark, of=of) if of else Mark(Label.POSITIVE, None, mark.topics)


def holders_of(
    tx: Transaction, record: Speech, holders: Mapping[str, Sequence[str]]
) -> list[Holder]:
    """Where a record's sentences are: in its speech, or in one that a cut or join took them to."""
    ids = [record.id, *reached_from(record.id, holders)]
    known = tx.speeches.get(ids)
    found, left = [], list(record.sentences)
    for stored in (known[id] for id in ids if id in known and known[id].present):
        speech = resolve(stored).speech
        numbers = {left[i].n: j + 1 for i, j in same_sentences(left, speech.sentences)}
        found.append(Holder(stored, speech, numbers))
        left = [s for s in left if s.n not in numbers]
    return found


def new_votes(
    tx: Transaction, records: Iterable[Speech], holders: Mapping[str, Sequence[str]]
) -> FileVotes:
    file_votes = FileVotes()
    for record in filter(file_reviews.has_review, records):
        for holder in holders_of(tx, record, holders):
            _add_votes(tx, record, holder, file_votes)
    return file_votes


def _add_votes(tx: Transaction, record: Speech, holder: Holder, file_votes: FileVotes) -> None:
    """Add the record's votes, rulings and acceptances that are news to a speech."""
    stored, speech, numbers = holder.stored, holder.speech, holder.numbers
    history, writes, counts = _History(tx, stored, speech), Writes(), Counter[str]()
    for reviewer, votes in file_reviews.votes_in(record).items():
        news, whole = {}, True
        for n, given in ((n, mark) for n, mark in votes.items() if n in numbers):
            s, mark = speech.sentences[numbers[n] - 1], holder.mark(given)
            own = cell_writes.vote_of(s, reviewer)
            # A link that lost its target shows mended, and so it is exported.
            if _says(own, mark) or (s.reviewer == reviewer and _says(s.mark, mark)):
                continue
            if history.is_outdated(reviewer, s, mark, own):
                since = f"made it {own.label}" if own else "taken that back"
                what = f"{given.label} by {reviewer}"
                file_votes.refused.append(Overruled(record.id, n, what, f"{reviewer} has {since}"))
                whole = whole and own is not None
            else:
                news[s.n] = mark
        counts[reviewer] += len(news)
        singles = news
        if whole and _accepts(record, votes, holder) and history.may_accept(reviewer):
            had = {s.n: m for s in speech.sentences if (m := cell_writes.vote_of(s, reviewer))}
            writes |= cell_writes.freeze_writes(stored, speech, had | news, reviewer)
            singles = {n: mark for n, mark in news.items() if n in had}
            if record.approved_summary and not speech.approved_summary:
                writes |= _approval(stored, record, reviewer)
            file_votes.accepted[speech.id] = None
        writes |= cell_writes.mark_writes(stored, speech, singles, reviewer)
    for ruled in (s for s in record.sentences if s.adjudicated and s.n in numbers):
        s, by = speech.sentences[numbers[ruled.n] - 1], ruled.reviewer or file_reviews.UNNAMED
        if ruled.mark and not s.adjudicated:
            mark = holder.mark(ruled.mark)
            if not history.has_held(SHARED, s, mark):
                writes |= cell_writes.mark_writes(stored, speech, {s.n: mark}, by, ruling=True)
                counts[by] += 1
    if writes:
        file_votes.ids[record.id] = None
    if not writes.items() <= file_votes.writes.items():  # As it is for a copy.
        file_votes.counts += counts
    file_votes.writes |= writes


def _approval(stored: Stored, record: Speech, by: str) -> Writes:
    basis = approval_basis(record, [s.n for s in record.sentences if s.label is Label.POSITIVE])
    return stored.assign(APPROVED, Approval(record.approved_summary, by, basis))


def _accepts(record: Speech, votes: Mapping[int, Mark], holder: Holder) -> bool:
    """Whether a reviewer finished the speech as it stands."""
    speech = holder.speech
    return (
        record.status is Status.REVIEWED
        and (record.text, record.references) == (speech.text, speech.references)
        and len(votes) == len(holder.numbers) == len(speech.sentences)
    )


def _says(held: Mark | None, given: Mark) -> bool:
    """Whether a file's mark is the one that is held. It need not state the topics."""
    return held is not None and replace(given, topics=given.topics or held.topics) == held


class _History:
    """The labels that each reviewer has ever had on a speech's sentences."""

    def __init__(self, tx: Transaction, stored: Stored, speech: Speech) -> None:
        self._unreviewed = resolve(stored, blind=True).speech
        self._accepted_by = set(resolve(stored).accepted_by)
        self._by_hand: dict[tuple[str, int], set[_Choice]] = defaultdict(set)
        self._by_file: dict[tuple[str, int], set[_Choice]] = defaultdict(set)
        changes, grid = list(tx.log.changes(stored.subjects)), grid_of(speech)
        actions = {a.id: a for a in tx.log.named({change.action_id for change in changes})}
        for change in changes:
            action, owner = actions[change.action_id], change.address.owner
            by_file = action.kind is Kind.IMPORT or action.detail.endswith(_FROM_FILE)
            if change.value is None or (by_file and change.undone):
                continue
            for key, value in stored.seen(change.address, change.value):
                if isinstance(value, Acceptance) and not value.bulk:
                    layer = value.layer
                    if change.undone:
                        self._accepted_by.add(owner)
                elif key.field in (MARK, RULING):
                    layer = (value,)
                else:
                    continue
                held = self._by_file if by_file else self._by_hand
                for i, parts in grid.lay(layer).items():
                    held[owner, i + 1].add(_choice(grid.mark(parts)))

    def may_accept(self, reviewer: str) -> bool:
        """Not twice, and not after undoing it."""
        return reviewer not in self._accepted_by

    def has_held(self, owner: str, s: Sentence, mark: Mark) -> bool:
        return _choice(mark) in self._by_hand[owner, s.n] | self._by_file[owner, s.n]

    def is_outdated(self, reviewer: str, s: Sentence, mark: Mark, own: Mark | None) -> bool:
        """Whether the reviewer has left this label behind by an edit in the database."""
        by_hand = self._by_hand[reviewer, s.n]
        if own and _choice(own) == _choice(mark):  # Only the topics differ.
            return _choice(own) in by_hand
        if own and _choice(own) not in by_hand:  # One file may follow another.
            return _choice(mark) in by_hand
        # A label that the file had from the labeller is older than any of the reviewer's own.
        unread = self._unreviewed.sentences[s.n - 1]
        return self.has_held(reviewer, s, mark) or (own is not None and unread.label is mark.label)


def _choice(mark: Mark) -> _Choice:
    return mark.label, mark.of


def not_in_force(record: Speech, found: Sequence[Holder]) -> Iterator[Overruled]:
    """What the database does not show of a record's labels and summary, each with the reason."""
    votes = file_reviews.votes_in(record)
    if found and record.approved_summary not in ("", found[0].speech.approved_summary):
        yield Overruled(record.id, 0, "the approved summary", "only a reviewer changes it")
    for s in record.sentences if found else ():
        given = [(f" by {name}", marks[s.n]) for name, marks in votes.items() if s.n in marks]
        imported = s.origin is Origin.IMPORTED and "labels" not in record.unstated
        if s.mark and (imported or s.adjudicated):
            given.append((f" by the adjudicator {s.reviewer}" * s.adjudicated, s.mark))
        holder = next((each for each in found if s.n in each.numbers), None)
        for by, mark in given:
            if reason := _reason(holder, s, mark):
                yield Overruled(record.id, s.n, f"{mark.label}{by}", reason)


def _reason(holder: Holder | None, s: Sentence, mark: Mark) -> str:
    """Why a record's mark is not in force. Empty if it is."""
    if holder is None:
        return "the sentence has been cut, joined or replaced"
    now = holder.speech.sentences[holder.numbers[s.n] - 1]
    if now.disputed:
        return "reviewers tie, until someone adjudicates"
    if now.label is holder.mark(mark).label:
        return ""
    if now.adjudicated:
        return f"{now.reviewer} adjudicated it as {now.label}"
    if backers := [vote.reviewer for vote in now.votes if vote.mark.label is now.label]:
        how = "outvoted by" if s.origin is Origin.REVIEWER else "it lies under the label of"
        return f"{how} {' and '.join(backers)}, so it is {now.label}"
    return f"after a cut, a join or a change to its target it is {now.label}"

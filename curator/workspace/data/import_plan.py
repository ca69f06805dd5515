"""What an import would add, replace or move, given what the database holds."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from curator.formats import Reading
from curator.formats.common import markup
from curator.records import CuratorError, Origin, Speech, Split, Status, comparable
from curator.store.cells import LIMIT, REFERENCES, CellKey
from curator.store.database import Transaction
from curator.store.log import Kind
from curator.store.state import resolve
from curator.store.statements import batches
from curator.store.stored import SHARED, Stored, digest_of
from curator.text.phrasing import listed
from curator.workspace.data.file_votes import Overruled
from curator.workspace.data.update.versions import changed_fields, completed


@dataclass(slots=True)
class Plan:
    """What an import would do to the database as it stands."""

    new: list[str] = field(default_factory=list)
    """The ids that are not stored yet."""
    versions: list[Speech] = field(default_factory=list)
    """The new versions of stored speeches."""
    earlier: dict[str, Stored] = field(default_factory=dict)
    """What those replace, by id."""
    moved: list[Stored] = field(default_factory=list)
    placed: list[Stored] = field(default_factory=list)
    """Passages that were stored without their sitting, role and links, and now get them."""
    changed: dict[str, tuple[str, ...]] = field(default_factory=dict)
    labelled: list[Speech] = field(default_factory=list)
    """The records whose labels may not end up in force."""
    reviewed: list[Speech] = field(default_factory=list)
    """Those of them that are stored already, and may bring reviewers' labels."""
    overruled: list[Overruled] = field(default_factory=list)
    held_out: list[str] = field(default_factory=list)
    other_split: list[str] = field(default_factory=list)
    not_excluded: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)

    @property
    def fresh(self) -> list[str]:
        """The ids of the new speeches and the new versions."""
        return [*self.new, *self.earlier]

    @property
    def ids(self) -> list[str]:
        stored = [each.id for each in self.moved + self.placed]
        return list(dict.fromkeys(self.fresh + stored))


def moved_to(stored: Stored, split: Split) -> Stored:
    lineage = replace(stored.lineage, moves=stored.lineage.moves + 1)
    return replace(stored, imported=replace(stored.imported, split=split), lineage=lineage)


def cut_from(tx: Transaction, moved: Stored) -> list[Stored]:
    """What was cut off a speech, which goes to another split with it."""
    related = tx.speeches.concerned(moved.subjects if moved.reshaped else ())
    rests = (stored for stored in related if stored.id.startswith(f"{moved.id}+"))
    return [moved_to(rest, moved.imported.split) for rest in rests if rest.lineage.cut_from]


def without_stored_whole(tx: Transaction, reading: Reading) -> Reading:
    """Leaves out the passages of a file or row that is stored uncut, as they would double it."""
    passages: dict[str, list[Speech]] = {}
    for speech in reading.speeches:
        if speech.whole_id:
            passages.setdefault(speech.whole_id, []).append(speech)
    whole = set()
    for id, stored in tx.speeches.get(passages).items():
        if stored.present and resolve(stored).speech.status is not Status.EXCLUDED:
            text = comparable(stored.imported.text)
            openings = [comparable(each.text)[:20] for each in passages[id][:50]]
            if 2 * sum(opening in text for opening in openings) > len(openings):
                whole.add(id)
    if not whole:
        return reading
    note = (
        f"Passed over, as they are stored uncut: {listed(sorted(whole))}. "
        "To cut them into passages, `curator exclude` them and import again"
    )
    speeches = [speech for speech in reading.speeches if speech.whole_id not in whole]
    return replace(reading, speeches=speeches, understood=(note, *reading.understood))


def plan_import(
    tx: Transaction | None,
    speeches: Iterable[Speech],
    digests: Mapping[str, str],
    update: bool,
    move: bool,
) -> Plan:
    """`move` says that the user named the split.

    `digests` has every speech. `speeches` may leave out new ones whose group has no edits.
    """
    if tx is None:
        return Plan(list(digests), labelled=list(filter(_has_rival_votes, speeches)))
    stored_ids = set(tx.speeches.ids())
    plan = Plan([id for id in digests if id not in stored_ids])
    joined = {a.detail for a in tx.log.actions(Kind.JOIN_SPEECHES) if not a.undone}
    edited, unstored = tx.log.subjects(), []
    for speech, stored in _with_stored(tx, speeches):
        if stored is None:
            unstored.append(speech)
            has_labels = any(s.origin is Origin.IMPORTED for s in speech.sentences)
            if _has_rival_votes(speech) or (has_labels and speech.group in edited):
                plan.labelled.append(speech)
            continue
        if speech.sitting and not stored.imported.sitting:
            plan.placed.append(_with_sitting(stored, speech))
        differs = digests[speech.id] != stored.lineage.digest
        if differs and not update and _only_lacks_markup(speech, stored.imported):
            differs = False
        labelled = bool(speech.approved_summary) or any(
            s.origin in (Origin.IMPORTED, Origin.REVIEWER) for s in speech.sentences
        )
        if differs or labelled or speech.status is Status.EXCLUDED:
            current = resolve(stored).speech
            if differs:
                _plan_version(plan, speech, stored, current)
            if speech.status is Status.EXCLUDED and current.status is not speech.status:
                plan.not_excluded.append(speech.id)
            if labelled and (speech.id in plan.earlier or not _shows(speech, current)):
                plan.labelled.append(speech)
                plan.reviewed.append(speech)
        if stored.imported.split is not speech.split:
            if move or (update and speech.split is not Split.TRAIN):
                plan.moved.append(moved_to(stored, speech.split))
            elif speech.split is Split.TRAIN:  # As it is for a record that names no split.
                plan.held_out.append(speech.id)
            else:
                plan.other_split.append(speech.id)
        if not stored.present and speech.id not in joined:
            plan.removed.append(speech.id)
    if plan.earlier and not update:
        first = plan.versions[0]
        more = f" So do {len(plan.earlier) - 1} more." * (len(plan.earlier) > 1)
        raise CuratorError(
            f"{first.place}: {first.id} differs from the stored speech in "
            f"{', '.join(plan.changed[first.id])}.{more} "
            "Nothing was imported. Use --update to replace them and keep reviewers' work."
        )
    if plan.earlier:
        _check_no_piece_doubles(tx, [*unstored, *plan.versions], digests)
    return plan


def _with_stored(
    tx: Transaction, speeches: Iterable[Speech]
) -> Iterator[tuple[Speech, Stored | None]]:
    for batch in batches(speeches):
        known = tx.speeches.get(speech.id for speech in batch)
        yield from ((speech, known.get(speech.id)) for speech in batch)


def _has_rival_votes(speech: Speech) -> bool:
    return any(len(s.votes) + s.adjudicated > 1 for s in speech.sentences)


def _check_no_piece_doubles(
    tx: Transaction, fresh: Sequence[Speech], given: Container[str]
) -> None:
    """What was cut off in another database came here as a speech like any other."""
    records = {speech.id: speech for speech in fresh}
    ids = (id for id in tx.listing.ids() if "+" in id and id not in given)
    for piece in tx.speeches.each([id for id in ids if id.partition("+")[0] in records]):
        whole, start = records[piece.id.partition("+")[0]], piece.imported.sentences[:1]
        if not piece.lineage.cut_from and any(s.text in whole.text for s in start):
            raise CuratorError(
                f"{whole.place}: {whole.id} came here cut in two, with {piece.id}, so this would "
                "store its text twice. Nothing was imported. Update the database that cut it."
            )


def _only_lacks_markup(passage: Speech, old: Speech) -> bool:
    """Older databases hold passages with their HTML unresolved. Only an update resolves it."""
    if not passage.sitting or old.sitting or passage.text == old.text:
        return False
    return comparable(markup.plain(old.text)) == comparable(passage.text)


def _with_sitting(stored: Stored, passage: Speech) -> Stored:
    """The digest covers none of this, so it is no new version."""
    names = {key: passage.meta[key] for key in ("name", "position") if key in passage.meta}
    imported = replace(
        stored.imported,
        sitting=passage.sitting,
        role=passage.role,
        replies_to=passage.replies_to,
        meta={**stored.imported.meta, **names},
    )
    return replace(stored, imported=imported)


def _plan_version(plan: Plan, record: Speech, stored: Stored, current: Speech) -> None:
    new = completed(record, stored, current)
    passed_over = record.text[len(new.text) :]
    if record.text != current.text and not current.text.endswith(passed_over):
        reason = "that text was joined on, so update it under its own id"
        plan.overruled.append(Overruled(record.id, 0, "the change to its end", reason))
    if digest_of(new) == digest_of(replace(stored.imported, sitting=new.sitting)):
        return
    plan.versions.append(new)
    plan.earlier[new.id] = stored
    plan.changed[new.id] = changed_fields(stored.imported, new)
    plan.overruled += [
        Overruled(new.id, 0, f"the new {field.name}", "a reviewer's correction stands")
        for field in (REFERENCES, LIMIT)
        if field.name in plan.changed[new.id] and (SHARED, CellKey(field)) in stored.cells
    ]


def _shows(record: Speech, current: Speech) -> bool:
    """Whether a record has the review that the database has, as a fresh export does."""

    def review(speech: Speech) -> object:
        labels = [(s.text, s.mark, s.origin, s.reviewer) for s in speech.sentences]
        return speech.status, speech.approved_summary, labels

    return review(record) == review(current) and not any(len(s.votes) > 1 for s in record.sentences)

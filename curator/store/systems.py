"""Systems and their predictions. The active run is the system without a name.

Each import or job is a *revision*, which its predictions name. Removing a system drops its
revisions. Merging takes the union of the revisions and of those dropped, so a removal survives it.
"""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum
from typing import Any, Self
from uuid import uuid4

import orjson
from sqlalchemy import bindparam, select

from curator.records import Prediction, Span, Speech, Split, fingerprint
from curator.store import codec
from curator.store.layers import Grid
from curator.store.schema import prediction, system
from curator.store.settings import Settings
from curator.store.statements import KEYS, Tables, Values, batches, dump, timestamp
from curator.store.stored import grid_of, spans_of

ACTIVE = ""

_c = prediction.c
_SYSTEMS = system.select().order_by(system.c.name)
_DATA = select(_c.id, _c.data).where(
    _c.system == bindparam("system"), _c.id.in_(KEYS), _c.fault == ""
)
_DATA_OF_RUN = _DATA.where(_c.revision == bindparam("run"))


class SystemKind(StrEnum):
    IMPORTED = "imported"
    ASKED = "language-model"
    COMPUTED = "computed"
    """By a run, a model or an exported model, to be shown on the screen."""


@dataclass(frozen=True, slots=True)
class System:
    name: str
    kind: SystemKind
    origin: str
    """The files, or the model, that its latest predictions came from."""
    recipe: str = ""
    """A fingerprint of the weights or the prompt. More predictions must be made in the same way."""
    time: str = field(default_factory=timestamp)
    revisions: tuple[str, ...] = ()
    """Oldest first. A removed system has none."""
    dropped: tuple[str, ...] = ()
    compared: int = 0
    """The labelled training speeches that it had predictions for, when those last changed."""
    differing: int = 0
    """Those of them on which its picks were not the positives."""

    def after(self, earlier: Self | None, afresh: bool) -> Self:
        """As a new revision, which adds to the earlier ones or replaces them."""
        live, dropped = (earlier.revisions, earlier.dropped) if earlier else ((), ())
        new = f"{len(live) + len(dropped):06}-{uuid4().hex[:12]}"
        if afresh:
            return replace(self, revisions=(new,), dropped=(*dropped, *live))
        return replace(self, revisions=(*live, new), dropped=dropped)


@dataclass(frozen=True, slots=True)
class Predictions:
    """What one system has for some speeches, by their ids."""

    current: dict[str, Prediction] = field(default_factory=dict)
    """On each speech's present sentences."""
    stale: set[str] = field(default_factory=set)
    """Made on another text than the speech has now."""


@dataclass(frozen=True, slots=True)
class PredictionRecord:
    """A prediction that is ready to store, and no longer holds its speech in memory."""

    id: str
    data: str
    in_train: bool
    fault: str = ""
    """Why a language model's reply was not taken."""

    @classmethod
    def of(cls, speech: Speech, made: Prediction, spans: tuple[Span, ...] | None = None) -> Self:
        """`spans` are those of the sentences that it was made on, if they are not today's."""
        data = codec.encode_prediction(fingerprint(speech.text), spans or spans_of(speech), made)
        return cls(speech.id, data, speech.split is Split.TRAIN)

    @classmethod
    def stale(cls, speech: Speech) -> Self:
        return cls(speech.id, codec.encode_prediction("", (), Prediction((), ())), False)

    @classmethod
    def failed(cls, speech: Speech, fault: str) -> Self:
        return cls(speech.id, fingerprint(speech.text), False, fault)


class Systems(Tables):
    def all(self, removed: bool = False) -> dict[str, System]:
        """By name, without the active run."""
        systems = (_system(row.record) for row in self.connection.execute(_SYSTEMS))
        return {each.name: each for each in systems if removed or each.revisions}

    def save(self, new: System) -> None:
        """The predictions of its dropped revisions go."""
        self.put(system, [{"name": new.name, "record": dump(asdict(new))}])
        for batch in batches(new.dropped):
            gone = prediction.delete().where(_c.system == new.name, _c.revision.in_(batch))
            self.connection.execute(gone)

    def predictions(self, name: str, speeches: Collection[Speech]) -> Predictions:
        """For the active run, without those that an earlier run has left."""
        by_id, found = {speech.id: speech for speech in speeches}, Predictions()
        query, given = _DATA, {"system": name}
        if name == ACTIVE and by_id:
            query, given["run"] = _DATA_OF_RUN, Settings(self.connection).get("run", "")
        for batch in batches(by_id):
            for id, data in self.connection.execute(query, given | {"keys": batch}).all():
                basis, spans, made = codec.decode_prediction(data)
                if basis == fingerprint(by_id[id].text):
                    found.current[id] = projected(made, spans, grid_of(by_id[id]))
                else:
                    found.stale.add(id)
        return found

    def ids(self, name: str, made_in_train: bool = False) -> set[str]:
        """The speeches that it has predictions for, stale or not."""
        found = select(_c.id).where(_c.system == name, _c.fault == "")
        return set(self.connection.scalars(found.where(_c.in_train) if made_in_train else found))

    def faults(self, name: str, speeches: Iterable[Speech]) -> dict[str, str]:
        """Why the replies for these speeches, as they are now, were not taken."""
        found = select(_c.id, _c.data, _c.fault).where(_c.system == name, _c.fault != "")
        rows = {row.id: row for row in self.connection.execute(found)}
        return {
            s.id: row.fault
            for s in speeches
            if (row := rows.get(s.id)) and row.data == fingerprint(s.text)
        }

    def put_predictions(
        self, records: Iterable[PredictionRecord], name: str, revision: str
    ) -> None:
        own = {"system": name, "revision": revision}
        for batch in batches(records):
            rows = [
                own | {"id": r.id, "data": r.data, "in_train": r.in_train, "fault": r.fault}
                for r in batch
            ]
            self.put(prediction, rows)

    def absorb(self, theirs: "Systems", merged: System) -> int:
        """Take each prediction of a later revision than this copy's, and say how many met one."""
        self.save(merged)
        own = select(_c.id, _c.revision).where(_c.system == merged.name)
        known = {row.id: row.revision for row in self.connection.execute(own)}
        rivals, their_revisions = 0, theirs.all(removed=True)[merged.name].revisions
        for batch in batches(theirs._rows(merged.name)):
            live = [row for row in batch if row["revision"] in merged.revisions]
            rivals += sum(
                known.get(row["id"], row["revision"]) not in their_revisions for row in live
            )
            self.put(prediction, [r for r in live if r["revision"] > known.get(r["id"], "")])
        return rivals

    def _rows(self, name: str) -> Iterator[Values]:
        rows: Any = self.connection.execute(prediction.select().where(_c.system == name))
        return map(dict, rows.mappings())


def _system(record: str) -> System:
    values = orjson.loads(record)
    lists = {name: tuple(values[name]) for name in ("revisions", "dropped")}
    return System(**values | lists | {"kind": SystemKind(values["kind"])})


def projected(made: Prediction, spans: tuple[Span, ...], grid: Grid) -> Prediction:
    """Across cuts and joins of sentences. Predicting afresh would no longer be out of sample."""
    if spans == grid.spans:
        return made
    picks = sorted({i + 1 for n in made.picks for i in grid.touched(*spans[n - 1])})
    priors = grid.project(spans, made.priors) if made.priors else ()
    return Prediction(grid.project(spans, made.scores), tuple(picks), priors, made.summary)

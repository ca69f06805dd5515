"""The tables. A change here needs a migration in `migrations/versions`."""

from sqlalchemy import BigInteger, Double, Index, MetaData
from sqlalchemy.orm import registry
from sqlmodel import Field, SQLModel

REVISIONS = ("0002", "0003")
"""Every schema, oldest first. Knowing them spares each start the import of Alembic."""

metadata = MetaData(naming_convention={"pk": "pk_%(table_name)s", "ix": "ix_%(column_0_label)s"})


class _Row(SQLModel, registry=registry(metadata=metadata)):
    pass


class VersionRow(_Row, table=True):
    """Alembic's own table, under a name that tells Curator's databases from others."""

    __tablename__ = "curator_version"
    version_num: str = Field(primary_key=True, max_length=32)


class ContentRow(_Row, table=True):
    """A speech as imported, with its auto labels. Reviewers' edits never touch `record`."""

    __tablename__ = "content"
    id: str = Field(primary_key=True)
    subject: str = Field(index=True)
    position: int = Field(index=True)
    lineage: str
    contains: str
    auto: str
    record: str
    text: str


class ListingRow(_Row, table=True):
    """What lists, counts and the queue need of a speech as it now stands. Narrow, so scans fly."""

    __tablename__ = "listing"
    __table_args__ = (Index("ix_listing_queue", "rank", "position"),)
    id: str = Field(primary_key=True)
    position: int = Field(index=True)
    subject: str
    source_key: str = Field(index=True)
    opening: str
    leads: bool
    split: str
    status: str
    language: str
    speaker: str
    topic: str
    sitting: str = Field(index=True)
    outline: str
    labeller: str
    referenced: bool
    unsupported: bool
    sentences: int
    positive: int
    negative: int
    redundant: int
    disputed: int
    corrections: int
    segment_edits: bool
    accepts: int
    worker: str = Field(index=True)
    digest: int = Field(sa_type=BigInteger)
    draw: float = Field(sa_type=Double, index=True)
    rank: float = Field(sa_type=Double)
    doubt: float = Field(sa_type=Double)
    reason: str
    n: int
    system: str


class SearchRow(_Row, table=True):
    __tablename__ = "search"
    id: str = Field(primary_key=True)
    folded: str


class InnerOpeningsRow(_Row, table=True):
    """A checksum of the first letters of each sentence, to find the speeches inside this one."""

    __tablename__ = "inner_openings"
    id: str = Field(primary_key=True)
    checksums: bytes


class ContainmentRow(_Row, table=True):
    """One source lies inside another: a fact about two texts, which no edit makes untrue."""

    __tablename__ = "containment"
    outer_key: str = Field(primary_key=True)
    inner_key: str = Field(primary_key=True, index=True)


class ReplyRow(_Row, table=True):
    """A speech in the listing answers another."""

    __tablename__ = "reply"
    id: str = Field(primary_key=True)
    question: str = Field(primary_key=True, index=True)


class BorrowingRow(_Row, table=True):
    """A cut or joined speech has, or had, some of this subject's text, and so of its cells."""

    __tablename__ = "borrowing"
    subject: str = Field(primary_key=True)
    id: str = Field(primary_key=True)


class ActionRow(_Row, table=True):
    """The append-only log. `seq` is this copy's order; `id` is the same in every copy."""

    __tablename__ = "action"
    __table_args__ = (Index("ix_action_own", "reviewer", "seq"),)
    seq: int | None = Field(default=None, primary_key=True)
    id: str = Field(index=True, unique=True)
    reviewer: str
    time: str
    kind: str
    speech_id: str
    n: int
    detail: str
    target: str = Field(index=True)
    supersedes: str
    step: str


class ChangeRow(_Row, table=True):
    """What an action wrote into one cell, and the actions that it superseded there."""

    __tablename__ = "change"
    subject: str = Field(primary_key=True)
    owner: str = Field(primary_key=True)
    key: str = Field(primary_key=True)
    action_id: str = Field(primary_key=True, index=True)
    depth: int
    supersedes: str
    value: str


class UndoneRow(_Row, table=True):
    __tablename__ = "undone"
    action_id: str = Field(primary_key=True)


class CellRow(_Row, table=True):
    """The current value of one cell, so that reading never replays the log."""

    __tablename__ = "cell"
    subject: str = Field(primary_key=True)
    owner: str = Field(primary_key=True)
    key: str = Field(primary_key=True)
    depth: int
    heads: str
    value: str


class BookmarkRow(_Row, table=True):
    """Where a reviewer is, or left off. A recent one keeps the speech out of others' queues."""

    __tablename__ = "bookmark"
    reviewer: str = Field(primary_key=True)
    speech_id: str
    n: int
    held_until: float = Field(sa_type=Double)


class RunRow(_Row, table=True):
    __tablename__ = "run"
    number: int | None = Field(default=None, primary_key=True)
    id: str = Field(index=True, unique=True)
    record: str


class BlobRow(_Row, table=True):
    """Weights, by the name of what was fitted."""

    __tablename__ = "blob"
    key: str = Field(primary_key=True)
    data: bytes


class ParseRow(_Row, table=True):
    __tablename__ = "parse"
    key: str = Field(primary_key=True)
    data: bytes


class SystemRow(_Row, table=True):
    __tablename__ = "system"
    name: str = Field(primary_key=True)
    record: str


class PredictionRow(_Row, table=True):
    """What a system made of a speech. A run's rows have no `system`, and its id as `revision`."""

    __tablename__ = "prediction"
    system: str = Field(primary_key=True)
    id: str = Field(primary_key=True)
    revision: str
    in_train: bool
    fault: str
    data: str


class SettingRow(_Row, table=True):
    __tablename__ = "setting"
    key: str = Field(primary_key=True)
    value: str


version = metadata.tables["curator_version"]
content = metadata.tables["content"]
listing = metadata.tables["listing"]
search = metadata.tables["search"]
inner_openings = metadata.tables["inner_openings"]
containment = metadata.tables["containment"]
reply = metadata.tables["reply"]
borrowing = metadata.tables["borrowing"]
action = metadata.tables["action"]
change = metadata.tables["change"]
undone = metadata.tables["undone"]
cell = metadata.tables["cell"]
bookmark = metadata.tables["bookmark"]
run = metadata.tables["run"]
blob = metadata.tables["blob"]
parse = metadata.tables["parse"]
system = metadata.tables["system"]
prediction = metadata.tables["prediction"]
setting = metadata.tables["setting"]

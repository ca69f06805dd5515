"""Invented English speeches, and reviewers' workspaces on throw-away databases."""

import json
import random
from contextlib import ExitStack, closing
from itertools import count

from sqlalchemy import create_engine

from curator.workspace import Workspace

_WORDS = [a + b + c + "o" for a in "bdfgklmnpr" for b in ("al", "ik", "ut", "em") for c in "bdgkpv"]
_SIGNS = {"positive": "P", "negative": "n", "redundant": "r", None: "?"}


def sentence(*key):
    return " ".join(random.Random(str(key)).sample(_WORDS, 7)).capitalize() + "."


def record(id, size=5, positive=2, like=None, **fields):
    """Its reference is sentence `positive`, if any. Records `like` one another share a source."""
    said = [sentence(like or id, n) for n in range(1, size + 1)]
    reference = {"summary": said[positive - 1]} if positive else {}
    return {"id": id, "sentences": said, "limit": 7, "language": "en", **reference, **fields}


def records(size, prefix="s", sentences=5):
    return [record(f"{prefix}{i}", sentences, 1 + i % sentences) for i in range(size)]


def signs(speech):
    """The labels at a glance: "n P r2 n" has sentence 3 repeat the positive sentence 2."""
    return " ".join(f"{_SIGNS[s.label]}{s.of or ''}" for s in speech.sentences)


def texts(workspace):
    return [s.text for speech in workspace.speeches() for s in speech.sentences]


def in_force(workspace, id="a"):
    return next(speech for speech in workspace.speeches(excluded=True) if speech.id == id)


def write_records(path, given):
    path.write_text("".join(json.dumps(each) + "\n" for each in given), encoding="utf-8")
    return path


class Office(ExitStack):
    def __init__(self, folder, server=None):
        super().__init__()
        self.folder, self.server = folder, server
        self._numbers, self._sound = count(), set()

    def path(self, suffix):
        return self.folder / f"file{next(self._numbers)}{suffix}"

    def file(self, *given):
        return write_records(self.path(".jsonl"), given)

    def open(self, location, reviewer="ann"):
        return self.enter_context(Workspace(location, reviewer))

    def empty(self, reviewer="ann"):
        location = self.server.new_database() if self.server else self.path(".sqlite")
        workspace = self.open(location, reviewer)
        self._sound.add(workspace.database.location)
        return workspace

    def start(self, *given, reviewer="ann", **options):
        """A new database; by default with speeches a and b, each labelled "n P n n n"."""
        workspace = self.empty(reviewer)
        workspace.import_files([self.file(*given or (record("a"), record("b")))], **options)
        return workspace

    def colleague(self, workspace, reviewer="bob"):
        return self.open(workspace.database.location, reviewer)

    def copy(self, workspace, reviewer="bob"):
        copy = self.empty(reviewer)
        copy.merge(workspace.database.location)
        return copy

    def exported(self, workspace, **options):
        return workspace.export(self.path(".jsonl"), excluded=True, **options).path.read_bytes()

    def tamper(self, workspace, statement):
        """Run SQL behind Curator's back, after which the database need not be sound."""
        self.write_off(workspace)
        database = workspace.database
        url = f"sqlite:///{database.path}" if database.path else database.location
        engine = create_engine(url.replace("postgresql:", "postgresql+psycopg:"))
        with engine.begin() as connection:
            connection.exec_driver_sql(statement)
        engine.dispose()

    def write_off(self, workspace):
        self._sound.discard(workspace.database.location)

    def faults(self):
        found = []
        for location in self._sound:
            with closing(Workspace(location, "checker")) as workspace:
                found += workspace.check() if workspace.exists() else []
        return found

"""Rows that wait for the end of their file, since those of one speech may stand anywhere in it."""

import pickle
import zlib
from collections.abc import Hashable, Iterator

from curator.formats import limits
from curator.formats.interface import Record


class RecordGroups:
    """Records by a key, in the order of each key's first. They are held compressed.

    A row repeats its speech's columns, and as a dict takes several times the room of its sentence.
    """

    def __init__(self) -> None:
        self._packed: dict[Hashable, list[bytes]] = {}
        self._key: Hashable = None
        self._run: list[Record] = []

    def add(self, key: Hashable, record: Record) -> None:
        if key != self._key:
            self._pack()
        self._key = key
        self._run.append(record)

    def __bool__(self) -> bool:
        return bool(self._run or self._packed)

    def __iter__(self) -> Iterator[list[Record]]:
        self._pack()
        return map(_unpacked, self._packed.values())

    def drain(self) -> Iterator[list[Record]]:
        """The groups for the last time: each gives up its room to the speech that is made of it."""
        self._pack()
        return (_unpacked(self._packed.pop(key)) for key in list(self._packed))

    def _pack(self) -> None:
        if run := self._run:
            try:
                packed = zlib.compress(pickle.dumps(run), level=1)
            except RecursionError:
                raise limits.too_deep(run[0].place) from None
            self._packed.setdefault(self._key, []).append(packed)
            self._run = []


def _unpacked(runs: list[bytes]) -> list[Record]:
    return [record for run in runs for record in pickle.loads(zlib.decompress(run))]

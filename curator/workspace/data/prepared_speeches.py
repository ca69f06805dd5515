"""Speeches that are labelled and ready to store, while an import waits for the write lock.

A million sentences would take a gigabyte, so all but their entries wait in a temporary file.
"""

import io
import pickle
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import IO, NamedTuple

from curator.records import Progress, Speech, within
from curator.store.listing import Entry, Indexed
from curator.store.speeches import PackedSpeech
from curator.store.state import resolve
from curator.store.stored import Auto, Lineage, Stored, without_review
from curator.workspace.data import file_reviews
from curator.workspace.derived.auto_labels import each_auto_labels
from curator.workspace.derived.entries import doubt_of, entry_of, indexed
from curator.workspace.derived.labellers import Labeller

IN_MEMORY = 1 << 25
"""Bytes that need no file."""
_AT_ONCE = 2000
"""Speeches that are labelled before any is let go."""


class ReadyRows(NamedTuple):
    """What is written for one speech."""

    content: PackedSpeech
    indexed: Indexed
    given: Speech
    """As the file gave it, but without its sentences if they have nothing that `content` lacks."""

    @property
    def speech(self) -> Speech:
        sentences = self.given.sentences or self.content.unpacked().imported.sentences
        return replace(self.given, sentences=sentences)


@dataclass(frozen=True, slots=True)
class Prepared:
    digest: str
    entry: Entry
    """The one that it would have on its own in the database."""
    offset: int
    """Where its `ReadyRows` are in the file."""


class PreparedSpeeches(dict[str, Prepared]):
    """By id."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def label_and_add(
        self,
        speeches: list[Speech],
        digests: Mapping[str, str],
        labeller: Labeller,
        progress: Progress,
    ) -> None:
        """The list is emptied on the way, which frees the speeches that nothing else holds."""
        total = len(speeches)
        for done in range(0, total, _AT_ONCE):
            batch, speeches[:_AT_ONCE] = speeches[:_AT_ONCE], []
            share = within(progress, done / total, (done + len(batch)) / total)
            for speech, auto in zip(batch, each_auto_labels(batch, labeller, share), strict=True):
                self.add(speech, digests[speech.id], auto)

    def add(self, speech: Speech, digest: str, auto: Auto) -> None:
        auto, imported = file_reviews.as_exported(auto, speech), without_review(speech)
        stored = Stored(imported, speech.group, auto, Lineage(digest))
        state = resolve(stored)
        doubt = doubt_of(stored, state.speech, None, ())
        entry = entry_of(stored, state, speech.source.text_key, True, doubt)
        self[speech.id] = Prepared(digest, entry, self._file.seek(0, io.SEEK_END))
        is_bare = imported is speech and not file_reviews.has_review(speech)
        given = replace(speech, sentences=()) if is_bare else speech
        pickle.dump(ReadyRows(PackedSpeech.of(stored), indexed(speech), given), self._file)

    def has(self, id: str, digest: str) -> bool:
        return id in self and self[id].digest == digest

    def rows(self, id: str) -> ReadyRows:
        self._file.seek(self[id].offset)
        rows: ReadyRows = pickle.load(self._file)
        return rows

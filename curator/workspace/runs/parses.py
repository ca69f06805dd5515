"""Dependency parses, kept in the database because parsing is slow."""

from collections.abc import Sequence

from curator import parallel
from curator.records import CuratorError, Progress, fingerprint, silent
from curator.reduction import parsing
from curator.reduction.parsing import Parse
from curator.store.database import Database
from curator.store.statements import batches

_AT_ONCE = 32


class UnparsedError(CuratorError):
    def __init__(self, sentences: Sequence[str]) -> None:
        super().__init__(f"{len(sentences)} sentences are not parsed yet.")
        self.sentences = tuple(sentences)


class ParseCache:
    """A `Parses`. Unless it may `wait`, it raises `UnparsedError` instead of loading the parser.

    New parses are stored in the database, unless it is told not to `keep` them.
    """

    def __init__(
        self,
        database: Database | None,
        wait: bool = True,
        progress: Progress = silent,
        keep: bool = True,
    ) -> None:
        self._database, self._wait, self._progress, self._keep = database, wait, progress, keep
        self._held: dict[str, bytes] = {}

    def __call__(self, sentences: Sequence[str]) -> list[Parse]:
        return [parsing.decode(data) for data in self.fetch(sentences)]

    def fetch(self, sentences: Sequence[str]) -> list[bytes]:
        """The encoded parses. Calling this first, with many sentences, parses them in bulk."""
        keys = {sentence: fingerprint(parsing.PARSER, sentence) for sentence in sentences}
        if self._database and (wanted := set(keys.values()) - self._held.keys()):
            with self._database.reading() as tx:
                self._held |= tx.runs.parses(wanted)
        missing = [sentence for sentence, key in keys.items() if key not in self._held]
        if missing and not self._wait:
            raise UnparsedError(missing)
        # With the shortest last, neither core waits long for the other at the end.
        shares = list(batches(sorted(missing, key=len, reverse=True), _AT_ONCE))
        if shares:
            self._progress("Parsing", 0.0)
        for turn, parsed in enumerate(parallel.each(parsing.parse, shares)):
            self._progress("Parsing", (turn + 1) / len(shares))
            pairs = zip(shares[turn], parsed, strict=True)
            made = {keys[sentence]: parsing.encode(parse) for sentence, parse in pairs}
            self._held |= made
            if self._database and self._keep and not self._database.read_only:
                with self._database.writing(announce=False) as tx:
                    tx.runs.put_parses(made)
        return [self._held[keys[sentence]] for sentence in sentences]

"""The last draft of each speech, kept beside the parses: a digest is printed again and again."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from hashlib import blake2b
from pathlib import Path

import orjson

from curator.records import Piece, Span, Speech, Summary, fingerprint
from curator.store.database import Database

_DRAFTING = ("models", "reduction", "summarising", "text")


def drafted_once(
    database: Database,
    draft: Callable[[Sequence[Speech]], Mapping[str, Summary]],
    speeches: Sequence[Speech],
) -> dict[str, Summary]:
    """`draft` uses the active run, and gets only the speeches whose draft may have changed."""
    keys = {speech.id: fingerprint("draft", speech.id) for speech in speeches}
    with database.reading() as tx:
        run, kept = tx.runs.active(), tx.runs.parses(keys.values())
    bases = {speech.id: _basis(speech, run.id if run else "") for speech in speeches}
    found = {
        id: _decoded(data.removeprefix(bases[id]))
        for id, key in keys.items()
        if (data := kept.get(key, b"")).startswith(bases[id])
    }
    stale = [speech for speech in speeches if speech.id not in found]
    made = draft(stale) if stale else {}
    if made and not database.read_only:
        rows = {keys[id]: bases[id] + orjson.dumps(each, tuple) for id, each in made.items()}
        with database.writing(announce=False) as tx:
            tx.runs.put_parses(rows)
    return {**found, **made}


def _basis(speech: Speech, run_id: str) -> bytes:
    """All that a draft depends on. A stored draft begins with this."""
    choices = [(sentence.label, sentence.topics, sentence.kept) for sentence in speech.sentences]
    return fingerprint(_code(), run_id, speech.source, choices).encode()


@cache
def _code() -> str:
    """A hash of the drafting code, since two installations from git may share a version."""
    digest, root = blake2b(), Path(__file__).parents[2]
    for file in sorted(file for package in _DRAFTING for file in (root / package).rglob("*.*")):
        if "__pycache__" not in file.parts:
            digest.update(file.read_bytes())
    return digest.hexdigest()


def _decoded(data: bytes) -> Summary:
    values = orjson.loads(data)
    pieces = tuple(Piece(p["n"], Span(*p["span"]), p["kept"]) for p in values["pieces"])
    lists = {name: tuple(value) for name, value in values.items() if isinstance(value, list)}
    return Summary(**values | lists | {"pieces": pieces})

"""Finding speeches whose source lies inside another's.

The listing has each speech's *opening*, and beside it are the checksums of the openings that its
sentences would give. Only the speeches in which those two meet are read and compared.
"""

import re
import struct
import zlib
from collections import defaultdict
from collections.abc import Callable, Container, Iterator, Mapping, Set
from functools import cache

from curator.records import Speech, Status, comparable, fingerprint
from curator.store.database import Transaction
from curator.store.state import resolve

_SHORTEST = 30
"""Characters. Anything shorter, such as a greeting, recurs without being copied."""

_PREFIX_END = re.compile("[\u3000：:）〕]")
"""Where a speaker's name in front of a sentence may end."""

_INNER_END = re.compile(r"[。｡．！？\n](?=.)|[.!?](?= )")
"""Where sentences may have been joined, which must not hide a speech that starts or ends there."""


def opening(speech: Speech) -> str:
    """Empty for a speech that is too slight to look for."""
    start = ""
    for sentence in speech.sentences:  # Every edit asks, so the rest is not normalised.
        if len(start := (start + comparable(sentence.text))[:_SHORTEST]) == _SHORTEST:
            break
    return start if len(start) == _SHORTEST and speech.status is not Status.EXCLUDED else ""


def inner_openings(speech: Speech) -> bytes:
    """The checksum of each opening that a speech inside this one could have."""
    text, offsets = _letters(speech)
    starts = (text[at : at + _SHORTEST] for at in offsets if at + _SHORTEST <= len(text))
    checksums = sorted(set(map(_checksum, starts)))
    return struct.pack(f"<{len(checksums)}I", *checksums)


def find_containments(tx: Transaction, new: Set[str]) -> set[tuple[str, str]]:
    """The (outer, inner) source keys of each containment that has a `new` id on either side."""
    # By checksum, the source keys that open so, each with the id of one speech.
    openings: dict[int, dict[str, str]] = defaultdict(dict)
    of_new, keys = set(), {}
    for id, key, start in tx.listing.openings():
        keys[id] = key
        if start:
            openings[checksum := _checksum(start)][key] = id
            if id in new:
                of_new.add(checksum)

    @cache
    def by_length(checksum: int) -> dict[int, set[str]]:
        """Many speeches may share a formal opening."""
        found = defaultdict(set)
        for stored in tx.speeches.each(openings[checksum].values()):
            found[sum(map(len, resolve(stored).speech.source.letters))].add(keys[stored.id])
        return found

    suspects, of_all = {}, set(openings)
    for id, packed in tx.listing.inner_openings():
        own = struct.unpack(f"<{len(packed) // 4}I", packed)
        met = (of_all if id in new else of_new).intersection(own)
        if any(openings[checksum].keys() != {keys[id]} for checksum in met):
            suspects[keys[id], packed] = id
    return {
        (keys[stored.id], inner)
        for stored in tx.speeches.each(suspects.values())
        for inner in _inside(resolve(stored).speech, openings, by_length)
    }


def _inside(
    speech: Speech, openings: Container[int], by_length: Callable[[int], Mapping[int, set[str]]]
) -> Iterator[str]:
    """The keys of the sources that start where a sentence does, and end where one does."""
    text, offsets = _letters(speech)
    ends = set(offsets)
    for at in offsets:
        if (checksum := _checksum(text[at : at + _SHORTEST])) in openings:
            for size, keys in by_length(checksum).items():
                fits = at + size in ends and size < len(text)
                if fits and (key := fingerprint(text[at : at + size])) in keys:
                    yield key


def _checksum(start: str) -> int:
    return zlib.crc32(start.encode())


def _letters(speech: Speech) -> tuple[str, list[int]]:
    """Its comparable text, and the offsets in that at which another speech could start or end.

    The text's fingerprint is the speech's source key.
    """
    source, offsets, size = speech.source, {0}, 0
    for said, letters in zip(source.sentences, source.letters, strict=True):
        marks = (*_PREFIX_END.finditer(said, 0, _SHORTEST), *_INNER_END.finditer(said))
        start, within = 0, size
        for end in sorted([mark.end() for mark in marks]):
            offsets.add(within := within + len(comparable(said[start:end])))
            start = end
        offsets.add(size := size + len(letters))
    return "".join(source.letters), sorted(offsets)

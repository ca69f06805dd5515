"""Held-out text stays held out, and no model learns from or is scored against its own output."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from curator.records import Origin, Sentence, Speech, Split, Status, comparable, fingerprint
from curator.store.database import Transaction
from curator.store.listing import Entry


def leaked(tx: Transaction) -> set[str]:
    """The training speeches that equal, contain or lie inside one of dev or test."""
    places = tx.listing.texts()
    held = {key for _, key, split in places if split is not Split.TRAIN}
    held |= {a for pair in tx.speeches.containments() for a, b in (pair, pair[::-1]) if b in held}
    return {id for id, key, split in places if split is Split.TRAIN and key in held}


def deal(
    tx: Transaction,
    entries: Sequence[Entry],
    shares: Mapping[Split, float],
    seed: int,
    afresh: bool,
) -> dict[str, Split]:
    """Each speech's split. The same text moves together; excluded speeches count for nothing."""
    splits = {entry.id: Split.TRAIN if afresh else entry.split for entry in entries}
    counted = [entry for entry in entries if entry.status is not Status.EXCLUDED]
    sizes = Counter(splits[entry.id] for entry in counted)
    # Holding out a speech that contains others would cost training all of them.
    staying = set(tx.listing.inside(entry.source_key for entry in entries))
    leaks = set() if afresh else leaked(tx)
    staying |= {e.source_key for e in entries if e.id in leaks or splits[e.id] is not Split.TRAIN}
    free = Counter(entry.source_key for entry in counted if entry.source_key not in staying)
    dealt = {}
    for key in sorted(free, key=lambda key: fingerprint(seed, key)):
        for split, share in shares.items():
            if sizes[split] + free[key] / 2 < share * len(counted):
                dealt[key] = split
                sizes[split] += free[key]
                break
    return {entry.id: dealt.get(entry.source_key, splits[entry.id]) for entry in entries}


def without_own_output(speech: Speech) -> Speech:
    """Without unedited drafts, the labels derived from them, and suggestions accepted unread."""
    references = speech.references
    if speech.drafted:
        draft = comparable(speech.draft_summary)
        references = tuple(text for text in references if draft and comparable(text) != draft)
    if references and references == speech.references:
        return speech
    sentences = (
        Sentence(s.n, s.start, s.end, s.text, kept=s.kept) if s.origin is Origin.AUTO else s
        for s in speech.sentences
    )
    return replace(speech, references=references, sentences=tuple(sentences))

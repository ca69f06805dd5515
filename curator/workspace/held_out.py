"""Held-out text stays held out, and no model learns from or is scored against its own output."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from curator.records import Origin, Sentence, Speech, Split, Status, comparable, fingerprint
from curator.store.database import Transaction
from curator.store.listing import Entry
from curator.store.log import Action, Kind


def leaked(tx: Transaction) -> set[str]:
    """The training speeches that equal, contain or lie inside one of dev or test.

    So are those that ask or answer one or its equal, as a file with its own splits may have them.
    """
    places = tx.listing.texts()
    held = {key for _, key, split in places if split is not Split.TRAIN}
    linked = paired_with({id for id, key, _ in places if key in held}, tx.listing.links())
    held |= paired_with(held, tx.speeches.containments())
    return {
        id for id, key, split in places if split is Split.TRAIN and (key in held or id in linked)
    }


def paired_with(keys: Container[str], pairs: Iterable[tuple[str, str]]) -> set[str]:
    """The partners of some keys, on either side."""
    return {a for pair in pairs for a, b in (pair, pair[::-1]) if b in keys}


def bundles(tx: Transaction, also: Iterable[tuple[str, str]] = ()) -> dict[str, str]:
    """For each speech, a key that it shares with the same text and the rest of its exchange."""
    keys = {id: key for id, key, _ in tx.listing.texts()}
    pairs = ((keys.get(a, a), keys.get(b, b)) for a, b in (*tx.listing.links(), *also))
    roots = _roots(pairs)
    return {id: roots.get(key, key) for id, key in keys.items()}


def pieces(actions: Iterable[Action]) -> list[list[str]]:
    """The speeches that were cut apart or joined. An undo or a redo moves text among them."""
    reshaping = (Kind.CUT_SPEECH, Kind.JOIN_SPEECHES)
    found = defaultdict(list)
    for id, root in _roots((a.speech_id, a.detail) for a in actions if a.kind in reshaping).items():
        found[root].append(id)
    return list(found.values())


def _roots(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    """For each key, the least one that the pairs connect it with."""
    parents: dict[str, str] = {}

    def root(key: str) -> str:
        while key in parents:
            key = parents[key]
        return key

    for pair in pairs:
        low, high = sorted(map(root, pair))
        if low != high:
            parents[high] = low
    return {key: root(key) for link in parents.items() for key in link}


def deal(
    tx: Transaction,
    entries: Sequence[Entry],
    shares: Mapping[Split, float],
    seed: int,
    afresh: bool,
) -> dict[str, Split]:
    """Each speech's split. A bundle moves together, and so do the `pieces` of a speech.

    Those that are excluded or removed count for nothing.
    """
    splits = {entry.id: Split.TRAIN if afresh else entry.split for entry in entries}
    counted = {entry.id for entry in entries if entry.status is not Status.EXCLUDED}
    related = [(sorted(counted.intersection(ids)), ids) for ids in pieces(tx.log.actions())]
    # A greeting that was cut off only follows, or it would tie up all who say the same.
    ties = (pair for leaders, _ in related for pair in pairwise(leaders))
    keys = {entry.id: entry.source_key for entry in entries} | bundles(tx, ties)
    sizes = Counter(splits[id] for id in counted)
    # Holding out a speech that contains others would cost training all of them.
    containers = tx.listing.inside(entry.source_key for entry in entries)
    staying = {keys[entry.id] for entry in entries if entry.source_key in containers}
    staying |= {keys[id] for id, split in splits.items() if split is not Split.TRAIN}
    staying |= {keys[id] for id in (() if afresh else leaked(tx))}
    free = Counter(keys[id] for id in counted if keys[id] not in staying)
    dealt = {}
    for key in sorted(free, key=lambda key: fingerprint(seed, key)):
        for split, share in shares.items():
            if sizes[split] + free[key] / 2 < share * len(counted):
                dealt[key] = split
                sizes[split] += free[key]
                break
    wanted = {id: dealt.get(keys[id], split) for id, split in splits.items()}
    for leaders, ids in related:
        if leaders and (afresh or keys[leaders[0]] in dealt):
            wanted |= dict.fromkeys(ids, wanted[leaders[0]])
    return wanted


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


def teaching(speeches: Iterable[Speech]) -> Iterator[Speech]:
    """As another model may learn from them: each group once, and none that contains others."""
    groups = set()
    for speech in speeches:
        if speech.sentences and not speech.contains and speech.group not in groups:
            groups.add(speech.group)
            yield without_own_output(speech)

"""Entries on their speeches: as references, and as links from answer to question."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from curator.records import NewsletterEntry, Speech, Status, comparable
from curator.store.cells import ALIGNED, LIMIT, REFERENCES, REPLIES, Placement, References
from curator.store.database import Transaction
from curator.store.log import Writes
from curator.store.state import resolve
from curator.store.stored import SHARED, Stored
from curator.text import default_limit, rules
from curator.workspace.data.align.bounds import Place, UncutPassage
from curator.workspace.derived.auto_labels import UnlabelledError, is_current, ready_labels
from curator.workspace.derived.labellers import labeller_in
from curator.workspace.review.exchanges import relinked

_ALIKE = 0.6
"""The share of its characters that a corrected summary keeps."""

_NEAR = 0.7
"""How alike a second question must be to an answer, as a share of the likest."""


def references_from(placements: Iterable[Placement]) -> tuple[str, ...]:
    """Where a passage serves several entries, each is a topic of one reference."""
    texts = list(dict.fromkeys(each.summary for each in placements if each.summary))
    if len(texts) > 1:
        return ("".join(f"〔{n}〕{text}" for n, text in enumerate(texts, 1)),)
    return tuple(texts)


def is_free(stored: Stored, speech: Speech) -> bool:
    """Whether it has no summary but what aligning gave it, and nobody has accepted that."""
    aligned = references_from(stored.shared(ALIGNED) or ())
    return speech.references == aligned and not (
        speech.approved_summary or speech.status is Status.REVIEWED
    )


def is_untouched(stored: Stored, speech: Speech) -> bool:
    """Whether cutting or joining it would disturb no entry, and nothing that a reviewer did."""
    replies = stored.shared(REPLIES)
    edited = speech.status is not Status.UNREVIEWED or (replies and replies.by_reviewer)
    return is_free(stored, speech) and not (edited or stored.shared(ALIGNED))


def corrects(new: NewsletterEntry, old: NewsletterEntry, same_passages: bool) -> bool:
    """Whether it is a later printing of an entry, and not another one from the same passage."""
    pairs = ((old.question, new.question), (old.answer, new.answer))
    likeness = [
        SequenceMatcher(None, comparable(was), comparable(now)).ratio() for was, now in pairs if was
    ]
    complete = all(now for was, now in pairs if was)
    return complete and (min(likeness) >= _ALIKE or (same_passages and max(likeness) == 1))


def placing(stored: Stored, placements: Sequence[Placement]) -> Writes:
    """Give a speech that `is_free` these entries, in place of any that it had."""
    speech, texts = resolve(stored).speech, references_from(placements)
    writes = stored.assign(ALIGNED, tuple(placements), alone=True)
    if texts != speech.references:
        writes |= stored.assign(REFERENCES, References(texts))
        # What was printed did fit. Limits go in steps of the shortest text's.
        length = rules(speech.language).length("".join(texts))
        step = default_limit("", speech.language)
        if length > speech.limit:
            writes |= stored.assign(LIMIT, math.ceil(length / step) * step)
    return writes


def require_labels(tx: Transaction, changes: Sequence[tuple[Stored, Writes]]) -> None:
    """Tell `labelling_first` what `placing` will need, before anything has to be rolled back."""
    labellers = {name: labeller_in(tx, name) for name in {s.auto.labeller for s, _ in changes}}
    lacking = []
    for stored, writes in changes:
        cells = {**stored.cells, **{(SHARED, at.key): value for at, value in writes.items()}}
        speech, labeller = (
            resolve(replace(stored, cells=cells)).speech,
            labellers[stored.auto.labeller],
        )
        if not (is_current(stored.auto, speech, labeller) or ready_labels(speech, labeller)):
            lacking.append((labeller, speech))
    if lacking:
        raise UnlabelledError(lacking)


def linking(
    tx: Transaction,
    before: Mapping[str, UncutPassage],
    holders: Mapping[Place, str],
    asked: Mapping[str, Collection[str]],
) -> Writes:
    """Links follow their text through the cuts and joins, unless an entry says what was `asked`."""
    pieces: dict[str, dict[str, None]] = defaultdict(dict)  # What each passage has become.
    origins: dict[str, dict[str, None]] = defaultdict(dict)  # What each speech was made from.
    for (id, _), holder in sorted(holders.items()):
        pieces[id][holder] = origins[holder][id] = None
    reshaped = (id for id, own in pieces.items() if own.keys() != {id})
    answers = {answer for question in reshaped for answer in tx.listing.answers(question)}
    courtesies = {e.id for e in tx.listing.get(origins).values() if e.status is Status.EXCLUDED}
    writes = Writes()
    for stored in tx.speeches.each({*origins, *answers, *asked}):
        id, own = stored.id, stored.shared(REPLIES)
        by_hand = own and own.by_reviewer
        if id in courtesies:
            writes |= relinked(stored, ())
        elif id in asked and not by_hand:
            writes |= relinked(stored, asked[id])
        elif id in origins or id in answers:
            speech = resolve(stored).speech
            sources = [before[origin].speech for origin in origins.get(id, ())] or [speech]
            old = [question for source in sources for question in source.replies_to]
            followed = [each for q in old for each in pieces.get(q, [q]) if each not in courtesies]
            was_cut = any(len(pieces.get(each, ())) > 1 for each in (*old, *origins.get(id, ())))
            if was_cut and not by_hand and len(set(followed)) > 1:
                followed = _likeliest(tx, speech, followed)
            writes |= relinked(stored, followed)
    return writes


def _likeliest(tx: Transaction, answer: Speech, ids: Sequence[str]) -> list[str]:
    """A passage of several questions had all their answers. Each piece keeps only its own."""
    from curator.text.grams import cosines

    stored = tx.speeches.get(ids)
    questions = [resolve(stored[id]).speech for id in ids if id in stored and stored[id].present]
    (alike,) = cosines([answer.text], [question.text for question in questions]).tolist()
    return [q.id for q, each in zip(questions, alike, strict=True) if each >= _NEAR * max(alike)]

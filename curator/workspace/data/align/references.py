"""Entries on their speeches: as references, and as links from answer to question."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from difflib import SequenceMatcher

from curator.records import NewsletterEntry, Speech, Status, comparable
from curator.store.cells import ALIGNED, LIMIT, REFERENCES, REPLIES, Placement, References
from curator.store.database import Transaction
from curator.store.log import Writes
from curator.store.state import resolve
from curator.store.stored import Stored
from curator.text import default_limit, rules
from curator.workspace.data.align.bounds import Place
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
    """Give a speech these entries, in place of any that it had."""
    speech, texts = resolve(stored).speech, references_from(placements)
    writes = stored.assign(ALIGNED, tuple(placements), alone=True)
    if texts != speech.references and speech.references == references_from(
        stored.shared(ALIGNED) or ()
    ):
        writes |= stored.assign(REFERENCES, References(texts))
        # What was printed did fit. Limits go in steps of the shortest text's.
        length, unit = (
            rules(speech.language).length("".join(texts)),
            default_limit("", speech.language),
        )
        if length > speech.limit:
            writes |= stored.assign(LIMIT, -(-length // unit) * unit)
    return writes


def linking(
    tx: Transaction,
    before: Mapping[str, Speech],
    holders: Mapping[Place, str],
    asked: Mapping[str, Collection[str]],
) -> Writes:
    """Links follow their text through the cuts and joins, unless an entry says what was `asked`."""
    pieces: dict[str, dict[str, None]] = defaultdict(dict)
    origins: dict[str, dict[str, None]] = defaultdict(dict)
    for (id, _), holder in sorted(holders.items()):
        pieces[id][holder] = origins[holder][id] = None
    for id, speech in before.items():
        if id not in pieces and not pieces.keys().isdisjoint(speech.replies_to):
            origins[id][id] = None
    now = tx.speeches.get({*origins, *asked})
    after = {**before, **{id: resolve(each).speech for id, each in now.items()}}
    dropped = {id for id in now if after[id].status is Status.EXCLUDED}
    writes = Writes()
    for id, stored in now.items():
        old = [question for origin in origins[id] for question in before[origin].replies_to]
        followed = [each for q in old for each in pieces.get(q, [q]) if each not in dropped]
        own = stored.shared(REPLIES)
        by_hand = own and own.by_reviewer
        stated = None if by_hand else asked.get(id)
        was_cut = any(len(pieces.get(each, ())) > 1 for each in (*old, *origins[id]))
        if was_cut and not (by_hand or stated) and len(set(followed)) > 1:
            followed = _likeliest(after[id], [after[each] for each in followed if each in after])
        if stated or origins[id]:
            writes |= relinked(stored, () if id in dropped else stated or followed)
    return writes


def _likeliest(answer: Speech, questions: Sequence[Speech]) -> list[str]:
    """A passage of several questions had all their answers. Each piece keeps only its own."""
    from curator.text.grams import cosines

    (alike,) = cosines([answer.text], [question.text for question in questions]).tolist()
    return [q.id for q, each in zip(questions, alike, strict=True) if each >= _NEAR * max(alike)]

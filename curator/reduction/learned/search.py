"""The most valuable choice of chunks that grammar allows and the limit holds.

An exact knapsack over the dependency trees. A frontier lists, by length, only those options
that are worth more than every shorter one, so its size is bounded by the limit.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from curator.reduction.draft import Draft
from curator.reduction.reducer import Choice

_Option = tuple[int, float, int]
"""A length, the value negated so that options sort best first, and a bit for each chunk."""
_NOTHING: _Option = (0, 0.0, 0)
_WISHED = 1.0
"""What a chunk gains because a reviewer kept it."""


def choose(drafts: Sequence[Draft], room: int, allowed: Sequence[Choice | None]) -> list[Choice]:
    """Something is chosen if anything fits, even at a loss."""
    topics: dict[tuple[int, float], list[_Option]] = defaultdict(list)
    offsets = [0]
    for draft, pool in zip(drafts, allowed, strict=True):
        own = _sentences(draft if pool is None else _within(draft, pool), room, offsets[-1])
        topic = draft[0].topic if draft else (0, 0.0)
        topics[topic] = _either(topics[topic], own, room)
        offsets.append(offsets[-1] + len(draft))
    options: list[_Option] = []
    for (_, worth), own in topics.items():
        options = _either(options, _sums(own, [(0, -worth, 0)], room), room)
    bits = options[-1][2] if options else 0
    return [
        frozenset(at for at in pool or range(len(draft)) if bits >> (offset + at) & 1)
        for draft, offset, pool in zip(drafts, offsets, allowed, strict=False)
    ]


def _within(draft: Draft, pool: Choice) -> Draft:
    """The draft as a reviewer left it: other chunks are blank, and a kept one is worth keeping."""
    last = max(pool, default=-1)
    chunks = []
    for index, chunk in enumerate(draft[: last + 1]):
        head = -1 if index == last else min(chunk.head, last)
        if index not in pool:
            chunks.append(replace(chunk, head=head, text="", value=0.0, ending_value=None))
            continue
        ending = chunk.value if index == last else chunk.ending_value
        chunks.append(
            replace(
                chunk,
                head=head,
                value=chunk.value + _WISHED,
                ending_value=None if ending is None else ending + _WISHED,
                reattached=() if index == last else chunk.reattached,
            )
        )
    return tuple(chunks)


def _sentences(draft: Draft, room: int, offset: int) -> list[_Option]:
    """The frontier of one sentence, over all the chunks at which it may end."""
    below: list[list[_Option]] = [[_NOTHING] for _ in draft]
    offers: list[list[_Option]] = []
    sentences: list[_Option] = []
    for index, chunk in enumerate(draft):
        bit = 1 << (offset + index)
        if chunk.ending_value is not None:
            ended = _sums(below[index], [(len(chunk.ending), -chunk.ending_value, bit)], room)
            for moved in chunk.reattached:
                ended = _frontier(_sums(ended, offers[moved], room))
            sentences += ended
        kept = _sums(below[index], [(len(chunk.text), -chunk.value, bit)], room)
        offers.append(kept if chunk.required else _frontier([_NOTHING, *kept]))
        if chunk.head >= 0:
            below[chunk.head] = _frontier(_sums(below[chunk.head], offers[index], room))
    return _frontier(sentences)


def _either(left: Sequence[_Option], right: Sequence[_Option], room: int) -> list[_Option]:
    """The frontier of one, the other or both."""
    return _frontier([*left, *right, *_sums(left, right, room)])


def _sums(left: Sequence[_Option], right: Sequence[_Option], room: int) -> list[_Option]:
    """Each option on the left together with each on the right, where the two fit."""
    return [
        (length + more, cost + extra, bits | others)
        for length, cost, bits in left
        for more, extra, others in right
        if length + more <= room
    ]


def _frontier(options: Iterable[_Option]) -> list[_Option]:
    frontier: list[_Option] = []
    for option in sorted(options):
        if not frontier or option[1] < frontier[-1][1]:
            frontier.append(option)
    return frontier

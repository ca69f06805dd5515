from itertools import combinations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from curator.records import Span
from curator.reduction.draft import Chunk, render
from curator.reduction.learned.search import choose

VALUES = st.integers(-3, 6).map(float)
TEXTS = st.integers(1, 5).map("あ".__mul__)


@st.composite
def drafts(draw):
    size = draw(st.integers(1, 5))
    return tuple(
        Chunk(
            Span(at, at + 1),
            draw(st.integers(at + 1, size - 1)) if at < size - 1 else -1,
            draw(TEXTS),
            draw(TEXTS),
            draw(VALUES),
            draw(st.none() | VALUES),
            draw(st.booleans()),
        )
        for at in range(size)
    )


def is_legal(draft, kept):
    if not kept:
        return True
    hang = all(draft[at].head in kept for at in kept if at != max(kept))
    whole = all(at in kept for at, part in enumerate(draft) if part.required and part.head in kept)
    return hang and whole and draft[max(kept)].ending_value is not None


def legal_choices(draft):
    every = (c for size in range(len(draft) + 1) for c in combinations(range(len(draft)), size))
    return [kept for kept in every if is_legal(draft, kept)]


def worth(sentences, chosen):
    return sum(
        draft[at].ending_value if at == max(kept) else draft[at].value
        for draft, kept in zip(sentences, chosen, strict=True)
        for at in kept
    )


def length(sentences, chosen):
    return sum(len(render(draft, kept)) for draft, kept in zip(sentences, chosen, strict=True))


@given(st.lists(drafts(), min_size=1, max_size=3), st.integers(1, 25))
def test_the_search_finds_the_best_legal_choice(sentences, room):
    chosen = choose(sentences, room, [None] * len(sentences))
    possible = [
        worth(sentences, each)
        for each in product(*map(legal_choices, sentences))
        if 0 < length(sentences, each) <= room
    ]
    assert all(map(is_legal, sentences, chosen))
    assert length(sentences, chosen) <= room
    assert any(chosen) == bool(possible)
    assert worth(sentences, chosen) == pytest.approx(max(possible, default=0))


@given(drafts(), st.integers(1, 25), st.data())
def test_only_allowed_parts_are_chosen(draft, room, data):
    allowed = data.draw(st.frozensets(st.sampled_from(range(len(draft)))))
    (chosen,) = choose([draft], room, [allowed])
    assert chosen <= allowed
    assert len(render(draft, chosen)) <= room

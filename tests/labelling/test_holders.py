from hypothesis import given
from hypothesis import strategies as st

from curator.labelling.holders import Holders
from curator.labelling.terms import Term, wording
from curator.records import Language, Span

PIECES = ["耐震", "耐震化", "マンション", "を", "増やす", "ふやす", "八", "８", "棟", "。", "橋"]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=6).map(
    lambda pieces: wording("".join(pieces), Language.JAPANESE)
)


@given(st.lists(TEXTS, max_size=5), TEXTS, st.sampled_from([0, 1000]))
def test_holders_are_the_same_however_many_terms_came_before(sentences, reference, earlier):
    holders = Holders(sentences)
    assert not any(holders[Term(f"other {k}", Span(0, 0))] for k in range(earlier))
    for term in reference.terms:
        assert holders[term] == [i for i, each in enumerate(sentences) if each.holds(term)]

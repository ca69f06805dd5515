import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.console import Console

from curator.cli.evaluation_tables import agreement_tables
from curator.records import Label, Mark, Vote
from curator.scoring.agreement import Agreement, Pair, agreement
from tests.samples import speech_of

pytestmark = pytest.mark.filterwarnings("error")

MARKS = {"p": Mark(Label.POSITIVE), "n": Mark(Label.NEGATIVE), "r": Mark(Label.REDUNDANT, of=1)}


def voted(text="文。", **reviewers):
    """Each reviewer's labels are a letter a sentence, with a dash for none."""
    columns = list(zip(*reviewers.values(), strict=True))
    speech = speech_of(*[text] * len(columns))
    votes = [
        tuple(Vote(name, MARKS[c]) for name, c in zip(reviewers, codes, strict=True) if c != "-")
        for codes in columns
    ]
    sentences = (replace(s, votes=v) for s, v in zip(speech.sentences, votes, strict=True))
    return replace(speech, sentences=tuple(sentences))


def shown(found):
    console = Console(width=80)
    with console.capture() as capture:
        console.print(agreement_tables(found))
    return capture.get()


def test_kappa_and_alpha_match_a_worked_example():
    # They agree on 8 of 10. Chance gives .52 for κ, and for α 2·8·12 / (20·19) disagreement.
    found = agreement([voted(ito="ppppnnnnnn", abe="pppnpnnnnn")])
    assert found.pairs == (Pair(("abe", "ito"), 1, 10, 8, pytest.approx(0.28 / 0.48)),)
    assert found.alpha == pytest.approx(1 - 0.2 / (192 / 380))


def test_each_pair_is_measured_on_what_it_shares():
    found = agreement([voted("一。", a="pnr", b="pn-", c="-nr"), voted("二。", a="pn", b="np")])
    counts = {pair.reviewers: (pair.speeches, pair.sentences, pair.agreed) for pair in found.pairs}
    assert counts == {("a", "b"): (2, 4, 2), ("a", "c"): (1, 2, 2), ("b", "c"): (1, 1, 1)}
    assert (found.speeches, found.sentences) == (2, 5)


def test_copies_of_a_speech_count_once():
    speech = voted(a="pnn", b="ppn")
    assert agreement([speech, replace(speech, id="copy")]) == agreement([speech])


def test_reviewers_who_share_nothing_have_no_agreement():
    found = agreement([voted(a="p-", b="-n")])
    assert found == Agreement((), 0, 0, None)
    assert "two reviewers" in shown(found)


def test_one_label_throughout_leaves_the_figures_undefined():
    found = agreement([voted(a="nnp", b="nn-")])
    assert (found.pairs[0].kappa, found.alpha) == (None, None)
    assert "only one label" in shown(found)


def test_the_table_shows_names_as_they_are():
    text = shown(agreement([voted(**{"[/b]": "pn", "佐藤": "np"})]))
    assert "[/b]" in text
    assert "-1.000" in text


@given(st.lists(st.tuples(*[st.sampled_from("pnr-")] * 3), min_size=1, max_size=8))
def test_any_votes_give_figures_in_range_and_valid_json(sentences):
    a, b, c = zip(*sentences, strict=True)
    found = agreement([voted(a=a, b=b, c=c)])
    for figure in (found.alpha, *(pair.kappa for pair in found.pairs)):
        assert figure is None or -1 - 1e-9 <= figure <= 1
    assert json.loads(json.dumps(found.to_json(), allow_nan=False)) == found.to_json()

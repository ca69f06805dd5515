from dataclasses import replace

from curator.records import Label
from curator.scoring.extraction import Extraction, extraction
from curator.scoring.score import Score
from tests.samples import speech_of

CODES = {
    "p": {"label": Label.POSITIVE},
    "n": {"label": Label.NEGATIVE},
    "r": {"label": Label.REDUNDANT, "of": 1},
    "d": {"label": Label.POSITIVE, "disputed": True},
    "?": {},
}


def labelled(codes):
    speech = speech_of(*codes)
    return replace(speech, sentences=tuple(replace(s, **CODES[s.text]) for s in speech.sentences))


def test_counts_are_summed_over_speeches():
    found = extraction([labelled("ppn"), labelled("pnp")], [(1, 3), (1, 3)])
    assert found == Extraction(hits=3, positive=4, picked=4)
    assert extraction([labelled("ppn")], [(1,)]).score == Score(recall=0.5, precision=1, f=2 / 3)


def test_redundant_disputed_and_unlabelled_sentences_count_neither_way():
    speeches = [labelled("prd?")]
    assert (
        extraction(speeches, [(1, 2, 3, 4)]) == extraction(speeches, [(1,)]) == Extraction(1, 1, 1)
    )


def test_nothing_to_find_scores_zero():
    assert extraction([labelled("nn")], [()]).score == Score()

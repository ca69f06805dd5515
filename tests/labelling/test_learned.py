import json
import random
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import learned_labels as benchmark
from curator import labelling
from curator.labelling import learned
from curator.labelling.doubt import candidates
from curator.records import CuratorError, Label, Language, Mark
from tests.labelling.speeches import QUESTION, labelled, positives, with_positives
from tests.samples import speech_of
from tests.shared_data import needs_data

THINGS = ["library", "harbour", "bridge", "school", "market", "tunnel", "museum", "clinic"]


def english(*sentences, reference, **fields):
    return speech_of(*sentences, references=(reference,), language=Language.ENGLISH, **fields)


def news(k):
    """The reference comes from the third sentence."""
    thing = THINGS[k % len(THINGS)]
    return english(
        f"Councillors met on day {k}.",
        "Residents had long complained.",
        f"The mayor will rebuild the old {thing} next spring.",
        "Rain is expected.",
        reference=f"The mayor will rebuild the {thing}.",
        id=f"n{k}",
    )


def reviewed(*numbers, count=20):
    return [with_positives(news(k), *numbers) for k in range(count)]


def fit(speeches, encoder=None):
    return learned.fit_evidence([learned.gather(speech, encoder) for speech in speeches])


def corrections(speeches):
    return learned.cross_validate([*map(learned.gather, speeches)])


FIRE = english(
    "A fire broke out at a bakery on Monday.",
    "The road was closed for two hours.",
    "Nobody was hurt.",
    "The owner hopes to reopen in May.",
    reference="No injuries were reported.",
)


class Synonyms:
    """Puts texts about harm close together, and any other in a direction of its own."""

    name = "synonyms"

    def encode(self, texts):
        rows = [np.random.default_rng([*text.encode()]).normal(size=200) for text in texts]
        harm = [2 * ("hurt" in text or "injur" in text) for text in texts]
        return (np.array(rows) + np.array(harm)[:, None]).astype(np.float16)


def test_without_reviews_it_is_coverage():
    assert labelling.label(QUESTION, "learned") == labelling.label(QUESTION)
    assert labelling.label(QUESTION, "learned", fit([])) == labelling.label(QUESTION)


def test_one_odd_review_does_not_move_the_labels():
    assert positives(learned.label(news(50), fit(reviewed(4, count=1)))) == [3]


def test_it_learns_that_the_sentence_before_counts():
    result = learned.label(news(50), fit(reviewed(2, 3)))
    assert positives(result) == [2, 3]
    assert result.chances[1] > 0.8 > 0.1 > result.chances[3]


def test_chances_follow_how_often_reviewers_agree():
    speeches = [with_positives(news(k), 3, *[2] * (k % 4 == 0)) for k in range(200)]
    assert learned.label(news(99), fit(speeches)).chances[1] == pytest.approx(0.25, abs=0.05)


def test_reviews_in_one_language_leave_the_other_alone():
    assert labelling.label(QUESTION, "learned", fit(reviewed(2, 3))) == labelling.label(QUESTION)


def questions(marks):
    return [labelled(replace(QUESTION, limit=50 + k), marks) for k in range(20)]


def test_topics_and_redundancy_are_kept_and_a_new_positive_gets_its_topic():
    marks = [*labelling.label(QUESTION).marks]
    assert marks[2] == Mark(Label.REDUNDANT, of=4)
    marks[0], marks[4] = Mark(Label.POSITIVE, topics=(2,)), Mark(Label.POSITIVE, topics=(5,))
    assert [*learned.label(QUESTION, fit(questions(marks))).marks] == marks


def test_a_team_that_makes_repeats_negative_gets_no_redundant_marks():
    marks = [m if m.of is None else Mark(Label.NEGATIVE) for m in labelling.label(QUESTION).marks]
    assert [*learned.label(QUESTION, fit(questions(marks))).marks] == marks


def test_the_words_of_a_dropped_positive_count_as_uncovered():
    weights = fit(questions([s.mark for s in with_positives(QUESTION, 4).sentences]))
    result = learned.label(QUESTION, weights)
    assert positives(result) == [4]
    assert result.uncovered > labelling.label(QUESTION).uncovered


def test_a_reference_about_something_else_gets_no_positive():
    unrelated = replace(news(1), references=("Penguins enjoy cold water.",))
    assert positives(learned.label(unrelated, fit(reviewed(3)))) == []


def test_weights_ignore_order_copies_and_speeches_with_nothing_to_teach():
    speeches = reviewed(2, 3, count=5) + reviewed(3)[5:]
    more = [*speeches, speeches[0], news(70), replace(speeches[1], references=())]
    random.Random(0).shuffle(more)
    assert fit(more) == fit(speeches)


def test_weights_survive_json():
    weights = fit(reviewed(2, 3), Synonyms())
    assert learned.Weights.from_json(json.loads(json.dumps(weights.to_json()))) == weights


def test_labelling_ignores_the_labels_in_force():
    weights = fit(reviewed(2, 3))
    assert learned.label(with_positives(news(1), 4), weights) == learned.label(news(1), weights)


def test_a_speech_without_a_reference_is_refused():
    with pytest.raises(CuratorError, match="n1 has no reference"):
        labelling.label(replace(news(1), references=()), "learned", learned.Weights())


def test_corrections_show_what_learning_would_have_saved():
    found = corrections(reviewed(2, 3))
    assert sorted(c.id for c in found) == sorted(f"n{k}" for k in range(20))
    assert {(c.learned, c.coverage) for c in found} == {(0, 1)}


def test_corrections_never_learn_from_the_text_that_they_judge():
    same_text = [replace(with_positives(news(0), 2, 3), limit=50 + k) for k in range(20)]
    assert {(c.learned, c.coverage) for c in corrections(same_text)} == {(1, 1)}


TEXTS = st.lists(st.sampled_from([*THINGS, "。", "〔1〕", "〔2〕", "予算", "伺います", "8", "the"]))
TEXTS = TEXTS.map(" ".join)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    st.lists(TEXTS.filter(bool), max_size=6),
    st.lists(TEXTS, min_size=1, max_size=2),
    st.sampled_from(Language),
    st.sets(st.integers(1, 6)),
    st.sampled_from([None, Synonyms()]),
)
def test_any_speech_gets_a_well_formed_labelling(sentences, references, language, chosen, encoder):
    speech = speech_of(*sentences, references=tuple(references), language=language)
    taught = [replace(with_positives(speech, *chosen), limit=k) for k in range(1, 6)]
    result = learned.label(speech, fit(taught, encoder), encoder)
    assert len(result.marks) == len(result.chances) == len(sentences)
    assert all(0 <= share <= 1 for share in (*result.chances, result.uncovered))
    assert all(m.of in positives(result) for m in result.marks if m.label is Label.REDUNDANT)


def test_it_imports_no_heavy_library():
    code = "import sys, curator.labelling.learned; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"scipy", "sklearn", "torch", "sentence_transformers"} & {*loaded}


def offered(speech, weights, encoder):
    result = labelling.label(speech, "learned", weights, encoder)
    return candidates(labelled(speech, result.marks), result, None)


@pytest.mark.parametrize("count", [0, 1, 10, 100])
def test_a_paraphrase_is_offered_however_literal_the_reviewed_speeches(count):
    assert 3 in offered(FIRE, fit(reviewed(3, count=count), Synonyms()), Synonyms())


def test_weights_are_refused_with_another_encoder():
    with pytest.raises(CuratorError, match="fitted with synonyms, but is used with no encoder"):
        learned.label(FIRE, fit(reviewed(3), Synonyms()))


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    with pytest.raises(CuratorError, match=r"\[encoder\]"):
        learned.SentenceEncoder().encode(["Hello."])


@pytest.fixture(scope="module")
def real():
    return learned.SentenceEncoder()


@pytest.mark.parametrize("count", [0, 5, 30])
@pytest.mark.pretrained
def test_the_real_encoder_offers_a_paraphrase(real, count):
    assert offered(FIRE, fit(reviewed(3, count=count), real), real) == (3,)


@pytest.mark.pretrained
def test_the_real_encoder_offers_a_japanese_paraphrase(real):
    speech = speech_of(
        "昨夜、商店街で火事がありました。",
        "けがをした人はいませんでした。",
        "道路は二時間、通行止めになりました。",
        references=("負傷者なし。",),
    )
    assert offered(speech, learned.Weights(), real) == (2,)


@pytest.mark.pretrained
def test_a_vector_does_not_depend_on_its_batch(real):
    texts = [*FIRE.references, *FIRE.source.sentences]
    assert np.array_equal(real.encode(texts), [real.encode([text])[0] for text in texts])


@pytest.mark.pretrained
def test_a_folder_without_a_model_is_refused(real, tmp_path):
    with pytest.raises(CuratorError, match="could not be loaded"):
        learned.SentenceEncoder(str(tmp_path)).encode(["Hello."])


@needs_data
def test_it_agrees_with_people_better_than_coverage():
    cases = benchmark.sourcesum("xsum")
    before, after = (
        benchmark.figures([*benchmark.held_out(cases, n, 1)], benchmark.CHOSEN) for n in (0, 100)
    )
    assert after["F"] > before["F"] + 0.1
    assert after["ECE"] < 0.05


@needs_data
@pytest.mark.parametrize("reviews", [10, 100])
def test_it_keeps_up_with_coverage_on_the_model_labelled_sample(reviews):
    results = [*benchmark.held_out(benchmark.japanese(), reviews, 1)]
    assert benchmark.figures(results, benchmark.POSITIVE)["F"] >= 0.95

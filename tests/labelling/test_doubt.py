from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from curator.labelling import label
from curator.labelling.doubt import assess, candidates
from curator.records import Doubt, Label, Labelling, Mark, Origin, Prediction, Reason
from tests.labelling.speeches import QUESTION, labelled, with_positives
from tests.samples import speech_of

UNLABELLED = speech_of("橋は古い。", "駅は遠い。", "直すべきです。", "以上です。")
SPEECH = with_positives(replace(UNLABELLED, references=("直せ。",)), 3)


def chances(*values, uncovered=0.0):
    marks = (Mark(Label.POSITIVE if chance > 0.5 else Label.NEGATIVE) for chance in values)
    return Labelling(tuple(marks), values, uncovered)


SURE = chances(0, 0, 1, 0)
ROUTINE = assess(SPEECH, SURE, None)


def test_a_clear_speech_is_routine_and_opens_on_its_positive():
    assert Doubt(0.0, Reason.ROUTINE, 3) == ROUTINE


def test_a_near_tie_opens_on_the_rival():
    doubt = assess(SPEECH, chances(0.45, 0, 0.7, 0), None)
    assert (doubt.reason, doubt.n) == (Reason.NEAR_TIE, 1)
    assert doubt.score > ROUTINE.score


def test_uncovered_words_raise_the_doubt():
    doubt = assess(SPEECH, chances(0, 0, 1, 0, uncovered=0.4), None)
    assert doubt.reason is Reason.UNCOVERED
    assert doubt.score > ROUTINE.score


def test_a_model_that_disagrees_points_at_its_sentence():
    labelling = chances(0, 0.1, 0.95, 0)
    agreed = assess(SPEECH, labelling, Prediction((0.1, 0.1, 0.9, 0.1), (3,)))
    disputed = assess(SPEECH, labelling, Prediction((0.1, 0.95, 0.6, 0.1), (2,)))
    assert (disputed.reason, disputed.n) == (Reason.MODEL_DISAGREES, 2)
    assert disputed.score > agreed.score


def test_a_model_can_doubt_imported_labels_without_a_reference():
    speech = with_positives(UNLABELLED, 3, origin=Origin.IMPORTED)
    assert assess(speech, None, None).reason is Reason.NO_REFERENCE
    doubt = assess(speech, None, Prediction((0.95, 0.1, 0.5, 0.1), (1,)))
    assert (doubt.reason, doubt.n) == (Reason.MODEL_DISAGREES, 1)


def test_a_reviewers_decision_is_not_doubted():
    speech = with_positives(SPEECH, 1, origin=Origin.REVIEWER)
    assert assess(speech, SURE, Prediction((0.0, 0.0, 1.0, 0.0), (3,))).score == 0


def test_an_unsupported_summary_comes_before_any_tie():
    speech = replace(QUESTION, references=("空港の騒音と漁業補償の調査は。",))
    labelling = label(speech)
    doubt = assess(labelled(speech, labelling.marks), labelling, None)
    assert doubt.reason is Reason.UNSUPPORTED
    assert doubt.score > assess(SPEECH, chances(0.5, 0.5, 0.51, 0.5), None).score


def test_a_source_that_runs_on_opens_on_the_next_speaker():
    runs_on = speech_of("以上です。", "〔教育長山田花子君登壇〕", "お答えします。")
    assert assess(runs_on, None, None) == Doubt(1.0, Reason.RUNS_ON, 2)
    assert assess(replace(SPEECH, contains=("s2",)), SURE, None).reason is Reason.RUNS_ON


def test_the_speakers_own_entrance_is_no_run_on():
    speech = speech_of("〔教育長山田花子君登壇〕", "お答えします。")
    assert assess(speech, None, None).reason is Reason.NO_REFERENCE


def test_a_system_that_picks_nothing_suggests_nothing():
    assert assess(UNLABELLED, None, Prediction((0.1,) * 4, ())) == assess(UNLABELLED, None, None)


def test_without_a_reference_the_least_certain_suggestions_come_first():
    torn = assess(UNLABELLED, None, Prediction((0.1, 0.5, 0.55, 0.1), (3,)))
    clear = assess(UNLABELLED, None, Prediction((0.1, 0.1, 0.9, 0.1), (3,)))
    assert (torn.reason, torn.n) == (Reason.UNCERTAIN, 3)
    assert torn.score > clear.score


def test_candidates_are_the_labelled_sentences_and_their_rivals():
    assert candidates(SPEECH, chances(0.3, 0, 0.7, 0), None) == (1, 3)
    labelling = label(QUESTION)
    shown = candidates(labelled(QUESTION, labelling.marks), labelling, None)
    assert {3, 4, 6} <= set(shown)
    assert 2 not in shown


def test_without_a_reference_candidates_come_from_the_model_or_else_are_the_requests():
    assert candidates(UNLABELLED, None, Prediction((0.9, 0.4, 0.0, 0.0), (1,))) == (1, 2)
    assert candidates(UNLABELLED, None, None) == (3,)


SHARES = st.floats(0, 1)


@given(st.lists(st.tuples(SHARES, SHARES), max_size=8), SHARES, st.booleans(), st.booleans())
def test_doubt_and_candidates_stay_inside_the_speech(rows, uncovered, referenced, trained):
    speech = speech_of(*["橋です。"] * len(rows))
    labelling = chances(*(row[0] for row in rows), uncovered=uncovered) if referenced else None
    prediction = Prediction(tuple(row[1] for row in rows), (1,)[: len(rows)]) if trained else None
    if labelling:
        speech = labelled(speech, labelling.marks)
    doubt, shown = assess(speech, labelling, prediction), candidates(speech, labelling, prediction)
    assert 0 <= doubt.score <= 1
    assert 1 <= doubt.n <= max(len(rows), 1)
    assert list(shown) == [s.n for s in speech.sentences if s.n in shown]
    assert all(s.n in shown for s in speech.sentences if s.label is Label.POSITIVE)

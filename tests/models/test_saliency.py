from dataclasses import replace

import numpy as np
import pytest

from curator.models.common.saliency_targets import Saliency, rouge_2
from curator.models.priorsum.context import context_features
from curator.records import Label, Language, Origin, Source
from tests.models.abstracts import changed
from tests.samples import speech_of

SPEECH = speech_of(
    "The storm has hit the coast.",
    "A storm hit our town.",
    "Schools are closed.",
    references=("Storm hits coast.",),
    language=Language.ENGLISH,
)


def reviewed(speech, n, label, auto_label=None):
    return changed(speech, n, label=label, auto_label=auto_label, origin=Origin.REVIEWER)


def targets(*speeches):
    saliency = Saliency.of(speeches, rouge_2)
    return saliency.targets(np.arange(len(saliency.values))).tolist()


def test_the_target_is_rouge_2_without_stop_words():
    assert targets(SPEECH) == [1, 0.5, 0]


def test_several_references_are_averaged():
    both = replace(SPEECH, references=(*SPEECH.references, "Schools closed."))
    assert targets(both) == [0.5, 0.25, 0.5]


def test_a_changed_label_takes_the_highest_target_or_zero():
    speech = reviewed(SPEECH, 3, Label.POSITIVE, Label.NEGATIVE)
    assert targets(reviewed(speech, 1, Label.NEGATIVE, Label.POSITIVE)) == [0, 0.5, 1]


def test_a_confirmed_label_keeps_its_rouge():
    assert targets(reviewed(SPEECH, 2, Label.NEGATIVE, Label.NEGATIVE)) == [1, 0.5, 0]


@pytest.mark.parametrize("fields", [{"label": Label.REDUNDANT, "of": 1}, {"disputed": True}])
def test_redundant_and_disputed_sentences_are_no_examples(fields):
    assert np.isnan(targets(changed(SPEECH, 2, **fields))).tolist() == [False, True, False]


def test_without_a_reference_a_positive_takes_the_mean_positive_target():
    rated = changed(changed(SPEECH, 1, label=Label.POSITIVE), 2, label=Label.POSITIVE)
    bare = reviewed(reviewed(replace(SPEECH, references=()), 3, Label.POSITIVE), 1, Label.NEGATIVE)
    assert targets(rated, bare)[3:] == pytest.approx([0, np.nan, 0.75], nan_ok=True)


def test_a_reviewers_positive_counts_even_where_the_reference_matches_nothing():
    speech = replace(SPEECH, references=("Taxes rise.",))
    assert targets(reviewed(speech, 3, Label.POSITIVE, Label.NEGATIVE)) == [0, 0, 1]


def test_cluster_frequency_counts_documents_or_in_one_document_sentences():
    single = Source(("rain rain", "rain", "snow", "snow"), 25, Language.ENGLISH)
    position, term, cluster = context_features(single).T
    assert position == pytest.approx([0, 1 / 3, 2 / 3, 1])
    assert term == pytest.approx([1.2, 1.2, 0.8, 0.8])
    assert cluster == pytest.approx([1, 1, 1, 1])
    position, _, cluster = context_features(replace(single, documents=(1, 4))).T
    assert position == pytest.approx([0, 0.5, 1, 0])
    assert cluster == pytest.approx([2 / 3, 2 / 3, 4 / 3, 4 / 3])

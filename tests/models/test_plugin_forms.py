"""Labellers and models of other packages, in each of their forms."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from curator import labelling, models
from curator.plugins import PluginError
from curator.records import Label, Labelling, Mark, Sentence, Speech

TEXTS = ("橋を点検します。", "道を広げます。", "以上です。")
LABELS = (Label.NEGATIVE, Label.POSITIVE, Label.NEGATIVE)
SENTENCES = tuple(Sentence(n + 1, 0, 0, TEXTS[n], LABELS[n]) for n in range(3))
SPEECH = Speech("s", "".join(TEXTS), SENTENCES, 12, ("道を広げる。",))
SPEECHES = [
    replace(SPEECH, id=str(n), sentences=(replace(SENTENCES[0], text=f"{n}番。"), *SENTENCES[1:]))
    for n in range(10)
]
FAULTY = [[0.5], [0, 1, float("nan")], [0, 1, 2], [0, 1, "high"], None]
PLUGIN = None


@pytest.fixture
def install(monkeypatch):
    def install(registry, target):
        monkeypatch.setitem(globals(), "PLUGIN", target)
        monkeypatch.setattr(registry, "_installed", {"mine": f"{__name__}:PLUGIN"})
        monkeypatch.setattr(registry, "_loaded", {})

    return install


def test_a_function_labels_by_its_chances(install):
    install(labelling.LABELLERS, lambda sentences, references: np.array([0.1, 0.5, 0]))
    assert tuple(mark.label for mark in labelling.label(SPEECH, "mine").marks) == LABELS


def test_a_full_labeller_may_only_have_a_sentence_repeat_a_positive(install):
    marks = (Mark(Label.REDUNDANT, 3), Mark(Label.POSITIVE), Mark(Label.NEGATIVE))
    install(labelling.LABELLERS, SimpleNamespace(label=lambda _: Labelling(marks, (0, 1, 0))))
    with pytest.raises(PluginError, match="sentence 1 repeat 3"):
        labelling.label(SPEECH, "mine")


def test_a_function_is_a_model_that_needs_no_training(install):
    install(models.MODELS, lambda sentences: [0.1, 0.9, 0])
    assert models.load("mine", {}).predict([SPEECH.source])[0].picks == (2,)


@pytest.mark.parametrize("output", FAULTY)
def test_faulty_numbers_give_one_error_that_names_the_plug_in(install, output):
    install(labelling.LABELLERS, lambda *_: output)
    with pytest.raises(PluginError, match="The labeller mine"):
        labelling.label(SPEECH, "mine")
    install(models.MODELS, lambda _: output)
    with pytest.raises(PluginError, match="The model mine"):
        models.train("mine", [SPEECH])


def test_a_trainable_model_is_scored_out_of_sample_and_loads_from_its_arrays(install):
    def fit(speeches, seed):
        return {"seen": np.array([speech.sentences[0].text for speech in speeches])}

    def score(source, weights):
        return [text in weights["seen"] for text in source.sentences]

    install(models.MODELS, SimpleNamespace(fit=fit, score=score))
    trained = models.train("mine", SPEECHES)
    assert {prediction.scores for prediction in trained.held_out} == {(0, 0, 0)}
    loaded = models.load("mine", trained.model.weights())
    assert loaded.predict([SPEECHES[0].source])[0].scores == (1, 0, 0)


@pytest.mark.parametrize("weights", [{}, {"code": np.array([print])}, None])
def test_weights_must_be_plain_arrays(install, weights):
    install(models.MODELS, SimpleNamespace(fit=lambda *_: weights, score=lambda *_: [0, 0, 0]))
    with pytest.raises(PluginError, match="The model mine"):
        models.train("mine", SPEECHES)

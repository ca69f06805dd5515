import subprocess
import sys
from functools import cache

import numpy as np
import pytest

from curator import models
from curator.records import CuratorError, Language, Prediction, Source
from tests.models.assembly import english, japanese, sources
from tests.samples import speech_of

MIXED = [speech for pair in zip(japanese(12), english(12), strict=True) for speech in pair]


@cache
def bilingual():
    return models.train("forests", MIXED)


def test_each_language_has_a_model_of_its_own():
    alone = models.train("forests", english(12))
    assert bilingual().model.languages == set(Language)
    assert bilingual().held_out[1::2] == alone.held_out
    assert bilingual().model.predict(sources(MIXED))[1::2] == alone.model.predict(
        sources(english(12))
    )


def test_an_unlabelled_language_neither_stops_training_nor_gets_a_model():
    stray = speech_of("Hello there.", language=Language.ENGLISH)
    trained = models.train("forests", [stray, *japanese(6)])
    assert trained.model.languages == {Language.JAPANESE}
    assert trained.held_out[0] == Prediction((), ())
    with pytest.raises(CuratorError, match="not trained on English"):
        trained.model.predict([stray.source])


def test_a_source_without_sentences_gets_no_picks():
    assert bilingual().model.predict([Source((), 50)]) == [Prediction((), ())]


def test_progress_only_advances():
    told = []
    models.train("forests", MIXED, progress=lambda step, done: told.append(done))
    assert told == sorted(told)
    assert 0 <= told[0] < 0.5 < told[-1] <= 1


@pytest.mark.parametrize(
    ("name", "speeches", "options", "message"),
    [
        ("forest", MIXED, {}, "No model is called forest.*from forests"),
        ("forests", MIXED, {"embeddings": "vectors.txt"}, "takes no embeddings option"),
        ("lead", MIXED, {"embeddings": "vectors.txt"}, "takes no embeddings option"),
        ("forests", MIXED, {"seed": -1}, "seed -1 is out of range"),
        ("forests", [], {}, "no speeches to train on"),
    ],
)
def test_a_bad_request_is_refused(name, speeches, options, message):
    with pytest.raises(CuratorError, match=message):
        models.train(name, speeches, **options)


@pytest.mark.parametrize(("name", "pick"), [("lead", 1), ("tail", 6)])
def test_positional_baselines_need_no_training(name, pick):
    speech = japanese(1)[0]
    (found,) = models.load(name, {}).predict([speech.source])
    assert found.picks == (pick,)
    assert models.train(name, [speech]).held_out == [found]


def test_lexrank_needs_no_training_in_any_language():
    trained = models.train("lexrank", japanese(1))
    found = models.load("lexrank", {}).predict(sources(MIXED))
    assert trained.model.predict(sources(MIXED)) == found
    assert all(prediction.picks for prediction in found)


@pytest.mark.parametrize("key", ["ja.children", "ja.features"])
def test_damaged_or_outdated_weights_are_refused(key):
    weights = models.train("forests", japanese(40)).model.weights()
    with pytest.raises(CuratorError, match="curator retrain"):
        models.load("forests", weights | {key: np.zeros_like(weights[key])})


def test_predicting_imports_neither_scikit_learn_nor_scipy(tmp_path):
    np.savez(tmp_path / "forests.npz", **bilingual().model.weights())
    np.savez(tmp_path / "nagoy.npz", **models.train("nagoy", japanese(1)).model.weights())
    script = """
import sys
from curator import models, records
assert "numpy" not in sys.modules
import numpy
for name in ("forests", "nagoy"):
    model = models.load(name, dict(numpy.load(f"{sys.argv[1]}/{name}.npz")))
    print(model.predict([records.Source(("\\u6e2f",), 50)])[0].picks)
assert not {"sklearn", "scipy"} & sys.modules.keys()
"""
    printed = subprocess.check_output([sys.executable, "-c", script, tmp_path], text=True)
    assert printed.split() == ["(1,)", "(1,)"]

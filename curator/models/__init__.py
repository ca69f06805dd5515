"""Models score and pick sentences without seeing a reference.

To add one, give it a file or folder here and a line in `MODELS`, or ship it as a plug-in.
`scorer.py` describes the two simple plug-in forms, and `interface.py` the full interface.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from curator.plugins import Registry
from curator.records import CuratorError, Progress, Speech, silent

if TYPE_CHECKING:
    from curator.models.interface import ModelKind, Weights
    from curator.models.multilingual import Multilingual, TrainedMultilingual


def _kind(target: Any) -> ModelKind:
    from curator.models.scorer import kind_of  # Listing the models needs no NumPy.

    return kind_of(target)


MODELS = Registry(
    "model",
    {
        "forests": "curator.models.forests.model:MODEL",
        "nagoy": "curator.models.forests.nagoy:MODEL",
        "priorsum": "curator.models.priorsum.model:MODEL",
        "expected-rouge": "curator.models.expected_rouge.model:MODEL",
        "reg-manual": "curator.models.priorsum.reg_manual:MODEL",
        "standard-cnn": "curator.models.priorsum.standard_cnn:MODEL",
        "rules": "curator.models.rules:MODEL",
        "lexrank": "curator.models.baselines.lexrank:MODEL",
        "lead": "curator.models.baselines.position:LEAD",
        "tail": "curator.models.baselines.position:TAIL",
    },
    _kind,
)
DEFAULT_MODEL = "forests"
BUILT_IN_MODEL = "rules"
"""The model that drafts summaries until one has been trained."""


def train(
    name: str,
    speeches: Sequence[Speech],
    seed: int = 0,
    progress: Progress = silent,
    **options: Any,
) -> TrainedMultilingual:
    """Train one model for each language of the speeches. `options` go to the model's `train`."""
    from inspect import signature

    from curator.models import multilingual
    from curator.text.reading import speech_as_read

    fit = MODELS[name].train
    accepted = signature(fit).parameters if fit else ()
    if unknown := sorted(options.keys() - accepted):
        raise CuratorError(f"The {name} model takes no {unknown[0]} option. Leave it out.")
    if not 0 <= seed < 2**32:
        raise CuratorError(f"The seed {seed} is out of range. Give one from 0 to {2**32 - 1}.")
    if fit is None:
        model = load(name, {})
        sources = [speech.source for speech in speeches]
        return multilingual.TrainedMultilingual(model, model.predict(sources))
    return multilingual.train(name, fit, [*map(speech_as_read, speeches)], seed, progress, options)


def load(name: str, weights: Weights) -> Multilingual:
    """The model whose `weights()` these are."""
    from curator.models import multilingual

    return multilingual.load(name, weights)

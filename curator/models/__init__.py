"""Models score and pick sentences without seeing a reference."""

from __future__ import annotations

from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any, cast

from curator.records import CuratorError, Progress, Speech, silent

if TYPE_CHECKING:
    from curator.models.interface import ModelModule, Weights
    from curator.models.multilingual import Multilingual, TrainedMultilingual

MODELS = {
    "forests": "forests.model",
    "nagoy": "forests.nagoy",
    "priorsum": "priorsum.model",
    "expected-rouge": "expected_rouge.model",
    "reg-manual": "priorsum.reg_manual",
    "standard-cnn": "priorsum.standard_cnn",
    "lexrank": "baselines.lexrank",
    "lead": "baselines.lead",
    "tail": "baselines.tail",
}
"""Each model's name and its module in this package."""
DEFAULT_MODEL = "forests"
UNTRAINED = frozenset({"lexrank", "lead", "tail"})
"""The models that learn nothing, so that `load(name, {})` serves every language."""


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

    module = _module(name)
    taken = () if name in UNTRAINED else signature(module.train).parameters
    if unknown := sorted(options.keys() - taken):
        raise CuratorError(f"The {name} model takes no {unknown[0]} option. Leave it out.")
    if not 0 <= seed < 2**32:
        raise CuratorError(f"The seed {seed} is out of range. Give one from 0 to {2**32 - 1}.")
    if name in UNTRAINED:
        model = load(name, {})
        sources = [speech.source for speech in speeches]
        return multilingual.TrainedMultilingual(model, model.predict(sources))
    return multilingual.train(
        name, module, [*map(speech_as_read, speeches)], seed, progress, options
    )


def load(name: str, weights: Weights) -> Multilingual:
    """The model whose `weights()` these are."""
    from curator.models import multilingual

    return multilingual.load(name, _module(name), weights, every_language=name in UNTRAINED)


def _module(name: str) -> ModelModule:
    if name not in MODELS:
        raise CuratorError(f"There is no model named {name}. Choose from {', '.join(MODELS)}.")
    return cast("ModelModule", import_module(f"{__name__}.{MODELS[name]}"))

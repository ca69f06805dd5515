"""One model a language, behind the interface of a single model."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from curator.models import MODELS
from curator.models.interface import Model, NothingToLearn, Trained, Weights
from curator.records import CuratorError, Language, Prediction, Progress, Source, Speech
from curator.text.reading import source_as_read

_NO_SENTENCES = Prediction((), ())


@dataclass(frozen=True, slots=True)
class Multilingual:
    name: str
    models: Mapping[Language, Model]

    @property
    def languages(self) -> frozenset[Language]:
        return frozenset(self.models)

    def predict(self, sources: Sequence[Source]) -> list[Prediction]:
        predictions = [_NO_SENTENCES] * len(sources)
        for language, places in _by_language(sources).items():
            if language not in self.models:
                raise CuratorError(
                    f"The {self.name} model was not trained on {language.name.title()}. Import "
                    f"{language.name.title()} speeches with summaries, then run `curator retrain`."
                )
            own = [source_as_read(sources[place]) for place in places]
            with MODELS.guarding(self.name):
                predicted = self.models[language].predict(own)
            for place, prediction in zip(places, predicted, strict=True):
                predictions[place] = prediction
        return predictions

    def weights(self) -> Weights:
        return {
            f"{language}.{key}": array
            for language, model in self.models.items()
            for key, array in model.weights().items()
        }


@dataclass(frozen=True, slots=True)
class TrainedMultilingual(Trained):
    """A speech in a language with nothing to learn from has an empty `held_out` prediction."""

    model: Multilingual


def train(
    name: str,
    fit: Callable[..., Trained],
    speeches: Sequence[Speech],
    seed: int,
    progress: Progress,
    options: Mapping[str, Any],
) -> TrainedMultilingual:
    def report(turn: int, step: str, done: float) -> None:
        progress(step, (turn + done) / len(languages))

    languages = _by_language(speeches)
    held_out = [_NO_SENTENCES] * len(speeches)
    models: dict[Language, Model] = {}
    parameters: dict[str, Any] = {}
    refusal = NothingToLearn("There are no speeches to train on. Import some with summaries.")
    for turn, (language, places) in enumerate(languages.items()):
        own = [speeches[place] for place in places]
        with MODELS.guarding(name):
            try:
                trained = fit(own, seed, partial(report, turn), **options)
            except NothingToLearn as error:
                # One stray unlabelled speech must not keep the other language from training.
                refusal = error
                continue
        models[language], parameters[language.value] = trained.model, dict(trained.parameters)
        for place, prediction in zip(places, trained.held_out, strict=True):
            held_out[place] = prediction
    if not models:
        raise refusal
    return TrainedMultilingual(Multilingual(name, models), held_out, parameters)


def load(name: str, weights: Weights) -> Multilingual:
    kind = MODELS[name]
    parts: dict[str, Weights] = defaultdict(dict)
    for key, array in weights.items():
        language, _, inner = key.partition(".")
        parts[language][inner] = array
    try:
        models = {
            Language(language): kind.load(parts[language])
            for language in (parts if kind.train else Language)
        }
    except (LookupError, ValueError) as error:
        raise CuratorError(
            f"These weights do not fit this release's {name} model ({error}). "
            "Run `curator retrain`."
        ) from error
    return Multilingual(name, models)


def _by_language(items: Sequence[Source | Speech]) -> dict[Language, list[int]]:
    """The indexes of each language's items, leaving out items without sentences."""
    places = defaultdict(list)
    for place, item in enumerate(items):
        if item.sentences:
            places[item.language].append(place)
    return places

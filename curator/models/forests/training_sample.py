"""A bound on how much a model learns from, so that its memory does not grow with the database."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from curator import parallel
from curator.models.interface import Trained
from curator.records import Label, Origin, Prediction, Progress, Speech, fingerprint, within
from curator.text.batching import batches

_FITTING = 0.3
"""The share of the progress bar that fitting takes when there are other speeches to score."""


def train_on_sample(
    fit: Callable[[Sequence[Speech], Progress], Trained],
    speeches: Sequence[Speech],
    most_sentences: int,
    seed: int,
    progress: Progress,
) -> Trained:
    """Fit on the speeches that teach most. The rest are new to the model, so it scores them."""
    if sum(len(speech.sentences) for speech in speeches) <= most_sentences:
        return fit(speeches, progress)
    chosen = _choose(speeches, most_sentences, seed)
    sample = [speeches[place] for place in chosen]
    trained = fit(sample, within(progress, 0, _FITTING))
    held_out = dict(zip(chosen, trained.held_out, strict=True))
    others = [place for place in range(len(speeches)) if place not in held_out]
    scored: list[Prediction] = []
    sources = [speeches[place].source for place in others]
    for predictions in parallel.each(trained.model.predict, batches(sources)):
        scored += predictions
        within(progress, _FITTING, 1)("Scoring the other speeches", len(scored) / len(others))
    held_out.update(zip(others, scored, strict=True))
    return replace(
        trained,
        held_out=[held_out[place] for place in range(len(speeches))],
        parameters={**trained.parameters, "speeches_sampled": len(chosen)},
    )


def _choose(speeches: Sequence[Speech], most_sentences: int, seed: int) -> list[int]:
    """Equal sources are taken or left together, so that none that is left has been seen."""
    equal = defaultdict(list)
    for place, speech in enumerate(speeches):
        equal[speech.source.fold_key].append(place)

    def precedence(key: str) -> tuple[bool, bool, bool, str]:
        sentences = [sentence for place in equal[key] for sentence in speeches[place].sentences]
        reviewed = [sentence for sentence in sentences if sentence.origin is Origin.REVIEWER]
        corrected = any(sentence.label != sentence.auto_label for sentence in reviewed)
        positive = any(sentence.label is Label.POSITIVE for sentence in sentences)
        return not corrected, not reviewed, not positive, fingerprint(seed, "sample", key)

    chosen: list[int] = []
    for key in sorted(equal, key=precedence):
        if most_sentences <= 0:
            break
        chosen += equal[key]
        most_sentences -= sum(len(speeches[place].sentences) for place in equal[key])
    return sorted(chosen)

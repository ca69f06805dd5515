"""How likely a speech is to hold a wrong label, and where to look."""

from curator.records import Doubt, Label, Labelling, Prediction, Reason, Speech


def assess(speech: Speech, labelling: Labelling | None, prediction: Prediction | None) -> Doubt:
    first = next(iter(candidates(speech, labelling, prediction)), 1)
    if speech.contains:
        return Doubt(1.0, Reason.RUNS_ON, first)
    if labelling is None:
        return Doubt(0.0, Reason.NO_REFERENCE, first)
    return Doubt(labelling.uncovered, Reason.UNCOVERED, first)


def candidates(
    speech: Speech, labelling: Labelling | None, prediction: Prediction | None
) -> tuple[int, ...]:
    labelled = {s.n for s in speech.sentences if s.label in (Label.POSITIVE, Label.REDUNDANT)}
    return tuple(sorted(labelled.union(prediction.picks if prediction else ())))

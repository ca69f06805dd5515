"""Where systems disagree with the labels, and how far that raises a speech in the queue."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from curator.records import Doubt, Label, Origin, Prediction, Reason, Sentence, Speech, Split
from curator.scoring.extraction import is_judged
from curator.store.database import Transaction
from curator.store.systems import System

_NEGLIGIBLE = 0.05


def weight_of(system: System | None) -> float:
    """The less often a system disagrees, the more it says. A poor one must not swamp the queue."""
    if system is None or not system.revisions:
        return 0.0
    weight = (1 - (system.differing + 1) / (system.compared + 2)) ** 2
    return weight if weight >= _NEGLIGIBLE else 0.0


def is_compared(speech: Speech) -> bool:
    """Held-out labels stay blind to every system."""
    return speech.split is Split.TRAIN and any(map(is_judged, speech.sentences))


def differences(speech: Speech, made: Prediction) -> list[Sentence]:
    """The sentences that are picked but negative, or positive but not picked."""
    positives = {s.n for s in speech.sentences if s.label is Label.POSITIVE}
    if not positives and max(made.scores) < 0.5:  # It picked some only since it had to.
        return []
    unlike = (speech.sentences[n - 1] for n in sorted(positives.symmetric_difference(made.picks)))
    return list(filter(is_judged, unlike))


def dissents(tx: Transaction, speeches: Collection[Speech]) -> dict[str, list[Doubt]]:
    """For each speech, a doubt from each system that disagrees with a label no reviewer gave."""
    found: dict[str, list[Doubt]] = {}
    systems = [s for s in tx.systems.all().values() if weight_of(s)] if speeches else []
    compared = {s.id: s for s in speeches if systems and is_compared(s)}
    for system in systems:
        for id, made in tx.systems.predictions(system.name, compared.values()).current.items():
            surest = {
                s.n: abs(made.scores[s.n - 1] - (s.label is Label.POSITIVE))
                for s in differences(compared[id], made)
                if s.origin is not Origin.REVIEWER
            }
            if surest:
                n = max(surest, key=surest.__getitem__)
                doubt = Doubt(weight_of(system), Reason.MODEL_DISAGREES, n, system.name)
                found.setdefault(id, []).append(doubt)
    return found


def raised(doubt: Doubt, by: Sequence[Doubt]) -> Doubt:
    """Systems err alike, so only the weightiest counts. The greater doubt gives the reason."""
    if not by:
        return doubt
    dissent = max(by, key=lambda each: each.score)
    reason = dissent if dissent.score > doubt.score or doubt.reason is Reason.ROUTINE else doubt
    return replace(reason, score=1 - (1 - doubt.score) * (1 - dissent.score))

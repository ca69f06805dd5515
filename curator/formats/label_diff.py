"""How the labels of two exports differ."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from curator.records import Mark, Sentence, Speech


class DifferenceKind(StrEnum):
    LABEL = "label"
    SPEECH_ADDED = "speech-added"
    SPEECH_REMOVED = "speech-removed"
    SENTENCE_ADDED = "sentence-added"
    SENTENCE_REMOVED = "sentence-removed"


@dataclass(frozen=True, slots=True)
class Difference:
    change: DifferenceKind
    id: str
    n: int | None = None
    """The sentence's number in the newer export, or in the older if it was removed."""
    text: str = ""
    before: Mark | None = None
    after: Mark | None = None


def differences(old: Sequence[Speech], new: Sequence[Speech]) -> list[Difference]:
    """In the newer export's order, with removed speeches last."""
    earlier = {speech.id: speech for speech in old}
    found: list[Difference] = []
    for speech in new:
        if before := earlier.pop(speech.id, None):
            found += _within(before, speech)
        else:
            found.append(Difference(DifferenceKind.SPEECH_ADDED, speech.id))
    return found + [Difference(DifferenceKind.SPEECH_REMOVED, id) for id in earlier]


def _within(old: Speech, new: Speech) -> Iterator[Difference]:
    before, after = (_keyed(speech, by_span=old.text == new.text) for speech in (old, new))
    renumbered = {before[key].n: after[key].n for key in before.keys() & after.keys()}
    for key, was in before.items():
        if key not in after:
            yield Difference(
                DifferenceKind.SENTENCE_REMOVED, new.id, was.n, was.text, before=was.mark
            )
    for key, now in after.items():
        if key not in before:
            yield Difference(DifferenceKind.SENTENCE_ADDED, new.id, now.n, now.text, after=now.mark)
            continue
        was = before[key]
        of = was.of and renumbered.get(was.of, was.of)
        if (was.label, of, was.topics) != (now.label, now.of, now.topics):
            yield Difference(DifferenceKind.LABEL, new.id, now.n, now.text, was.mark, now.mark)


def _keyed(speech: Speech, by_span: bool) -> dict[Hashable, Sentence]:
    """Sentences by what stays the same when others are cut, joined or rewritten."""
    seen: Counter[str] = Counter()
    keyed: dict[Hashable, Sentence] = {}
    for sentence in speech.sentences:
        seen[sentence.text] += 1
        keyed[sentence.text, sentence.start if by_span else seen[sentence.text]] = sentence
    return keyed

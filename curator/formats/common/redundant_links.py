"""No redundant sentence comes in without a positive one to point at."""

from bisect import bisect
from dataclasses import replace
from difflib import SequenceMatcher

from curator.records import CuratorError, Label, Sentence

_NEIGHBOURS = 10
"""How many positive sentences on either side may be a missing target."""


def linked(sentences: tuple[Sentence, ...]) -> tuple[tuple[Sentence, ...], list[str]]:
    """The sentences with every link in place, and a note for each that had to be made."""
    labelled = [sentence for sentence in sentences if sentence.label]
    redundant = [sentence for sentence in labelled if sentence.label is Label.REDUNDANT]
    positives = [sentence for sentence in labelled if sentence.label is Label.POSITIVE]
    allowed = {None, *(sentence.n for sentence in positives)}
    # A link whose target lost the reviewers' vote is exported as it is, marked as disputed.
    if wrong := next((s for s in redundant if s.of not in allowed and not s.disputed), None):
        raise CuratorError(
            f"sentence {wrong.n} is redundant of sentence {wrong.of}, which is not a "
            "positive one. Correct `of`, or leave it empty."
        )
    result, notes = list(sentences), []
    for sentence in (sentence for sentence in redundant if sentence.of is None):
        if positives:
            result[sentence.n - 1] = replace(sentence, of=(of := _most_alike(sentence, positives)))
            outcome = f"was linked to {of}"
        else:
            result[sentence.n - 1] = replace(sentence, label=Label.POSITIVE)
            positives.append(sentence)
            outcome = "became positive"
        notes.append(f"Redundant sentence {sentence.n} named no target and {outcome}.")
    return tuple(result), notes


def _most_alike(sentence: Sentence, positives: list[Sentence]) -> int:
    at = bisect(positives, sentence.n, key=lambda each: each.n)
    near = positives[max(at - _NEIGHBOURS, 0) : at + _NEIGHBOURS]
    return max(
        near, key=lambda each: SequenceMatcher(None, sentence.text, each.text).quick_ratio()
    ).n

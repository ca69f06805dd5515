"""What a language tells about a debate: who asks and answers, and how people and days are named."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

NEVER = re.compile("(?!)")


def _never(*texts: str) -> bool:
    return False


class Phrases(NamedTuple):
    """The set phrases with which speakers ask, take up a question, and move on."""

    calls_for_answer: Callable[[str], bool] = lambda sentence: sentence.endswith("?")
    """Narrower than `Cues.request`, which also takes a demand that nobody need answer."""
    announces: Callable[[str], bool] = _never
    """Whether a sentence may only name what will be asked about."""
    opens_answer: Callable[[str, str], bool] = _never
    """Whether a sentence takes up a new question, given the sentence before it."""
    only_names: Callable[[str], bool] = _never
    """Whether a heading stops at its subject, and leaves the answer to the next sentence."""
    addresses: Callable[[str, str], bool] = _never
    """Whether a request calls on the holder of an office."""
    is_courtesy: Callable[[str], bool] = _never
    """Whether a sentence only greets, hands over or closes."""
    moves_on: Callable[[str], bool] = _never
    """Whether the chair's words end the business in hand."""
    says_it_answers: Callable[[str], bool] = _never
    """Whether an utterance opens by saying so."""


class Naming(NamedTuple):
    """How speakers are named, in folded text."""

    honorific: re.Pattern[str] = NEVER
    deputy: re.Pattern[str] = NEVER
    office: re.Pattern[str] = NEVER
    usual_spelling: Callable[[str], str] = str
    reading: Callable[[str], str] = str
    is_phonetic: Callable[[str], bool] = _never
    """Whether a name is spelled by its sound, and so cannot be compared with one that is not."""


class Calendar(NamedTuple):
    """How dates are written, in folded text without spaces."""

    patterns: tuple[re.Pattern[str], ...] = ()
    """With any of the groups `era`, `year`, `month` and `day`."""
    eras: Mapping[str, int] = {}
    """The year before each era's first."""
    months: tuple[str, ...] = ()
    in_digits: Callable[[str], str] = str


class Debate(NamedTuple):
    phrases: Phrases = Phrases()
    naming: Naming = Naming()
    calendar: Calendar = Calendar()

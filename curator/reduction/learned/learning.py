"""Learning from references, and from reviewers' segments, which words editors keep."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, repeat
from typing import Any

from curator.records import Speech
from curator.reduction import topic_numbers
from curator.reduction.draft import Candidate, touches
from curator.reduction.grammar.dependencies import analyse
from curator.reduction.grammar.wording import word_phrases
from curator.reduction.house_style import Style, evidence, style_of
from curator.reduction.learned.features import Surroundings, terms
from curator.reduction.learned.hand_weights import HAND_WEIGHTS
from curator.reduction.parsing import Parses
from curator.reduction.reducer import Align, Parameters
from curator.text.topics import strip_topics

_MOST_SENTENCES = 600
_FEWEST_SENTENCES = 30
_EDIT_WEIGHT = 3.0
_RAREST_FEATURE = 2
_C = 0.015
_TOLERANCE = 1e-5


@dataclass(frozen=True, slots=True)
class Example:
    features: list[str]
    kept: bool
    weight: float


class TrainingSpeech:
    """What one speech teaches."""

    def __init__(self, speech: Speech, candidates: Sequence[Candidate]) -> None:
        reference = "\n".join(map(strip_topics, speech.references))
        self.speech, self._date = speech, speech.source.date
        self.habits = evidence(speech.text, reference)
        self.sentences = {candidate.n: analyse(candidate.parse) for candidate in candidates}
        context = Surroundings(speech.source, candidates)
        self._of_phrases = {n: context.of_phrases(n, own) for n, own in self.sentences.items()}
        self._of_term = cache(context.of_term)
        self._printed = {term.lemma for term in terms(reference)}
        self._examples: dict[Style, list[Example]] = {}

    def examples(self, style: Style) -> list[Example]:
        """The words depend on the style, which most folds share."""
        if style not in self._examples:
            self._examples[style] = [e for n in self.sentences for e in self._of_sentence(n, style)]
        return self._examples[style]

    def _of_sentence(self, n: int, style: Style) -> Iterator[Example]:
        phrases, spans = self.sentences[n], self.speech.sentences[n - 1].kept
        wordings, shared = word_phrases(phrases, style, self._date), self._of_phrases[n]
        for phrase, wording, common in zip(phrases, wordings, shared, strict=True):
            for term in terms(wording.text if phrase.head else wording.ending):
                features = common + self._of_term(n, term)
                if spans is None:
                    yield Example(features, term.lemma in self._printed, 1.0)
                else:
                    yield Example(features, touches(spans, phrase.span), _EDIT_WEIGHT)


def prepare(speeches: Sequence[Speech], align: Align, parses: Parses) -> list[TrainingSpeech]:
    """Samples from the first speeches, until the sentences to parse reach their bound."""
    numbers: list[list[int]] = []
    room = _MOST_SENTENCES
    for speech in speeches:
        edited = [sentence.n for sentence in speech.sentences if sentence.kept is not None]
        numbers.append([*dict.fromkeys([*edited, *align(speech)])][:room])
        room -= len(numbers[-1])
        if not room:
            break
    taken = speeches[: len(numbers)]
    texts = [s.sentences[n - 1].text for s, ns in zip(taken, numbers, strict=True) for n in ns]
    parsed = iter(parses(texts) if len(texts) >= _FEWEST_SENTENCES else ())
    return [
        TrainingSpeech(speech, [*map(Candidate, own, parsed)])
        for speech, own in zip(taken, numbers, strict=True)
    ]


def fit(samples: Sequence[TrainingSpeech]) -> Parameters:
    style = style_of([sample.habits for sample in samples])
    examples = [example for sample in samples for example in sample.examples(style)]
    enough = sum(len(sample.sentences) for sample in samples) >= _FEWEST_SENTENCES
    numbered = topic_numbers.is_house_style([sample.speech for sample in samples])
    weights = _regression(examples) if enough and examples else {}
    return {"style": sorted(style), "numbered": numbered, "weights": weights}


def _regression(examples: Sequence[Example]) -> dict[str, float]:
    """A logistic regression whose penalty pulls towards the hand weights, and not towards zero."""
    import numpy as np
    from scipy.optimize import minimize
    from scipy.sparse import csr_array
    from scipy.special import expit
    from threadpoolctl import threadpool_limits

    used = [*chain.from_iterable(example.features for example in examples)]
    frequent = (name for name, count in Counter(used).items() if count >= _RAREST_FEATURE)
    column = {name: at for at, name in enumerate(sorted({*HAND_WEIGHTS, *frequent}))}
    columns = np.fromiter(map(column.get, used, repeat(len(column))), np.int32)
    starts = np.cumsum([0, *(len(example.features) for example in examples)])
    x = csr_array((np.ones(len(used)), columns, starts), (len(examples), len(column) + 1))[:, :-1]
    kept, weight = np.array([(example.kept, example.weight) for example in examples]).T
    prior = np.array([HAND_WEIGHTS.get(name, 0.0) for name in column])
    # Steps in units of each feature's own curvature take a third as many rounds.
    scale = (x.T @ weight / 4 + 1 / _C) ** -0.5

    def loss(steps: Any) -> tuple[float, Any]:
        moved = steps * scale
        odds = x @ (prior + moved)
        total = weight @ (np.logaddexp(0, odds) - kept * odds) + moved @ moved / (2 * _C)
        return total, (x.T @ (weight * (expit(odds) - kept)) + moved / _C) * scale

    # BLAS's threads would slow these short sums down, and round them by the number of cores.
    with threadpool_limits(1, user_api="blas"):
        steps = minimize(loss, 0 * prior, jac=True, method="L-BFGS-B", tol=_TOLERANCE).x
    return dict(zip(column, (prior + steps * scale).round(3).tolist(), strict=True))

"""Learning from references, and from reviewers' segments, which words editors keep."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from curator.records import Speech
from curator.reduction import nagoy, topic_numbers
from curator.reduction.draft import Candidate, touches
from curator.reduction.grammar.dependencies import analyse
from curator.reduction.grammar.wording import word_phrases
from curator.reduction.house_style import Style, evidence, style_of
from curator.reduction.learned.features import Surroundings, terms
from curator.reduction.parsing import Parses
from curator.reduction.reducer import Align, Parameters
from curator.text.topics import strip_topics

_MOST_SENTENCES = 1000
_FEWEST_SENTENCES = 30
_EDIT_WEIGHT = 3.0
_RAREST_FEATURE = 2
_C = 0.03


@dataclass(frozen=True, slots=True)
class Example:
    features: list[str]
    kept: bool
    weight: float


class TrainingSpeech:
    """What one speech teaches."""

    def __init__(
        self, speech: Speech, candidates: Sequence[Candidate], nouns: Counter[str]
    ) -> None:
        reference = "\n".join(map(strip_topics, speech.references))
        self.speech, self.nouns = speech, nouns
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
        wordings, shared = word_phrases(phrases, style), self._of_phrases[n]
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
        TrainingSpeech(speech, [*map(Candidate, own, parsed)], nouns)
        for speech, own, nouns in zip(
            taken, numbers, nagoy.prepare(taken, align, parses), strict=True
        )
    ]


def fit(samples: Sequence[TrainingSpeech]) -> Parameters:
    style = style_of([sample.habits for sample in samples])
    examples = [example for sample in samples for example in sample.examples(style)]
    enough = sum(len(sample.sentences) for sample in samples) >= _FEWEST_SENTENCES
    numbered = topic_numbers.is_house_style([sample.speech for sample in samples])
    house = {"style": sorted(style), "numbered": numbered}
    if enough and len({example.kept for example in examples}) == 2:
        return {**house, "weights": _regression(examples)}
    return {**house, "weights": {}, **nagoy.fit([sample.nouns for sample in samples])}


def _regression(examples: Sequence[Example]) -> dict[str, float]:
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.linear_model import LogisticRegression
    from threadpoolctl import threadpool_limits

    vectoriser = CountVectorizer(analyzer=list, min_df=_RAREST_FEATURE, dtype=float)
    matrix = vectoriser.fit_transform(example.features for example in examples)
    model = LogisticRegression(C=_C, solver="liblinear", fit_intercept=False, random_state=0)
    # BLAS's threads would slow these short sums down, and round them by the number of cores.
    with threadpool_limits(1, user_api="blas"):
        model.fit(matrix, [e.kept for e in examples], sample_weight=[e.weight for e in examples])
    names = vectoriser.get_feature_names_out()
    return {
        name: round(float(weight), 3) for name, weight in zip(names, model.coef_[0], strict=True)
    }

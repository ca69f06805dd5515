"""Learning from references, and from reviewers' segments, which words editors keep."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from curator.records import Speech
from curator.reduction import nagoy
from curator.reduction.draft import Candidate
from curator.reduction.features import Context, terms
from curator.reduction.grammar import analyse
from curator.reduction.parsing import Parse, Parses
from curator.reduction.reducer import Align, Parameters
from curator.reduction.style import Evidence, Style, evidence, style_of
from curator.reduction.wording import word_phrases
from curator.text.topics import strip_topics

_MOST_SENTENCES = 1000
_FEWEST_SENTENCES = 30
_EDIT_WEIGHT = 3.0
_RAREST_FEATURE = 2
_C = 0.04


@dataclass(frozen=True, slots=True)
class Example:
    features: list[str]
    kept: bool
    weight: float


@dataclass(slots=True)
class Lesson:
    speech: Speech
    parses: dict[int, Parse]
    habits: Evidence
    nouns: Counter[str]
    examples: dict[Style, list[Example]] = field(default_factory=dict)
    """Words depend on the style, which the folds nearly always share."""


def study(speeches: Sequence[Speech], align: Align, parses: Parses) -> list[Lesson]:
    """Lessons from the first speeches, until the sentences to parse reach their bound."""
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
        Lesson(
            speech,
            dict(zip(own, parsed, strict=False)),
            evidence(speech.text, "".join(map(strip_topics, speech.references))),
            nouns,
        )
        for speech, own, nouns in zip(
            taken, numbers, nagoy.study(taken, align, parses), strict=True
        )
    ]


def fit(lessons: Sequence[Lesson]) -> Parameters:
    style = style_of([lesson.habits for lesson in lessons])
    examples = [example for lesson in lessons for example in _examples(lesson, style)]
    enough = sum(len(lesson.parses) for lesson in lessons) >= _FEWEST_SENTENCES
    if enough and len({example.kept for example in examples}) == 2:
        return {"style": sorted(style), "weights": _regression(examples)}
    return {"style": sorted(style), "weights": {}, **nagoy.fit([each.nouns for each in lessons])}


def _examples(lesson: Lesson, style: Style) -> list[Example]:
    if style in lesson.examples:
        return lesson.examples[style]
    speech, examples = lesson.speech, []
    context = Context(speech.source, [Candidate(n, parse) for n, parse in lesson.parses.items()])
    printed = {term.lemma for text in speech.references for term in terms(strip_topics(text))}
    for n, parse in lesson.parses.items():
        phrases, spans = analyse(parse), speech.sentences[n - 1].kept
        rows = zip(
            phrases, word_phrases(phrases, style), context.of_phrases(n, phrases), strict=True
        )
        for phrase, wording, shared in rows:
            for term in terms(wording.text if phrase.head else wording.ending):
                features = shared + context.of_term(n, term)
                if spans is None:
                    examples.append(Example(features, term.lemma in printed, 1.0))
                else:
                    kept = any(a < phrase.span.end and phrase.span.start < b for a, b in spans)
                    examples.append(Example(features, kept, _EDIT_WEIGHT))
    lesson.examples[style] = examples
    return examples


def _regression(examples: Sequence[Example]) -> dict[str, float]:
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.linear_model import LogisticRegression

    vectoriser = CountVectorizer(analyzer=list, min_df=_RAREST_FEATURE, dtype=float)
    matrix = vectoriser.fit_transform(example.features for example in examples)
    model = LogisticRegression(C=_C, solver="liblinear", fit_intercept=False, random_state=0)
    model.fit(matrix, [e.kept for e in examples], sample_weight=[e.weight for e in examples])
    names = vectoriser.get_feature_names_out()
    return {
        name: round(float(weight), 3) for name, weight in zip(names, model.coef_[0], strict=True)
    }

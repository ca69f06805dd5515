"""Learning from references, and from reviewers' segments, which words editors keep."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import TYPE_CHECKING

from curator.records import Speech
from curator.reduction import topic_numbers
from curator.reduction.draft import Candidate, touches
from curator.reduction.grammar.dependencies import analyse
from curator.reduction.grammar.wording import word_phrases
from curator.reduction.house_style import Evidence, Style, evidence, style_of
from curator.reduction.learned.features import Example, Surroundings, terms
from curator.reduction.parsing import Parses
from curator.reduction.reducer import Align, Parameters
from curator.reduction.sharing import shared_map
from curator.text.topics import strip_topics

if TYPE_CHECKING:
    from curator.reduction.learned.regression import Regression

_MOST_SENTENCES = 600
_FEWEST_SENTENCES = 30
_EDIT_WEIGHT = 3.0


@dataclass(frozen=True, slots=True)
class TrainingSpeech:
    speech: Speech
    reference: str
    candidates: Sequence[Candidate]
    """The sentences that the reference was written from, or whose segments a reviewer chose."""
    habits: Evidence


def prepare(speeches: Sequence[Speech], align: Align, parses: Parses) -> list[TrainingSpeech]:
    """Samples from the first speeches, until the sentences to parse reach their bound."""
    taken: list[tuple[Speech, list[int]]] = []
    room = _MOST_SENTENCES
    for speech, aligned in zip(speeches, shared_map(align, speeches), strict=True):
        edited = [sentence.n for sentence in speech.sentences if sentence.kept is not None]
        numbers = [*dict.fromkeys([*edited, *aligned])][:room]
        taken.append((speech, numbers))
        room -= len(numbers)
        if not room:
            break
    texts = [speech.sentences[n - 1].text for speech, numbers in taken for n in numbers]
    parsed = iter(parses(texts) if len(texts) >= _FEWEST_SENTENCES else ())
    samples = []
    for speech, numbers in taken:
        reference = "\n".join(map(strip_topics, speech.references))
        candidates = [*map(Candidate, numbers, parsed)]
        habits = evidence(speech.text, reference)
        samples.append(TrainingSpeech(speech, reference, candidates, habits))
    return samples


def fit(
    samples: Sequence[TrainingSpeech], subsets: Sequence[Sequence[int]]
) -> Iterator[Parameters]:
    """A sentence's words depend on the house style, so each style has examples of its own."""
    styles = [style_of([samples[at].habits for at in subset]) for subset in subsets]
    examples = [*shared_map(partial(_examples, set(styles)), samples)]

    @cache
    def regression(style: Style) -> "Regression":
        from curator.reduction.learned.regression import Regression

        return Regression([own[style] for own in examples])

    for subset, style in zip(subsets, styles, strict=True):
        enough = sum(len(samples[at].candidates) for at in subset) >= _FEWEST_SENTENCES
        has_words = any(examples[at][style] for at in subset)
        yield {
            "style": sorted(style),
            "numbered": topic_numbers.is_house_style([samples[at].speech for at in subset]),
            "weights": regression(style).weights(subset) if enough and has_words else {},
        }


def _examples(styles: Collection[Style], sample: TrainingSpeech) -> dict[Style, list[Example]]:
    examples: dict[Style, list[Example]] = {style: [] for style in styles}
    source = sample.speech.source
    surroundings = Surroundings(source, sample.candidates)
    of_term = cache(surroundings.of_term)
    printed = {term.lemma for term in terms(sample.reference)}
    for candidate in sample.candidates:
        n, phrases = candidate.n, analyse(candidate.parse)
        spans, rows = sample.speech.sentences[n - 1].kept, surroundings.of_phrases(n, phrases)
        weight = 1.0 if spans is None else _EDIT_WEIGHT
        for style in styles:
            wordings = word_phrases(phrases, style, source.date)
            for phrase, wording, shared in zip(phrases, wordings, rows, strict=True):
                for term in terms(wording.text if phrase.head else wording.ending):
                    kept = term.lemma in printed if spans is None else touches(spans, phrase.span)
                    examples[style].append(Example(shared + of_term(n, term), kept, weight))
    return examples

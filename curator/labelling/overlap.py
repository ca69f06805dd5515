"""The labeller of Ogawa et al. (2019), section 2.1.

The sentences that hold most of the reference's words are positive, until their length reaches
the limit. As in the paper, it ignores topics and how far the positives repeat each other.
"""

from curator.records import Label, Labelling, Mark, Speech
from curator.text import rules

_MARKS = {True: Mark(Label.POSITIVE), False: Mark(Label.NEGATIVE)}


def label(speech: Speech) -> Labelling:
    language = rules(speech.language)

    def lemmas(text: str) -> set[str]:
        return {word.lemma for word in language.words(text) if word.content}

    wanted = set().union(*map(lemmas, speech.references))
    shared = [lemmas(sentence.text) & wanted for sentence in speech.sentences]
    chosen, length = set(), 0
    for i in sorted(range(len(shared)), key=lambda i: -len(shared[i])):
        if length >= speech.limit:
            break
        chosen.add(i)
        length += language.length(speech.sentences[i].text)

    # The chance is one half where the weakest positive ties with the strongest negative.
    weakest = min((len(shared[i]) for i in chosen), default=0)
    strongest = max((len(words) for i, words in enumerate(shared) if i not in chosen), default=0)
    line = (weakest + strongest) / 2
    covered = set().union(*(shared[i] for i in chosen))
    return Labelling(
        marks=tuple(_MARKS[i in chosen] for i in range(len(shared))),
        chances=tuple(len(w) ** 4 / (len(w) ** 4 + line**4) if w else 0.0 for w in shared),
        uncovered=1 - len(covered) / len(wanted) if wanted else 0.0,
    )

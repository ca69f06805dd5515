"""Numbering the topics of a multi-topic summary, for editors who write 〔1〕…〔2〕…."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise

from curator.records import Language, Source, Speech
from curator.text import rules
from curator.text.topics import has_topics

_FEWEST_REFERENCES = 3
_ASKS = re.compile(
    "(?:(?:伺|お尋ね|お答え|お聞かせ|(?:答弁|見解|所見)を求め)[ぁ-ん願思]*|か)[。？]$"
)


def is_house_style(speeches: Sequence[Speech]) -> bool:
    """Whether most references of multi-topic speeches number their topics."""
    references = [text for speech in speeches if speech.multi_topic for text in speech.references]
    numbered = sum(map(has_topics, references))
    return numbered >= _FEWEST_REFERENCES and 2 * numbered > len(references)


def markers(
    source: Source, numbers: Sequence[int], topics: Mapping[int, int] | None = None
) -> dict[int, str]:
    """The marker before each of these sentences that opens a topic. A lone topic has none."""
    firsts = [
        later
        for n, later in pairwise(numbers)
        if (
            topics[n] != topics[later]
            if topics and topics[n] and topics[later]
            else _moves_on(source.sentences, n, later)
        )
    ]
    if not (source.multi_topic and firsts):
        return {}
    return {n: f"〔{topic}〕" for topic, n in enumerate([numbers[0], *firsts], 1)}


def _moves_on(sentences: Sequence[str], n: int, later: int) -> bool:
    """Between the two, the speaker opens a subject, or puts a question and then starts afresh."""
    openers = rules(Language.JAPANESE).cues.openers
    opens = any(sentence.startswith(openers) for sentence in sentences[n:later])
    return opens or (later > n + 1 and any(map(_ASKS.search, sentences[n - 1 : later - 1])))

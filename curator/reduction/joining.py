"""Two short pledges as one sentence: 橋を点検。道を広げる。 as 橋を点検し、道を広げる。"""

import re
from collections.abc import Sequence

from curator.reduction.draft import Candidate
from curator.reduction.grammar.inflection import verb_of
from curator.text.japanese.signposts import signposts
from curator.text.japanese.words import words

# A topic, a subject or a date would come to hold for both, and a comma would make a third clause.
_FRAMED = re.compile("[はがも、0-9０-９元]|たい。|予定。")


def joined(texts: list[str], candidates: Sequence[Candidate]) -> list[str]:
    """The candidates' reduced texts, joined if they can be. That adds at most one character."""
    used = [(text, candidate) for text, candidate in zip(texts, candidates, strict=True) if text]
    if len(used) != 2 or _FRAMED.search("".join(texts)):
        return texts
    (first, one), (_, other) = used
    if other.n != one.n + 1 or any("pledges" not in signposts(c.parse.text) for _, c in used):
        return texts
    last = words("を" + first)[-2]
    if last.detail == "サ変可能" and re.search(
        f"{last.surface}を?(?:し|いたし|す)", one.parse.text
    ):
        leading = first[:-1] + "し、"
    elif last.pos == "動詞" and last.lemma != "居る" and (verb := verb_of(last)):
        leading = first[: -1 - len(last.surface)] + verb.stem + "、"
    else:
        return texts
    return [leading if c is one else text for text, c in zip(texts, candidates, strict=True)]

"""How each phrase reads inside a summary, and where and how a sentence may end."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from curator.reduction import style as habit
from curator.reduction.endings import closed
from curator.reduction.inflection import Verb, plain, verb_of
from curator.reduction.links import ADNOMINAL, Link
from curator.reduction.moods import ASKS, OPINION, Mood, mood_of, statement
from curator.reduction.phrases import Phrase
from curator.reduction.style import Style, reworded
from curator.text.japanese import words

_PADDING = re.compile(
    "(?:(?<=ている)|(?<=[たでだ]))ところ(?:である|だ)$|(?<=[るたいう])(?:わけ|次第|の|ん)(?:である|だ)$"
    "|(?<=べき)(?:である|だ)$"
)
_ANSWERABLE = re.compile(
    "(?:取り?組み?|対応|対策|方策|支援策?|見解|所見|認識|考え方?|決意|思い|ねらい|狙い|意義|目的|理由|"
    "状況|現状|見通し|あり方|効果|成果|実績|課題|評価|方針|方向性|内容|役割|展開|予定|進め方)について$"
)
# Verbs whose て-form serves as a particle, and so states nothing by itself.
_ADVERBIAL = re.compile(
    "踏まえ|向け|通[じし]|含め|加え|応じ|基づ|受け|[挙あ]げ|[併合あ]わ?せ|伴|限|鑑み|かんがみ|かけ|も[っち]|"
    "沿|際し|初め|目指|[捉と]ら?え|[生活]かし|見据え|し$|して$|得|先立|先駆|比べ|従|経て|めぐ|除|立[っち]|"
    "念頭|視野|考慮|勘案|な[っり]|見|み|あ[っり]|.*[れ]て?$"
)
_EARLIER = re.compile("昨年|これまで|既に|先[般日月]|今般|今回|以来|現在")
_CLAUSE_TAIL = re.compile("(?:と(?:ともに|共に|同時に)|ほか|など|[てで])?$")
_NOT_CARRIED = (Link.OBJECT, Link.COMPLEMENT, Link.QUESTION, *ADNOMINAL)


@dataclass(frozen=True, slots=True)
class Wording:
    text: str
    ending: str
    complete: bool
    """Whether the ending makes a sentence, and not only a heading or a fragment."""
    carries: tuple[int, ...] = ()
    """The earlier phrases that hang on a later one, and move to this one if it ends the sentence."""


def word_phrases(phrases: Sequence[Phrase], style: Style) -> list[Wording]:
    wordings: dict[Phrase, Wording] = {}
    moods: dict[Phrase, Mood] = {}
    for phrase in reversed(phrases):
        head = phrase.head
        carried = [p for p in phrases[: phrase.index] if p.head and p.head.index > phrase.index]
        if phrase.link in (Link.BUT, Link.ABOUT):
            carried = []
        ending = None
        if head is None:
            ending, moods[phrase] = _final(phrase, style), mood_of(phrase)
        elif head in moods and not any(p.required and p.link in _NOT_CARRIED for p in carried):
            ending = _early(phrase, moods[head], style)
            if ending:
                inherits = phrase.link is Link.CLAUSE and mood_of(phrase) is not Mood.ASK
                moods[phrase] = moods[head] if inherits else mood_of(phrase)
                if inherits and _is_report(phrase):
                    moods[phrase] = Mood.DOING if phrase.verb else Mood.OTHER
        text = _inner(phrase, ending, style)
        if ending:
            carries = tuple(p.index for p in carried if p.required or p.link not in _NOT_CARRIED)
            wordings[phrase] = Wording(text, closed(reworded(ending, style)), True, carries)
        else:
            wordings[phrase] = Wording(text, _heading(phrase, text), False)
    return [wordings[phrase] for phrase in phrases]


def _inner(phrase: Phrase, ending: str | None, style: Style) -> str:
    head = phrase.head
    if ending and head and _stands_alone(phrase, head, style):
        return closed(reworded(ending, style))
    text = plain(phrase.words) if habit.POLITE in style else phrase.text
    if phrase.link is Link.ABOUT:
        text = re.sub("(?<=について)(?:である|だ)(?:が|けれども?)", "", text)
    elif phrase.link is Link.CLAUSE and habit.POLITE in style and (verb := _last_verb(phrase)):
        text = verb[0] + verb[1].stem + "、" if re.search("とともに、?$", text) else text
    if habit.COMMAS in style and phrase.link not in (Link.CLAUSE, Link.BUT, Link.CONDITION):
        text = re.sub("(?<=[をにのやはもが])、$", "", text)
    return reworded(text, style)


def _stands_alone(phrase: Phrase, head: Phrase, style: Style) -> bool:
    """Whether …べきと考えますが、所見を伺います becomes two sentences."""
    if habit.ASKING not in style or head.plain.startswith(("いかが", "どうか")):
        return False
    if phrase.link is Link.QUESTION:
        return bool(head.noun) and mood_of(head) is Mood.ASK
    return phrase.link is Link.BUT and bool(OPINION.search(statement(phrase)))


def _final(phrase: Phrase, style: Style) -> str:
    """A phrase that ends a statement in the source too."""
    if habit.POLITE not in style:
        return (
            re.sub("(?:が|けれども?|けど)?[、，]?$", "", phrase.text)
            if phrase.head
            else phrase.text
        )
    said = statement(phrase) if phrase.head else phrase.plain
    if asked := ASKS.search(said):
        matter = re.sub("^[ご御](?=所見|見解|認識|答弁)", "", said[: asked.start()])
        if habit.ASKING in style and matter.endswith("を"):
            return matter[:-1] + "は"
        return matter + "伺う" if "伺" in asked[0] or phrase.head else said
    if habit.OPINIONS in style and (opinion := OPINION.search(said)) and opinion.start():
        said = said[: opinion.start()]
    return _terse(_PADDING.sub("", said), style) + "？" * phrase.text.endswith(("？", "?"))


def _terse(said: str, style: Style) -> str:
    """支援する as 支援, and 必要である as 必要."""
    tail = re.search("(?<=[一-龥ァ-ー]{2})(?:する|である|だ)$", said)
    if tail and habit.FINAL_VERBS in style:
        last = words(said[: tail.start()])[-1]
        if len(last.surface) > 1 or last.pos == "接尾辞":
            return said[: tail.start()]
    return said


def _early(phrase: Phrase, mood: Mood, style: Style) -> str | None:
    """The ending of a sentence that stops at this phrase, whose head has the mood."""
    assert phrase.head is not None
    asks = mood in (Mood.ASK, Mood.QUESTION)
    if phrase.link is Link.BUT:
        # Before anything but a question, が may lead to the opposite of what it follows.
        return _final(phrase, style) if asks else None
    if phrase.link is Link.QUESTION and asks:
        said = phrase.plain if habit.POLITE in style else phrase.text
        return re.sub("どうか[、，]?$", "", said) if re.search("かどうか[、，]?$", said) else said
    if phrase.link is Link.ABOUT and mood is Mood.ASK and habit.ASKING in style:
        return (
            phrase.plain.removesuffix("について") + "は"
            if _ANSWERABLE.search(phrase.plain)
            else None
        )
    if phrase.link is not Link.CLAUSE:
        return None
    if mood_of(phrase) is Mood.ASK:
        return _final(phrase, style) if habit.POLITE in style else None
    if asks or phrase.head.negated or phrase.negated:
        return None
    return _clause(phrase, mood, style)


def _is_report(clause: Phrase) -> bool:
    return bool(re.search("[てで]おり$|であり$", clause.plain))


def _clause(clause: Phrase, mood: Mood, style: Style) -> str | None:
    """A clause as a sentence, in the mood of the predicate that it led up to."""
    polite = habit.POLITE not in style
    if _is_report(clause):
        said = clause.plain[:-2]
        if clause.plain.endswith("おり"):
            return said + ("います" if polite else "いる")
        if not clause.has(Link.TOPIC, Link.SUBJECT):
            return None
        return said + "あります" if polite else _terse(said + "ある", style)
    split = _last_verb(clause)
    if not split or _ADVERBIAL.match(clause.plain) or not (clause.comma or "とも" in clause.plain):
        return None
    if not clause.has(Link.OBJECT) or clause.has(Link.SUBJECT):
        return None
    if mood is not Mood.DID and any(_EARLIER.match(phrase.plain) for phrase in clause.subtree()):
        return None
    before, verb = split
    forms = {
        Mood.SHOULD: (verb.base + "べき", verb.base + "べきです"),
        Mood.WILL: (verb.base, verb.stem + "ます"),
        Mood.DID: (verb.past, verb.stem + "ました"),
        Mood.DOING: (verb.te + "いる", verb.te + "います"),
    }
    return _terse(before + forms[mood][polite], style) if mood in forms else None


def _last_verb(clause: Phrase) -> tuple[str, Verb] | None:
    """The verb that a clause ends with, and the text before it."""
    said = _CLAUSE_TAIL.sub("", clause.plain, count=1)
    analysed = [word for word in words(clause.plain + "、") if word.pos == "動詞"]
    if not analysed or not said.endswith(analysed[-1].surface):
        return None
    verb = verb_of(analysed[-1])
    return (said.removesuffix(analysed[-1].surface), verb) if verb else None


def _heading(phrase: Phrase, text: str) -> str:
    """A phrase that cannot end a sentence, where it has to: a noun loses its particle."""
    if phrase.noun and phrase.link is not Link.OBJECT and not phrase.negated:
        text = (
            re.sub("(?:について|[はがのやもにでと])+、?$", "", text)
            if phrase.words[-1] not in phrase.noun
            else text
        )
    return closed(text)

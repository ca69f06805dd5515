"""How each phrase reads inside a summary, and where and how a sentence may end."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial

from curator.reduction import house_style as habit
from curator.reduction.endings import closed
from curator.reduction.grammar.ellipsis import AGENT
from curator.reduction.grammar.inflection import Verb, plain, verb_of
from curator.reduction.grammar.light_words import as_one_verb, is_answerable, without_about
from curator.reduction.grammar.links import ADNOMINAL, ADVERSATIVE, Link
from curator.reduction.grammar.modifiers import FORMAL_NOUNS
from curator.reduction.grammar.moods import (
    ASKING_MOODS,
    ASKS,
    OPINION,
    Mood,
    is_adverbial,
    mood_of,
    statement,
)
from curator.reduction.grammar.phrases import Phrase
from curator.reduction.house_style import Style, reworded
from curator.text.japanese.relative_dates import day_of, with_years
from curator.text.japanese.words import words

_PADDING = re.compile(
    "(?:(?<=[てで]いる)|(?<=[ただ]))ところ(?:である|だ)$|(?<=べき)(?:である|だ)$|"
    "(?<=[るうた])もの(?:である|だ)$|(?<=[るうくすぐつぶむたい])(?:わけ|次第|所存|つもり|の|ん)(?:である|だ)$"
)
_OWN_PLAN = re.compile(
    "(?<=[るうくすぐつぶむ])こととしている$|"
    "(?:(?<=必要|重要|大切)(?:である|だ)?|(?<=がある))と(?:考えて|認識して|思って)いる$"
)
_ANNOUNCING = re.compile("について(?:だ|である|触れ.*|申し上げる|述べる|説明.*|お答え.*)$")
_LEAVE_TAKING = re.compile("(?:質[問疑]|討論)(?:を終|に[移入]|とする|とさせ)|がお答え")
_STAGE_NOTE = re.compile("[〔（].*[〕）]")
_COURTESY = re.compile(
    "ありがとう|答弁を(?:お願い|期待)|よろしく|[ご御](?:覧|審議)|挨拶とさせ|賜る|感謝を申"
)
_EARLIER = re.compile("昨年|これまで|既に|先[般日月]|今般|今回|以来|現在")
_CLAUSE_TAIL = re.compile(
    "(?:と(?:ともに|共に|同時に)|ほか|など|こと(?:で|により|によって)|[てで])$"
)
_REPORT = re.compile("(?:[てで]お|であ)り$")
_NOT_REATTACHED = (Link.OBJECT, Link.COMPLEMENT, Link.QUESTION, *ADNOMINAL)
_PAUSES = (Link.CLAUSE, Link.BUT, Link.CONDITION, Link.PURPOSE)
_NEAR = 4  # Over more phrases than this, a comma shows where the head is.


class Remainder(Enum):
    """What is left if a phrase is the last to be kept."""

    SENTENCE = auto()
    HEADING = auto()
    FRAGMENT = auto()


@dataclass(frozen=True, slots=True)
class PhraseText:
    text: str
    """How the phrase reads inside the sentence."""
    ending: str
    """How it reads as the last phrase that is kept."""
    remainder: Remainder
    reattached: tuple[int, ...] = ()
    """The earlier phrases of later heads, which move to this one if it ends the sentence."""


def word_phrases(phrases: Sequence[Phrase], style: Style, spoken: str = "") -> list[PhraseText]:
    """Each phrase's wording in the house style. `spoken` is the date of the speech."""
    wordings = []
    moods: dict[Phrase | None, Mood] = {}  # Only of what the speaker asserts or asks.
    for phrase in reversed(phrases):
        ending, moved = None, []
        if phrase.head is None:
            moods[phrase] = mood_of(phrase)
            ending = None if _is_formality(phrases, style) else _final(phrase, style)
        elif phrase.head in moods:
            moved = [p for p in phrases[: phrase.index] if p.head and p.head.index > phrase.index]
            if phrase.link in (Link.BUT, Link.ABOUT) or mood_of(phrase) is Mood.ASK:
                moved = []
            if mood := _mood_under(phrase, moods[phrase.head]):
                moods[phrase] = mood
                if not any(p.required and p.link in _NOT_REATTACHED for p in moved):
                    ending = _early(phrase, mood, style)
        if ending and _COURTESY.search("".join(p.plain for p in (*phrase.children[-2:], phrase))):
            ending = None
        text = _inner(phrase, ending, style)
        reattached = tuple(p.index for p in moved if p.link not in (*_NOT_REATTACHED, Link.BUT))
        if ending:
            wordings.append(
                PhraseText(text, closed(reworded(ending, style)), Remainder.SENTENCE, reattached)
            )
        elif heading := _heading(phrase, style):
            wordings.append(PhraseText(text, closed(heading), Remainder.HEADING))
        else:
            wordings.append(PhraseText(text, closed(text), Remainder.FRAGMENT))
    if habit.RELATIVE_YEARS in style and (day := day_of("".join(p.text for p in phrases), spoken)):
        dated = partial(with_years, day=day, era=habit.ERAS not in style)
        wordings = [replace(w, text=dated(w.text), ending=dated(w.ending)) for w in wordings]
    return wordings[::-1]


def _is_formality(phrases: Sequence[Phrase], style: Style) -> bool:
    """Whether the last phrase is a note or a heading, takes leave, or adds nothing to Xは。."""
    last, last_words = phrases[-1], "".join(phrase.plain for phrase in phrases[-2:])
    leaves = last.has(Link.CLAUSE, Link.BUT) and _LEAVE_TAKING.search(last_words)
    repeats = ASKS.match(last.plain) and any(
        child.link is Link.ABOUT and _early(child, mood_of(last), style)
        for child in last.children[-1:]
    )
    noted = _STAGE_NOTE.fullmatch(last.text) and not last.children
    announces = _ANNOUNCING.search(last_words) and not ASKS.search(last.plain)
    return bool(leaves or repeats or noted or announces)


def _mood_under(phrase: Phrase, upper: Mood) -> Mood | None:
    """The mood of a phrase as a sentence of its own, if it is true or asked without its head."""
    own = mood_of(phrase)
    if phrase.link is Link.BUT:
        # Elsewhere が may lead to the opposite of what it follows.
        continues = own in (Mood.DID, Mood.DOING) and upper is Mood.WILL
        # Of a question, only the speaker's own view may stand alone, and no mere premise.
        holds = own in (Mood.SHOULD, *ASKING_MOODS) or OPINION.search(statement(phrase))
        demands = statement(phrase).endswith(("求める", "要望する"))
        return own if continues or ((holds or demands) and upper in ASKING_MOODS) else None
    if phrase.link in (Link.QUESTION, Link.ABOUT):
        return (own if phrase.link is Link.QUESTION else upper) if upper in ASKING_MOODS else None
    if phrase.link is not Link.CLAUSE:
        return None
    if own is Mood.ASK:
        return own
    if upper in ASKING_MOODS or phrase.negated or any(p.negated for p in phrase.ancestors()[:1]):
        return None
    if _REPORT.search(phrase.plain):
        return Mood.DOING if phrase.plain.endswith("おり") else Mood.OTHER
    return upper


def _inner(phrase: Phrase, ending: str | None, style: Style) -> str:
    """A phrase as it reads before other phrases."""
    if ending and phrase.head and _stands_alone(phrase, phrase.head, style):
        return closed(reworded(ending, style))
    text = phrase.text
    if habit.POLITE in style:
        text = as_one_verb(phrase, plain(phrase.words))
        text = re.sub("(?<=について)(?:である|だ)(?:が|けれども?)", "は", text)
        text = re.sub("(?:けれども?|けど)(?=、?$)", "が", text)
    if habit.ABOUT in style and phrase.link is Link.ABOUT and phrase.head:
        text = without_about(text, phrase, phrase.head)
    linked = re.search("とともに|[てで]、$|ことにより", text)
    if habit.TE_FORMS in style and phrase.link is Link.CLAUSE and linked and phrase.verb:
        before, verb = _last_verb(phrase) or ("", None)
        if verb and not before.endswith(("て", "で", "と")) and len(before + verb.stem) > 1:
            text = as_one_verb(phrase, before + verb.stem + "、")
    if habit.COMMAS in style and phrase.link not in _PAUSES:
        near = phrase.head is not None and phrase.head.index - phrase.index <= _NEAR
        if near or phrase.link is Link.SPEAKER:
            text = re.sub("(?<=[をにやはが])、$", "", text)
    if phrase.link is Link.RELATIVE and _reaches_noun(phrase):
        text = text.removesuffix("、")
    if "における" in text and phrase.head and _would_stack(phrase, phrase.head):
        style -= {"における"}
    return reworded(text, style)


def _would_stack(place: Phrase, head: Phrase) -> bool:
    """Whether one more の would blur the cases: AのBにおける活用 uses A, but AのBの活用 uses B."""
    others = sum(p.link is Link.GENITIVE for p in head.subtree() if p is not place)
    return others > 1 or (head.action and place.has(Link.GENITIVE))


def _reaches_noun(modifier: Phrase) -> bool:
    """Whether only words that may be dropped stand between it and its noun."""
    noun = modifier.head
    if noun is None or not noun.noun:
        return False
    return not any(p.required for p in noun.children if p.index > modifier.index)


def _stands_alone(phrase: Phrase, head: Phrase, style: Style) -> bool:
    """Whether …べきと考えますが、所見を伺います becomes two sentences."""
    bare = bool(ASKS.match(head.plain)) and not head.has(Link.ABOUT)
    if phrase.link is Link.CLAUSE:
        return mood_of(phrase) is Mood.ASK
    if habit.ASKING not in style or bare:
        return False
    if phrase.link is Link.QUESTION:
        return mood_of(head) is Mood.ASK
    return phrase.link is Link.BUT and bool(OPINION.search(statement(phrase)))


def _final(phrase: Phrase, style: Style) -> str:
    """A phrase that ends a statement in the source too."""
    if habit.POLITE not in style:
        return re.sub(f"{ADVERSATIVE}[、，]?$", "", phrase.text) if phrase.head else phrase.text
    said = statement(phrase) if phrase.head else phrase.plain
    if asked := ASKS.search(said):
        matter = re.sub("^[おご御](?=所見|見解|認識|答弁|決意|考え)", "", said[: asked.start()])
        led = any(c.link is Link.CLAUSE and _is_deed(c) for c in phrase.children)
        if habit.ASKING in style and matter.endswith("を") and "答弁" not in matter and not led:
            return matter[:-1] + ("" if matter.endswith("かを") else "は")
        return matter + "伺う" if re.search("伺|尋ね", asked[0]) or phrase.head else said
    if habit.OPINIONS in style and (opinion := OPINION.search(said)) and opinion.start():
        said = said[: opinion.start()]
    said = _PADDING.sub("", said)
    if habit.OPINIONS in style and not _has_other_subject(phrase):
        said = _OWN_PLAN.sub("", said)
    said = _terse(as_one_verb(phrase, said), style)
    return said + "？" * phrase.text.endswith(("？", "?"))


def _is_deed(clause: Phrase) -> bool:
    """Whether it needs a verb to lead to, which 所見は is not."""
    return not is_adverbial(clause) and mood_of(clause) is not Mood.ASK


def _has_other_subject(predicate: Phrase) -> bool:
    """Whether a plan or a view may be another's than the speaker's, which its frame then shows."""
    return any(
        p.link in (Link.TOPIC, Link.SUBJECT) and AGENT.search(p.plain) for p in predicate.subtree()
    )


def _terse(said: str, style: Style) -> str:
    """支援する as 支援, and 必要である as 必要."""
    said = said.replace("するべき", "すべき")
    tail = re.search("(?<=[一-龥ァ-ー]{2})(?:する|である|だ)$", said)
    if tail and habit.FINAL_VERBS in style:
        last = words(said[: tail.start()])[-1]
        if len(last.surface) > 1 or last.pos == "接尾辞":
            return said[: tail.start()]
    return said


def _early(phrase: Phrase, mood: Mood, style: Style) -> str | None:
    """The ending of a sentence that stops at this phrase."""
    polite = habit.POLITE not in style
    if phrase.link is Link.BUT:
        return _final(phrase, style)
    if phrase.link is Link.QUESTION:
        said = phrase.text.rstrip("、，") if polite else phrase.plain
        return said.removesuffix("どうか") if said.endswith("かどうか") else said
    if phrase.link is Link.ABOUT:
        asked = mood is Mood.ASK and habit.ASKING in style and is_answerable(phrase)
        return phrase.plain.removesuffix("について") + "は" if asked else None
    if mood is Mood.ASK:
        return None if polite else _final(phrase, style)
    if _REPORT.search(phrase.plain):
        said = as_one_verb(phrase, phrase.plain[:-2])
        if phrase.plain.endswith("おり"):
            return said + ("います" if polite else "いる")
        if phrase.has(Link.TOPIC, Link.SUBJECT):
            return said + "あります" if polite else _terse(_PADDING.sub("", said + "ある"), style)
        return None
    return _clause(phrase, mood, style)


def _clause(clause: Phrase, mood: Mood, style: Style) -> str | None:
    """A clause of action as a sentence, in the mood of the predicate that it led up to."""
    split = _last_verb(clause)
    set_off = clause.comma or clause.plain.endswith(("ともに", "など"))
    acts = clause.has(Link.OBJECT, Link.ABOUT) or clause.plain.startswith(("取り組", "努め"))
    if not (split and set_off and acts) or is_adverbial(clause) or clause.has(Link.SUBJECT):
        return None
    if mood in (Mood.WILL, Mood.SHOULD) and any(_EARLIER.match(p.plain) for p in clause.subtree()):
        return None
    before, verb = split
    forms = {
        Mood.SHOULD: (verb.base + "べき", verb.base + "べきです"),
        Mood.WILL: (verb.base, verb.stem + "ます"),
        Mood.DID: (verb.past, verb.stem + "ました"),
        Mood.DOING: (verb.te + "いる", verb.te + "います"),
    }
    if mood not in forms:
        return None
    direct, polite = forms[mood]
    said = before + (direct if habit.POLITE in style else polite)
    return _terse(as_one_verb(clause, said), style)


def _last_verb(clause: Phrase) -> tuple[str, Verb] | None:
    """The verb that a clause ends with, and the text before it."""
    said = _CLAUSE_TAIL.sub("", clause.plain)
    # The particle before it keeps MeCab from reading a lone 進め as an order.
    verbs = [
        word for word in words(f"を{clause.plain}、") if word.form and said.endswith(word.surface)
    ]
    if not verbs:
        return None
    verb = verb_of(verbs[-1])
    return (said.removesuffix(verbs[-1].surface), verb) if verb else None


def _heading(phrase: Phrase, style: Style) -> str | None:
    """A noun without its particles, unless what follows it denies it."""
    after = "".join(word.surface for word in phrase.words[len(phrase.noun) :])
    denied = any(other.negated for other in phrase.ancestors())
    if (
        not phrase.noun
        or phrase.leans
        or FORMAL_NOUNS.fullmatch(phrase.noun_text)
        or any(child.link not in (*ADNOMINAL, Link.CONNECTIVE) for child in phrase.children)
        or phrase.noun[-1].pos == "代名詞"
        or phrase.noun[-1].detail == "副詞可能"
        or denied
        or not re.fullmatch("(?:について(?:です。)?|[はがのやもにでとを]*)、?", after)
    ):
        return None
    return reworded(phrase.noun_text, style)

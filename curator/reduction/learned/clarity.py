"""What grammar allows but a reader would stumble on, priced in words of a reference."""

import re

from curator.reduction.grammar.ellipsis import is_dangling
from curator.reduction.grammar.links import ADNOMINAL, SUBJECTS, Link
from curator.reduction.grammar.modifiers import is_ornament
from curator.reduction.grammar.moods import ASKING_MOODS, is_adverbial, mood_of
from curator.reduction.grammar.phrases import Phrase

_POINTING = 0.25
_LOOSE = 0.3
_SPOKEN = 0.5
_EMPTY = 0.3
_STRANDED = 0.25
_UNSPECIFIED = 0.1
_UNASKED = 0.1
_UNATTRIBUTED = 1.0

_POINTER = re.compile("[こそ](?:の|れ(?!まで|から)|う|こ|んな)|当該")
_COLLOQUIAL = re.compile(
    "[るいた]んで|じゃ|なきゃ|ちゃ|[でだよ]ね$|何て|おっしゃ|申す|申し上げ|"
    "とか$|かなと|みたい|というか|……|発言する者"
)
_SEQUEL = re.compile("(?:から|ため)(?:だ|である)$|[ただる]と$")
_EMPTY_NOUN = re.compile(
    "(?:取り?組み?(?:状況)?|施策|対[策応]|検討|調査|支援策?|事業(?:展開)?|内容|成果|全力)"
    "(?:など|等)?(?:[をも]|について)"
)
_COPULA = re.compile("(?<!予定)(?<!考え)(?<!とき)(?:だ|である)(?:と思う|と考える)?$")
_REPORTED = re.compile("(?:(?:方針|考え|見解|意向)を(?:示|表明)し|(?<!こと)とし|述べ)ている$")
_INCOMPLETE_NOUN = re.compile(
    "(?:策|事業|基準|制度|計画|目標|理念|状況|促進|推進|実施|強化|向上)等?$"
)


def cost_of_keeping(phrase: Phrase) -> float:
    """A pointer may point at nothing, and what a comma or が sets off may lose its sequel."""
    set_off = phrase.link is Link.BUT or (phrase.link is Link.RELATIVE and phrase.comma)
    loose = set_off and phrase.head is not None and mood_of(phrase.head) not in ASKING_MOODS
    return (
        _POINTING * bool(_POINTER.match(phrase.plain))
        + _LOOSE * loose
        + _STRANDED * is_dangling(phrase)
        + _EMPTY * (phrase.link is Link.CLAUSE and is_adverbial(phrase) and _is_empty(phrase))
        + _SPOKEN * bool(_COLLOQUIAL.search(phrase.plain))
    )


def cost_of_dropping(phrase: Phrase) -> float:
    """What its head loses: 向上策 needs 耐震性の, and 検討を進める what it is about or for."""
    head = phrase.head
    if head is None or phrase.required:
        return 0.0
    # In Xについては、Yで定める, the means is all that is new.
    news = phrase is head.children[-1] and phrase.link is Link.ADJUNCT and head.has(Link.ABOUT)
    if phrase is _aim(head) or (news and not head.has(Link.OBJECT, Link.COMPLEMENT)):
        return _EMPTY
    if phrase.link is Link.PARALLEL or phrase is not _modifier(head):
        return 0.0
    incomplete = len(head.noun) == 1 or _INCOMPLETE_NOUN.search(head.noun_text)
    return _STRANDED if incomplete else _UNSPECIFIED


def cost_of_ending(phrase: Phrase) -> float:
    """A sentence that ends here may say nothing, or give a view without the question on it."""
    unasked = phrase.link is Link.BUT and mood_of(phrase.head or phrase) in ASKING_MOODS
    unnamed = _COPULA.search(phrase.plain) and not phrase.has(Link.TOPIC, Link.SUBJECT)
    empty = (phrase.noun and unnamed) or (_is_empty(phrase) and not _aim(phrase))
    empty = empty or bool(_SEQUEL.search(phrase.plain))
    return _UNASKED * unasked + _EMPTY * bool(empty) + _UNATTRIBUTED * _is_unattributed(phrase)


def _is_unattributed(report: Phrase) -> bool:
    """Whether it gives the stance of a body that only an earlier sentence names."""
    said = "".join(child.plain for child in report.children[-1:]) + report.plain
    return bool(_REPORTED.search(said)) and not any(p.link in SUBJECTS for p in report.subtree())


def _modifier(noun: Phrase) -> Phrase | None:
    """The nearest modifier that tells which."""
    telling = (p for p in reversed(noun.children) if p.link in ADNOMINAL and not is_ornament(p))
    return next(telling, None)


def _is_empty(predicate: Phrase) -> bool:
    """Whether it is one such as 取り組みを進める, which could end any speech."""
    objects = [predicate, *(child for child in predicate.children if child.link is Link.OBJECT)]
    return any(_is_vague(noun) and not _modifier(noun) for noun in objects)


def _is_vague(phrase: Phrase) -> bool:
    return (phrase.action and phrase.link is Link.OBJECT) or bool(_EMPTY_NOUN.match(phrase.plain))


def _aim(predicate: Phrase) -> Phrase | None:
    """The phrase that gives an empty predicate its content."""
    if not _is_empty(predicate):
        return None
    aims = (
        child
        for link in (Link.ABOUT, Link.PURPOSE, Link.CLAUSE)
        for child in reversed(predicate.children)
        if child.link is link
    )
    return next(aims, None)

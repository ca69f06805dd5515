"""Repairs to GiNZA's attachments.

Where an attachment is in doubt, the nearer head is the safe one: a phrase that hangs too low
is only dropped too soon, but one that hangs too high outlives the words that it belongs to.
"""

import re
from collections.abc import Sequence

from curator.reduction.grammar.links import ADNOMINAL, Link
from curator.reduction.grammar.moods import ASKING_MOODS, Mood, is_adverbial, mood_of, statement
from curator.reduction.grammar.phrases import Phrase

_ARGUMENTS = (Link.OBJECT, Link.SUBJECT, Link.COMPLEMENT)
# 幅の狭い, 支援の必要な
_SUBJECT_OF = re.compile(
    "ある|ない|少ない|[一-龥]い$|大きい|小さい|著しい|乏しい|(?:必要|可能|困難)な$"
)
_INTRANSITIVE = frozenset({"有る", "基づく", "係る", "関わる", "応ずる", "沿う"})
_NEW_SUBJECT = re.compile("(?:は|が|としても)$")
_ADDRESSEE = re.compile(
    "(?:知事|長|総監|大臣|総理|[局庁都]|委員会)に(?:対して?)?$|^[こそ]れ[はも]$"
)
_THAT_CASE = re.compile("[こそ](?:の|のような|うした|ういう)(?:場合|際|とき)に?は")
_TITLE = re.compile("(?:知事|[局市区町村育]長|総監|大臣)に$")
_BOUND = re.compile("に加え|と[あ併]わ?せ|はもとより|はもちろん|は[い言]うまでも|を初め")
_ASIDE = re.compile("(?:仮称|繰り返し|余談|恐縮|申し上げる)(?:である|だ|になる)?(?:が|けれども?)")
_PAUSES = (Link.CLAUSE, Link.PURPOSE, Link.ABOUT)
_REQUESTING = re.compile("求め|要[望請求]|提[案言]|働きかけ|申し入れ|お願い")
_OWN_ACT = re.compile("連携|[てで]おり$|であり$")
_NOT_MODIFIED = re.compile("(?:今後|現在|一層|今回|[都道府県市]|知事)の$")


def repair(phrases: Sequence[Phrase]) -> None:
    for phrase in phrases[:-1]:
        _relink(phrase, phrases)
    for phrase in phrases[:-1]:
        if head := _better_head(phrase, phrases[phrase.index + 1 :]):
            phrase.attach(head)
    for phrase in phrases[:-1]:
        if head := _skipped_head(phrase, phrases):
            phrase.attach(head)
    for phrase in phrases[:-1]:
        if _is_repeated_heading(phrase, phrases) or _is_aside_of_question(phrase, phrases):
            phrase.link = Link.CONNECTIVE
    _separate_statements(phrases)
    for phrase in phrases[:-1]:
        assert phrase.head is not None
        if phrase.link is Link.SUBJECT and phrase.head.head and _lends_subject(phrase.head):
            phrase.attach(phrase.head.head)
        elif phrase.link is Link.TOPIC:
            _place_topic(phrase)
        elif phrase.link is Link.BUT and mood_of(phrase.head) not in ASKING_MOODS:
            _place_concession(phrase, phrase.head)


def _is_repeated_heading(phrase: Phrase, phrases: Sequence[Phrase]) -> bool:
    """In Xについてですが、Xは…, the heading is said again."""
    if phrase.link is not Link.ABOUT or statement(phrase) == phrase.plain:
        return False
    return any(later.plain == phrase.noun_text + "は" for later in phrases[phrase.index + 1 :])


def _is_aside_of_question(phrase: Phrase, phrases: Sequence[Phrase]) -> bool:
    """Whether it only says who is asked, as 知事に does, or leads in, as その場合は does."""
    said = "".join(other.plain for other in (*phrase.children, phrase))
    if not (_ADDRESSEE.search(phrase.plain) or _THAT_CASE.fullmatch(said)):
        return False
    # A title that no verb follows at once names who is asked, wherever the parser hangs it.
    if _TITLE.search(phrase.plain) and not (phrases[phrase.index + 1].verb or phrase.children):
        return mood_of(phrases[-1]) is Mood.ASK
    return mood_of(next(other for other in phrase.ancestors() if other.predicate)) is Mood.ASK


def _lends_subject(phrase: Phrase) -> bool:
    """In 企業がXを通じて参入する, the subject is that of the later verb."""
    takes_object = phrase.has(Link.OBJECT) or "を" in phrase.plain
    return phrase.link is Link.CLAUSE and is_adverbial(phrase) and takes_object and not phrase.comma


def _relink(phrase: Phrase, phrases: Sequence[Phrase]) -> None:
    """Settle the links that a phrase's own ending leaves open."""
    following = phrases[phrase.index + 1]
    before = phrases[phrase.index - 1] if phrase.index else None
    if phrase.link is Link.GENITIVE and not phrase.comma and not following.noun:
        said = next(
            p for p in phrases[following.index :] if p.link is not Link.ADVERB or not p.head
        )
        acts = said is following and said.verb
        if said.link is Link.RELATIVE and (acts or _SUBJECT_OF.match(said.plain)):
            phrase.link = Link.SUBJECT
            phrase.attach(said)
    elif phrase.link is Link.ADVERB and phrase.has(Link.SUBJECT, Link.TOPIC) and not phrase.noun:
        phrase.link = Link.CLAUSE if phrase.comma else Link.COMPLEMENT  # 就職率は高く、
    elif phrase.link in (Link.CONNECTIVE, Link.TIME, Link.SPEAKER) and phrase.has(Link.RELATIVE):
        phrase.link = Link.TOPIC if phrase.link is Link.SPEAKER else Link.ADJUNCT  # 進む一方、
    elif phrase.link is Link.SPEAKER and before and before.link is Link.GENITIVE:
        phrase.link = Link.COMPLEMENT  # 命の道として
    elif phrase.link is Link.BUT and _ASIDE.fullmatch(phrase.plain):
        phrase.link = Link.CONNECTIVE
    elif phrase.link is Link.PARALLEL and following.verb and not (phrase.comma or following.noun):
        phrase.link = Link.COMPLEMENT  # あり方など検討する, 三棟ある
    elif (
        phrase.link is Link.CONNECTIVE and before and _BOUND.match(before.text[-1:] + phrase.plain)
    ):
        phrase.link = Link.ADJUNCT
        before.attach(phrase)


def _better_head(phrase: Phrase, later: Sequence[Phrase]) -> Phrase | None:
    """Another head, where the parser's cannot take a phrase of this kind."""
    head, following = phrase.head, later[0]
    assert head is not None
    if following.leans and not phrase.comma:
        return following
    if phrase.link in ADNOMINAL:
        if phrase.link is Link.RELATIVE and head.noun and not phrase.verb:
            return None
        nouns = (other for other in later if other.noun and other.link is not Link.TIME)
        return next((n for n in nouns if n is head or not _NOT_MODIFIED.match(n.plain)), None)
    if head.link in (Link.TIME, Link.CONNECTIVE) and head.head and not head.noun:
        return head.head  # 引き続き and 重ねて are no verbs.
    describes = phrase.link is Link.CLAUSE and phrase.has(Link.SUBJECT)
    if describes and following.link is Link.RELATIVE and following.verb:
        return following  # 個性が尊重され、開かれた大会
    if phrase.link is Link.ABOUT and head.link is Link.CLAUSE and is_adverbial(head):
        return head.head if phrase.comma else None  # Xについて、Yを踏まえ、実施する
    if phrase.plain.endswith(("よう", "ように")) and phrase.comma and head.link is Link.ADJUNCT:
        return head.head  # …するよう、調べた上で促す
    if phrase.link not in _ARGUMENTS:
        return None
    if following.verb and following.link is not Link.RELATIVE and not phrase.comma:
        return following
    if phrase.link is Link.SUBJECT and head.link is Link.PARALLEL and not head.predicate:
        listed = head.head is not None and head.head.link is Link.OBJECT  # 企業が技術、知識を得る
        return next(p for p in head.ancestors() if p.predicate) if listed else None
    # A predicate has one object and one subject, and only Xを目標に gives one to a noun.
    rival = [other for other in head.children if other.link is phrase.link][-1]
    if phrase.link is Link.SUBJECT and rival is not phrase:
        return next((p for p in later if p.index < rival.index and p.predicate), following)
    if phrase.link is Link.OBJECT and head.verb and head.verb.lemma in _INTRANSITIVE:
        return next((p for p in head.ancestors() if p.verb or re.search("と[すし]", p.plain)), None)
    if phrase.link is Link.OBJECT and (rival is not phrase or not head.predicate):
        if following.link is Link.COMPLEMENT and (rival is not phrase or head is following):
            return following if not later[1:] or not later[1].verb else later[1]
        verbs = [other for other in later if other.verb]
        vacant = [v for v in verbs if v.link is not Link.RELATIVE and not v.has(Link.OBJECT)]
        return vacant[0] if vacant and phrase.comma else next(iter(verbs), None)
    return None


def _skipped_head(phrase: Phrase, phrases: Sequence[Phrase]) -> Phrase | None:
    """A nearer predicate, where the parser reaches further than speakers do."""
    head = phrase.head
    assert head is not None
    between = phrases[phrase.index + 1 : head.index]
    verbs = [other for other in between if other.verb]
    if phrase.link in (Link.CLAUSE, Link.PURPOSE) and mood_of(phrase) is not Mood.ASK:
        # In AしBするよう求める, A is asked for too. Nor does one ask in order to do something.
        if _REQUESTING.match(head.plain):
            wishes = (v for v in verbs if v.link is Link.PURPOSE or (v.head and v.head.leans))
            own = _OWN_ACT.search(phrase.plain) or is_adverbial(phrase)
            return None if own or phrase.link is Link.PURPOSE else next(wishes, None)
        acts = [verb for verb in verbs if not is_adverbial(verb)]
        return acts[-1] if acts and mood_of(head) is Mood.ASK else None
    bound = phrase.link in (*_ARGUMENTS, Link.CONDITION) or phrase.plain.endswith("では")
    if not bound or phrase.comma or phrase.link is Link.SPEAKER:
        return None
    # Without a comma of its own, an argument stays on this side of the next pause.
    pause = next((p for p in between if p.comma and p.link in _PAUSES), None)
    if pause and pause.link is not Link.ABOUT:
        return None if phrase.link is Link.SUBJECT and is_adverbial(pause) else pause
    return next((verb for verb in verbs if pause and verb.index < pause.index), None)


def _separate_statements(phrases: Sequence[Phrase]) -> None:
    """Nothing reaches across …ますが、 or a question, which hangs on the next statement."""
    end = phrases[-1]
    for phrase in reversed(phrases[:-1]):
        assert phrase.head is not None
        turns = phrase.link in (Link.BUT, Link.ABOUT) and statement(phrase) != phrase.plain
        asks = phrase.link is Link.CLAUSE and mood_of(phrase) is Mood.ASK
        asked = phrase.link is Link.QUESTION and phrase.head is end and mood_of(end) is Mood.ASK
        if turns or asks or asked:
            phrase.attach(end)
            end = phrase
        elif phrase.head.index > end.index:
            phrase.attach(end)


def _place_concession(concession: Phrase, main: Phrase) -> None:
    """…ますが、 is answered by a clause with a new subject, and must not outlive that one."""
    later = (p for p in main.children if p.index > concession.index and p.link is Link.CLAUSE)
    answers = (p for p in later if any(_NEW_SUBJECT.search(c.plain) for c in p.children))
    concession.attach(next(answers, main))


def _place_topic(topic: Phrase) -> None:
    """A topic stands outside relative clauses, and serves the first description that follows."""
    head = topic.head
    assert head is not None
    place = topic.plain.endswith("では") and not topic.comma
    if topic.plain.endswith("は") and not place and head.index > topic.index + 1:
        while head.head and not head.head.leans and (head.link in ADNOMINAL or not head.predicate):
            head = head.head
    if topic.comma and head.head and head.plain.endswith("として") and head.has(Link.SUBJECT):
        head = head.head  # In 国は、需要が減ったとして、…する, it is who gives the reason.
    speakers = [p for p in head.children if p.link is Link.SPEAKER and p.index > topic.index]
    if speakers and topic.noun and topic.plain == topic.noun_text + "は":
        # In 産業は、転換が迫られる中、都は…する, it belongs to the clause between the two.
        between = [p for p in head.children if topic.index < p.index < speakers[0].index]
        head = next((p for p in between if p.comma and p.children), head)
    while described := [
        clause
        for clause in head.children
        if clause.index > topic.index
        and clause.link is Link.CLAUSE
        and (not clause.verb or re.search("ており$|され$", clause.plain))
    ]:
        head = described[0]  # Xは、重要であり、…する
    topic.attach(head)

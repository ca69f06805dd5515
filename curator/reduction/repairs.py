"""Repairs to GiNZA's attachments.

Where an attachment is in doubt, the nearer head is the safe one: a phrase that hangs too low
is only dropped too soon, but one that hangs too high outlives the words that it belongs to.
"""

import re
from collections.abc import Sequence

from curator.reduction.links import ADNOMINAL, Link
from curator.reduction.phrases import Phrase

_ARGUMENTS = (Link.OBJECT, Link.SUBJECT, Link.COMPLEMENT)
_ADVERSATIVE = re.compile("(?:が|けれども?)$")


def repair(phrases: Sequence[Phrase]) -> None:
    for phrase in phrases[:-1]:
        _relink(phrase, phrases[phrase.index + 1])
    for phrase in phrases[:-1]:
        if head := _better_head(phrase, phrases):
            phrase.attach(head)
    _separate_statements(phrases)
    for phrase in phrases[:-1]:
        if phrase.link is Link.TOPIC:
            _lower_topic(phrase)


def is_predicate(phrase: Phrase) -> bool:
    """Whether it can have a subject."""
    if phrase.head is None or phrase.verb or phrase.link in (Link.BUT, Link.CLAUSE, Link.QUESTION):
        return True
    adjective = any(word.pos == "形容詞" for word in phrase.words)
    return adjective or phrase.link is Link.RELATIVE or "であ" in phrase.plain


def _relink(phrase: Phrase, following: Phrase) -> None:
    """Links that the phrase's own ending leaves open."""
    if phrase.link is Link.GENITIVE and following.link is Link.RELATIVE and not phrase.comma:
        if re.match("ある|ない|[高低多深強]い|少ない", following.plain):  # 障害のある
            phrase.link = Link.SUBJECT
            phrase.attach(following)
    elif phrase.link is Link.ADVERB and phrase.has(Link.SUBJECT, Link.TOPIC) and not phrase.noun:
        phrase.link = Link.CLAUSE if phrase.comma else Link.COMPLEMENT  # 就職率は高く、
    elif phrase.link in (Link.CONNECTIVE, Link.TIME, Link.SPEAKER) and phrase.has(Link.RELATIVE):
        phrase.link = Link.TOPIC if phrase.link is Link.SPEAKER else Link.ADJUNCT  # 進む一方、


def _better_head(phrase: Phrase, phrases: Sequence[Phrase]) -> Phrase | None:
    head, later = phrase.head, phrases[phrase.index + 1 :]
    assert head is not None
    if phrase.link in ADNOMINAL:
        if phrase.link is Link.RELATIVE and head.noun:
            return None
        return next((other for other in later if other.noun and other.link is not Link.TIME), None)
    if phrase.link not in _ARGUMENTS:
        return None
    following = later[0]
    if following.verb and following.link is not Link.RELATIVE and not phrase.comma:
        return following
    rivals = [other for other in head.children if other.link is Link.OBJECT]
    if phrase.link is Link.OBJECT and (phrase is not rivals[-1] or not is_predicate(head)):
        # A verb has one object, and only Xを目標に gives one to a noun.
        if following.link is Link.COMPLEMENT and (head is following or following is rivals[-1]):
            return None
        return next((other for other in later if other.verb), None)
    return None


def _separate_statements(phrases: Sequence[Phrase]) -> None:
    """Nothing reaches across …ますが、, which itself hangs on the next statement."""
    end = phrases[-1]
    for phrase in reversed(phrases[:-1]):
        assert phrase.head is not None
        if phrase.link in (Link.BUT, Link.ABOUT) and _ADVERSATIVE.search(phrase.plain):
            phrase.attach(end)
            end = phrase
        elif phrase.head.index > end.index:
            phrase.attach(end)


def _lower_topic(topic: Phrase) -> None:
    """In Xは、重要であり、…する the topic is first of all the subject of 重要."""
    assert topic.head is not None
    clauses = [c for c in topic.head.children if c.index > topic.index and c.link is Link.CLAUSE]
    for clause in clauses:
        if not clause.verb or re.search("ており$|され$", clause.plain):
            topic.attach(clause)
            _lower_topic(topic)
            return

"""Which phrases have to stay with their heads, for the grammar and the meaning to hold."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

from curator.reduction.grammar.ellipsis import keep_antecedents
from curator.reduction.grammar.links import ADNOMINAL, SUBJECTS, Link
from curator.reduction.grammar.modifiers import is_ornament, keep_modifier
from curator.reduction.grammar.moods import ASKING_MOODS, Mood, mood_of
from curator.reduction.grammar.phrases import Phrase, phrases_of
from curator.reduction.grammar.repairs import repair
from curator.reduction.parsing import Parse

_ARGUMENTS = (Link.OBJECT, Link.SUBJECT, Link.TOPIC, Link.COMPLEMENT, Link.CONDITION)
_ASIDES = (Link.CONNECTIVE, Link.SPEAKER)
_SEPARABLE = (*_ASIDES, Link.BUT)
_INTENDED = (Mood.SHOULD, Mood.WILL)

_ADDRESSED = re.compile("(?:知事|[局庁]|委員会)(?:は|では|として[はも]?)$")
_ROLE = re.compile("(?:として[はも]?|に対して?[はも]?|から)$")
_CLASSIFYING = re.compile("位置|認め|扱|指定|捉え|とらえ|定め|みな|活用|利用")
_PAIRING = re.compile(
    "両|双方|ソフト|間|それぞれ|いずれ|[二三四五六七八九][つ者区市社点]|一体|違い|差"
)
_LIMITING = re.compile(
    "比べ|比較|に反し|のみ|だけ|しか|ばかり|を?除[きいく]|限[っり]|原則|一部|ほぼ|ほとんど|最も|^約|"
    "^(?:どの|どんな|最[大高低長短]で|少なくとも|基本的に)"
)
_DISAPPROVING = re.compile(
    "(?:[不無非未過][一-龥]{1,3}|違法|安易|悪質|危険|余[分計]|一方的|画一的|形式的|性急|拙速)な$|"
    "(?:過[度剰]|一律)の$|(?:誤っ|間違っ|行き過ぎ|偏っ)た$"
)
_CONTRAST = re.compile(
    "(?:(?<!これま)(?<!中)で|(?<!とし)(?<!つい)(?<!おい)(?<!対し)(?<!関し)て|ながら)も$|"
    "(?:ものの|[るたいな]のに|かかわらず|では?なく|のみならず|とどまらず|"
    "はもとより|はもちろん(?:のこと)?|反面)$"
)
_NOT_ONLY = re.compile("(?:(?:だけ|ばかり)では?なく|のみならず)$")
_URGING = re.compile("促[しすさ進]|働きかけ|指導")
_STRIVING = re.compile("努め|取り組")
_ETC = re.compile("(?:など|等)(?![一-龥しい])")
_DEMANDING = re.compile("求め|要[望請求]")
_QUANTITY = re.compile("以[上下内]|未満|まで|[倍割％円]|[二三四五六七八九十百千万〇0-9０-９]")
_ASKING = re.compile(
    "どう|ど[のれこち]|いか[がなに]|何[をがに]|なぜ|いつ|だれ|誰|幾|いく[つら]|どんな"
)


@lru_cache(maxsize=256)
def analyse(parse: Parse) -> tuple[Phrase, ...]:
    """The repaired tree, with `required` set on every phrase that its head cannot do without."""
    phrases = phrases_of(parse)
    if phrases:
        repair(phrases)
        _constrain(phrases)
        keep_antecedents(phrases)
    return tuple(phrases)


def _constrain(phrases: Sequence[Phrase]) -> None:
    for phrase in phrases:
        for child in phrase.children:
            child.required = _is_needed(child, phrase)
        for child, following in pairwise(phrase.children):
            # A comma after a modifying clause announces another modifier.
            following.required |= (
                child.link is Link.RELATIVE and child.comma and bool(following.verb)
            )
        if phrase.noun:
            keep_modifier(phrase)
    for phrase in phrases:
        if mood_of(phrase) is Mood.ASK:
            _keep_matter(phrase)
        elif phrase.predicate:
            _complete(phrase)
        if phrase.negated:
            _keep_scope(phrase)
        if any(_CONTRAST.search(child.plain) for child in phrase.children):
            _keep_contrast(phrase)
        if mood_of(phrase) is Mood.SHOULD or _DEMANDING.match(phrase.plain):
            _keep_quantities(phrase)
        if phrase.plain.startswith(("双方", "両方")):
            _keep_other_half(phrase, phrases)
        if _ASKING.match(phrase.plain) or "どの" in phrase.plain:
            _keep_question_word(phrase)
    for phrase, following in pairwise(phrases):
        # The parser may have taken the argument from this verb to give it to a later one.
        if phrase.link in _ARGUMENTS and not phrase.comma and following.verb and phrase.head:
            following.tie(phrase.head)


def _is_needed(child: Phrase, head: Phrase) -> bool:
    """Whether the head is ungrammatical without the child, or means something else."""
    link = child.link
    if link in _SEPARABLE:
        return False
    if head.leans and child.index == head.index - 1:
        return True
    if _NOT_ONLY.search(child.plain) and child.comma and child.verb:
        return False  # What follows it holds without it.
    apart = link is Link.CLAUSE and child.comma
    denies = any(phrase.negated for phrase in (child.subtree() if link in ADNOMINAL else [child]))
    if _LIMITING.search(child.plain) or (denies and not apart):
        return True
    if _DISAPPROVING.match(child.plain):
        return True  # 過度な規制をなくす does not abolish all 規制.
    if link in _ARGUMENTS:
        return not _goes_without_saying(child, head)
    if link is Link.PARALLEL:
        # Half of AやB is too narrow, and may take over the modifier of the other half.
        paired = child.plain.endswith(("や", "と")) or _is_complete_list(head)
        return paired and not _is_open_list(head)
    if link is Link.ABOUT:
        announces = not child.plain.endswith(("て", "は", "も"))  # Xについてですが、
        return not (head.has(Link.OBJECT) or (announces and head.has(Link.SUBJECT, Link.TOPIC)))
    if link is Link.QUESTION:
        return mood_of(head) not in ASKING_MOODS
    if link is Link.PURPOSE and child.plain.endswith(("よう", "ように")):
        acts = head.has(Link.OBJECT) or (_STRIVING.match(head.plain) and head.has(Link.COMPLEMENT))
        urges = _URGING.match(head.plain) or _DEMANDING.match(head.plain)
        return bool(urges) or not (child.comma and acts)
    if link is Link.PURPOSE:
        return child.plain.endswith("ためには") and mood_of(head) not in _INTENDED
    if link is Link.TIME:  # After 昨年…し、, only 今後 shows that the tense has changed.
        return any("昨年" in p.plain for p in head.subtree() if p.index < child.index)
    if link is Link.CLAUSE and not child.comma and child.has(Link.SUBJECT):
        return True  # In 住民が安心して暮らす, it holds the subject of both.
    # What a figure counts is part of its value.
    counts = link in ADNOMINAL or (link is Link.ADJUNCT and not child.comma)
    return counts and any(word.subpos == "数詞" for word in head.noun[:2])


def _is_open_list(following: Phrase) -> bool:
    """Whether the list ends in など, so that any item before the last is only an example."""
    while following.head and following.link is Link.PARALLEL and not _ETC.search(following.plain):
        following = following.head
    return bool(_ETC.search(following.plain)) and not _PAIRING.search(following.plain)


def _is_complete_list(item: Phrase) -> bool:
    """Whether the list that it belongs to is a joint subject, or is counted as in AとBの両面."""
    while item.head and item.link is Link.PARALLEL and not _PAIRING.search(item.plain):
        item = item.head
    counted = item.plain + (item.head.plain if item.head and item.link is Link.GENITIVE else "")
    return item.link is Link.SUBJECT or bool(_PAIRING.search(counted))


def _goes_without_saying(argument: Phrase, head: Phrase) -> bool:
    """Whether it is the office that is to act, or a role set off from a complete predicate."""
    if _ADDRESSED.search(argument.plain):
        return mood_of(head) in _INTENDED + ASKING_MOODS and not argument.children
    role = argument.comma and argument.link is Link.COMPLEMENT and _ROLE.search(argument.plain)
    return bool(role) and head.has(Link.OBJECT) and not _CLASSIFYING.match(head.plain)


def _keep_matter(ask: Phrase) -> None:
    """所見を伺う needs what it asks about."""
    children = [child for child in ask.children if child.link not in _ASIDES]
    matter = [child for child in children if child.link in (Link.ABOUT, Link.QUESTION)]
    modifiers = [child for child in children if child.link in ADNOMINAL]
    described = [p for child in modifiers for p in (*child.children, child) if not is_ornament(p)]
    if described and not matter:
        max(described, key=lambda phrase: phrase.index).tie(ask)
    elif not any(child.required for child in modifiers):
        _require(matter[-1:] or [c for c in children if c.link is Link.BUT][-1:] or children)


def _complete(predicate: Phrase) -> None:
    """A predicate never stands bare, nor without the topic of an earlier clause that it shares."""
    children = [child for child in predicate.children if child.link not in _ASIDES]
    governs = any(child.required for child in children)
    intended = mood_of(predicate) in _INTENDED and predicate.has(Link.OBJECT)
    if not intended and not predicate.has(*SUBJECTS):
        for clause in reversed([c for c in children if c.link in (Link.CLAUSE, Link.BUT)]):
            named = any(p.link is Link.TOPIC and p.plain.endswith("は") for p in clause.children)
            if named or not (predicate.verb or governs):
                clause.required = True
                break
    if not any(child.required for child in children):
        adjective = predicate.link is Link.RELATIVE and predicate.head and not predicate.verb
        _require([] if adjective else children)


def _keep_scope(negated: Phrase) -> None:
    """十分に進んでいない and 新たな対策はない say something else with any word less."""
    for child in negated.children:
        if child.link not in _SEPARABLE and not child.plain.endswith(("ており", "であり")):
            _require(phrase for phrase in child.subtree() if phrase.link is not Link.CONNECTIVE)


def _keep_contrast(main: Phrase) -> None:
    """After 場合でも or だけでなく, the point lies in what the main clause sets against it."""
    turn = max(child.index for child in main.children if _CONTRAST.search(child.plain))
    for child in main.children:
        if child.index > turn and child.link not in (*_SEPARABLE, Link.TIME):
            child.required = True
            _require([p for p in child.children if p.link in ADNOMINAL][-1:])
            for term in (p for p in child.children if p.link in _ARGUMENTS):
                _require([p for p in term.children if p.link in ADNOMINAL][-1:])


def _keep_quantities(demand: Phrase) -> None:
    """Without 一年以上の, 一年以上の雇用を行うべき asks for what may be there already."""
    near = [child for child in demand.children if child.link not in (*_SEPARABLE, Link.CLAUSE)]
    near += [p for child in near if child.link in _ARGUMENTS for p in child.children]
    for phrase in near:
        if any(word.subpos == "数詞" for word in phrase.words) and _QUANTITY.search(phrase.plain):
            phrase.tie(demand)


def _keep_other_half(both: Phrase, phrases: Sequence[Phrase]) -> None:
    """双方 and 両方 need the Aと of the pair that they sum up."""
    for half in [p for p in phrases[: both.index] if p.noun and p.plain.endswith("と")][-1:]:
        half.tie(next(p for p in (both, *both.ancestors()) if p in half.ancestors()))


def _keep_question_word(word: Phrase) -> None:
    """Without どう, どう進めるのか would ask whether and not how."""
    for phrase in [word, *word.ancestors()]:
        asks = any(other.lemma == "か" for other in phrase.words)
        if asks or phrase.link is Link.BUT or mood_of(phrase) is Mood.QUESTION:
            word.tie(phrase)
            return


def _require(phrases: Iterable[Phrase]) -> None:
    for phrase in phrases:
        phrase.required = True

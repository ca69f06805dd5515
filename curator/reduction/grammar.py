"""Which phrases have to stay with their heads, for the grammar and the meaning to hold."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

from curator.reduction.links import ADNOMINAL, Link
from curator.reduction.moods import ASKING_MOODS, Mood, is_adverbial, mood_of
from curator.reduction.parsing import Parse
from curator.reduction.phrases import Phrase, phrases_of
from curator.reduction.repairs import repair

_ARGUMENTS = (Link.OBJECT, Link.SUBJECT, Link.TOPIC, Link.COMPLEMENT, Link.CONDITION)
_SEPARABLE = (Link.CONNECTIVE, Link.SPEAKER, Link.BUT)
_INTENDED = (Mood.SHOULD, Mood.WILL)

_FORMAL_NOUNS = re.compile(
    "こと|事|ほう|程度|もの|ため|よう|ところ|わけ|はず|とき|時|際|場合|中|うち|上|もと|下|方|方々|点|面|形|"
    "旨|ほか|他|後|前|間|以上|一方|一つ|まま|たび|限り|次第|つもり|予定|必要|おそれ|恐れ|可能性|"
    "必要性|重要性|あり方|在り方|観点|視点|立場|側|者|人|人々|人たち|場|分|度|気|機|一環|一例|結果"
)
_ABSTRACT_NOUNS = re.compile(
    "(?:状況|状態|現状|実態|事態|方針|考え方?|意義|意味|理由|目的|効果|役割|責任|責務|機会|仕組み|"
    "体制|知識|環境|方法|手段|方策|"
    "内容|姿勢|思い|声|ケース|傾向|動き|流れ|時期|段階|力|社会|存在|世代|問題|課題|条件|"
    "契機|きっかけ|見込み|経費|費用|数|割合|規模|対象|手だて|取り?組み?|対策|施策|事業|情報)$"
)
_SELF_SUFFICIENT = re.compile(
    "[ごお御]?(?:支援|対応|所見|見解|認識|答弁|決意|[都県市区町村国住]民|国|都|東京|日本|知事|企業|"
    "学校|地域|子ども|子どもたち|若者|高齢者|事業者|障害者|生徒|家庭)"
)
_EMPTY_MODIFIERS = re.compile(
    "(?:今後|一層|今回|現在|従来|これまで|最大限|[都道府県市]?独自|[都道府県市]|知事)の|さらなる"
)
_COPULA = re.compile("であ|だ(?!け)|とな|へと")
_ADDRESSED = re.compile("(?:知事|[局庁]|委員会)(?:は|では|として[はも]?)$")
_AGENT = re.compile("(?:[国府省庁区市町村県者社会党長]|自治体|企業|団体|機関)等?(?:は|では|も)$")
_ASIDE = re.compile("(?:として[はも]?|に対して?[はも]?|から)$")
_CLASSIFYING = re.compile("位置|認め|扱|指定|捉え|とらえ|定め|みな|活用|利用")
_PAIRING = re.compile("両|双方|ソフト|間|それぞれ|いずれ|[二三四五][つ者]|一体|違い|差")
_LIMITING = re.compile(
    "比べ|比較|に反し|のみ|だけ|しか|ばかり|を?除[きいく]|限[っり]|原則|一部|ほぼ|ほとんど|最も|^約"
)
_ASKING = re.compile(
    "どう|ど[のれこち]|いか[がなに]|何[をがに]|なぜ|いつ|だれ|誰|幾|いく[つら]|どんな"
)
_WITHOUT_OBJECT = re.compile(
    "取り組|努め|つなが|繋が|な[っりるら]|応[じえ]|こたえ|基づ|向け|資す|沿|至|当た|伴|加え|働きかけ|"
    ".*(?:連携|協力|協働|対応|寄与|貢献|着手|参加|参画|配慮|対処|邁進|尽力|され|られ|われ)"
)


@lru_cache(maxsize=256)
def analyse(parse: Parse) -> tuple[Phrase, ...]:
    """The repaired tree, with `required` set on every phrase that its head cannot do without."""
    phrases = phrases_of(parse)
    if phrases:
        repair(phrases)
        _constrain(phrases)
    return tuple(phrases)


def _constrain(phrases: Sequence[Phrase]) -> None:
    for phrase in phrases:
        for child in phrase.children:
            child.required = _is_needed(child, phrase)
        if phrase.noun:
            _keep_modifier(phrase)
    for phrase in phrases:
        if mood_of(phrase) is Mood.ASK:
            _keep_matter(phrase)
        elif phrase.predicate:
            _complete(phrase)
        if phrase.negated:
            _keep_scope(phrase)
        if phrase.link is Link.SPEAKER:
            _keep_new_subject(phrase, phrases)
        if _ASKING.match(phrase.plain) or "どの" in phrase.plain:
            _keep_question_word(phrase)
    for phrase, following in pairwise(phrases):
        # The parser may have taken the argument from this verb to give it to a later one.
        if phrase.link in _ARGUMENTS and not phrase.comma and following.verb and phrase.head:
            _tie(following, phrase.head)


def _is_needed(child: Phrase, head: Phrase) -> bool:
    link = child.link
    if link in _SEPARABLE:
        return False
    if head.leans and child.index == head.index - 1:
        return True
    apart = link is Link.CLAUSE and child.comma
    denies = any(phrase.negated for phrase in (child.subtree() if link in ADNOMINAL else [child]))
    if _LIMITING.search(child.plain) or (denies and not apart):
        return True
    if link in _ARGUMENTS:
        return not _goes_without_saying(child, head)
    if link is Link.PARALLEL:
        return _is_complete_list(head)
    if link is Link.ABOUT:
        announces = not child.plain.endswith(("て", "は", "も"))  # Xについてですが、
        return not head.has(Link.OBJECT, *(Link.SUBJECT, Link.TOPIC) * announces)
    if link is Link.QUESTION:
        return mood_of(head) not in ASKING_MOODS
    if link is Link.PURPOSE and child.plain.endswith(("よう", "ように")):
        return not (child.comma and head.has(Link.OBJECT))
    if link is Link.PURPOSE:
        return child.plain.endswith("ためには") and mood_of(head) not in _INTENDED
    # What a figure counts is part of its value.
    return link in ADNOMINAL and any(word.subpos == "数詞" for word in head.noun[:2])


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
    aside = argument.comma and argument.link is Link.COMPLEMENT and _ASIDE.search(argument.plain)
    return bool(aside) and head.has(Link.OBJECT) and not _CLASSIFYING.match(head.plain)


def _keep_modifier(phrase: Phrase) -> None:
    """A noun such as こと or 推進 means nothing without the words before it."""
    noun = "".join(word.surface for word in phrase.noun).removesuffix("等")
    formal = _FORMAL_NOUNS.fullmatch(noun)
    if formal and phrase.children:
        phrase.children[-1].required = True
    modifiers = [child for child in phrase.children if child.link in ADNOMINAL]
    core = phrase.noun[next((at + 1 for at, w in enumerate(phrase.noun) if w.lemma == "的"), 0) :]
    stems = [word for word in core if word.pos == "名詞" and word.surface != "等"]
    described = bool(_COPULA.match(phrase.plain, len(noun)))  # 谷は…空間であった
    if not modifiers or (len(stems) > 1 and not formal and not described):
        return
    telling = [child for child in modifiers if not is_ornament(child)]
    nearest = (telling or modifiers)[-1]
    if phrase.link in (Link.SUBJECT, Link.TOPIC) and nearest.verb:
        nearest.required = True  # 健診を受ける都民は増えた is not said of all 都民.
    if described or nearest.plain.endswith("としての"):
        nearest.required = True
    if _SELF_SUFFICIENT.fullmatch(noun):
        return
    action = not stems or stems[0].detail.startswith("サ変") or "ぁ" <= noun[-1] <= "ん"
    vague = bool(formal or action or _ABSTRACT_NOUNS.search(noun)) or phrase.link is Link.ADJUNCT
    if nearest.link is Link.PARALLEL:
        # In Xの普及や拡大, the first noun holds the modifier of both.
        nearest.required |= vague and (nearest.has(*ADNOMINAL) or nearest.plain.endswith("など"))
    elif telling:
        nearest.required |= vague or nearest.link is Link.GENITIVE
    else:
        acted_on = phrase.link in (Link.OBJECT, Link.ABOUT) or mood_of(phrase) is Mood.ASK
        nearest.required |= vague and not (acted_on and re.match("取り?組|対策|施策", noun))


def is_ornament(modifier: Phrase) -> bool:
    if modifier.link is Link.POINTER or _EMPTY_MODIFIERS.fullmatch(modifier.plain):
        return True
    return modifier.link is Link.RELATIVE and not modifier.verb and not modifier.children


def _keep_matter(ask: Phrase) -> None:
    """所見を伺う needs what it asks about."""
    children = [
        child for child in ask.children if child.link not in (Link.CONNECTIVE, Link.SPEAKER)
    ]
    matter = [child for child in children if child.link in (Link.ABOUT, Link.QUESTION)]
    modifiers = [child for child in children if child.link in ADNOMINAL]
    described = [p for child in modifiers for p in (*child.children, child) if not is_ornament(p)]
    if described and not matter:
        _tie(max(described, key=lambda phrase: phrase.index), ask)
    elif not any(child.required for child in modifiers):
        _require(matter[-1:] or [c for c in children if c.link is Link.BUT][-1:] or children)


def _complete(predicate: Phrase) -> None:
    """A predicate without an object or a subject of its own shares that of an earlier clause."""
    children = [c for c in predicate.children if c.link not in (Link.CONNECTIVE, Link.SPEAKER)]
    governs = any(child.required for child in children)
    bare = not predicate.has(Link.OBJECT, Link.SUBJECT) and "を" not in predicate.plain
    if predicate.verb and bare and not (governs and _WITHOUT_OBJECT.match(predicate.plain)):
        _borrow_object(predicate)
    intended = mood_of(predicate) in _INTENDED and predicate.has(Link.OBJECT)
    if not intended and not predicate.has(Link.SUBJECT, Link.TOPIC, Link.SPEAKER):
        for clause in reversed([c for c in children if c.link in (Link.CLAUSE, Link.BUT)]):
            named = any(p.link is Link.TOPIC and p.plain.endswith("は") for p in clause.children)
            if named or not (predicate.verb or governs):
                clause.required = True
                break
    if not any(child.required for child in children):
        adjective = predicate.link is Link.RELATIVE and predicate.head and not predicate.verb
        _require([] if adjective else children)


def _borrow_object(verb: Phrase) -> None:
    clauses, found = [verb], []
    for clause in clauses:
        clauses += [c for c in clause.children if c.link is Link.CLAUSE and not is_adverbial(c)]
        found += [child for child in clause.children if child.link in (Link.OBJECT, Link.ABOUT)]
    if found:
        _tie(max(found, key=lambda phrase: phrase.index), verb)


def _keep_scope(negated: Phrase) -> None:
    """十分に進んでいない and 新たな対策はない say something else with any word less."""
    for child in negated.children:
        if child.link not in _SEPARABLE and not child.plain.endswith(("ており", "であり")):
            _require(phrase for phrase in child.subtree() if phrase.link is not Link.CONNECTIVE)


def _keep_new_subject(speaker: Phrase, phrases: Sequence[Phrase]) -> None:
    """In 国は…しており、都は…する, the second action must not pass for that of 国."""
    others = [phrase for phrase in phrases[: speaker.index] if _AGENT.search(phrase.plain)]
    if any(other.head and other.head.index < speaker.index for other in others):
        speaker.attach(next(p for p in speaker.ancestors() if p.link is Link.BUT or not p.head))
        speaker.required = True


def _keep_question_word(word: Phrase) -> None:
    """Without どう, どう進めるのか would ask whether and not how."""
    for phrase in [word, *word.ancestors()]:
        asks = any(other.lemma == "か" for other in phrase.words)
        if asks or phrase.link is Link.BUT or mood_of(phrase) is Mood.QUESTION:
            _tie(word, phrase)
            return


def _tie(phrase: Phrase, ancestor: Phrase) -> None:
    """Make a phrase stay whenever an ancestor does."""
    path = [phrase, *phrase.ancestors()]
    if ancestor in path:
        _require(path[: path.index(ancestor)])


def _require(phrases: Iterable[Phrase]) -> None:
    for phrase in phrases:
        phrase.required = True

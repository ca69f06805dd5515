"""Which phrases have to stay with their heads, for the grammar and the meaning to hold."""

import re
from collections.abc import Iterable, Sequence

from curator.reduction.links import ADNOMINAL, Link
from curator.reduction.moods import Mood, mood_of
from curator.reduction.phrases import Phrase
from curator.reduction.repairs import is_predicate

_ALWAYS = (Link.OBJECT, Link.SUBJECT, Link.TOPIC, Link.COMPLEMENT, Link.CONDITION)
_SEPARABLE = (Link.CONNECTIVE, Link.SPEAKER, Link.BUT)

_FORMAL_NOUNS = re.compile(
    "(?:こと|事|もの|ため|よう|ところ|わけ|はず|とき|時|際|場合|中|うち|上|もと|下|方|方々|点|面|形|"
    "旨|ほか|他|後|前|間|以上|一方|一つ|まま|たび|限り|次第|つもり|予定|必要|おそれ|恐れ|可能性|"
    "必要性|重要性|あり方|在り方|観点|視点|立場|側|者|人|人々|人たち|場|分|度|気|一環|一例|結果)(?:等|など)?"
)
_ABSTRACT_NOUNS = re.compile(
    ".*(?:状況|状態|現状|実態|事態|方針|考え|考え方|意義|意味|理由|目的|効果|役割|責任|責務|機会|"
    "仕組み|体制|環境|方法|方策|内容|姿勢|決意|思い|声|ケース|傾向|動き|流れ|時期|段階|力|性|社会|"
    "もの|こと|存在|問題|課題|条件|契機|きっかけ|見込み|費|経費|費用|数|率|割合)(?:等|など)?"
)
_SELF_SUFFICIENT = re.compile(
    "[ごお御]?(?:取り?組み?|対策|施策|支援|対応|所見|見解|認識|答弁|都民|[県市区町村]民|住民|国|都|東京|知事|"
    "企業|学校|地域|子どもたち|子ども|若者|高齢者|事業者|障害者)(?:等|など)?"
)
_EMPTY_MODIFIERS = re.compile(
    "(?:今後|一層|今回|現在|従来|これまで|最大限|独自|[都道府県市]独自|[都道府県市]|知事)の|さらなる|更なる"
)
_PAIRING = re.compile("両|双方|間|それぞれ|いずれ|[二三四五][つ者]|一体|連携|違い|差")
_COMPARING = re.compile(
    "比べ|比較|に反し|のみ|だけ|しか|ばかり|除[きいく]|限[っり定]|原則|一部|ほぼ|ほとんど|最も"
)
_ASKING = re.compile(
    "どう|ど[のれこち]|いかが|いかな|いかに|何|なぜ|いつ|だれ|誰|幾|いくつ|いくら|どんな"
)
_WITHOUT_OBJECT = re.compile(
    "取り組|努め|つなが|繋が|な[っりるら]|応[じえ]|こたえ|基づ|向け|資す|沿|至|当た|伴|加え|"
    ".*(?:連携|協力|協働|対応|寄与|貢献|着手|参加|参画|配慮|対処|邁進|尽力|され|られ|われ)|働きかけ"
)
_CHANGING = frozenset({"為る", "成る", "致す"})


def constrain(phrases: Sequence[Phrase]) -> None:
    """Set `required` on every phrase that its head cannot do without."""
    for phrase in phrases:
        for child in phrase.children:
            child.required |= _is_needed(child, phrase)
        if phrase.noun:
            _keep_modifier(phrase)
    for phrase in phrases:
        if is_predicate(phrase):
            _complete(phrase)
        if phrase.negated:
            _keep_scope(phrase)
        if _ASKING.match(phrase.plain) or "どの" in phrase.plain:
            _keep_question_word(phrase)
    for phrase, following in zip(phrases, phrases[1:], strict=False):
        # The parser may have taken the argument from this verb to give it to a later one.
        if phrase.link in _ALWAYS and not phrase.comma and following.verb and phrase.head:
            _tie(following, phrase.head)


def _is_needed(child: Phrase, head: Phrase) -> bool:
    link = child.link
    if link in _SEPARABLE:
        return False
    if link in _ALWAYS or _COMPARING.search(child.plain):
        return True
    if child.negated and not (link is Link.CLAUSE and child.comma):
        return True
    if link is Link.PARALLEL:
        return bool(_PAIRING.search(head.plain))
    if link is Link.ABOUT:
        return not head.has(Link.OBJECT)
    if link is Link.QUESTION:
        return mood_of(head) not in (Mood.ASK, Mood.QUESTION)
    if link is Link.PURPOSE and re.search("ように?$", child.plain):
        return not (child.comma and head.has(Link.OBJECT))
    if link is Link.PURPOSE:
        return bool(re.search("ためには$", child.plain)) and mood_of(head) is Mood.OTHER
    if any(word.subpos == "数詞" for word in head.noun[:2]) and head.link is not Link.TIME:
        return True  # Which things a figure counts is part of its value.
    return child.index == head.index - 1 and bool(head.words) and head.words[0].lemma in _CHANGING


def _keep_modifier(phrase: Phrase) -> None:
    """A noun such as こと or 推進 means nothing without the words before it."""
    noun = "".join(word.surface for word in phrase.noun)
    if _FORMAL_NOUNS.fullmatch(noun) and phrase.children:
        phrase.children[-1].required = True
    if _SELF_SUFFICIENT.fullmatch(noun):
        return
    modifiers = [child for child in phrase.children if child.link in ADNOMINAL]
    telling = [child for child in modifiers if not _is_ornament(child)]
    stems = [word for word in phrase.noun if word.pos == "名詞" and word.surface != "等"]
    abstract = _ABSTRACT_NOUNS.fullmatch(noun) or _FORMAL_NOUNS.fullmatch(noun)
    if len(stems) > 1 and not _FORMAL_NOUNS.fullmatch(noun):
        return
    if telling:
        action = bool(stems) and stems[0].detail.startswith("サ変")
        telling[-1].required |= bool(abstract) or action or telling[-1].link is not Link.RELATIVE
    elif modifiers and abstract:
        modifiers[-1].required = True


def _is_ornament(modifier: Phrase) -> bool:
    if modifier.link is Link.POINTER or _EMPTY_MODIFIERS.fullmatch(modifier.plain):
        return True
    return modifier.link is Link.RELATIVE and not modifier.verb and not modifier.children


def _complete(predicate: Phrase) -> None:
    """A predicate without an object or subject of its own shares that of an earlier clause."""
    mood = mood_of(predicate)
    children = [child for child in predicate.children if child.link is not Link.CONNECTIVE]
    if mood is Mood.ASK:
        matter = [c for c in children if c.link in (Link.ABOUT, Link.QUESTION, Link.BUT)]
        if not any(child.required and child.link in ADNOMINAL for child in children):
            _require(matter[-1:] or [c for c in children if c.link is not Link.SPEAKER])
        return
    own = [child for child in children if child.required]
    if (
        predicate.verb
        and not predicate.has(Link.OBJECT, Link.SUBJECT)
        and "を" not in predicate.plain
    ):
        if not (own and _WITHOUT_OBJECT.match(predicate.plain)):
            _borrow(predicate, (Link.OBJECT, Link.ABOUT))
    intended = mood in (Mood.SHOULD, Mood.WILL) and predicate.verb
    if not intended and not predicate.has(Link.SUBJECT, Link.TOPIC, Link.SPEAKER):
        for clause in reversed([c for c in children if c.link in (Link.CLAUSE, Link.BUT)]):
            if clause.has(Link.TOPIC) or not (predicate.verb or own):
                clause.required = True
                break
    if predicate.link is not Link.RELATIVE and not any(child.required for child in children):
        _require([child for child in children if child.link is not Link.SPEAKER])


def _borrow(verb: Phrase, links: tuple[Link, ...]) -> None:
    """Keep the nearest argument of the clauses before a verb."""
    clauses, found = [verb], []
    for clause in clauses:
        clauses += [child for child in clause.children if child.link is Link.CLAUSE]
        found += [child for child in clause.children if child.link in links]
    if found:
        _tie(max(found, key=lambda phrase: phrase.index), verb)


def _keep_scope(negated: Phrase) -> None:
    """十分に進んでいない and 新たな対策はない say something else with any word less."""
    for child in negated.children:
        if child.link not in _SEPARABLE and not (child.link is Link.CLAUSE and child.comma):
            _require(phrase for phrase in child.subtree() if phrase.link is not Link.CONNECTIVE)


def _keep_question_word(word: Phrase) -> None:
    """Without どう, どう進めるのか would ask whether and not how."""
    for phrase in [word, *word.ancestors()]:
        if phrase.link in (Link.QUESTION, Link.BUT) or mood_of(phrase) is Mood.QUESTION:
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

"""Which modifiers a noun cannot do without."""

import re

from curator.reduction.grammar.links import ADNOMINAL, Link
from curator.reduction.grammar.moods import Mood, mood_of
from curator.reduction.grammar.phrases import Phrase

FORMAL_NOUNS = re.compile(
    "こと|事|ほう|程度|もの|ため|よう|ところ|わけ|はず|とき|時|際|場合|中|うち|上|もと|下|方|方々|点|面|形|"
    "旨|ほか|他|後|前|間|以上|一方|一つ|まま|たび|限り|次第|つもり|予定|必要|おそれ|恐れ|可能性|"
    "必要性|重要性|あり方|在り方|観点|視点|立場|側|者|人|人々|人たち|場|分|度|気|機|一環|一例|結果|"
    "辺|部分|あたり|感じ"
)
_SELF_SUFFICIENT = re.compile(
    "[ごお御]?(?:支援|対応|所見|見解|認識|答弁|決意|[都県市区町村国住]民|国|都|東京|日本|知事|企業|"
    "学校|地域|子ども|子どもたち|若者|高齢者|事業者|障害者|生徒|家庭)"
)
_EMPTY_MODIFIERS = re.compile(
    "(?:今後|一層|今回|現在|従来|これまで|最大限|[都道府県市]?独自|本?[都道府県市]|知事|.{1,4}長)の|"
    "さらなる"
)
_COPULA = re.compile("であ|だ(?!け)|とな|へと")


def keep_modifier(phrase: Phrase) -> None:
    """A noun of one word, such as こと or 推進, says little without the words before it."""
    noun = phrase.noun_text.removesuffix("等")
    formal = FORMAL_NOUNS.fullmatch(noun)
    if formal and phrase.children:
        phrase.children[-1].required = True
    modifiers = [child for child in phrase.children if child.link in ADNOMINAL]
    for twin in (p for p in modifiers if p.link is Link.PARALLEL and p.noun == phrase.noun):
        # In 橋の調査や詳しい調査, only the modifiers tell the two apart.
        for modifier in (*twin.children[-1:], modifiers[-1]):
            modifier.required = True
    start = next((at + 1 for at, word in enumerate(phrase.noun) if word.lemma == "的"), 0)
    stems = [word for word in phrase.noun[start:] if word.pos == "名詞" and word.surface != "等"]
    described = bool(_COPULA.match(phrase.plain, len(noun)))  # 谷は…空間であった
    compound = len(stems) > 1 and not all("ぁ" <= w.surface[-1] <= "ん" for w in stems)  # 盛り上げ
    if not modifiers or (compound and not formal and not described):
        return
    telling = [child for child in modifiers if not is_ornament(child)]
    nearest = (telling or modifiers)[-1]
    if phrase.link in (Link.SUBJECT, Link.TOPIC) and nearest.verb:
        nearest.required = True  # 健診を受ける都民は増えた is not said of all 都民.
    if described or nearest.plain.endswith(("としての", "という")):
        nearest.required = True
    means = phrase.link is Link.ADJUNCT and (phrase.action or nearest.link is Link.POINTER)
    if _SELF_SUFFICIENT.fullmatch(noun) and not means:
        return
    if nearest.link is Link.PARALLEL:
        # In Xの普及や拡大, the first noun holds the modifier of both.
        nearest.required |= nearest.has(*ADNOMINAL) or nearest.plain.endswith("など")
        # In Xなど、実践的な内容, the last modifier says what X is an example of.
        modifiers[-1].required |= "など" in nearest.plain and is_ornament(modifiers[-1])
    else:
        acted_on = phrase.link in (Link.OBJECT, Link.ABOUT) or mood_of(phrase) is Mood.ASK
        acted_on &= not telling and nearest.link is not Link.POINTER
        nearest.required |= not (acted_on and re.match("取り?組|対策|施策", noun))


def is_ornament(modifier: Phrase) -> bool:
    if modifier.link is Link.POINTER or _EMPTY_MODIFIERS.fullmatch(modifier.plain):
        return True
    return modifier.link is Link.RELATIVE and not modifier.verb and not modifier.children

"""Which modifiers a noun cannot do without."""

import re

from curator.reduction.grammar.links import ADNOMINAL, Link
from curator.reduction.grammar.moods import Mood, mood_of
from curator.reduction.grammar.phrases import Phrase

_FORMAL_NOUNS = re.compile(
    "こと|事|ほう|程度|もの|ため|よう|ところ|わけ|はず|とき|時|際|場合|中|うち|上|もと|下|方|方々|点|面|形|"
    "旨|ほか|他|後|前|間|以上|一方|一つ|まま|たび|限り|次第|つもり|予定|必要|おそれ|恐れ|可能性|"
    "必要性|重要性|あり方|在り方|観点|視点|立場|側|者|人|人々|人たち|場|分|度|気|機|一環|一例|結果"
)
_ABSTRACT_NOUNS = re.compile(
    "(?:状況|状態|現状|実態|事態|方針|考え方?|意義|意味|理由|目的|効果|役割|責任|責務|機会|仕組み|"
    "体制|知識|特[性徴]|動向|行為|環境|方法|手段|方策|"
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


def keep_modifier(phrase: Phrase) -> None:
    """A noun such as こと or 推進 means nothing without the words before it."""
    noun = phrase.noun_text.removesuffix("等")
    formal = _FORMAL_NOUNS.fullmatch(noun)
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
    action = not stems or stems[0].detail.startswith("サ変") or "ぁ" <= noun[-1] <= "ん"
    vague = bool(formal or action or _ABSTRACT_NOUNS.search(noun)) or phrase.link is Link.ADJUNCT
    if nearest.link is Link.PARALLEL:
        # In Xの普及や拡大, the first noun holds the modifier of both.
        nearest.required |= vague and (nearest.has(*ADNOMINAL) or nearest.plain.endswith("など"))
        # In Xなど、実践的な内容, the last modifier says what X is an example of.
        modifiers[-1].required |= "など" in nearest.plain and is_ornament(modifiers[-1])
    elif telling:
        nearest.required |= vague or nearest.link is Link.GENITIVE
    else:
        acted_on = phrase.link in (Link.OBJECT, Link.ABOUT) or mood_of(phrase) is Mood.ASK
        acted_on &= nearest.link is not Link.POINTER
        nearest.required |= vague and not (acted_on and re.match("取り?組|対策|施策", noun))


def is_ornament(modifier: Phrase) -> bool:
    if modifier.link is Link.POINTER or _EMPTY_MODIFIERS.fullmatch(modifier.plain):
        return True
    return modifier.link is Link.RELATIVE and not modifier.verb and not modifier.children

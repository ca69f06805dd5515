"""The guards are constraints, so they are tested on every choice that the search could make."""

import re
from itertools import product

import pytest

from curator.records import Source
from curator.reduction import house_style
from curator.reduction.draft import Candidate, render
from curator.reduction.learned import reducer
from curator.text.brackets import BRACKETS
from curator.text.japanese.numerals import find_numerals
from curator.text.japanese.words import words
from tests.reduction.sentences import parses

NEWSLETTER = [
    house_style.POLITE,
    house_style.OPINIONS,
    house_style.ASKING,
    house_style.KANJI_NUMBERS,
    house_style.FINAL_VERBS,
]
NEWSLETTER += [house_style.TE_FORMS, house_style.ABOUT, "どのように(?![なしも])"]

# A sentence, a word of it, and what has to stay whenever that word does.
BOUND = {
    "object": (
        "市は、事業に優先順位をつけ、来年度の予算を編成してまいります。",
        "つけ",
        "優先順位を",
    ),
    "shared object": ("市は、調査の結果をまとめ、速やかに公表してまいります。", "公表", "結果を"),
    "subject": ("近年、市内では空き家が急速にふえております。", "ふえ", "空き家が"),
    "negation": ("現時点では、新たな補助は考えておりません。", "考え", "新たな補助は考えていない"),
    "partial negation": ("橋の点検は十分に進んでいません。", "進", "十分に進んでいない"),
    "contrast": ("建て替えではなく、改修を進めるべきです。", "改修", "ではなく"),
    "condition": ("国の補助が得られれば、橋の工事に着手いたします。", "着手", "得られれば"),
    "quotation": ("市長は、財源が足りないと議会で述べました。", "述べ", "足りないと"),
    "formal noun": ("住民の声を丁寧に聞くことが重要であります。", "こと", "聞くこと"),
    "action noun": ("市は、地域医療の充実を図ってまいります。", "充実", "地域医療の"),
    "pair": ("ハード、ソフト両面の対策を進めてまいります。", "両面", "ハード"),
    "comparison": ("相談の件数は、昨年より大幅にふえております。", "ふえ", "昨年より"),
    "question word": ("市は今後、空き家をどのように活用していくのか伺います。", "活用", "どう"),
    "means": ("どのようにして住民の参加を促すのか伺います。", "促す", "どのようにして"),
    "restriction": ("健診を受ける市民は着実にふえております。", "市民", "健診を受ける"),
    "figure": ("耐震化を終えていない学校は、市内に二十八校あります。", "28", "終えていない"),
    "request": ("国に対し、制度を見直すよう強く求めてまいります。", "求め", "見直すよう"),
    "concession": ("対策には効果がありますが、費用が高過ぎます。", "効果", "高過ぎる"),
    "new subject": ("国は指針を改めており、市としても手引を直します。", "手引", "市としても"),
    "denied modifier": ("整備が十分でない地域の補助額を引き上げます。", "補助額", "十分でない"),
    "denied clause": ("橋を壊し、道を広げることは認められません。", "壊", "認められない"),
    "described by an adjective": ("市は、道幅の極めて狭い地区を調べます。", "道幅", "狭い"),
    "joint subject": ("住民、事業者、行政が責任を分担すべきです。", "分担", "事業者"),
    "both": ("市民、事業者の双方の負担を減らします。", "双方", "市民"),
    "measure": ("この橋は、百メートルを超える長さであります。", "長さ", "超える"),
    "role": ("この道路を命の道として整備してまいります。", "命の", "道として"),
    "means of a light verb": (
        "増額は不要と考えており、この方針で対応してまいります。",
        "対応",
        "この方針で",
    ),
    "after a concession": (
        "要望があった場合でも、現行の基準で料金を決めます。",
        "決め",
        "現行の基準で",
    ),
    "after not only": ("広報紙だけではなく、あらゆる媒体を使って伝えます。", "媒体", "あらゆる"),
    "answer to a concession": (
        "運営は町会が担っておりますが、市としても倉庫を整えており、今後も防災を進めます。",
        "担って",
        "倉庫",
    ),
    "target of a light verb": (
        "空き家の解消には、所有者の理解が不可欠であり、積極的に取り組みます。",
        "取り組",
        "解消には",
    ),
    "object of an earlier clause": (
        "市は端末を置いており、多くの住民が利用しています。",
        "利用",
        "端末を",
    ),
    "object of a verbal noun": ("蓄電池についても、市として導入を促すべきです。", "導入", "蓄電池"),
    "verbal noun as a goal": (
        "防災計画については、法改正を踏まえ、改定に向けた協議を行います。",
        "改定",
        "防災計画",
    ),
    "verbal noun in a compound": (
        "現在、整備計画の策定作業を進めております。",
        "策定作業",
        "整備計画の",
    ),
    "attitude": ("選挙に対する若者の関心を高めてまいります。", "関心", "選挙"),
    "what is counted": (
        "街灯の交換を進めており、今年度末に四十カ所を完了いたします。",
        "40",
        "街灯",
    ),
    "empty noun": ("訓練には、夜間の避難など、実践的な内容を盛り込みます。", "内容", "実践的な"),
    "quantity of a demand": ("市は、三カ月以上の職場実習を行うべきです。", "実習", "3カ月以上"),
    "disapproval": ("市は、過度な規制を撤廃してまいります。", "規制", "過度な"),
    "pointer of an empty noun": (
        "今後も、こうした取り組みを進めてまいります。",
        "取り組み",
        "こうした",
    ),
    "subject of an adjective": ("市は、介護の必要な高齢世帯を訪ねます。", "介護の", "必要な"),
    "condition of a later clause": (
        "計画を市が認めた場合、融資が受けられるなど、支援の活用が可能となります。",
        "可能",
        "場合",
    ),
    "matter of a question": (
        "商店街の振興に向けて具体的にどのように取り組むのですか。",
        "取り組",
        "振興",
    ),
    "paired adverbs": ("情報を多面的、多角的に集め、対策を決めます。", "多面的", "多角的に"),
    "hedge": ("新たな調査は基本的に不要と考えております。", "不要", "基本的に"),
    "speaker after a topic": (
        "国の提言では事例を示しており、市としても啓発を進めます。",
        "啓発",
        "市としても",
    ),
    "topic of an earlier clause": (
        "空き家の実態について、現在、調査を実施しており、今後も町会を支えます。",
        "調査",
        "実態",
    ),
    "upper bound": ("最大で年間百万円の経費を補助いたします。", "100万", "最大で"),
    "another body's plan": (
        "国は技術を公募しておりまして、評価結果を秋に示す予定です。",
        "示す",
        "国は",
    ),
    "another body's deed": ("県が指針を改め、検査の回数を減らしました。", "減らし", "県が"),
    "object past an intransitive verb": (
        "軽い障害を新たに条例に基づく助成の対象とすることを検討します。",
        "対象",
        "障害を",
    ),
    "what is urged": (
        "早く橋を直すように、現地を調べた上で県を促してまいります。",
        "促",
        "直すよう",
    ),
    "let alone": (
        "学校はもちろんのこと、市内の企業にも協力を求めてまいります。",
        "学校は",
        "もちろんのこと",
    ),
    "pointer of a means": ("こうした対応により、商店街の再生を支えます。", "対応", "こうした"),
    "noun made of two verbs": ("市は、古い校舎の速やかな取り壊しを図ります。", "壊し", "校舎の"),
    "same noun twice": ("市は、広域的な点検や詳細な点検を行います。", "点検や", "詳細な"),
    "half of a pair": ("礼儀を学校や家庭で教えてまいります。", "家庭", "学校や"),
    "reported stance": (
        "国は、利用者が減ったとして、路線を見直すとともに、料金を改めるとしており、"
        "市としては推移を見守ります。",
        "料金",
        "国は",
    ),
    "speaker before another subject": (
        "市は、農家が技術、知識を習得するとともに、負担の軽減を図るべきです。",
        "軽減",
        "市は",
    ),
    "condition before a pause": (
        "借金の割合が高いと硬直化を招き、財源が乏しくなることから、事業を厳選すべきです。",
        "高いと",
        "招",
    ),
    "clause of a request": (
        "市は国に対し、検査を強化するとともに、病床を確保するよう、重ねて要望しております。",
        "強化",
        "確保するよう",
    ),
    "subject of two verbs": ("住民が安心して暮らせるための対策を進めます。", "暮らせる", "住民が"),
    "noun of one word": ("各局が連携して、その姿の実現に向けた事業を進めます。", "姿", "その姿"),
    "counted list": ("北区、南区、西区の三区が、指定されました。", "西区", "北区"),
    "any": ("いじめはどの学校でも起こり得ると考えております。", "学校", "どの"),
}
QUESTIONS = [
    "市は、被害の実態を調べ、支援策を示すのですか。",
    "学校の統合は本当に必要なのでしょうか、市長の見解を伺います。",
    "市は対策を進めてきましたが、効果はあったのか伺います。",
]
OTHERS = [
    "市は、「歩いて暮らせる、安全なまち」を掲げ、歩道（幅二・五メートル）を整備いたします。",
    "そこで、三千五百万円をかけ、八月までに百二十戸の改修を終える予定でございます。",
    "職員が一人で悩むことなく、お話のように、組織で対応してまいります。",
    "市は、「子育て応援の計画を策定し、保育所をふやしてまいります。",
]


def outputs(sentence, habits=NEWSLETTER):
    """Every sentence that the constraints allow."""
    parameters = {"style": habits, "weights": {}, "nouns": {}}
    candidate = Candidate(1, *parses([sentence]))
    (draft,) = reducer.drafts(parameters, Source((sentence,), 100), [candidate])

    def below(at, children):
        options = [
            below(child, [i for i, part in enumerate(draft) if part.head == child])
            + [set()] * (not draft[child].required)
            for child in children
        ]
        return [{at}.union(*parts) for parts in product(*options)]

    found = {
        render(draft, kept)
        for at, part in enumerate(draft)
        if part.ending_value is not None and part.ending_value > -50
        for kept in below(at, [*part.reattached, *(i for i, p in enumerate(draft) if p.head == at)])
    }
    assert found
    return found


@pytest.mark.parametrize(("sentence", "word", "needed"), BOUND.values(), ids=BOUND)
def test_a_word_never_outlives_what_it_needs(sentence, word, needed):
    holding = {text for text in outputs(sentence) if word in text}
    assert holding
    assert {text for text in holding if needed not in text} == set()


@pytest.mark.parametrize("sentence", QUESTIONS)
def test_a_question_never_becomes_a_claim(sentence):
    assert {
        text for text in outputs(sentence) if not text.endswith(("か。", "は。", "伺う。"))
    } == set()


@pytest.mark.parametrize("sentence", [row[0] for row in BOUND.values()] + QUESTIONS + OTHERS)
def test_no_fragment_open_bracket_or_new_number(sentence):
    values = {numeral.value for numeral in find_numerals(sentence)}
    for text in outputs(sentence):
        assert words(text)[0].pos not in ("助詞", "助動詞", "接尾辞"), text
        assert not re.search("(?:^|、)(?:こと|ため|よう|なく|もの)", text), text
        assert all(text.count(left) == text.count(right) for left, right in BRACKETS.items()), text
        assert {numeral.value for numeral in find_numerals(text)} <= values, text


@pytest.mark.parametrize(
    ("sentence", "reduced"),
    [
        ("橋を直すべきと考えますが、市長のご所見を伺います。", "橋を直すべき。市長の所見は。"),
        ("橋を点検し、道を広げるべきであります。", "橋を点検すべき。"),
        ("橋を点検するとともに、道を広げてまいります。", "橋を点検。"),
        ("橋を点検するとともに、道を広げてまいります。", "橋を点検し、道を広げる。"),
        ("道を広げるとともに、橋を守ることで、命を救います。", "道を広げ、橋を守り、命を救う。"),
        ("計画に橋を位置づけ、工事を始めました。", "計画に橋を位置づけた。"),
        ("橋を調べておりまして、今後、道を広げてまいります。", "橋を調べている。"),
        ("八月に会議を開いたところでございます。", "8月に会議を開いた。"),
        ("防災の取り組みについて伺い、質問を終わります。", "防災の取り組みは。"),
        ("橋の補修について検討してまいります。", "橋の補修を検討。"),
        ("橋を点検し、道を広げる必要があります。", "橋を点検すべき。"),
        ("橋を点検し、道を広げる所存でございます。", "橋を点検し、道を広げる。"),
        ("空き家の活用について、どのように取り組むのですか。", "空き家の活用にどう取り組むのか。"),
        ("市長に、橋をどのように守るのか伺います。", "橋をどう守るのか。"),
        ("来年度、橋を点検することとしております。", "来年度、橋を点検。"),
        ("橋の点検の状況についてお示しください。", "橋の点検の状況は。"),
        ("橋や道路などの点検を進めてまいります。", "道路などの点検を進める。"),
        ("計画の撤回を求めますが、所見を伺います。", "計画の撤回を求める。"),
    ],
)
def test_newsletter_wording(sentence, reduced):
    assert reduced in outputs(sentence)


def test_a_polite_style_stays_polite_when_a_sentence_ends_early():
    assert outputs("橋を点検するとともに、道を広げてまいります。", habits=[]) == {
        "橋を点検します。",
        "道を広げてまいります。",
        "橋を点検するとともに、道を広げてまいります。",
    }


def test_a_place_keeps_its_particle_where_it_would_pass_for_an_object():
    habits = [*NEWSLETTER, "における"]
    assert "学校の事故を防ぐ。" in outputs("学校における事故を防ぎます。", habits)
    texts = outputs("新技術の防災訓練における活用を検討します。", habits)
    assert {text for text in texts if "訓練の活用" in text} == set()


def test_not_only_may_go_so_that_a_whole_sentence_fits():
    texts = outputs("図書館は、本を貸すだけでなく、住民をつなぐ役割も果たすべきです。")
    assert "図書館は、住民をつなぐ役割も果たすべき。" in texts


def test_a_case_that_is_only_pointed_at_leaves_a_question():
    texts = outputs("歩道は狭いと思いますが、このような場合は通行方法について見解を伺います。")
    assert any("見解" in text and "場合" not in text for text in texts)


def test_a_request_lends_its_clauses_no_promise():
    assert "人脈を活用。" not in outputs("人脈を活用して、国を動かしてもらいたいと思います。")


@pytest.mark.parametrize(
    ("sentence", "fault"),
    [
        ("条例のねらいについて、所見を伺います。", "への"),
        ("防災の取り組みについてお伺いをいたします。", "伺"),
        ("橋を点検し、道を広げることとしております。", "点検している"),
        ("料金の改定が反映をされております。", "をされ"),
        ("一日一日、課題に立ち向かってまいります。", "1"),
        ("仮称でございますけれども、防災の手引を作成いたします。", "けれども"),
        ("前例にとらわれない、そういった職員を育てます。", "ない、職員"),
        ("橋をどのように守るのか、お尋ねをいたします。", "お尋ね"),
        ("住民の意見を伺い、計画を見直してまいります。", "意見は"),
        ("団地の取り組み状況に合わせ、工夫を重ねます。", "団地の工夫"),
        ("橋を点検して、道を広げなければならないと思っております。", "点検している"),
        ("橋が役割を果たしているかどうか、認識を伺います。", "。どうか"),
        ("早く橋を直していただきたい、そう思います。", "思う"),
        ("一日も早く橋を直します。", "一日も橋|^早く"),
        ("効果を把握、分析をして、国に提案いたします。", "分析をし"),
        ("国は、方針を公表することとしております。", "公表。"),
        ("統計の掲載を進めたいというふうに考えてございます。", "^考え|ふうに"),
        ("融資の制度を新たに創設をいたします。", "創設をする"),
        ("どう考えていらっしゃるんでしょうか。", "んか"),
        ("雇用の拡大を強く求めるとともに、市長のお考えをお聞かせください。", "求め、.*は。"),
        ("昨年、素案の説明会を開催し、今後、計画案を公表する予定です。", "開催し、計画案"),
        (
            "橋を直すべきと考えますが、見解を伺い、前向きな答弁をお願いし、質問を終わります。",
            "お願い",
        ),
    ],
)
def test_faults_of_wording_cannot_arise(sentence, fault):
    assert {text for text in outputs(sentence) if re.search(fault, text)} == set()

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks import support as benchmark
from curator.labelling import LABELLERS, label
from curator.labelling.support import check, setting
from curator.records import FindingKind, Language, Source
from tests.samples import speech_of
from tests.shared_data import TRAINING, needs_data

DAY = date(2020, 2, 26)
ANSWER = Source(
    (
        "昨年八月、青葉公園に防災倉庫を設置いたしました。",
        "来年度は、図書館十二カ所で開館時間を延長してまいります。",
        "研修には、教員四十三名と保育士六十三名が参加しました。",
        "登録児童数は一万四千八百三十二人で、利用率は三割です。",
        "利用料の値上げは考えておりません。",
        "資金繰りに支障が出ることのないよう、木造住宅密集地域の商店を支えなければなりません。",
        "令和六年度までに、多摩の歩道を二キロメートル整備する予定です。",
    ),
    50,
    topic="子育て応援",
)
NEWS = Source(
    (
        "The council in Leeds hired twelve nurses and 40 drivers on Monday.",
        "The scheme cost £2,480,000 in 2019.",
        "It will open a clinic in March.",
        "The mayor did not sign the contract with the United Nations.",
    ),
    25,
    Language.ENGLISH,
)


def verdict_on(source, summary, day=DAY, context=()):
    return check(benchmark.Case(source, summary, day).speech, summary, context)


def found(source, summary, **options):
    findings = verdict_on(source, summary, **options).findings
    return [(f.kind, summary[slice(*f.span)], f.instead, f.n) for f in findings]


@pytest.mark.parametrize(
    "summary",
    [
        "元年8月に防災倉庫を設置。",
        "2019年８月、青葉公園に防災倉庫を設置した。",
        "2年度は図書館12か所で開館時間を延長。",
        "令和2年度、12の図書館で開館時間を延長する。",
        "〔1〕教員43人と保育士63人が参加。〔2〕利用率は30％。",
        "登録児童数1万4832人。",
        "登録児童は約1万5千人。",
        "登録児童は1万4000人超。",
        "利用料の値上げはしない。",
        "資金繰りに支障ないよう木密地域の商店を支えるべき。",
        "6年度までに歩道2000メートルを整備予定。",
        "2024年度までに歩道の整備を。見解は。",
        "子育て応援へ開館時間を延長。",
        "",
    ],
)
def test_what_a_true_summary_does_is_not_marked(summary):
    assert found(ANSWER, summary) == []


@pytest.mark.parametrize(
    ("summary", "finding"),
    [
        ("図書館13か所で開館時間を延長。", (FindingKind.NUMBER, "13か所", "十二カ所", 2)),
        ("図書館二十カ所で開館時間を延長。", (FindingKind.NUMBER, "二十カ所", "十二カ所", 2)),
        ("研修に教員63名。", (FindingKind.NUMBER, "63名", "四十三名", 3)),
        ("教員63名と保育士63名が参加。", (FindingKind.NUMBER, "63名", "四十三名", 3)),
        ("利用率は3％。", (FindingKind.NUMBER, "3％", "三割", 4)),
        ("歩道を2メートル整備。", (FindingKind.NUMBER, "2メートル", "二キロメートル", 7)),
        ("登録児童は1万5千人超。", (FindingKind.NUMBER, "1万5千人", "一万四千八百三十二人", 4)),
        ("3年度は開館時間を延長。", (FindingKind.DATE, "3年度", "来年度", 2)),
        ("6年度は図書館の開館時間を延長。", (FindingKind.DATE, "6年度", "来年度", 2)),
        ("〔1〕値上げせず。〔2〕9月に防災倉庫を設置。", (FindingKind.DATE, "9月", "八月", 1)),
        ("横浜の歩道を整備。", (FindingKind.NAME, "横浜", "多摩", 7)),
        ("開館時間は延長せず。", (FindingKind.NEGATION, "延長せず", "延長してまいります", 2)),
        ("利用料を値上げ。", (FindingKind.NEGATION, "値上げ", "値上げは考えておりません", 5)),
        ("開館時間を延長した。", (FindingKind.PHASE, "延長した", "延長してまいります", 2)),
        ("防災倉庫を設置予定。", (FindingKind.PHASE, "設置予定", "設置いたしました", 1)),
        ("空港の騒音を測定し公表。", (FindingKind.ADDED, "空港の騒音を測定し公表", "", None)),
    ],
)
def test_a_false_part_is_underlined_with_what_the_source_says(summary, finding):
    assert found(ANSWER, summary) == [finding]


def test_swapped_numbers_are_both_marked():
    assert [f[1] for f in found(ANSWER, "教員63名と保育士43名が参加。")] == ["63名", "43名"]


@pytest.mark.parametrize("summary", ["館時間を延長してまいります。", "を延長。"])
def test_a_summary_cut_out_at_the_wrong_place_is_a_fragment(summary):
    assert [f[0] for f in found(ANSWER, summary)] == [FindingKind.FRAGMENT]


def test_the_end_of_a_sentence_from_a_whole_word_is_no_fragment():
    assert found(ANSWER, "開館時間を延長してまいります。") == []


def test_without_the_day_next_year_bears_out_any_year():
    assert found(ANSWER, "3年度は開館時間を延長。", day=None) == []
    assert found(ANSWER, "昨年度は開館時間を延長。", day=None)[0][:3] == (
        FindingKind.DATE,
        "昨年度",
        "来年度",
    )


def test_the_fiscal_year_turns_in_april():
    assert found(ANSWER, "3年度は開館時間を延長。", day=date(2020, 4, 1)) == []


def test_an_answer_may_use_the_words_of_its_question():
    summary = "夜間の学習需要に応え延長。"
    assert [f[0] for f in found(ANSWER, summary)] == [FindingKind.ADDED]
    assert found(ANSWER, summary, context=["夜間の学習需要に応えよ。"]) == []


def test_wrapped_lines_and_half_width_kana_change_nothing_but_offsets():
    source = Source(("ｺﾐｭﾆﾃｨﾊﾞｽを十\n二台導入します。",), 50)
    assert found(source, "コミュニティバスを12台導入。") == []
    assert found(source, "ｺﾐｭﾆﾃｨﾊﾞｽを13台導入。") == [(FindingKind.NUMBER, "13台", "十二台", 1)]


@pytest.mark.parametrize(
    "summary",
    [
        "Leeds hired 12 nurses and forty drivers.",
        "The scheme cost about £2.5 million last year.",
        "A clinic is set to open in March.",
        "The mayor refused to sign the UN contract.",
    ],
)
def test_a_true_english_summary_is_not_marked(summary):
    assert found(NEWS, summary) == []


@pytest.mark.parametrize(
    ("summary", "finding"),
    [
        ("Leeds hired 40 nurses.", (FindingKind.NUMBER, "40", "twelve", 1)),
        ("The scheme cost $2,480,000.", (FindingKind.NUMBER, "$2,480,000", "£2,480,000", 2)),
        ("Nurses were hired on Friday.", (FindingKind.DATE, "Friday", "Monday", 1)),
        ("The council in York hired nurses.", (FindingKind.NAME, "York", "Leeds", 1)),
        ("The mayor signed the contract.", (FindingKind.NEGATION, "signed", "not sign", 4)),
        ("The council didn't hire nurses.", (FindingKind.NEGATION, "n't hire", "hired", 1)),
        ("It has opened a clinic.", (FindingKind.PHASE, "has opened", "will open", 3)),
    ],
)
def test_a_false_english_part_is_underlined(summary, finding):
    assert found(NEWS, summary) == [finding]


def test_the_score_rises_from_faithful_through_loose_to_false():
    summaries = [
        "開館時間を延長。",
        "図書館の開館時間を大胆に延長。",
        "3年度に開館時間を延長。",
        "3年度は延長せず。",
    ]
    scores = [verdict_on(ANSWER, summary).score for summary in summaries]
    assert 0 == scores[0] < scores[1] < 0.5 <= scores[2] < scores[3] < 1


def test_nothing_is_supported_by_an_empty_source():
    assert [f[0] for f in found(Source((), 50), "図書館の開館時間を延長。")] == [FindingKind.ADDED]


@pytest.mark.parametrize(
    ("meta", "day"),
    [
        ({"date": "2020-02-26"}, DAY),
        ({"日付": "令和２年２月２６日"}, DAY),
        ({"Date": "24-2-28", "Meeting": "平成24年第１回定例会"}, date(2012, 2, 28)),
        ({"Date": "20-02-26"}, None),
        ({"date": "2020-02-30"}, None),
        ({"date": None}, None),
    ],
)
def test_the_day_comes_from_imported_fields_only_when_it_is_sure(meta, day):
    assert setting(speech_of(meta=meta))[1] == day


@pytest.mark.parametrize("labeller", LABELLERS.built_in)
def test_every_labeller_checks_each_reference_as_it_is_stored(labeller):
    references = ("開館時間を延長。", "ﾊﾞｽと図\r\n書館13か所で開館時間を延長。")
    speech = speech_of(*ANSWER.sentences, references=references)
    labelling = label(speech, labeller)
    (finding,) = labelling.findings
    assert references[finding.reference][slice(*finding.span)] == "13か所"
    assert labelling.suspicion == check(speech, references[1]).score


PIECES = """0 1 ９ 十 万 元 年 年度 月 分の ％ . , 。 、 ない 不 せず た 〔1〕 延長 ｶﾞ
    not May m million £ İ ſix"""
texts = st.lists(st.sampled_from([*PIECES.split(), " ", "\n"]) | st.characters()).map("".join)


@given(st.lists(texts, max_size=3), texts, st.sampled_from(Language), st.none() | st.dates())
def test_any_text_gets_a_verdict_that_points_into_it(sentences, summary, language, day):
    verdict = verdict_on(Source(tuple(sentences), 50, language), summary, day=day)
    assert 0 <= verdict.score < 1
    assert (verdict.score >= 0.5) == bool(verdict.findings)
    for finding in verdict.findings:
        assert 0 <= finding.span.start < finding.span.end <= len(summary)
        assert (finding.n is None) == (not finding.instead)


@given(st.integers(2, 99_999).filter(lambda n: n not in (43, 63)))
def test_every_other_count_is_marked(number):
    assert [f[0] for f in found(ANSWER, f"研修に教員{number}名が参加。")] == [FindingKind.NUMBER]


@needs_data
def test_few_published_summaries_are_marked():
    cases = benchmark.ntcir(TRAINING)
    assert sum(bool(case.verdict().findings) for case in cases) <= 0.05 * len(cases)


@needs_data
def test_false_summaries_come_before_true_ones():
    cases = benchmark.verification(held_out=False)
    assert benchmark.auc(cases, {case: case.doubt() for case in cases}.get) >= 0.85


def test_a_number_that_the_next_statement_copies_is_no_rival():
    said = speech_of(
        "点検で、早期の措置が必要と判定された橋は14橋でございます。",
        "このうち５橋は既に工事を終えました。",
        "残る９橋も、順に修繕してまいります。",
    )
    assert not check(said, "14橋のうち5橋は工事済み。残る9橋も修繕する。").findings
    assert check(said, "15橋のうち5橋は工事済み。残る9橋も修繕する。").findings

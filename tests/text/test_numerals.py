from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from kanjize import number2kanji

from curator.text.japanese.digits import to_digits
from curator.text.japanese.numerals import find_numerals, value


@pytest.mark.parametrize(
    ("numeral", "expected"),
    {
        "二〇二〇": "2020",
        "二十四": "24",
        "三千五百万": "35000000",
        "3500万": "35000000",
        "一・五": "1.5",
        "〇・五〇": "0.5",
        "1.15万": "11500",
        "８": "8",
        "1,200": "1200",
        "１，２００": "1200",
    }.items(),
)
def test_a_numeral_has_one_value_however_it_is_written(numeral, expected):
    assert value(numeral) == Decimal(expected)
    assert str(value(numeral)) == expected


@pytest.mark.parametrize("text", ["", "万", "二三十", "十二三", "1,2", "1.2.3", "八月", "9" * 5000])
def test_what_is_not_one_number_has_no_value(text):
    assert value(text) is None


def test_numerals_are_found_with_their_place():
    text = "三鷹で八月に1,200人が一層の1.5年を"
    found = [(text[slice(*numeral.span)], str(numeral.value)) for numeral in find_numerals(text)]
    assert found == [("八", "8"), ("1,200", "1200"), ("1.5", "1.5")]


@pytest.mark.parametrize(
    ("minutes", "newsletter"),
    {
        "八月から三カ年": "8月から3カ年",
        "三千五百万円": "3500万円",
        "一兆二千億円": "1兆2000億円",
        "二〇二〇年に二三％": "2020年に23％",
        "一・五倍": "1.5倍",
        "七・八月": "7・8月",
        "小学校一・二年生": "小学校1・2年生",
        "三分の一": "3分の1",
        "十分間で十分だ": "10分間で十分だ",
        "一、五〇〇万円": "1500万円",
        "一二、三四五、六七八円": "12345678円",
        "一、一〇〇、二〇〇円": "1100200円",
        "一〇〇、二〇〇人": "100、200人",
        "二十、三十人": "20、30人",
        "六・三制": "6・3制",
        "六・三・三制": "6・3・3制",
        "二・二六事件": "2・26事件",
        "三・一一の教訓": "3・11の教訓",
        "四・五％": "4.5％",
        "出生率は一・二六で": "出生率は1.26で",
        "二十一世紀": "21世紀",
        "十日町市で十日に": "十日町市で10日に",
        "五月に二階で十倍": "5月に2階で10倍",
        "二十三区と二十六市町": "23区と26市町",
        "第十二回": "第12回",
        "二十〜三十人": "20〜30人",
    }.items(),
)
def test_numbers_are_rewritten_as_a_newsletter_does(minutes, newsletter):
    assert to_digits(minutes) == newsletter


def test_a_number_after_a_noun_that_ends_in_the_word_for_number_is_exact():
    found = find_numerals("児童数1万6千人、件数三十件、数千人、数百万円")
    assert [numeral.value for numeral in found] == [16_000, 30]


UNCHANGED = """一層 一体 十分な 八ッ場ダム 三鷹 一人一人 数十人 十数年 何百人 二、三の点 十四、五人
    四五日 二三十人 一日も早く 第一人者 第三者 万一 七五三 九十九里 二酸化炭素 関東一円 〇〇年
    3万人 １，２００人
    十日町市 七戸町 三十三間堂 八王子 四日市 九十九里浜 五十嵐 一人ひとり 三位一体
    万全 第三セクター 3・11 一、二号機 五、六十人 二、三〇〇人 一・五千円 十〜二十万 七十七銀行
    八十二銀行 山本五十六 二階氏 十八条駅 四十七士 加賀百万石"""


@pytest.mark.parametrize("text", UNCHANGED.split())
def test_words_guesses_and_digits_are_left_alone(text):
    assert to_digits(text) == text


@given(st.integers(2, 10**15))
def test_rewriting_never_changes_an_amount(amount):
    text = to_digits(f"予算は{number2kanji(amount)}円です。")
    assert [numeral.value for numeral in find_numerals(text)] == [amount]


@given(st.integers(1000, 10**12))
def test_rewriting_never_changes_an_amount_written_digit_by_digit(amount):
    written = f"{amount:,}".translate(str.maketrans("0123456789,", "〇一二三四五六七八九、"))
    rewritten = to_digits(f"予算は{written}円です。")[3:-4]
    assert rewritten in (written, str(amount), f"{amount:,}".replace(",", "、"))


@given(st.text("〇一二三五十百千万億・、2年円人の", max_size=12))
def test_rewriting_touches_only_numerals(text):
    def rest(text):
        return [character for character in text if character in "万億年円人の"]

    assert rest(to_digits(text)) == rest(text)

import pytest

from curator.reduction.grammar.inflection import plain
from curator.text.japanese.words import words


@pytest.mark.parametrize(
    ("polite", "expected"),
    [
        ("橋を造りました", "橋を造った"),
        ("声を聞きまして、", "声を聞いて、"),
        ("本を読みません", "本を読まない"),
        ("道を急ぎました", "道を急いだ"),
        ("国へ行きました", "国へ行った"),
        ("策を講じます", "策を講じる"),
        ("例がありません", "例がない"),
        ("認められませんでした", "認められなかった"),
        ("支援いたしております", "支援している"),
        ("取り組んでまいります", "取り組む"),
        ("きめ細かく行ってまいります", "きめ細かく行う"),
        ("進めてまいりました", "進めてきた"),
        ("活躍していけるよう", "活躍していけるよう"),
        ("傘を持っていきます", "傘を持っていく"),
        ("課題でございます", "課題である"),
        ("難しいですが", "難しいが"),
        ("必要でしょうか", "必要か"),
        ("Tokyo Bayです", "Tokyo Bayだ"),
    ],
)
def test_polite_forms_become_plain(polite, expected):
    assert plain(words(polite)) == expected

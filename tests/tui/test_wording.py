import re
from pathlib import Path
from string import Formatter

import polib
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from curator.formats import FORMATS
from curator.records import CuratorError, Reason
from curator.text.controls import harmless
from curator.tui import keys
from curator.tui.translation import CATALOGUES, REPORTS, _, reworded, use_language
from curator.tui.widgets import words
from curator.tui.widgets.lines import say, width_of, wrapped
from curator.tui.widgets.wrapping import NO_END, NO_START, line_spans
from curator.workspace import Kind
from tests.tui.messages import messages, texts_beneath

GUIDE = Path(__file__).parents[2] / "docs" / "reviewing.md"
REVIEW_KEYS = [key for group in keys.REVIEW.values() for key in group]


def lines_of(text, width):
    return [text[start:end] for start, end in line_spans(text, width)]


def fields(message):
    return {part[1:3] for part in Formatter().parse(message) if part[1]}


def test_every_message_is_translated_with_its_fields():
    catalogue = {e.msgid: e.msgstr for e in polib.pofile(str(CATALOGUES / "ja.po"))}
    assert catalogue.keys() == messages().keys() | {
        FORMATS[name].description for name in FORMATS.built_in
    }
    assert all(text and fields(text) == fields(id) for id, text in catalogue.items())


def test_every_error_and_report_that_can_reach_the_screen_is_translated():
    """Add what it names to locale/reports/ja.po or, if no screen shows it, to NEVER_ON_SCREEN."""
    catalogue = {e.msgid: e.msgstr for e in polib.pofile(str(REPORTS / "ja.po"))}
    wanted = [text for text, is_message in texts_beneath().items() if is_message]
    assert len(wanted) > 200 and [text for text in wanted if text not in catalogue] == []
    use_language("ja")
    for id, text in catalogue.items():
        assert text and fields(text) == fields(id), id
        values = [f"〈{k}〉" for k in range(9)]
        found = reworded(id.format(*values))
        assert found != id.format(*values) or not re.search("[a-z]", id), id
        assert sorted(re.findall("〈.〉", found)) == values[: len(fields(id))], id


@pytest.mark.parametrize(
    ("english", "japanese"),
    [
        (
            "a.csv, line 1: no text column among 番号, 内容. Name it with --map text=内容.",
            "a.csv の 1 行目: 番号, 内容 の中に text の列がありません。"
            "--map text=内容 で指定してください。",
        ),
        (
            "Left out for sharing text with dev or test: 7 speeches (a, b and 5 more).",
            "開発用・評価用と本文が重なるため除きました: 7 件（a, b ほか 5 件）。",
        ),
        (
            "No pattern has {this}: it stays. As it is.",
            "No pattern has {this}: it stays. As it is.",
        ),
    ],
)
def test_a_report_is_translated_with_the_reports_inside_it(english, japanese):
    use_language("ja")
    assert reworded(english) == japanese
    use_language("en")
    assert reworded(english) == english


@pytest.mark.parametrize("part", ["a: b. ", "1 and ", "x speech", "a is b. c: (d). "])
@pytest.mark.parametrize("times", [5, 200])
def test_a_report_that_quotes_anything_is_shown(part, times):
    use_language("ja")
    assert reworded(f"Reviewer: {part * times}").count(part[0]) >= times


def test_every_reason_and_edit_has_words():
    assert words.REASONS.keys() == set(Reason) and all(map(words.word, Reason))
    assert words._EDITS.keys() == set(Kind) - {Kind.UNDO, Kind.REDO}


@pytest.mark.parametrize(
    ("locale", "lang", "help"),
    [
        ("ja_JP.UTF-8", None, "ヘルプ"),
        ("ja_JP", "en", "Help"),
        ("C", "ja", "ヘルプ"),
        ("fr", None, "Help"),
    ],
)
def test_the_language_follows_the_option_then_the_locale(monkeypatch, locale, lang, help):
    monkeypatch.delenv("LANGUAGE", raising=False)
    monkeypatch.setenv("LC_ALL", locale)
    use_language(lang)
    assert _("Help") == help


def test_an_unknown_language_is_refused():
    with pytest.raises(CuratorError, match="Choose from en, ja"):
        use_language("fr")


def test_the_guide_has_every_key():
    tables = [table for table in vars(keys).values() if isinstance(table, tuple)]
    every = [*REVIEW_KEYS, *(key for table in tables for key in table)]
    documented = set(re.findall("`([^`]+)`", GUIDE.read_text(encoding="utf-8")))
    assert not {name for key in every for name in key.names} - documented


def test_no_key_has_two_meanings_on_the_review_screen():
    names = [name for key in REVIEW_KEYS for name in key.keys.split()]
    assert len(names) == len(set(names))


@pytest.mark.parametrize(
    ("character", "name"),
    [("p", "p"), ("?", "question_mark"), (" ", "space"), (",", "comma"), ("\u2028", "\u2028")],
)
def test_any_character_has_a_key(character, name):
    assert keys.key_name(character) == name


def test_punctuation_and_words_stay_whole():
    assert lines_of("見解を伺う。次に「防災」です。", 10) == [
        "見解を伺",
        "う。次に",
        "「防災」で",
        "す。",
    ]
    assert lines_of("a well-known result", 8) == ["a well-", "known ", "result"]


@given(
    st.lists(st.sampled_from(["防災", "。あ", "「い", "う」え", "、お", "ッと", "ABC "])),
    st.integers(14, 60),
)
def test_lines_keep_the_japanese_rules(parts, width):
    lines = lines_of("あ" + "".join(parts), width)
    assert not any(line[0] in NO_START or line[-1] in NO_END for line in lines)


@given(st.text(), st.integers(2, 40))
def test_wrapping_loses_nothing_and_fits(text, width):
    safe = harmless(text)
    assert len(safe) == len(text) and "".join(lines_of(safe, width)) == safe
    assert all(width_of(line) <= width for line in wrapped(say(text), width))
    assert all(cell_len(line.rstrip(" ")) <= width for line in lines_of(safe, width))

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
from curator.tui.translation import CATALOGUES, _, use_language
from curator.tui.widgets import words
from curator.tui.widgets.lines import say, width_of, wrapped
from curator.tui.widgets.wrapping import NO_END, NO_START, line_spans
from curator.workspace import Kind
from tests.tui.messages import messages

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

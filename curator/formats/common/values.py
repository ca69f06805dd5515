"""Values as people type them in a cell or as JSON holds them.

Where a function takes a `name`, that is what its error calls the value.
"""

import math
import re
from collections.abc import Mapping
from enum import StrEnum
from functools import cache
from typing import Any, TypeVar

import orjson

from curator.formats import limits
from curator.records import CuratorError, Label, Language, Mark, Role, Split
from curator.text import fold, rules

Choice = TypeVar("Choice", bound=StrEnum)

OF_MINUTES = ("role", "sitting", "replies_to", "turns")
_IDS = re.compile(r"(?:(?=[\w./+-]*\d)[\w./+-]++[\s,;]*+)+", re.ASCII)
_YES = "true 1 1.0 yes y ○ 〇 ◯ ● ◎ ✓ ✔ はい 真"
_NO = "false 0 0.0 no n × ✕ ✗ いいえ 偽"
_SYNONYMS: Mapping[StrEnum, str] = {
    Label.POSITIVE: f"{_YES} p pos 正例 正 重要 採用",
    Label.NEGATIVE: f"{_NO} neg · 負例 負 不要 不採用",
    Label.REDUNDANT: "r ≈ △ 冗長 重複",
    Split.TRAIN: "training 訓練 学習",
    Split.DEV: "validation valid val development 開発 検証",
    Split.TEST: "テスト 評価",
}
_FLAGS = dict.fromkeys(_YES.split(), True) | dict.fromkeys(_NO.split(), False)
# 1.000, 1k and 2千 do not match: they are not the number that their digits spell.
_COUNT = re.compile(r"[^\d\-−.#十百千]*(\d{1,3}(?:,\d{3}){1,2}|\d{1,9})(?:\.00?)?[^\dk十百千万]*")
_LIMIT_MAXIMUM = 1_000_000
_NOTHING = (
    "n/a n.a na nan null none nil tbd todo nosummary notavailable "
    "なし 無し 無 ナシ 特になし 該当なし 要約なし 記載なし 未定 未作成 未入力 未記入 不明 空欄"
)
_PLACEHOLDERS = frozenset(_NOTHING.split())
_AROUND_PLACEHOLDERS = "-‐‑–—―−ー─_.。・*?/×()[]<>〔〕【】"
_LONGEST_PLACEHOLDER = 20
_ERROR = re.compile(r"\s*#(?:N/A|NAME\?|(?:REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC|ERROR)!)\s*")
_CELL = r"(?:[^!]{1,40}!)?\$?[A-Z]{1,3}\$?\d+"
_FORMULA = re.compile(rf'=(?:[A-Za-z_][\w.]*\(.*\)|{_CELL}|".*")(?:\s*[&+].*)?', re.ASCII)


@cache
def _spellings(kind: type[StrEnum]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for member in kind:
        synonyms = (
            rules(member).names if isinstance(member, Language) else _SYNONYMS.get(member, "")
        )
        found |= dict.fromkeys([member.value, *synonyms.split()], member)
    return found


def as_list(value: object) -> list[Any]:
    """The items of a list, or else the one value."""
    return value if isinstance(value, list) else [value]


def blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def fits(field: str, value: object) -> bool:
    """Whether a value means what Curator's field does. Other data has a `role` or `turns` too."""
    if field not in OF_MINUTES or blank(value):
        return True
    if field == "role":
        return fold(str(value)).strip() in _spellings(Role)
    if field == "turns":
        return isinstance(value, list) and all(map(_is_turn, value))
    if isinstance(value, str):
        return field == "sitting" or _IDS.fullmatch(value.strip()) is not None
    return field == "replies_to" and all(isinstance(item, str) for item in as_list(value))


def _is_turn(item: object) -> bool:
    return (
        isinstance(item, dict)
        and item.keys() == {"start", "speaker"}
        and type(item["start"]) is int
    )


def is_placeholder(value: object) -> bool:
    """Whether a cell only says that there is nothing, as `-`, `なし` and `#N/A` do."""
    if not isinstance(value, str) or len(value) > _LONGEST_PLACEHOLDER or not value.strip():
        return False
    word = "".join(fold(value).split()).strip(_AROUND_PLACEHOLDERS)
    return not word or word in _PLACEHOLDERS or is_error(value)


def is_error(value: object) -> bool:
    """Whether a cell holds what a spreadsheet shows for a formula that failed."""
    return isinstance(value, str) and _ERROR.fullmatch(value) is not None


def is_formula(value: object) -> bool:
    return isinstance(value, str) and _FORMULA.fullmatch(value) is not None


def shown(value: object) -> str:
    """A value cut to the size of a message."""
    text = repr(value[:41] if isinstance(value, str | list) else value)
    return text if len(text) <= 40 else text[:40] + "…"


def string(value: object, name: str) -> str:
    if isinstance(value, str):
        check_characters(value, name)
        return value
    if value is None:
        return ""
    if type(value) is int:
        return str(value)
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        return str(int(value))
    raise CuratorError(f"{name} is {shown(value)}, not text. Put it in quotes.")


def check_characters(text: str, name: str) -> None:
    if "\0" in text:
        raise CuratorError(f"{name} holds a NUL character. Remove it.")
    try:
        text.encode()
    except UnicodeEncodeError:
        raise CuratorError(f"{name} holds a lone surrogate. Remove it.") from None


def count(value: object, name: str) -> int:
    """A whole number, also from `５０字以内` or `1,000 words`."""
    if type(value) is int and 0 <= value < 10**9:
        return value
    if isinstance(value, str | float) and (found := _COUNT.fullmatch(fold(str(value)))):
        return int(found[1].replace(",", ""))
    raise CuratorError(f"{name} is {shown(value)}. Write one whole number, such as 50.")


def limit(value: object) -> int:
    number = count(value, "the limit")
    if not 0 < number <= _LIMIT_MAXIMUM:
        raise CuratorError(f"the limit is {number}. Give one from 1 to {_LIMIT_MAXIMUM:,}.")
    return number


def counts(value: object, name: str) -> tuple[int, ...]:
    """Whole numbers, from a list or from a cell such as `1 2` or `〔1〕〔2〕`."""
    if blank(value):
        return ()
    if isinstance(value, str):
        value = re.findall(r"[^\s,;、〔〕\[\]]+", fold(value))
    return tuple(count(item, name) for item in as_list(value))


def flag(value: object, name: str) -> bool:
    if value is True or value is False or blank(value):
        return value is True
    if (answer := _FLAGS.get(fold(str(value)).strip())) is None:
        raise CuratorError(f"{name} is {shown(value)}. Write true or false.")
    return answer


def choice(kind: type[Choice], value: object, is_column: bool = False) -> Choice | None:
    """The member of an enum that a value spells, or None for a blank.

    `is_column` says that the value has a column of its own, which --map can pass over.
    """
    if blank(value):
        return None
    spellings: Mapping[str, Choice] = _spellings(kind)
    if found := spellings.get(str(value)) or spellings.get(fold(str(value)).strip()):
        return found
    name = kind.__name__.lower()
    other_way = f", or pass over the column with --map {name}=" if is_column else "."
    if kind is Language:
        other_way = ", or read it by the rules of one with --language ja or --language en."
    raise CuratorError(f"unknown {name} {shown(value)}. Use one of {', '.join(kind)}{other_way}")


def mark(fields: Mapping[str, Any], is_column: bool = False) -> Mark | None:
    """The label, link and topics of a sentence's record."""
    if (label := choice(Label, fields.get("label"), is_column)) is None:
        return None
    of, topics = fields.get("of"), fields.get("topics")
    return Mark(
        label,
        count(of, "of") if label is Label.REDUNDANT and not blank(of) else None,
        counts(topics, "a topic") if topics else (),
    )


def listed(value: object, name: str) -> list[Any]:
    """A value that has to be a list or blank."""
    if blank(value):
        return []
    if not isinstance(value, list):
        raise CuratorError(f"{name} is {shown(value)}. Give a list.")
    return value


def keyed(value: object, name: str) -> dict[str, Any]:
    """A value that has to be a JSON object."""
    if not isinstance(value, dict):
        raise CuratorError(f"{name} is {shown(value)}. Give a JSON object.")
    return value


def embedded(value: object, name: str) -> Any:
    """The JSON that a cell or a string holds."""
    try:
        return orjson.loads(string(value, name))
    except orjson.JSONDecodeError:
        raise CuratorError(f"{name} is damaged: {shown(value)}. Restore it.") from None


def embed(value: object) -> str:
    return orjson.dumps(value).decode()


def as_json(value: object) -> Any:
    """With only the types that JSON has: a tuple becomes a list, and a date its text."""
    return orjson.loads(orjson.dumps(value, default=str))


def check_json(value: object, name: str, depth: int = 0) -> None:
    """Refuse what a database or an export could not hold."""
    if isinstance(value, str):
        check_characters(value, name)
    elif isinstance(value, float) and not math.isfinite(value):
        raise CuratorError(f"{name} is {value}. Give a number or leave it empty.")
    elif isinstance(value, dict | list):
        limits.check(depth, limits.NESTING, f"the nesting of {name}", "levels", "Flatten it.")
        for item in [*value, *value.values()] if isinstance(value, dict) else value:
            check_json(item, name, depth + 1)


class at:
    """Puts a place before the message of an error raised inside it."""

    def __init__(self, place: str) -> None:
        self.place = place

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, CuratorError):
            raise CuratorError(f"{self.place}: {error}") from None

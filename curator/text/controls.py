"""Keeping control characters from being obeyed by whatever displays a text."""

import re

_SPACES = dict.fromkeys(map(ord, "\t\n\r\x85\u2028\u2029"), " ")
_PICTURES = {code: chr(0x2400 + code) for code in range(0x20)}
_DIRECTIONS = [0x061C, 0x200E, 0x200F, *range(0x202A, 0x202F), *range(0x2066, 0x206A)]
_UNPRINTABLE = dict.fromkeys([*range(0x7F, 0xA0), *_DIRECTIONS, *range(0xD800, 0xE000)], "\ufffd")
_HARMLESS = _UNPRINTABLE | _PICTURES | _SPACES
_FIELD = re.compile("(?:[^\t\n\r]|\r(?!\n))+")
_RAW_IN_JSON = re.compile(f"[{''.join(map(chr, [*range(0x7F, 0xA0), *_DIRECTIONS]))}\u2028\u2029]")


def harmless(text: str) -> str:
    """One line with nothing that a terminal would obey. Each character keeps its offset."""
    return text if text.isprintable() else text.translate(_HARMLESS)


def harmless_lines(text: str) -> str:
    """With its line ends and tabs."""
    return harmless_rows(text.replace("\r", ""))


def harmless_rows(text: str) -> str:
    """With its tabs, and with its line ends as they are, since those of CSV are CRLF."""
    return _FIELD.sub(lambda field: harmless(field[0]), text)


def harmless_json(text: str) -> str:
    """The same JSON value, with escapes also for the controls that JSON lets stand."""
    return _RAW_IN_JSON.sub(lambda control: f"\\u{ord(control[0]):04x}", text)

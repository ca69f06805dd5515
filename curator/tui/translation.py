"""Messages in the reviewer's language, from the gettext catalogues in `locale`.

`_` translates the interface's own messages. Lower layers always write theirs in English, so
`reworded` translates those afterwards, by matching the patterns in `locale/reports`.
"""

import locale
import os
import re
from functools import cache, lru_cache
from pathlib import Path

from curator.records import CuratorError

CATALOGUES = Path(__file__).with_name("locale")
REPORTS = CATALOGUES / "reports"
_SOURCE_LANGUAGE = "en"
_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
_VALUE = re.compile(r"\{\d+\}")
_BOUNDARY = re.compile(r": |(?<=\.) |\n")
"""Where a report can be split: after the place that it names, and between sentences."""
_MOST_BOUNDARIES, _LONGEST = 16, 2000
"""A report beyond these mostly quotes a file, and would be slow to take apart."""
_DEEPEST = 5
_messages: dict[str, str] = {}
_language = _SOURCE_LANGUAGE


def use_language(lang: str | None) -> None:
    """Without `lang`, that of the locale if there is a catalogue for it, else English."""
    global _language
    known = [path.stem for path in CATALOGUES.glob("*.po")]
    if lang not in (None, _SOURCE_LANGUAGE, *known):
        choices = ", ".join([_SOURCE_LANGUAGE, *known])
        raise CuratorError(f"The interface has no language called {lang}. Choose from {choices}.")
    wanted = lang or _locale_language()
    _language = wanted if wanted in known else _SOURCE_LANGUAGE
    _messages.clear()
    _messages.update(_catalogue(CATALOGUES, _language))


@cache
def _catalogue(folder: Path, language: str) -> dict[str, str]:
    if not (path := folder / f"{language}.po").exists():
        return {}
    import polib

    return {entry.msgid: entry.msgstr for entry in polib.pofile(str(path))}


def _locale_language() -> str:
    # Windows sets none of the variables, and calls its locale Japanese_Japan.
    name = next(filter(None, map(os.environ.get, _VARIABLES)), None) or locale.getlocale()[0]
    return (name or "")[:2].lower()


def _(message: str, /, **values: object) -> str:
    translated = _messages.get(message, message)
    return translated.format(**values) if values else translated


def N_(message: str) -> str:
    """Marks a message in a table, which is translated when it is shown."""
    return message


def note_in_words(note: str) -> str:
    """Curator's own note on a speech is translated, and a reviewer's stays as it was typed."""
    return note and _catalogue(REPORTS, _language).get(note, note)


def reworded(report: str) -> str:
    """Translate an error or a report from a lower layer. What no pattern fits stays in English."""
    is_short = len(report) <= _LONGEST and len(_BOUNDARY.findall(report)) <= _MOST_BOUNDARIES
    return _reworded(report, _language) if is_short and _language != _SOURCE_LANGUAGE else report


@lru_cache(maxsize=4096)
def _reworded(text: str, language: str, depth: int = _DEEPEST) -> str:
    """Messages nest and concatenate, so try every parse and keep the one with least English."""
    text, candidates = text.strip(), [text.strip()]
    boundaries = list(_BOUNDARY.finditer(text))
    for parts, translation in _patterns(language) if depth else ():
        if not all(part in text for part in parts):
            continue
        # A mere phrase, such as "{0}, line {1}", cannot hold whole sentences.
        if boundaries and not _BOUNDARY.search("{}".join(parts) + " "):
            continue
        if found := re.fullmatch("(.*?)".join(map(re.escape, parts)), text, re.DOTALL):
            values = (_reworded(value, language, depth - 1) for value in found.groups())
            candidates.append(translation.format(*values))
    for boundary in boundaries:
        sides = text[: boundary.start()], text[boundary.end() :]
        candidates.append(boundary[0].join(_reworded(side, language, depth) for side in sides))
    return min(candidates, key=lambda each: len(re.findall("[A-Za-z]", each)))


@cache
def _patterns(language: str) -> list[tuple[list[str], str]]:
    """The words between each pattern's values. The wordiest come first, and so win a tie."""
    patterns = [(_VALUE.split(id), text) for id, text in _catalogue(REPORTS, language).items()]
    return sorted(patterns, key=lambda pattern: -sum(map(len, pattern[0])))

"""Messages in the reviewer's language, from the gettext catalogues in `locale`."""

import locale
import os
from pathlib import Path

from curator.records import CuratorError

CATALOGUES = Path(__file__).with_name("locale")
_SOURCE_LANGUAGE = "en"
_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
_messages: dict[str, str] = {}


def use_language(lang: str | None) -> None:
    """Without `lang`, that of the locale if there is a catalogue for it, else English."""
    known = {path.stem: path for path in CATALOGUES.glob("*.po")}
    if lang not in (None, _SOURCE_LANGUAGE, *known):
        choices = ", ".join([_SOURCE_LANGUAGE, *known])
        raise CuratorError(f"The interface has no language called {lang}. Choose from {choices}.")
    _messages.clear()
    if catalogue := known.get(lang or _locale_language()):
        import polib

        _messages.update((entry.msgid, entry.msgstr) for entry in polib.pofile(str(catalogue)))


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

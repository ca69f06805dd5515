"""Every key, declared once. The bindings, footers, help and command palette all come from here."""

import unicodedata
from dataclasses import dataclass

from textual.binding import Binding

from curator.tui.translation import N_

_SIGNS = {"up": "↑", "down": "↓", "left": "←", "right": "→", "escape": "esc"}
# What a Japanese input method makes of a key, beyond widening it.
_KANA = str.maketrans("あいうえおん「」・ー", "aiueon[]/-")


@dataclass(frozen=True, slots=True)
class Key:
    keys: str
    """Alternatives, with spaces between."""
    action: str
    """`{}` stands for the key that was pressed."""
    help: str
    footer: str = ""
    """Its caption, if it has a place in the footer."""

    @property
    def names(self) -> list[str]:
        keys = self.keys.split()
        return [f"{keys[0]}–{keys[-1]}"] if self.is_range else [_SIGNS.get(k, k) for k in keys]

    @property
    def is_range(self) -> bool:
        return "{}" in self.action

    def bindings(self) -> list[Binding]:
        # With priority, an action runs before the next key is sent anywhere, so that what is
        # typed ahead into a dialog never reaches the labels.
        return [Binding(key, self.action.format(key), priority=True) for key in self.keys.split()]


def as_typed(character: str) -> str:
    """The character that a key gives when the input method is off."""
    return unicodedata.normalize("NFKC", character).translate(_KANA)


def key_name(character: str) -> str:
    """What Textual calls the key. A binding cannot be declared by a comma or white space."""
    name = {" ": "space", ",": "comma"}.get(character, character)
    return name if name.isspace() else next(iter(Binding.make_bindings([(name, "")]))).key


QUIT = Key("q ctrl+c", "app.quit", N_("Quit; everything is already stored"), N_("quit"))
_RETRAIN = Key("t", "retrain", N_("Retrain in the background"), N_("retrain"))

REVIEW = {
    N_("Label"): (
        Key("space", "toggle_label", N_("Toggle positive"), N_("toggle")),
        Key("p", "label('positive')", N_("Mark positive")),
        Key("n", "label('negative')", N_("Mark negative")),
        Key("r", "redundant", N_("Mark redundant; again for another target"), N_("redundant")),
        Key("0 1 2 3 4 5 6 7 8 9", "topic({})", N_("Assign that topic")),
        Key("+", "topics", N_("Assign several topics")),
        Key("enter", "accept", N_("Accept and open the next speech"), N_("accept")),
        Key("u", "undo", N_("Undo"), N_("undo")),
        Key("ctrl+r", "redo", N_("Redo")),
        _RETRAIN,
    ),
    N_("Move"): (
        Key("j down", "move(1)", N_("Next sentence")),
        Key("k up", "move(-1)", N_("Previous sentence")),
        Key("tab", "candidate(1)", N_("Next positive or candidate"), N_("candidate")),
        Key("shift+tab", "candidate(-1)", N_("Previous positive or candidate")),
        Key("pagedown", "page(1)", N_("Page down")),
        Key("pageup", "page(-1)", N_("Page up")),
        Key("home", "edge(0)", N_("First sentence")),
        Key("end", "edge(-1)", N_("Last sentence")),
        Key("]", "forward", N_("Next speech in the queue")),
        Key("[", "back", N_("Previous speech")),
        Key(">", "neighbour(1)", N_("Next speech in speaking order")),
        Key("<", "neighbour(-1)", N_("Previous speech in speaking order")),
        Key("g", "go_to", N_("Go to a sentence number or an id")),
    ),
    N_("Correct"): (
        Key("l right", "segment(1)", N_("Next segment of a positive")),
        Key("h left", "segment(-1)", N_("Previous segment")),
        Key("x", "toggle_segment", N_("Keep or drop the segment")),
        Key("=", "reset_segments", N_("Leave the segments to the reducer")),
        Key("c", "cut_sentence", N_("Cut the sentence")),
        Key("J", "join_sentences", N_("Join the sentence to the next")),
        Key("C", "cut_speech", N_("End the speech after this sentence")),
        Key("M", "join_speeches", N_("Join the speech to the next")),
        Key("w", "write", N_("Edit the reference, or draft one")),
        Key("L", "limit", N_("Change the limit")),
        Key("f", "flag", N_("Flag with a note, or unflag")),
        Key("X", "exclude", N_("Exclude the speech, or include it again")),
    ),
    N_("View"): (
        Key("z", "fold", N_("Fold to positives and candidates"), N_("fold")),
        Key("v", "details", N_("References, previews and fields in full")),
        Key("P", "phrases", N_("Highlight PriorSum's phrases")),
        Key("/", "search", N_("Search, filter and act in bulk"), N_("search")),
        Key("H", "history", N_("History of the speech, with revert")),
        Key("A", "adjudicate", N_("Adjudicate disagreements")),
        Key("d", "dashboard", N_("Dashboard"), N_("dashboard")),
        Key("T", "app.switch_theme", N_("Light or dark theme")),
    ),
    N_("Project"): (
        Key("m", "model", N_("Train another model")),
        Key("i", "import", N_("Import files")),
        Key("e", "export", N_("Export the dataset"), N_("export")),
        Key("ctrl+p :", "palette", N_("Command palette")),
        Key("? f1", "help", N_("Help"), N_("help")),
        QUIT,
    ),
}

_CLOSE = Key("escape q", "close", N_("Go back"), N_("back"))
_CANCEL = Key("escape", "close", N_("Cancel"), N_("cancel"))
_CONFIRM = Key("enter", "confirm", N_("Confirm"), N_("confirm"))
_FIELDS = (
    Key("tab", "app.focus_next", N_("Next field"), N_("next field")),
    Key("shift+tab", "app.focus_previous", N_("Previous field")),
)
_LIST = (
    Key("down j", "move(1)", N_("Down")),
    Key("up k", "move(-1)", N_("Up")),
    Key("pagedown", "page(1)", N_("Page down")),
    Key("pageup", "page(-1)", N_("Page up")),
)

WELCOME = (Key("i enter", "import", N_("Import files"), N_("import")), QUIT)
READING = (*_LIST, _CLOSE)
DIALOG = (_CONFIRM, _CANCEL)
EDITOR = (Key("ctrl+u", "clear", N_("Clear the text"), N_("clear")), *DIALOG)
MENU = (*_LIST, *DIALOG)
FORM = (_CONFIRM, *_FIELDS, _CANCEL)
CUT = (
    Key("right l", "move(1)", N_("One character on"), N_("character")),
    Key("left h", "move(-1)", N_("One character back")),
    Key("tab", "leap(1)", N_("Next punctuation"), N_("punctuation")),
    Key("shift+tab", "leap(-1)", N_("Previous punctuation")),
    *DIALOG,
)
SEARCH = (
    Key("enter", "confirm", N_("Open"), N_("open")),
    *_LIST,
    *_FIELDS,
    Key("f2", "accept_all", N_("Accept all that were found"), N_("accept all")),
    Key("f4", "exclude_all", N_("Exclude all that were found"), N_("exclude all")),
    _CLOSE,
)
HISTORY = (Key("enter", "confirm", N_("Revert to this point"), N_("revert to here")), *READING)
APPROVAL = (Key("enter", "confirm", N_("Read on, then accept"), N_("read on, accept")), *READING)
DASHBOARD = (_RETRAIN, Key("r", "runs", N_("Choose the run in use"), N_("choose run")), *READING)
ADJUDICATION = (
    Key("p", "rule('positive')", N_("Mark positive"), N_("positive")),
    Key("n", "rule('negative')", N_("Mark negative"), N_("negative")),
    Key("r", "rule('redundant')", N_("Mark redundant"), N_("redundant")),
    Key("1 2 3 4 5 6 7 8 9", "side({})", N_("Side with that reviewer"), N_("side with")),
    Key("enter", "confirm", N_("Next disputed speech"), N_("next")),
    Key("u", "undo", N_("Undo"), N_("undo")),
    *READING,
)

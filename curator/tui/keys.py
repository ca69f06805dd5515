"""Every key, declared once. The bindings, footers, help and command palette all come from here."""

import unicodedata
from dataclasses import dataclass

from textual.binding import Binding

from curator.tui.translation import N_

_SIGNS = {"up": "↑", "down": "↓", "left": "←", "right": "→", "escape": "esc"}
# What a Japanese input method types for a key, apart from full-width forms.
_KANA = str.maketrans("あいうえおん「」・ー", "aiueon[]/-")


@dataclass(frozen=True, slots=True)
class Hotkey:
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


QUIT = Hotkey("q ctrl+c", "app.quit", N_("Quit; everything is already stored"), N_("quit"))
_RETRAIN = Hotkey("t", "retrain", N_("Retrain in the background"), N_("retrain"))

REVIEW = {
    N_("Label"): (
        Hotkey("space", "toggle_label", N_("Toggle positive"), N_("toggle")),
        Hotkey("p", "label('positive')", N_("Mark positive")),
        Hotkey("n", "label('negative')", N_("Mark negative")),
        Hotkey("r", "redundant", N_("Mark redundant; again for another target"), N_("redundant")),
        Hotkey("0 1 2 3 4 5 6 7 8 9", "topic({})", N_("Assign that topic")),
        Hotkey("+", "topics", N_("Assign several topics")),
        Hotkey("s", "statements", N_("Go through the reference, statement by statement")),
        Hotkey("enter", "accept", N_("Accept and open the next speech"), N_("accept")),
        Hotkey("u", "undo", N_("Undo"), N_("undo")),
        Hotkey("ctrl+r", "redo", N_("Redo")),
        _RETRAIN,
    ),
    N_("Move"): (
        Hotkey("j down", "move(1)", N_("Next sentence")),
        Hotkey("k up", "move(-1)", N_("Previous sentence")),
        Hotkey("tab", "candidate(1)", N_("Next positive or candidate"), N_("candidate")),
        Hotkey("shift+tab", "candidate(-1)", N_("Previous positive or candidate")),
        Hotkey("pagedown", "page(1)", N_("Page down")),
        Hotkey("pageup", "page(-1)", N_("Page up")),
        Hotkey("home", "edge(0)", N_("First sentence")),
        Hotkey("end", "edge(-1)", N_("Last sentence")),
        Hotkey("]", "forward", N_("Next speech in the queue")),
        Hotkey("[", "back", N_("Previous speech")),
        Hotkey(">", "neighbour(1)", N_("Next speech in speaking order")),
        Hotkey("<", "neighbour(-1)", N_("Previous speech in speaking order")),
        Hotkey("g", "go_to", N_("Go to a sentence number or an id")),
    ),
    N_("Correct"): (
        Hotkey("l right", "segment(1)", N_("Next segment of a positive")),
        Hotkey("h left", "segment(-1)", N_("Previous segment")),
        Hotkey("x", "toggle_segment", N_("Keep or drop the segment")),
        Hotkey("=", "reset_segments", N_("Leave the segments to the reducer")),
        Hotkey("c", "cut_sentence", N_("Cut the sentence")),
        Hotkey("J", "join_sentences", N_("Join the sentence to the next")),
        Hotkey("C", "cut_speech", N_("End the speech after this sentence")),
        Hotkey("M", "join_speeches", N_("Join the speech to the next")),
        Hotkey("w", "write", N_("Edit the reference, or draft one")),
        Hotkey("L", "limit", N_("Change the limit")),
        Hotkey("f", "flag", N_("Flag with a note, or unflag")),
        Hotkey("X", "exclude", N_("Exclude the speech, or include it again")),
    ),
    N_("Minutes"): (
        Hotkey("o", "other_side", N_("Go to its question or its answer")),
        Hotkey("O", "link", N_("Correct which question is answered")),
        Hotkey("W", "rename_topic", N_("Correct the speech's topic")),
        Hotkey("N", "realign", N_("Move the newsletter's entry to its next candidate")),
        Hotkey("y", "for_print", N_("Choose the exchange for print, or drop it")),
        Hotkey("S", "scope", N_("Work by sitting, by member or in speaking order")),
        Hotkey("I", "align", N_("Align a newsletter")),
    ),
    N_("View"): (
        Hotkey("z", "fold", N_("Fold to positives and candidates"), N_("fold")),
        Hotkey("v", "details", N_("References, previews and fields in full")),
        Hotkey("b", "systems", N_("Systems' summaries, and whose scores to show")),
        Hotkey("P", "phrases", N_("Highlight PriorSum's phrases")),
        Hotkey("/", "search", N_("Search, filter and act in bulk"), N_("search")),
        Hotkey("H", "history", N_("History of the speech, with revert")),
        Hotkey("A", "adjudicate", N_("Adjudicate disagreements")),
        Hotkey("d", "dashboard", N_("Dashboard"), N_("dashboard")),
        Hotkey("T", "app.switch_theme", N_("Light or dark theme")),
    ),
    N_("Project"): (
        Hotkey("m", "model", N_("Train another model")),
        Hotkey("i", "import", N_("Import files")),
        Hotkey("e", "export", N_("Export the dataset"), N_("export")),
        Hotkey("ctrl+p :", "palette", N_("Command palette")),
        Hotkey("? f1", "help", N_("Help"), N_("help")),
        QUIT,
    ),
}

_CLOSE = Hotkey("escape q", "close", N_("Go back"), N_("back"))
_CANCEL = Hotkey("escape", "close", N_("Cancel"), N_("cancel"))
_CONFIRM = Hotkey("enter", "confirm", N_("Confirm"), N_("confirm"))
_FIELDS = (
    Hotkey("tab", "app.focus_next", N_("Next field"), N_("next field")),
    Hotkey("shift+tab", "app.focus_previous", N_("Previous field")),
)
_LIST = (
    Hotkey("down j", "move(1)", N_("Down")),
    Hotkey("up k", "move(-1)", N_("Up")),
    Hotkey("pagedown", "page(1)", N_("Page down")),
    Hotkey("pageup", "page(-1)", N_("Page up")),
)

WELCOME = (Hotkey("i enter", "import", N_("Import files"), N_("import")), QUIT)
READING = (*_LIST, _CLOSE)
DIALOG = (_CONFIRM, _CANCEL)
EDITOR = (
    Hotkey("tab", "draft(1)", N_("Next draft"), N_("other drafts")),
    Hotkey("shift+tab", "draft(-1)", N_("Previous draft")),
    Hotkey("pagedown", "page(1)", N_("Page down"), N_("source")),
    Hotkey("pageup", "page(-1)", N_("Page up")),
    Hotkey("ctrl+u", "clear", N_("Clear the text"), N_("clear")),
    *DIALOG,
)
MENU = (*_LIST, *DIALOG)
FORM = (_CONFIRM, *_FIELDS, _CANCEL)
CUT = (
    Hotkey("right l", "move(1)", N_("One character on"), N_("character")),
    Hotkey("left h", "move(-1)", N_("One character back")),
    Hotkey("tab", "leap(1)", N_("Next punctuation"), N_("punctuation")),
    Hotkey("shift+tab", "leap(-1)", N_("Previous punctuation")),
    *DIALOG,
)
SEARCH = (
    Hotkey("enter", "confirm", N_("Open"), N_("open")),
    *_LIST,
    *_FIELDS,
    Hotkey("f2", "accept_all", N_("Accept all that were found"), N_("accept all")),
    Hotkey("f4", "exclude_all", N_("Exclude all that were found"), N_("exclude all")),
    _CLOSE,
)
HISTORY = (Hotkey("enter", "confirm", N_("Revert to this point"), N_("revert to here")), *READING)
LINKS = (
    Hotkey("enter", "confirm", N_("Link to this one alone"), N_("link")),
    Hotkey("space", "toggle_link", N_("Add or remove a link"), N_("add, remove")),
    *READING,
)
SYSTEMS = (
    Hotkey("enter", "confirm", N_("Start a summary from this one"), N_("start from it")),
    Hotkey("space", "beside", N_("Show it beside the labels"), N_("show beside the labels")),
    *READING,
)
STATEMENTS = (
    Hotkey("enter", "confirm", N_("Move the label here, and go on"), N_("label here, next")),
    Hotkey("right l tab", "statement(1)", N_("Next statement"), N_("skip")),
    Hotkey("left h shift+tab", "statement(-1)", N_("Previous statement")),
    Hotkey("p", "label('positive')", N_("Mark positive"), N_("positive")),
    Hotkey("n", "label('negative')", N_("Mark negative"), N_("negative")),
    Hotkey("u", "undo", N_("Undo"), N_("undo")),
    *READING,
)
APPROVAL = (Hotkey("enter", "confirm", N_("Read on, then accept"), N_("read on, accept")), *READING)
DASHBOARD = (
    _RETRAIN,
    Hotkey("r", "runs", N_("Choose the run in use"), N_("choose run")),
    Hotkey("a", "adopt", N_("Relabel with the learned labeller"), N_("adopt learned")),
    Hotkey("g", "gain", N_("Measure whether the review has helped"), N_("measure")),
    *READING,
)
ADJUDICATION = (
    Hotkey("p", "rule('positive')", N_("Mark positive"), N_("positive")),
    Hotkey("n", "rule('negative')", N_("Mark negative"), N_("negative")),
    Hotkey("r", "rule('redundant')", N_("Mark redundant"), N_("redundant")),
    Hotkey("1 2 3 4 5 6 7 8 9", "side({})", N_("Side with that reviewer"), N_("side with")),
    Hotkey("enter", "confirm", N_("Next disputed speech"), N_("next")),
    Hotkey("u", "undo", N_("Undo"), N_("undo")),
    *READING,
)

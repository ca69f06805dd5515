"""The messages that need translating: the interface's own, and those of the layers beneath it."""

import ast
import re
from itertools import count
from pathlib import Path

import curator

SOURCE = Path(curator.__file__).parent
NEVER_ON_SCREEN = re.compile(
    r"cli/|tui/|language_model/|demo/|text/|scoring/|store/migrations/|summarising/evaluation/|workspace/systems/"
    r"|.*/(merging|merge_conflicts|checking|backing_up|spreadsheet_edits|evaluation|model_files"
    r"|resolving|embeddings_file|reading/predictions|digest/table|built_in|workspace)\.py"
)
"""What only commands and programs reach."""
_REPORTING = ("formats/", "workspace/data/")
_WORDS = re.compile(r"[A-Za-z]{2,}[ ,:;.]| [a-z]{2}")
_SENTENCE = re.compile(r"[^\n]* [^\n]*[\w}`)]\.")
_NOTE = re.compile(r"[A-Z][a-z]+(: | [a-z]|, [a-z])[^\n]*")
_PROGRAMMERS = ("ValueError", "TypeError", "KeyError", "AttributeError", "JSONDecodeError")


def _tree(path):
    return ast.parse(path.read_text(encoding="utf-8"))


def messages():
    found = {}
    for path in sorted((SOURCE / "tui").rglob("*.py")):
        for node in ast.walk(_tree(path)):
            match node:
                case ast.Call(ast.Name("_" | "N_"), [ast.Constant(message), *_]):
                    found.setdefault(message, path.name)
    return found


def texts_beneath():
    """Each text in the lower layers, with {0}, {1} for its values, and whether it is a message.

    A message is what an error is given, a whole sentence, or a note on a file that was read.
    """
    found = {}
    for path in sorted(SOURCE.rglob("*.py")):
        name = path.relative_to(SOURCE).as_posix()
        for text, is_error in _texts(_tree(path), False):
            is_note = name.startswith(_REPORTING) and _NOTE.fullmatch(text)
            is_message = (is_error and _WORDS.search(text)) or _SENTENCE.fullmatch(text) or is_note
            found[text] = found.get(text) or bool(is_message and not NEVER_ON_SCREEN.match(name))
    return found


def _texts(node, is_error):
    match node:
        case ast.Expr(ast.Constant()):  # A docstring.
            return
        case ast.Constant(str(text)):
            yield (text + "{0}" * text.endswith(": ")).strip(), is_error
        case ast.JoinedStr(parts):
            numbers = count()
            text = (
                p.value if isinstance(p, ast.Constant) else f"{{{next(numbers)}}}" for p in parts
            )
            yield "".join(text).strip(), is_error
            for part in parts:
                if isinstance(part, ast.FormattedValue):
                    yield from _texts(part.value, False)
        case ast.Call(function) if ast.unparse(function).endswith(_PROGRAMMERS):
            return
        case _:
            is_error |= isinstance(node, ast.Call) and ast.unparse(node.func).endswith("Error")
            for child in ast.iter_child_nodes(node):
                yield from _texts(child, is_error)

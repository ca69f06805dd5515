"""The messages that the interface's source asks to have translated."""

import ast
from pathlib import Path

import curator.tui


def messages():
    found = {}
    for path in sorted(Path(curator.tui.__file__).parent.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            match node:
                case ast.Call(ast.Name("_" | "N_"), [ast.Constant(message), *_]):
                    found.setdefault(message, path.name)
    return found

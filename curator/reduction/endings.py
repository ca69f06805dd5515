"""How sentences end: the replacements of the paper's Table 2, and punctuation."""

import re

_ENDINGS = {
    "でございます。": "です。",
    "伺います。": "。",
    "ております。": "ている。",
    "でおります。": "でいる。",
    "てまいります。": "ていく。",
    "でまいります。": "でいく。",
    "であります。": "です。",
    "いたします。": "する。",
    "と思います。": "。",
    "と思っている。": "。",
}
_PAUSE = re.compile(r"[、，,\s]+$")
_STOP = re.compile(r"[。．.！？!?][」』）)]*$")


def replace_ending(sentence: str) -> str:
    """Apply the rows in order, so that と思っております。 goes by way of と思っている。."""
    for target, replacement in _ENDINGS.items():
        if sentence[1:].endswith(target):
            sentence = sentence.removesuffix(target) + replacement
    return sentence


def closed(text: str) -> str:
    """A text as the end of a sentence."""
    text = _PAUSE.sub("", text)
    return text if _STOP.search(text) else text + "。"

"""Where English sentences end, and which line breaks only wrap them."""

import re
from collections.abc import Iterator

from curator.text.english.abbreviations import ends_sentence
from curator.text.reading import LINE_ENDS
from curator.text.sentences import stops
from curator.text.wrapping import indented, list_marker

NARROWEST = 30
DOUBTFUL_BREAK = re.compile(f"[{LINE_ENDS}]")
_BRACKET = re.compile(r"[()\[\]]")  # A quotation is cut into its sentences.
_STOP = re.compile(r"[.!?…]++(?: \.(?!\w))*+[\"'”’)\]]*+(\s*+)")


def ends(block: str) -> Iterator[int]:
    last = len(block) - len(block.lstrip())
    lower_case = block.islower()
    for stop, pair in stops(block, _STOP, _BRACKET):
        at, end = stop.span()
        if not stop[1] or (pair and pair.start > last):
            continue
        if at - last <= 2 and block[last:at].isdigit():  # The number of an item.
            continue
        if ends_sentence(block, at, block[end : end + 40], stop[0].rstrip(), lower_case):
            yield end
            last = end


def wraps(line: str, following: str, full: float | None) -> bool:
    before, after = line.strip(), following.strip()
    if full is None:
        return before.endswith(",")
    if before.endswith((",", "-", "\xad")) or (after[0].islower() and not before.endswith(".")):
        return True
    if after[0].islower():
        return not ends_sentence(before, len(before) - 1, after, ".", lower_case_starts=True)
    # Before an indented line, a heading's last word has a capital, and "met" or "the" has none.
    heading = indented(line, following) and not before.rsplit(maxsplit=1)[-1].islower()
    return not heading and len(line) + len(after.split(maxsplit=1)[0]) >= full


def within_phrase(before: str, after: str) -> bool:
    return after[0].islower() and not list_marker(before)

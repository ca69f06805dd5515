"""Markup is never a speech's text: a file of it is recognised, and HTML in a field resolved."""

import html
import re

from curator.formats.common.input_file import Input
from curator.records import CuratorError

ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|\w{1,32});")
_BLOCKS = "br|p|div|pre|hr|li|ul|ol|tr|table|h[1-6]|html|body|blockquote"
_INLINE = "a|b|i|u|em|strong|span|font|sub|sup|small|big|center|img|ruby|rb|td|th|tbody|thead"
# Only HTML's own tags count, since people also write <ICT> and <参考>.
_MARKUP = re.compile(
    rf"(?P<block></?(?:{_BLOCKS})(?:\s[^<>]*)?/?>(?:\r?\n)?)|</?(?:{_INLINE})(?:\s[^<>]*)?/?>"
    rf"|<r[tp]>[^<>]*</r[tp]>|<!--[^<>]*-->|(?P<entity>{ENTITY.pattern})",
    re.IGNORECASE,
)
_OPENS_A_BLOCK = re.compile(rf"\s*<(?:{_BLOCKS})[\s>]", re.IGNORECASE)
_KINDS = {
    "RTF": r"\{\\rtf",
    "HTML": r"(?:<[?!][^<>]*>\s*)*<(?:!doctype html|html|head|body|meta)\b",
    "XML": r"<\?xml",
    "HTML or XML": r"(?:<![^<>]*>\s*)*<([^\W\d][\w:.-]*)[\s>].*(?:</\1>|</[\w:.-]+>)",
}
_SUBTITLES = re.compile(r"\s*(?:WEBVTT\b|\d+\s+\d+:\d+:\d+[,.]\d+ *-->)")


def plain(text: str) -> str:
    """A text as a browser shows it."""
    has_markup = ("<" in text or "&" in text) and _MARKUP.search(text)
    return _MARKUP.sub(_shown, text).strip() if has_markup else text


def _shown(found: re.Match[str]) -> str:
    return html.unescape(found[0]) if found["entity"] else "\n" if found["block"] else ""


def plain_part(text: str, start: int, end: int) -> str:
    """A stretch of a text, made plain. A tag that an edge cuts goes with the earlier stretch."""

    def edge(at: int) -> int:
        tag = _MARKUP.match(text, max(text.rfind("<", 0, at), 0))
        return max(at, tag.end()) if tag and tag.start() < at else at

    return plain(text[edge(start) : edge(end)])


def is_html(text: str) -> bool:
    """Whether a field is a piece of HTML from end to end."""
    return bool(_OPENS_A_BLOCK.match(text)) and text.rstrip().endswith(">")


def kind(file: Input) -> str | None:
    """The markup that a file is in. Newswire counts as text, as its <TEXT> can be read."""
    opening = file.opening().lstrip()
    kinds = _KINDS.items() if "<TEXT>" not in opening else ()
    return next((name for name, start in kinds if re.match(start, opening, re.I | re.S)), None)


def opens_as_html(file: Input) -> bool:
    start = rf"(?i)\s*(?:<[?!][^<>]*>\s*)*<(?:{_BLOCKS}|section|main)\b"
    return bool(re.match(start, file.opening()))


def has_cues(file: Input) -> bool:
    """Whether it starts as WebVTT or SRT subtitles do."""
    return bool(_SUBTITLES.match(file.opening()))


def refuse(file: Input) -> None:
    """Stop at a file of markup."""
    if found := kind(file):
        raise CuratorError(
            f"{file.name}: the file is {found}, which Curator does not read here. "
            "Save its text as a .txt file, or its records as CSV or JSONL."
        )

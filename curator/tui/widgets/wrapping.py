"""Where lines break, counted in terminal cells and by the Japanese rules (JIS X 4051)."""

import re
from functools import lru_cache

from rich.cells import cell_len, chop_cells

from curator.records import Span

NO_START = (
    "、。，．・：；？！‼⁇⁈⁉）〕］｝〉》」』】〙〗〟’”ゝゞヽヾ々〻ー〜～…‥％℃"
    "ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶ｡､｣･ｰﾞﾟ)]},.:;?!%"
)
NO_END = "（〔［｛〈《「『【〘〖〝‘“｢([{￥＄"
_COMBINING = "\u0300-\u036f\u3099\u309a\ufe00-\ufe0f\U0001f3fb-\U0001f3ff\U000e0100-\U000e01ef"
_WORD = "[!-,.-~\u00a1-\u052f’]+-?|[０-９]+"
_UNBREAKABLE = re.compile(
    f"[{re.escape(NO_END)}]*(?:{_WORD}|.)(?: ?[{re.escape(NO_START)}{_COMBINING}]|\u200d.)* *"
)


@lru_cache(maxsize=1024)
def line_spans(text: str, width: int) -> tuple[Span, ...]:
    """One line or more, of a text without control codes. Only spaces may hang beyond `width`."""
    width = max(width, 2)
    spans, start, end, used = [], 0, 0, 0
    for run in _UNBREAKABLE.findall(text):
        for part in chop_cells(run, width) if cell_len(run.rstrip(" ")) > width else (run,):
            if used and used + cell_len(part.rstrip(" ")) > width:
                spans.append(Span(start, end))
                start, used = end, 0
            end, used = end + len(part), used + cell_len(part)
    return (*spans, Span(start, end))

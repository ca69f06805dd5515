"""What the form of a sentence in an assembly says about its part in a summary."""

import re

_HEADING = re.compile(
    r"(?:次に|次いで|続いて|まず|初めに|最後に).{0,45}(?:について|関して|関連して)"
    r"(?:.{0,4}(?:伺|質問|お尋ね|申し上げ|お答え).{0,10}|で(?:あり|ござい)?ま?す)。"
)
_REQUEST = re.compile("伺|見解|所見|答弁|お答え|お聞かせ|いかが|求め(?:ます|る)|べき|か。$")
_ENDING = 25
_ASKS = re.compile("(?:[はをかよ]|べき)。")


def is_heading(sentence: str) -> bool:
    """Whether it only announces a subject: 次に、防災対策について伺います。"""
    return _HEADING.fullmatch(sentence) is not None


def is_request(sentence: str) -> bool:
    """Whether it ends by asking or demanding something."""
    return _REQUEST.search(sentence[-_ENDING:]) is not None


def asks(summary: str) -> bool:
    """Whether a newsletter's text is a question or a demand: 所見は。 整備を。"""
    return _ASKS.search(summary) is not None

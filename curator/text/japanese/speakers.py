"""How minutes introduce an utterance."""

import re

_TITLE = (
    r"(?:君|さん|氏|[委議]員|(?<![成延])長|大臣|官|[知理幹参主]事|主[査幹]|総[裁理]|代理|補佐|監"
    r"|管理者|(?:参考|公述|証)人|[\d一二三四五六七八九十]番)"
)
_NAME = r"[^\s、。（(]{1,40}+"
_ASIDE = r"[（(][^\n。（(）)]{1,30}+[）)]"
_ENDS_IN_TITLE = r"(?:(?<=[君ん員氏臣事].)|(?<=[^成延]長.))"

SPEAKER_PREFIX = re.compile(
    rf"\s*+[○◯〇◎◆△●][ 　]?(?P<speaker>(?:{_NAME})?{_ASIDE}(?:登壇)?(?:(?!\S)|{_ENDS_IN_TITLE})"
    rf"|{_NAME}[ 　]{_ASIDE}{_ENDS_IN_TITLE}"
    rf"|(?:[^\s、。（(]{{1,40}}?(?:[（(]\w{{1,3}}[）)]\w{{0,20}}?)?|\w{{1,4}}[ 　]\w{{1,12}}?)"
    rf"{_TITLE}(?!\S)|{_TITLE}(?!\S))"
)
"""○国務大臣（山田太郎君）, ○（山田太郎市長） or ○山田委員."""
_TITLED = re.compile(rf"{_TITLE}(?:[ 　（(）)]|\Z)")


def prefix_end(text: str) -> int:
    """Where the words start after a prefix, or 0. The bullet ○防災対策（継続） names nobody."""
    prefix = SPEAKER_PREFIX.match(text)
    if not prefix or not _TITLED.search(prefix["speaker"]):
        return 0
    return len(text) - len(text[prefix.end() :].lstrip())

"""How minutes introduce an utterance, and who its speaker is."""

import re
from dataclasses import dataclass
from functools import lru_cache

from curator.records import Role

_TITLE = (
    r"(?:君|さん|氏|[委議]員|(?<![成延])長|大臣|官|[知理幹参主]事|主[査幹]|総[裁理]|代理|補佐|監"
    r"|管理者|(?:参考|公述|証)人|[\d〇一二三四五六七八九十百]番)"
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


@dataclass(frozen=True, slots=True)
class Speaker:
    name: str = ""
    position: str = ""
    """The office, title or seat."""
    role: Role | None = None


_BRACKETED = re.compile(r"([^（(【]*)[（(【](.*)[）)】]([^）)】]*)")
_HONORIFIC = re.compile(r"(?:君|くん|さん|氏|様)\Z")
_SEAT = re.compile(r"(?:議席)?第?[\d〇一二三四五六七八九十百]+番")
_ENDS_IN_OFFICE = re.compile(
    rf"(?:{_TITLE}|事務局|当局|執行部|書記|代行|技師|主任|参与|秘書|説明員|[専門査導進談]員|[査入]役"
    r"|教諭|保健師|担当|者|委員会|陳述人|監査人|議員)\Z"
)
_PLAIN_TITLE = re.compile(
    r"(.*?)((?:副|仮|臨時|年長)?(?:議長|委員長|会長|座長|[市区町村]長|知事)(?:代理)?"
    r"|(?:委員外|紹介)?議員|(?:教育|(?:代表)?監査|分科)?委員|教育長|(?:政府)?参考人)"
)
_BODY = re.compile(
    r"常任|特別|運営|委員会|管理|総務|文教|厚生|建設|経済|産業|予算|決算|福祉|環境|教育|公安|人事|農業"
    r"|監査|審査|分科|協議|審議|民生|企画|財政|広報|規制|取引|消防|水道|部\Z"
)
_BOARD = re.compile(r"教育委員|公安|管理|人事|農業|監査|規制|取引|公平")
_OF_THE_ASSEMBLY = re.compile(r"(?:議員|委員|議長|委員長|分科会長)\Z")
_CHAIR = re.compile(r"(?:副|仮|臨時|年長|小|分科)?(?:議長|委員長|会長|主査|座長)(?:代理)?")


def is_title(text: str) -> bool:
    """Whether a text without spaces ends as a speaker's office, seat or name does."""
    return bool(_ENDS_IN_OFFICE.search(text))


@lru_cache(maxsize=1 << 10)
def parse_speaker(label: str) -> Speaker:
    """知事（小池百合子君）, （山田太郎市長）, １番 山田議員 or 山田委員, taken apart."""
    label = "".join(label.split()).lstrip("○◯〇◎◆◇△●")
    name, position = _name_and_position(label)
    return Speaker(name, position, role_of(position) or (Role.MEMBER if "君" in label else None))


def role_of(position: str) -> Role | None:
    if _CHAIR.fullmatch(position):
        return Role.CHAIR
    if _SEAT.match(position) or (_OF_THE_ASSEMBLY.search(position) and not _BOARD.search(position)):
        return Role.MEMBER
    return Role.OFFICIAL if position else None


def _name_and_position(label: str) -> tuple[str, str]:
    if not (parts := _BRACKETED.fullmatch(label)):
        return _run_together(label)
    before, inside, after = parts.groups()
    if "）（" in inside or ")(" in inside:  # A party follows the name.
        first, *_, inside = re.split(r"[）)][（(]", inside)
        inside = inside if _HONORIFIC.search(inside) else first
    elif (last := max(inside.rfind("（"), inside.rfind("("))) >= 0:
        before, inside = label[: len(before) + 1 + last], inside[last + 1 :]
    if after not in ("", "君", "議員"):  # 山田（花）委員 tells two 山田 apart.
        name, position = _run_together(before + after)
        return (f"{name}（{inside}）", position) if name == before else (name, position)
    if not before:
        return _run_together(inside)
    if _SEAT.fullmatch(inside) or not is_title(before):  # 山田太郎（市長）
        return _run_together(before)[0], inside
    if before.endswith(("議員", "委員", "君")) and (own := _run_together(before))[0]:
        return own  # 山田議員（会派）
    name = re.sub(r"(?<=..)(?:議員|委員)\Z", "", _HONORIFIC.sub("", _SEAT.sub("", inside)))
    titled = _PLAIN_TITLE.fullmatch(name)
    return titled[1] if titled and before.endswith(titled[2]) else name, before


def _run_together(label: str) -> tuple[str, str]:
    bare = _HONORIFIC.sub("", label)
    if seat := _SEAT.match(bare):
        return re.sub(r"(?:議員|委員)\Z", "", bare[seat.end() :]).lstrip("・、"), seat[0]
    if bare != label and not _PLAIN_TITLE.fullmatch(bare):
        leading = re.fullmatch(r"(.*(?:.長|知事|大臣|委員|参考人))(.{2,})", bare)
        return (leading[2], leading[1]) if leading else (bare, "")
    if not is_title(bare):
        return bare, ""
    if (titled := _PLAIN_TITLE.fullmatch(bare)) and not _BODY.search(titled[1]):
        return titled[1], titled[2]
    end = _end_of_name(bare)
    return bare[:end], bare[end:]


def _end_of_name(label: str) -> int:
    """In 山田総務部長, where the office starts: at the first common word after a person's name."""
    from curator.text.japanese.words import words

    end, is_person = 0, False
    for word in words(label):
        is_name = word.detail == "人名" or (word.subpos == "固有名詞" and not end)
        if not is_name and (len(word.surface) > 1 or word.surface in "副兼市区町村県都"):
            break
        is_person |= word.detail == "人名" or (is_name and len(label) - len(word.surface) > 3)
        end += len(word.surface)
    is_place = label[end : end + 1] in "市区町村県都" or label.startswith(("支所", "総合支所"), end)
    return end if is_person and end < len(label) - 1 and not (is_place and end < 3) else 0

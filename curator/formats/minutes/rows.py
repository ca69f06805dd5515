"""Minutes in a table or in JSON, with a row or an object for each utterance, however deep."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from curator.formats import limits
from curator.formats.common import columns, markup, values
from curator.formats.common.input_file import Input
from curator.formats.documents.document import Document, of_text
from curator.formats.interface import Fields, Record
from curator.formats.minutes import headings, sittings
from curator.formats.minutes.sittings import Minutes, Turn
from curator.formats.minutes.speaker_lines import speaker_line
from curator.records import CuratorError, Role, fingerprint
from curator.text.japanese.speakers import Speaker, parse_speaker, role_of

_NAMES = {
    "speaker": "speakername 発言者氏名 話者名 name 名前 member",
    "position": "役職 役職名 職名 肩書 肩書き 発言者役職 position speakerposition "
    "speakertitle role speakerrole 役割 区分 発言者区分",
    "date": "日付 開催日 開催年月日 年月日 会議日 日時 date meetingdate heldon",
    "meeting": "会議名 会議名称 会議 meeting meetingname meetingtitle councilname nameofmeeting",
    "assembly": "自治体 自治体名 議会 議会名 municipality assembly prefecture city",
    "day": "号 号数 日目 scheduleid schedulename",
}
_SHARED_FIELDS = frozenset({"text", "speaker", "topic"})
_CHAIRING = re.compile(
    r"開会|会議を|日程|休憩|再開|散会|閉会|異議|許し|許可|どうぞ"
    r"|答弁を|質疑|(?:議員|君|委員|長|さん)。?\s*\Z"
)
_ROLES = {role.value: role for role in Role} | {
    **dict.fromkeys(("質問者", "質問"), Role.MEMBER),
    **dict.fromkeys(("答弁者", "答弁", "理事者", "執行部", "その他"), Role.OFFICIAL),
}
_FRONT_MATTER = 20_000
_NO_SPEAKER = ("null", "△", "（名簿", "名簿", "議事日程", "会議録情報")
_KANA = re.compile("[ぁ-ん]")


def minutes_in(records: Sequence[Record], file: Input) -> list[Minutes]:
    """The sittings in some records; none if they look like speeches that someone has prepared."""
    is_flat = all(_has_own_text(record.fields, file) for record in records)
    rows: list[Fields] = []
    for record in records:
        outer = _scalars(record.around or {})
        rows += [outer | record.fields] if is_flat else _flattened(record.fields, outer, 0)
    if not (taken := _columns(rows, file, is_flat)):
        return []
    rows = [row for row in rows if _cell(row, taken["text"])]
    if not any(
        _KANA.search(row[taken["text"]]) for row in rows[:50] if type(row[taken["text"]]) is str
    ):
        return []
    is_forced = bool(file.options.minutes)
    if not is_forced and is_flat and not _is_proceedings(rows, taken):
        return []
    found = [
        m for group in _by_sitting(rows, taken) for m in _sitting_in(group, taken, file, is_flat)
    ]
    if not is_flat and not is_forced and not sittings.are_evident(found):
        return []
    if found:
        file.note(f"Columns: {', '.join(columns.described(taken.items()))}")
    return found


def _has_own_text(fields: Fields, file: Input) -> bool:
    column = columns.assign(fields, file.options.mapping).get("text")
    return column is not None and isinstance(fields[column], str | None)


def _scalars(fields: Fields) -> Fields:
    """The fields that hold one value, with those of inner objects such as {"meeting": {…}}."""
    inner = {
        key if key in ("date", "title") else f"{name}_{key}": item
        for name, value in fields.items()
        if isinstance(value, dict)
        for key, item in value.items()
    }
    return {k: v for k, v in (inner | fields).items() if not isinstance(v, dict | list)}


def _flattened(value: object, outer: Fields, depth: int) -> Iterator[Fields]:
    """Each innermost object, with the fields of those around it."""
    if depth > limits.NESTING:
        return
    if isinstance(value, str):
        yield outer | {"[]": value}
    elif isinstance(value, list):
        for item in value:
            yield from _flattened(item, outer, depth + 1)
    elif isinstance(value, dict):
        own = _scalars(value)
        yield outer | own
        shared = outer | {k: v for k, v in own.items() if len(str(v)) < 100 and "。" not in str(v)}
        for item in value.values():
            if isinstance(item, dict | list):
                yield from _flattened(item, shared, depth + 1)


def _columns(rows: list[Fields], file: Input, is_flat: bool) -> dict[str, str]:
    """From each field to its column. In nested JSON, the text is the key with most full stops."""
    names = list(dict.fromkeys(name for row in rows for name in row))
    mapping = file.options.mapping
    usual = columns.assign(names, mapping)
    if not is_flat:
        stops = Counter[str]()
        for row in rows:
            stops.update({k: v.count("。") for k, v in row.items() if isinstance(v, str)})
        if not +stops or not usual.keys().isdisjoint(("summary", "sentences")):
            return {}
        # An object's text also stands in its parent's row, under a longer name.
        text = max(stops, key=lambda name: (stops[name], -len(name)))
        rows = [row for row in rows if text in row]
        names = list(dict.fromkeys(name for row in rows for name in row))
        usual = columns.assign(names, mapping) | {"text": text}
    taken = {f: column for f, column in usual.items() if f in _SHARED_FIELDS}
    keys = {columns.spelling(name): name for name in names if name not in taken.values()}
    for field, known in _NAMES.items():
        name = next((keys[key] for key in known.split() if key in keys), None)
        if name and field not in taken and field not in mapping:
            taken[field] = name
    for name in (usual.get("title"), keys.get("name")):
        if name and all(headings.MEETING.search(_cell(row, name)) for row in rows[-20:]):
            taken = {"meeting": name} | {f: c for f, c in taken.items() if c != name}
    # Some systems give each utterance its speaker as a title.
    if (title := usual.get("title")) and "speaker" not in taken and title not in taken.values():
        named = (speaker_line(_cell(row, title)) for row in rows)
        last = markup.plain(_cell(rows[-1], taken.get("text")))
        if 2 * sum(bool(x and not x.words) for x in named) > len(rows) and not _is_marked(last):
            taken["speaker"] = title
    return taken if "text" in taken else {}


def _cell(row: Fields, column: str | None) -> str:
    value = row.get(column or "")
    return "" if value is None else str(value).strip()


def _who(row: Fields, taken: dict[str, str]) -> Speaker:
    who = parse_speaker(_cell(row, taken.get("speaker"))[:100])
    position = "".join(_cell(row, taken.get("position")).split())
    if position in _ROLES:
        return who if who.position else replace(who, role=_ROLES[position])
    return Speaker(who.name, position, role_of(position)) if position else who


def _is_proceedings(rows: list[Fields], taken: dict[str, str]) -> bool:
    """Prepared speeches have no chair who runs the meeting, nor the columns of a record of one."""
    roles = set()
    for row in rows:
        text = _cell(row, taken["text"])
        if "speaker" in taken or "position" in taken:
            roles.add(role := _who(row, taken).role)
            if role is Role.CHAIR and _CHAIRING.search(text):
                return len(rows) > 1
        for line in markup.plain(text[:_FRONT_MATTER]).splitlines():
            found = speaker_line(line)
            if found and parse_speaker(found.label).role is Role.CHAIR and _CHAIRING.search(text):
                return True
            if sittings.SPOKEN.search(line):
                break
    is_record = taken.keys() >= {"position", "date", "meeting"} and "topic" not in taken
    return is_record and roles >= {Role.MEMBER, Role.OFFICIAL}


def _by_sitting(rows: list[Fields], taken: dict[str, str]) -> list[list[Fields]]:
    """The rows with one date, meeting, assembly and day. A blank cell continues the one above."""
    groups: dict[tuple[str, ...], list[Fields]] = {}
    above = {taken[f]: "" for f in ("date", "meeting", "assembly", "day") if f in taken}
    for row in rows:
        above = {column: _cell(row, column) or was for column, was in above.items()}
        if day := taken.get("date"):
            above[day] = headings.date_in(headings.cell_date(above[day])) or above[day]
        groups.setdefault(tuple(above.values()), []).append(row | above)
    return list(groups.values())


def _sitting_in(
    rows: list[Fields], taken: dict[str, str], file: Input, is_flat: bool
) -> list[Minutes]:
    """One sitting's rows. Their speakers are in a column, or else at the start of their texts."""
    texts = [_lines(_cell(row, taken["text"])) for row in rows]
    introduced = sum(any(map(_is_marked, lines[:3])) for lines in texts)
    whole_ids = [_own_id(row, file) if is_flat else "" for row in rows]
    is_named = False
    if "speaker" in taken or "position" in taken:
        turns = [_turn(*each, taken) for each in zip(rows, texts, whole_ids, strict=True)]
        for above, turn in pairwise(turns):
            if turn.who == Speaker() and any(map(sittings.SPOKEN.search, turn.lines[:1])):
                turn.who = above.who
        found = [Minutes([], turns)]
        is_named = 2 * sum(turn.who != Speaker() for turn in turns) > introduced
        if turns[0].who == Speaker() and len(turns) > 1:  # A roll call, with the heading above it.
            front = turns[0].lines
            found = [Minutes([], turns, headings.date_of(front), headings.title_of(front))]
    if not is_named:
        found = sittings.in_document(Document([line for lines in texts for line in lines]))
        # A turn belongs to the row that ends as it does.
        owners = {x[-1].rstrip()[-20:]: id for x, id in zip(texts, whole_ids, strict=True) if x}
        for turn in (turn for each in found for turn in each.turns):
            ending = turn.lines[-1].rstrip()[-20:]
            turn.whole_id = owners.get(ending, "") if len(rows) > 1 else whole_ids[0]
    title = " ".join(_cell(rows[0], taken.get("meeting")).split()).strip(":： ")
    title = title.removesuffix("本文").strip()
    if (assembly := _cell(rows[0], taken.get("assembly"))) not in title:
        title = f"{assembly} {title}".strip()
    date = headings.date_in(_cell(rows[0], taken.get("date"))) or headings.date_in(title)
    return [replace(m, date=date or m.date, title=title or m.title) for m in found]


def _is_marked(line: str) -> bool:
    return bool((found := speaker_line(line)) and found.mark)


def _lines(text: str) -> list[str]:
    return of_text(markup.plain(text)).lines


def _turn(row: Fields, lines: list[str], whole_id: str, taken: dict[str, str]) -> Turn:
    who, prefix = _who(row, taken), ""
    if _cell(row, taken.get("speaker")).startswith(_NO_SPEAKER):
        who = Speaker()
    if lines and (own := speaker_line(lines[0])) and own.mark:
        named = parse_speaker(own.label)
        if named.role:
            who = Speaker(who.name or named.name, named.position or who.position, named.role)
            lines, prefix = [own.words, *lines[1:]], own.prefix
    used = {column for field, column in taken.items() if field not in ("assembly", "day")}
    meta = {name: value for name, value in row.items() if name not in used}
    return Turn(who, lines, prefix, meta, _cell(row, taken.get("topic")), whole_id)


def _own_id(row: Fields, file: Input) -> str:
    """The id that a row has when it is read as a speech."""
    assigned = columns.assign(row, file.options.mapping)
    with suppress(CuratorError):
        id, *rest = (
            values.string(row.get(assigned.get(name, "")), name)
            for name in ("id", "text", "title", "topic", "speaker")
        )
        return id.strip() or fingerprint(*rest)[:12]
    return ""

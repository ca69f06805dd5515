"""Which column or key holds which of Curator's fields."""

import re
import shlex
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache

from curator.formats import limits
from curator.formats.common.values import as_list, blank, shown
from curator.records import CuratorError
from curator.text import fold

NAMES = {
    "id": "id speechid paperid docid documentid articleid 発言id 識別子 発言番号 管理番号 番号 no",
    "text": "text sentence 文 本文 発言 発言内容 発言本文 原文 テキスト speech utterance body "
    "content article document transcript source abstract",
    "summary": "summary references summaries reference target highlights tldr "
    "要約 要約文 参照要約 要旨 概要",
    "limit": "limit maxlength lengthlimit 字数 字数制限 制限字数 文字数制限 上限 文字数 length",
    "title": "title maintopic タイトル 題名 表題 件名",
    "topic": "topic subtopic heading トピック 議題 見出し テーマ",
    "speaker": "speaker author 発言者 発言者名 話者 質問者 議員名 氏名",
    "role": "role",
    "sitting": "sitting",
    "replies_to": "repliesto",
    "turns": "turns",
    "split": "split 分割",
    "language": "language lang 言語",
    "multi_topic": "multitopic 複数トピック",
    "status": "status",
    "note": "note",
    "drafted": "drafted",
    "for_print": "forprint",
    "draft_summary": "draftsummary",
    "approved_summary": "approvedsummary",
    "documents": "documents",
    "sentences": "sentences",
    "label": "label ラベル 判定",
    "n": "n sentenceno sentencenumber sentenceid 文番号",
    "of": "of redundantof 重複先",
    "topics": "topics",
}
"""The usual names of each field. Where a file has several, `assign_by_values` chooses one."""

ENTRY = "question or answer"
"""What is wanted of a newsletter, whose columns have these names."""
_ENTRY_NAMES = {
    "date": "date 日付 質問日 開催日 年月日 月日 日にち 会議日",
    "topic": "topic subtopic heading 見出し 小見出し 質問項目 質問事項 項目 テーマ 件名 議題 "
    "タイトル トピック title headline",
    "asker": "asker questionspeaker questioner member 質問者 質問者名 質問議員 "
    "議員名 議員 氏名 発言者",
    "question": "question questionsummary q 質問 問 質問要旨 質問の要旨 質問内容 質問要約 質問概要 "
    "質問文 質疑 問い",
    "answerer": "answerer answerspeaker respondent 答弁者 答弁者名 回答者",
    "answer": "answer answersummary a 答弁 答 答弁要旨 答弁の要旨 答弁内容 答弁要約 答弁概要 "
    "答弁文 回答 回答内容 回答要旨 答え",
}

SENTENCE_FIELDS = ("label", "n", "of", "topics")
_SPEECH_IDS = ("speechid", "docid", "documentid", "発言id")
_SOURCES = {"text", "sentences", "documents"}
_PROSE = re.compile(r"[。！？]|\w \w+[.!?]|(?:\w+,? ){5}|[ぁ-ん].{15}")


def spelling(name: str) -> str:
    """A column's name as it is compared."""
    return re.sub(r"[\s_.\-]", "", fold(name))


def assign(names: Iterable[str], mapping: Mapping[str, str], wanted: str = "") -> dict[str, str]:
    """From each field that the file has to its column."""
    return _assign(tuple(names), tuple(mapping.items()), wanted == ENTRY)


@lru_cache(maxsize=256)
def _assign(
    names: tuple[str, ...], mapping: tuple[tuple[str, str], ...], of_entry: bool = False
) -> dict[str, str]:
    known = _ENTRY_NAMES if of_entry else NAMES
    chosen = _chosen(mapping)
    if unknown := [field for field in chosen if field not in known]:
        raise CuratorError(f"--map knows no field {shown(unknown[0])}. Use {', '.join(known)}.")
    found = by_names(names, known, chosen)
    mapped = [found[field] for field in chosen if field in found]
    free = {spelling(name): name for name in reversed(names) if name not in mapped}
    _pair_abstract(found, free, chosen)
    # Beside the speech's id, a sentence's plain `id` is its own.
    speech_id = next((free[key] for key in _SPEECH_IDS if key in free), None)
    if speech_id and per_sentence(found) and "id" not in chosen:
        found["id"] = speech_id
    return found


def _chosen(mapping: Iterable[tuple[str, str]]) -> dict[str, str]:
    """--map also takes `reference` and `references`, as exports call the summary."""
    return {"summary" if field.startswith("reference") else field: c for field, c in mapping}


def by_names(
    names: Collection[str], usual: Mapping[str, str], mapping: Mapping[str, str]
) -> dict[str, str]:
    """From each field to its column: the one that is mapped, else the first with a usual name."""
    free = {spelling(name): name for name in reversed([*names])}
    found = {}
    for field, column in mapping.items():
        if column and (name := column if column in names else free.get(spelling(column))):
            found[field] = name
    free = {key: name for key, name in free.items() if name not in found.values()}
    for field, keys in usual.items():
        if field not in mapping and (key := next((k for k in keys.split() if k in free), None)):
            found[field] = free[key]
    return found


def _pair_abstract(found: dict[str, str], free: dict[str, str], chosen: dict[str, str]) -> None:
    """An abstract is the source of a shorter summary, but the summary of a longer source."""
    if "abstract" not in free or "summary" in found or "summary" in chosen:
        return
    if found.get("text") == free["abstract"]:
        longer = ("description", "fulltext", "maintext", "paper")
        found["text"] = next((free[key] for key in longer if key in free), found["text"])
    if found.get("text", free["abstract"]) != free["abstract"]:
        found["summary"] = free["abstract"]


def is_abstract(column: str) -> bool:
    return spelling(column) == "abstract"


def assign_by_values(fields: Mapping[str, object], mapping: Mapping[str, str]) -> dict[str, str]:
    """As `assign`, but where two columns could be the text or the summary, their values decide.

    An empty one gives way. Of two that are filled, one must have the field's own name.
    """
    assigned = assign(fields, mapping)
    for field, rival in _rivals(tuple(fields), tuple(mapping.items())):
        column, other = assigned[field], fields[rival]
        own = fields[column]
        if _is_empty(own):
            if _is_prose(other) or (field == "summary" and _is_text(other)):
                assigned = assigned | {field: rival}
        elif spelling(column) != field and _is_prose(other) and not _repeats(own, other):
            raise CuratorError(
                f"both {column} and {rival} could be the {field}. Choose with "
                f"{option(field, column)} or {option(field, rival)}."
            )
    return assigned


@lru_cache(maxsize=256)
def _rivals(names: tuple[str, ...], mapping: tuple[tuple[str, str], ...]) -> list[tuple[str, str]]:
    """The columns that no field took, each with the field whose usual name it has."""
    assigned = _assign(names, mapping)
    return [
        (field, name)
        for field in (["summary"] if named_by_sentence(assigned) else ["text", "summary"])
        if field in assigned and field not in _chosen(mapping)
        for name in names
        if name not in assigned.values()
        and (field == "summary" if is_abstract(name) else spelling(name) in NAMES[field].split())
    ]


def _is_empty(value: object) -> bool:
    return all(map(blank, as_list(value)))


def _is_text(value: object) -> bool:
    return not _is_empty(value) and all(isinstance(item, str) for item in as_list(value))


def _is_prose(value: object) -> bool:
    return _is_text(value) and any(_PROSE.search(str(item)[:300]) for item in as_list(value))


def _repeats(own: object, other: object) -> bool:
    return all(item in as_list(own) for item in as_list(other))


def has(field: str, assigned: Mapping[str, str]) -> bool:
    if field == ENTRY:
        return "question" in assigned or "answer" in assigned
    return not _SOURCES.isdisjoint(assigned) if field == "text" else field in assigned


def per_sentence(assigned: Mapping[str, str]) -> bool:
    """Whether a record with these columns is one sentence, and not a whole speech."""
    return "text" in assigned and ("label" in assigned or named_by_sentence(assigned))


def named_by_sentence(assigned: Mapping[str, str]) -> bool:
    """Whether the columns say so outright. A label alone may also be a whole document's."""
    return "n" in assigned or spelling(assigned.get("text", "")) in ("sentence", "文")


def option(field: str, column: str) -> str:
    """The --map that names a column, as it must be typed in a shell."""
    typed = column if re.fullmatch(r"[\w.-]+", column) else shlex.quote(column)
    return f"--map {field}={typed}"


def described(taken: Iterable[tuple[str, str]]) -> list[str]:
    """Pairs of a field and its column, as the user is told of them."""
    return [column if column == field else f"{column} → {field}" for field, column in taken]


def check_mapped(mapping: Mapping[str, str], found: Collection[str], name: str) -> None:
    """Refuse a --map whose field was not found in any record of a file."""
    for field, column in mapping.items():
        if column and field not in found:
            raise CuratorError(f"{name}: no column is called {column}. Correct --map {field}=.")


def missing(field: str, sample: Mapping[str, object], can_map: bool = True) -> CuratorError:
    """The error for a record without a field, which suggests its longest text, however deep."""
    among = ", ".join(name[:30] for name in list(sample)[:20]) or "no columns"
    taken = assign(sample, {}).values()
    texts = [(path not in taken, size, path) for path, size in _texts(sample, "", 0)]
    if field == ENTRY:
        remedy = "Name them with --map question=COLUMN and --map answer=COLUMN."
    elif can_map and texts:
        remedy = f"Name it with {option(field, max(texts, key=lambda text: text[:2])[2])}."
    else:
        remedy = f"Give it one called {field}."
    return CuratorError(f"no {field} column among {among}. {remedy}")


def _texts(value: object, path: str, depth: int) -> Iterator[tuple[str, int]]:
    """The path to each text in a value, and its length."""
    if depth > limits.NESTING:
        return
    if path and (_is_text(value) or (depth == 1 and blank(value))):
        yield path, sum(len(str(item or "")) for item in as_list(value))
    elif isinstance(value, Mapping):
        for name, item in value.items():
            yield from _texts(item, f"{path}.{name}" if path else name, depth + 1)
    elif isinstance(value, list):
        for item in value:
            if isinstance(item, Mapping):
                yield from _texts(item, path, depth + 1)

"""Which column or key holds which of Curator's fields."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from curator.formats.values import shown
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
    "split": "split 分割",
    "language": "language lang 言語",
    "multi_topic": "multitopic 複数トピック",
    "status": "status",
    "note": "note",
    "drafted": "drafted",
    "draft_summary": "draftsummary",
    "approved_summary": "approvedsummary",
    "documents": "documents",
    "sentences": "sentences",
    "label": "label ラベル 判定",
    "n": "n sentenceno sentencenumber sentenceid 文番号",
    "of": "of redundantof 重複先",
    "topics": "topics",
}
"""The usual names of each field. Where a file has several, the earliest wins."""

SENTENCE_FIELDS = ("label", "n", "of", "topics")
_SPEECH_IDS = ("speechid", "docid", "documentid", "発言id")
_SOURCES = {"text", "sentences", "documents"}


def _key(name: str) -> str:
    return re.sub(r"[\s_.\-]", "", fold(name))


def assign(names: Iterable[str], mapping: Mapping[str, str]) -> dict[str, str]:
    """From each field that the file has to its column."""
    return _assign(tuple(names), tuple(mapping.items()))


@lru_cache(maxsize=256)
def _assign(names: tuple[str, ...], mapping: tuple[tuple[str, str], ...]) -> dict[str, str]:
    chosen = {"summary" if field.startswith("reference") else field: c for field, c in mapping}
    if unknown := [field for field in chosen if field not in NAMES]:
        raise CuratorError(f"--map knows no field {shown(unknown[0])}. Use {', '.join(NAMES)}.")
    free = {_key(name): name for name in reversed(names)}
    found = {}
    for field, column in chosen.items():
        if column and (name := column if column in names else free.get(_key(column))):
            found[field] = name
    free = {key: name for key, name in free.items() if name not in found.values()}
    for field, usual in NAMES.items():
        if field not in chosen and (key := next((k for k in usual.split() if k in free), None)):
            found[field] = free[key]
    # Beside the speech's id, a sentence's plain `id` is its own.
    speech_id = next((free[key] for key in _SPEECH_IDS if key in free), None)
    if speech_id and per_sentence(found) and "id" not in chosen:
        found["id"] = speech_id
    return found


def has(field: str, assigned: Mapping[str, str]) -> bool:
    return not _SOURCES.isdisjoint(assigned) if field == "text" else field in assigned


def per_sentence(assigned: Mapping[str, str]) -> bool:
    """Whether a record with these columns is one sentence, and not a whole speech."""
    return "text" in assigned and (
        "label" in assigned or "n" in assigned or _key(assigned["text"]) in ("sentence", "文")
    )


def missing(field: str, sample: Mapping[str, object]) -> CuratorError:
    """The error for a record without a field, which suggests its longest value."""
    among = ", ".join(name[:30] for name in list(sample)[:20]) or "no columns"
    likely = max(sample, key=lambda name: len(str(sample[name] or "")), default="COLUMN")
    return CuratorError(
        f"no {field} column among {among}. Name it with --map {field}={likely[:30]}."
    )

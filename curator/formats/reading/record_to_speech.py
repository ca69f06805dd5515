"""The one place where a record becomes a `Speech`, and is checked."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import Any

from curator.formats import limits
from curator.formats.annotation_tools import span_labels
from curator.formats.common import redundant_links, values
from curator.formats.interface import Fields, ReadOptions, Record
from curator.formats.limits import CUT_IT
from curator.records import (
    CuratorError,
    Label,
    Language,
    Origin,
    Role,
    Sentence,
    Span,
    Speech,
    Split,
    Status,
    Vote,
    fingerprint,
)
from curator.text import default_limit
from curator.text.detection import language_of, other_language
from curator.text.sentences import split_sentences
from curator.text.topics import has_topics

_NO_SOURCE = "It has no source text."
_DOCUMENT_BREAK = "\n\n"
_LANGUAGE_SAMPLE = 2000
_MAY_BE_EMPTY = (
    *("title", "topic", "speaker", "status", "note", "documents"),
    *("drafted", "draft_summary", "approved_summary"),
    *values.OF_MINUTES,
)
# Equal values share one object, which saves a fifth of the memory that a file's speeches take.
_offset = lru_cache(maxsize=1 << 14)(int)
_names = lru_cache(maxsize=256)(frozenset[str])


def build(record: Record, options: ReadOptions) -> Speech:
    """A speech from a record whose fields have Curator's names."""
    with values.at(record.place):
        fields = record.fields
        text, given, documents = _source(fields)
        limits.check(len(text), limits.SPEECH_CHARACTERS, "the speech", "characters", CUT_IT)
        references = _references(fields.get("summary"))
        title, topic, speaker, note = (
            values.string(fields.get(name), name) for name in ("title", "topic", "speaker", "note")
        )
        language = (
            options.language
            or values.choice(Language, fields.get("language"))
            or _language(text[:_LANGUAGE_SAMPLE] or "".join(references))
        )
        sentences = _sentences(text, given, documents, language)
        if record.annotations is None:
            sentences, repairs = redundant_links.linked(sentences)
        else:
            sentences, repairs = span_labels.annotated(record.annotations, sentences)
        status = values.choice(Status, fields.get("status"), is_column=True)
        is_held = status in (Status.FLAGGED, Status.EXCLUDED)
        if sentences and span_labels.is_reviewed(record.annotations) and not is_held:
            status = Status.REVIEWED
        if not sentences and status is None:
            status, note = Status.EXCLUDED, note or _NO_SOURCE
        limit = options.limit if options.limit is not None else fields.get("limit")
        multi_topic = fields.get("multi_topic")
        if values.blank(multi_topic):
            multi_topic = any(map(has_topics, references))
        speech = Speech(
            id=_id(fields.get("id")) or fingerprint(text, title, topic, speaker, *references)[:12],
            text=text,
            sentences=sentences,
            limit=default_limit(text, language) if values.blank(limit) else values.limit(limit),
            references=references,
            language=language,
            multi_topic=options.multi_topic or values.flag(multi_topic, "multi_topic"),
            title=title,
            topic=topic,
            speaker=speaker,
            meta=_meta(fields.get("meta")),
            documents=documents,
            split=values.choice(Split, fields.get("split"), is_column=True) or Split.TRAIN,
            status=status or Status.UNREVIEWED,
            note=" ".join(filter(None, [note, *repairs])),
            for_print=values.flag(fields.get("for_print"), "for_print"),
            drafted=values.flag(fields.get("drafted"), "drafted"),
            draft_summary=values.string(fields.get("draft_summary"), "draft_summary"),
            approved_summary=values.string(fields.get("approved_summary"), "approved_summary"),
            role=values.choice(Role, fields.get("role")),
            sitting=values.string(fields.get("sitting"), "sitting").strip(),
            replies_to=_ids(fields.get("replies_to")),
            turns=_turns(fields.get("turns")),
            whole_id=fields.get("whole_id", ""),
            unstated=_unstated(record, given, options),
            place=record.place,
        )
    edited = fields.get("group") is not None and fields["group"] != speech.group
    return _without_auto_labels(speech) if edited else speech


def _language(sample: str) -> Language:
    if other := other_language(sample):
        raise CuratorError(
            f"the text looks like {other}, and Curator has rules only for Japanese and English. "
            "Remove it, or read it by the rules of one with --language ja or --language en."
        )
    return language_of(sample)


def _unstated(record: Record, given: list[Any], options: ReadOptions) -> frozenset[str]:
    """The fields on which a record is silent, which an update therefore leaves as they are.

    A blank cell states that a field is empty, unless it is one that cannot be.
    """
    fields = record.fields
    stated = {name: name in fields for name in _MAY_BE_EMPTY} | {
        "references": "summary" in fields,
        "multi_topic": "multi_topic" in fields or options.multi_topic,
        "limit": not values.blank(fields.get("limit")) or options.limit is not None,
        "language": not values.blank(fields.get("language")) or options.language is not None,
        "split": not values.blank(fields.get("split")),
        "sentences": bool(given),
        "labels": any(isinstance(item, dict) and "label" in item for item in given)
        if record.annotations is None
        else span_labels.has_work(record.annotations, fields),
    }
    return _names(tuple(name for name, is_stated in stated.items() if not is_stated))


def _without_auto_labels(speech: Speech) -> Speech:
    """The text, references or limit changed after the export, so its auto labels are void."""
    sentences = (
        Sentence(s.n, s.start, s.end, s.text, kept=s.kept)
        if s.origin is Origin.AUTO
        else replace(s, auto_label=None)
        for s in speech.sentences
    )
    return replace(speech, sentences=tuple(sentences))


def _id(value: object) -> str:
    id = values.string(value, "the id").strip()
    limits.check(len(id), limits.ID_CHARACTERS, "the id", "characters", "Shorten it.")
    return id


def _ids(value: object) -> tuple[str, ...]:
    items = re.split(r"[\s,;]+", value) if isinstance(value, str) else value
    return tuple(filter(None, map(_id, values.listed(items, "replies_to"))))


def _turns(value: object) -> tuple[tuple[int, str], ...]:
    if not values.fits("turns", value):
        raise CuratorError("turns are damaged. Give each a start and a speaker.")
    turns = values.listed(value, "turns")
    return tuple(sorted((t["start"], values.string(t["speaker"], "a speaker")) for t in turns))


def _meta(value: object) -> Fields:
    meta = values.keyed(value or {}, "meta")
    for name, item in meta.items():
        if not (isinstance(item, str | int) and f"{name}{item}".isprintable()):  # Most are.
            values.check_json([name, item], f"the field {values.shown(name)}")
    return meta


def _references(value: object) -> tuple[str, ...]:
    items = values.as_list(value)
    limits.check(len(items), limits.REFERENCES, "the speech", "references", "Keep fewer.")
    references = tuple(values.string(item, "the summary") for item in items)
    longest = max(map(len, references), default=0)
    limits.check(longest, limits.REFERENCE_CHARACTERS, "the summary", "characters", "Shorten it.")
    return tuple(reference for reference in references if reference.strip())


def _source(fields: Fields) -> tuple[str, list[Any], tuple[int, ...]]:
    """The text, the sentences if the record gives them, and where its documents start."""
    text: Any = fields.get("text")
    given = values.listed(fields.get("sentences"), "sentences")
    documents = values.listed(fields.get("documents"), "documents")
    if isinstance(text, list):
        text, given = None, text
    limits.check(
        max(len(given), len(documents)), limits.SPEECH_SENTENCES, "the speech", "sentences", CUT_IT
    )
    if not all(type(document) is int for document in documents):
        return _cluster(documents)
    if text is None:
        given = [item for item in given if _text_of(item)]
        text = "\n".join(map(_text_of, given))
        given = [
            item | {"text": _text_of(item), "start": None} if isinstance(item, dict) else item
            for item in given
        ]
    text = values.string(text, "the text")
    if any(not 0 <= a < b for a, b in pairwise([*documents, len(text) + 1])):
        raise CuratorError("documents are not rising offsets into the text. Correct them.")
    return text, given, tuple(documents)


def _text_of(item: object) -> str:
    said = item.get("text") if isinstance(item, dict) else item
    if not isinstance(said, str):
        raise CuratorError(
            f"{values.shown(item)} has no text. List sentences or documents as text."
        )
    return values.string(said, "the text").strip()


def _cluster(documents: list[Any]) -> tuple[str, list[Any], tuple[int, ...]]:
    """Documents come as texts, as objects with a text, or as lists of sentences."""
    parts = list(map(values.as_list, documents))
    texts = [text for part in parts if (text := "\n".join(filter(None, map(_text_of, part))))]
    starts = list(accumulate((len(text) + len(_DOCUMENT_BREAK) for text in texts), initial=0))
    cut = all(isinstance(document, list) for document in documents)
    given = [item for part in parts for item in part if _text_of(item)] if cut else []
    return _DOCUMENT_BREAK.join(texts), given, tuple(starts[:-1])


def _sentences(
    text: str, given: list[Any], documents: tuple[int, ...], language: Language
) -> tuple[Sentence, ...]:
    if given:
        sentences = tuple(_given(text, given))
    else:
        spans = [
            (_offset(start + span.start), _offset(start + span.end))
            for start, end in pairwise(dict.fromkeys([0, *documents, len(text)]))
            for span in split_sentences(text[start:end], language)
        ]
        sentences = tuple(Sentence(n, a, b, text[a:b]) for n, (a, b) in enumerate(spans, 1))
    limits.check(len(sentences), limits.SPEECH_SENTENCES, "the speech", "sentences", CUT_IT)
    if sentences:
        longest = max(sentences, key=lambda sentence: len(sentence.text))
        what = f"sentence {longest.n}"
        limits.check(len(longest.text), limits.SENTENCE_CHARACTERS, what, "characters", CUT_IT)
    return sentences


def _given(text: str, given: list[Any]) -> Iterator[Sentence]:
    """Each item is a sentence's text, or an object with its text or offsets, and its label."""
    n, end = 1, 0
    try:
        for item in given:
            if isinstance(item, dict):
                start, end = _span(text, item, end)
                yield _labelled(n, _offset(start), _offset(end), text[start:end], item)
            elif said := item.strip() if isinstance(item, str) else _text_of(item):
                start, end = _found(text, said, end)
                yield Sentence(n, _offset(start), _offset(end), said)
            else:
                continue
            n += 1
    except CuratorError as error:
        raise CuratorError(f"sentence {n}: {error}") from None


def _found(text: str, said: str, after: int) -> tuple[int, int]:
    """The offsets at which a sentence next stands in the text."""
    if not said or (start := text.find(said, after)) < 0:
        raise CuratorError(f"{values.shown(said)} is not in the text. List sentences in order.")
    return start, start + len(said)


def _span(text: str, item: Fields, after: int) -> tuple[int, int]:
    if item.get("start") is None:
        return _found(text, _text_of(item), after)
    start, end = values.count(item["start"], "start"), values.count(item.get("end"), "end")
    if not after <= start < end <= len(text):
        raise CuratorError(
            f"offsets {start} to {end} overlap the sentence before or lie outside the text. "
            "Count them in code points."
        )
    if item.get("text") not in (None, text[start:end]):
        raise CuratorError(
            f"its text is not what stands at offsets {start} to {end}. Correct them, or "
            "remove `sentences` to have the text split again."
        )
    return start, end


def _labelled(n: int, start: int, end: int, text: str, item: Fields) -> Sentence:
    mark = values.mark(item)
    votes, kept = item.get("votes"), item.get("kept")
    return Sentence(
        n,
        start,
        end,
        text,
        mark.label if mark else None,
        mark.of if mark else None,
        mark.topics if mark else (),
        (values.choice(Origin, item.get("origin")) or Origin.IMPORTED) if mark else None,
        values.string(item.get("reviewer"), "reviewer") or None,
        values.choice(Label, item.get("auto_label")),
        values.flag(item.get("disputed"), "disputed"),
        values.flag(item.get("adjudicated"), "adjudicated"),
        tuple(map(_vote, values.listed(votes, "votes"))) if votes else (),
        None if kept is None else _kept(kept, len(text)),
    )


def _vote(item: object) -> Vote:
    fields = values.keyed(item, "a vote")
    reviewer, mark = values.string(fields.get("reviewer"), "reviewer"), values.mark(fields)
    if not reviewer or mark is None:
        raise CuratorError("a vote lacks its reviewer or its label. Give both.")
    return Vote(reviewer, mark)


def _kept(value: object, length: int) -> tuple[Span, ...]:
    pairs = [values.counts(pair, "kept") for pair in values.listed(value, "kept")]
    if any(len(pair) != 2 or not pair[0] < pair[1] <= length for pair in pairs):
        raise CuratorError("kept lies outside the sentence. Give [start, end] pairs within it.")
    return tuple(Span(*pair) for pair in pairs)

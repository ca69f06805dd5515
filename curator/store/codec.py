"""The JSON in which a speech's sentences are stored: a row a speech, not a row a sentence."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import orjson

from curator.records import (
    Finding,
    FindingKind,
    Label,
    Labelling,
    Language,
    Mark,
    Origin,
    Prediction,
    Role,
    Sentence,
    Span,
    Speech,
    Split,
    Status,
)
from curator.store.cells import Part
from curator.store.statements import dump
from curator.store.stored import Auto, Lineage

_AS_IS = ("limit", "multi_topic", "title", "topic", "speaker", "meta", "note", "drafted")
_IF_ANY = (
    "draft_summary",
    "approved_summary",
    "role",
    "sitting",
    "replies_to",
    "turns",
    "for_print",
)
_NEGATIVE = Mark(Label.NEGATIVE)


def encode_speech(speech: Speech) -> str:
    """Without its id and text, which have columns."""
    names: tuple[str, ...] = (*_AS_IS, "references", "language", "documents", "split", "status")
    names += tuple(name for name in _IF_ANY if getattr(speech, name))
    sentences = [
        (s.start, s.end, s.label, s.of, s.topics) if s.label else (s.start, s.end)
        for s in speech.sentences
    ]
    return dump({name: getattr(speech, name) for name in names} | {"sentences": sentences})


def decode_speech(speech_id: str, text: str, data: str) -> Speech:
    values = orjson.loads(data)
    values |= {
        "role": Role(values["role"]) if "role" in values else None,
        "replies_to": tuple(values.get("replies_to", ())),
        "turns": tuple(map(tuple, values.get("turns", ()))),
    }
    return Speech(
        speech_id,
        text,
        _sentences(text, dump(values["sentences"])),
        references=tuple(values["references"]),
        language=Language(values["language"]),
        documents=tuple(values["documents"]),
        split=Split(values["split"]),
        status=Status(values["status"]),
        **{name: values[name] for name in (*_AS_IS, *_IF_ANY) if name in values},
    )


def decode_title(data: str) -> str:
    return str(orjson.loads(data)["title"])


@lru_cache(maxsize=2)  # A speech's copies are read one after another, and share these.
def _sentences(text: str, data: str) -> tuple[Sentence, ...]:
    return tuple(
        Sentence(n, a, b, text[a:b], Label(mark[0]), mark[1], tuple(mark[2]), Origin.IMPORTED)
        if mark
        else Sentence(n, a, b, text[a:b])
        for n, (a, b, *mark) in enumerate(orjson.loads(data), 1)
    )


def encode_auto(auto: Auto) -> str:
    values: dict[str, Any] = {"labeller": auto.labeller, "basis": auto.basis}
    if labelling := auto.labelling:
        values |= {
            "spans": _flat(auto.spans),
            "marks": [0 if m == _NEGATIVE else (m.label, m.of, m.topics) for m in labelling.marks],
            "chances": labelling.chances,
            "uncovered": labelling.uncovered,
            "findings": [
                (*f.span, f.kind, f.instead, f.n, f.reference) for f in labelling.findings
            ],
            "suspicion": labelling.suspicion,
            "setting": auto.setting,
        }
    return dump(values | {"inherited": True} if auto.inherited else values)


@lru_cache(maxsize=2)  # Copies share it too.
def decode_auto(data: str) -> Auto:
    values = orjson.loads(data)
    if "marks" not in values:
        return Auto(values["labeller"], values["basis"])
    marks = [Mark(Label(m[0]), m[1], tuple(m[2])) if m else _NEGATIVE for m in values["marks"]]
    findings = tuple(
        Finding(Span(start, end), FindingKind(kind), *rest)
        for start, end, kind, *rest in values.get("findings", ())
    )
    chances, suspicion = tuple(values["chances"]), values.get("suspicion", 0.0)
    labelling = Labelling(tuple(marks), chances, values["uncovered"], findings, suspicion)
    spans, setting = _spans(values["spans"]), values.get("setting", "")
    return Auto(
        values["labeller"], values["basis"], spans, labelling, setting, "inherited" in values
    )


def encode_lineage(lineage: Lineage) -> str:
    return orjson.dumps(lineage, tuple).decode()


def decode_lineage(data: str) -> Lineage:
    values = orjson.loads(data)
    parts = tuple(Part(*part) for part in values["parts"])
    return Lineage(**values | {"replaced": tuple(values["replaced"]), "parts": parts})


def encode_prediction(basis: str, spans: Sequence[Span], p: Prediction) -> str:
    return dump([basis, _flat(spans), p.scores, p.picks, p.priors, *filter(None, [p.summary])])


@lru_cache(maxsize=4)  # Opening a speech and each preview of it ask again.
def decode_prediction(data: str) -> tuple[str, tuple[Span, ...], Prediction]:
    basis, spans, scores, picks, priors, *summary = orjson.loads(data)
    return basis, _spans(spans), Prediction(tuple(scores), tuple(picks), tuple(priors), *summary)


def _flat(spans: Sequence[Span]) -> list[int]:
    return [offset for span in spans for offset in span]


def _spans(offsets: Sequence[int]) -> tuple[Span, ...]:
    return tuple(map(Span, offsets[::2], offsets[1::2]))

"""The JSON of the NTCIR-14 QA Lab-PoliInfo summarisation task."""

from collections.abc import Iterable
from typing import BinaryIO

from curator.formats.common import values
from curator.formats.interface import Fields, WriteOptions
from curator.formats.json import jsonl
from curator.records import Speech, Split
from curator.text import rules

_BREAK = "\\n"
_TITLE_BREAK = " / "
_SPLITS = {"Training": Split.TRAIN, "FormalTest": Split.TEST}
_DATASET = "Curator"
"""The key for what the task's format has no place for, such as labels."""


def recognises(fields: Fields) -> bool:
    return "ID" in fields and "Source" in fields and ("MainTopic" in fields or "Length" in fields)


def converted(fields: Fields) -> Fields:
    if _DATASET in fields:
        own = values.keyed(fields[_DATASET], _DATASET)
        others = values.listed(own.get("references"), "references")[1:]
        shown = {"references": [fields.get("Summary"), *others], "limit": fields.get("Length")}
        return {"id": fields["ID"], "text": _text(fields)} | own | shown
    text, id = _text(fields), values.string(fields["ID"], "ID")
    named = {"split": next((split for word, split in _SPLITS.items() if word in id), None)}
    plain = {"Source": text}
    if isinstance(title := fields.get("MainTopic"), str):
        plain["MainTopic"] = title.replace("<br>", _TITLE_BREAK)
    # A source without separators has not been cut into sentences yet.
    cut = {"sentences": text.split("\n")} if text != fields["Source"] else {}
    return named | fields | plain | cut


def _text(fields: Fields) -> str:
    return values.string(fields["Source"], "Source").replace(_BREAK, "\n")


def write(speeches: Iterable[Speech], stream: BinaryIO, options: WriteOptions) -> None:
    jsonl.write_array((_record(speech, options) for speech in speeches), stream)


def _record(speech: Speech, options: WriteOptions) -> Fields:
    lines = [sentence.text for sentence in speech.sentences]
    if speech.text.endswith("\n"):
        lines.append("")
    record = {
        "ID": speech.id,
        **{key: speech.meta.get(key) for key in ("Prefecture", "Date", "Meeting")},
        "Speaker": speech.speaker,
        "MainTopic": speech.title.replace(_TITLE_BREAK, "<br>"),
        "SubTopic": speech.topic or None,
        **{key: speech.meta.get(key) for key in ("StartingLine", "EndingLine")},
        "Summary": next(iter(speech.references), None),
        "Length": f"{speech.limit}{rules(speech.language).limit_suffix}",
        "Source": _BREAK.join(lines),
    }
    if options.summary:
        summary = options.summary(speech)
        return record | {"Summary": summary.text if summary else ""}
    own = jsonl.document(speech, options)
    del own["id"]
    if own["text"] == _text(record):
        del own["text"]
    return record | {_DATASET: own}

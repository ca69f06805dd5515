"""The JSON of the NTCIR-14 QA Lab-PoliInfo summarisation task."""

from collections.abc import Iterable
from typing import BinaryIO

from curator.formats import jsonl, values
from curator.formats.interface import Fields, WriteOptions
from curator.records import Language, Speech, Split

_BREAK = "\\n"
_TITLE_BREAK = " / "
_SPLITS = {"Training": Split.TRAIN, "FormalTest": Split.TEST}
_UNITS = {Language.JAPANESE: "字以内", Language.ENGLISH: " words"}
_DATASET = "Curator"
"""The key for what the task's format has no place for, such as labels."""


def recognises(fields: Fields) -> bool:
    return "ID" in fields and "Source" in fields and ("MainTopic" in fields or "Length" in fields)


def convert(fields: Fields) -> Fields:
    if _DATASET in fields:
        own = values.keyed(fields[_DATASET], _DATASET)
        return {"id": fields["ID"], "text": _text(fields)} | own
    text, id = _text(fields), values.string(fields["ID"], "ID")
    named = {"split": split for word, split in _SPLITS.items() if word in id}
    return (
        named
        | fields
        | {
            "Source": text,
            "MainTopic": values.string(fields.get("MainTopic"), "MainTopic").replace(
                "<br>", _TITLE_BREAK
            ),
            # A source without separators has not been cut into sentences yet.
            "sentences": text.split("\n") if _BREAK in (fields["Source"] or "") else None,
        }
    )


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
        "Length": f"{speech.limit}{_UNITS[speech.language]}",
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

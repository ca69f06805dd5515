"""The finished summaries in speaking order, for an editor: as Markdown or as a table."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import BinaryIO, NamedTuple

from curator.formats.interface import WriteOptions
from curator.formats.tables import delimited
from curator.records import Speech
from curator.text import rules

_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$]|^[-+=]")
_HEADER = (
    *("id", "title", "speaker", "topic", "summary"),
    *("length", "limit", "from", "status", "too_long"),
)


class DigestItem(NamedTuple):
    speech: Speech
    summary: str
    source: str
    """`reference`, `approved` by a reviewer, or a `system`'s draft. Empty without a summary."""

    @property
    def length(self) -> int:
        return rules(self.speech.language).length(self.summary)

    @property
    def too_long(self) -> bool:
        return self.length > self.speech.limit


def entries(speeches: Iterable[Speech], options: WriteOptions) -> Iterator[DigestItem]:
    for speech in speeches:
        if speech.references:
            yield DigestItem(speech, speech.references[0].strip(), "reference")
        elif speech.approved_summary:
            yield DigestItem(speech, speech.approved_summary, "approved")
        elif speech.sentences:
            summary = options.summary(speech) if options.summary else None
            yield DigestItem(speech, summary.text if summary else "", "system" if summary else "")


def write(speeches: Iterable[Speech], stream: BinaryIO, options: WriteOptions) -> None:
    title = speaker = gap = ""
    for entry in entries(speeches, options):
        speech, headings = entry.speech, []
        if speech.title != title:
            headings.append(f"# {_plain(speech.title) or '—'}")
        if speech.speaker != speaker or (headings and speech.speaker):
            headings.append(f"## {_plain(speech.speaker) or '—'}")
        title, speaker = speech.title, speech.speaker
        topic = f"{_plain(speech.topic)}: " if speech.topic.strip() else ""
        marks = " **(not approved)**" * (entry.source == "system")
        marks += f" **(too long: {entry.length}/{speech.limit})**" * entry.too_long
        item = f"- {topic}{_plain(entry.summary) or '—'}{marks}\n"
        stream.write(((gap if headings else "") + "\n\n".join([*headings, item])).encode())
        gap = "\n"


def _plain(text: str) -> str:
    """Text on one line, with nothing that Markdown or HTML would act on."""
    line = _MARKUP.sub(r"\\\g<0>", " ".join(text.strip().splitlines()))
    return re.sub(r"^(\d+)([.)])(?=\s|$)", r"\1\\\2", line)


def write_table(speeches: Iterable[Speech], stream: BinaryIO, options: WriteOptions) -> None:
    rows = (
        (
            *(e.speech.id, e.speech.title, e.speech.speaker, e.speech.topic, e.summary),
            *(e.length, e.speech.limit, e.source, e.speech.status, e.too_long),
        )
        for e in entries(speeches, options)
    )
    delimited.write_rows(chain([_HEADER], rows), stream)

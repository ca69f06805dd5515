"""The finished summaries in speaking order, as Markdown for an editor."""

import re
from collections.abc import Iterable, Iterator
from typing import BinaryIO, NamedTuple

from curator.formats.interface import WriteOptions
from curator.records import Speech

_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$]|^[-+=]")


class Entry(NamedTuple):
    speech: Speech
    summary: str
    source: str
    """`reference` if people wrote or confirmed it, `system` if not, and empty without one."""


def entries(speeches: Iterable[Speech], options: WriteOptions) -> Iterator[Entry]:
    for speech in speeches:
        if speech.references:
            yield Entry(speech, speech.references[0].strip(), "reference")
        elif speech.sentences:
            summary = options.summary(speech) if options.summary else None
            yield Entry(speech, summary.text, "system") if summary else Entry(speech, "", "")


def write(speeches: Iterable[Speech], stream: BinaryIO, options: WriteOptions) -> None:
    title = speaker = gap = ""
    for speech, summary, _ in entries(speeches, options):
        headings = []
        if speech.title != title:
            headings.append(f"# {_plain(speech.title) or '—'}")
        if speech.speaker != speaker or (headings and speech.speaker):
            headings.append(f"## {_plain(speech.speaker) or '—'}")
        title, speaker = speech.title, speech.speaker
        topic = f"{_plain(speech.topic)}: " if speech.topic.strip() else ""
        item = f"- {topic}{_plain(summary) or '—'}\n"
        stream.write(((gap if headings else "") + "\n\n".join([*headings, item])).encode())
        gap = "\n"


def _plain(text: str) -> str:
    """Text on one line, with nothing that Markdown or HTML would act on."""
    line = _MARKUP.sub(r"\\\g<0>", " ".join(text.strip().splitlines()))
    return re.sub(r"^(\d+)([.)])(?=\s|$)", r"\1\\\2", line)

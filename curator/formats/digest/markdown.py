"""The digest as Markdown."""

import re
from collections.abc import Iterable
from typing import BinaryIO

from curator.formats.digest.outline import NOTHING, Heading, PrintedLine, outline
from curator.formats.digest.wording import wording
from curator.formats.interface import WriteOptions
from curator.records import Speech

_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$]|^[-+=]")


def write(speeches: Iterable[Speech], stream: BinaryIO, options: WriteOptions) -> None:
    before = None
    for block in outline(speeches, options):
        if before and Heading in (type(before), type(block)):
            stream.write(b"\n")
        if isinstance(block, Heading):
            stream.write(f"{'#' * block.level} {_plain(block.text)}\n".encode())
        else:
            stream.write(f"- {_line(block)}\n".encode())
        before = block


def _line(line: PrintedLine) -> str:
    item = line.item
    return "".join(
        [
            item.sign and f"**{item.sign}** ",
            line.topic and f"{_plain(line.topic)}: ",
            item.speaker and _plain(item.speaker) + wording(item.speech).after_name,
            _plain(item.summary) or NOTHING,
            item.cross_reference and f" {_plain(item.cross_reference)}",
            *(f" **{mark}**" for mark in item.marks),
        ]
    )


def _plain(text: str) -> str:
    """Text on one line, with nothing that Markdown or HTML would act on."""
    line = _MARKUP.sub(r"\\\g<0>", " ".join(text.strip().splitlines()))
    return re.sub(r"^(\d+)([.)])(?=\s|$)", r"\1\\\2", line)

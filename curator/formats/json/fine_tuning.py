"""Chats and preference pairs in TRL's conversational shapes, with the prompt of `curator ask`."""

from collections.abc import Iterable
from dataclasses import replace
from typing import BinaryIO

from curator.formats.json import jsonl
from curator.language_model.prompts import Message, answering, asking
from curator.records import Speech
from curator.text import rules


def write_chats(speeches: Iterable[Speech], stream: BinaryIO, options: object) -> None:
    chats = (
        {"id": speech.id, "messages": [_prompt(speech, summary), answering(summary)]}
        for speech in speeches
        for summary in speech.references or filter(None, [speech.approved_summary])
    )
    jsonl.write_lines(chats, stream)


def write_preferences(speeches: Iterable[Speech], stream: BinaryIO, options: object) -> None:
    pairs = (
        {
            "id": speech.id,
            "prompt": [_prompt(speech, summary)],
            "chosen": [answering(summary)],
            "rejected": [answering(speech.draft_summary)],
        }
        for speech in speeches
        if speech.draft_summary
        for summary in speech.references[:1]
    )
    jsonl.write_lines(pairs, stream)


def _prompt(speech: Speech, summary: str) -> Message:
    """An example must not teach a model to pass the limit that it is given."""
    length = rules(speech.language).length(summary)
    return asking(replace(speech, limit=max(speech.limit, length)))

"""What a reply is taken as. It is only ever text: nothing in it is run or obeyed."""

import re
from dataclasses import dataclass
from enum import StrEnum

import orjson

from curator.language_model.prompts import Task
from curator.records import Speech, comparable
from curator.scoring.summaries import is_over_long
from curator.text import fold, rules

_FENCED = re.compile(r"```\w*\n(.*)```", re.DOTALL)
_NUMBERS = re.compile(r"(?:sentences?:?)?(?:[\s,、.\[\]]|and|\d{1,6}(?!\d))+")
_CONTROL = re.compile(r"[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
_LONGEST_WORD = 100
"""A limit in words would otherwise let through any amount of text without spaces."""


class Fault(StrEnum):
    MALFORMED = "malformed"
    CUT_OFF = "cut-off"
    OVER_LONG = "over-long"


@dataclass(frozen=True, slots=True)
class Reply:
    text: str
    is_cut_off: bool = False


def taken(reply: Reply, speech: Speech, task: Task) -> str | tuple[int, ...] | Fault:
    """The summary or the picks that it gives, or why it gives none."""
    if reply.is_cut_off:
        return Fault.CUT_OFF
    text = _answer(reply.text, task)
    if _CONTROL.search(text) or not comparable(text):
        return Fault.MALFORMED
    if task is Task.SUMMARY:
        summary = rules(speech.language).separator.join(
            filter(None, map(str.strip, text.splitlines()))
        )
        too_long = len(summary) > _LONGEST_WORD * speech.limit or is_over_long(summary, speech)
        return Fault.OVER_LONG if too_long else summary
    if not _NUMBERS.fullmatch(text := fold(text)) or re.search(r"\d\.\d", text):
        return Fault.MALFORMED
    picks = sorted({int(number) for number in re.findall(r"\d+", text)})
    fits = picks and picks[0] > 0 and picks[-1] <= len(speech.sentences)
    return tuple(picks) if fits else Fault.MALFORMED


def _answer(text: str, task: Task) -> str:
    """Without a model's thinking or a code fence, and out of JSON if a template asked for that."""
    text = text.rpartition("</think>")[2].strip()
    text = fenced[1].strip() if (fenced := _FENCED.fullmatch(text)) else text
    if not text.startswith(("{", "<think>")):
        return text
    try:
        value = orjson.loads(text).get(task.value)
    except orjson.JSONDecodeError:
        return ""
    return str(value) if isinstance(value, str if task is Task.SUMMARY else list) else ""

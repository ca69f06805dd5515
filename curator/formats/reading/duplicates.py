"""Speeches that repeat another's id, or its text."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from curator.records import CuratorError, Speech, Split


def distinct(speeches: Iterable[Speech]) -> list[Speech]:
    """Equal speeches with one id count once, and different ones are refused.

    One that stands in two splits is kept in the later: what is held out stays held out.
    """
    by_id: dict[str, Speech] = {}
    for speech in speeches:
        if (first := by_id.setdefault(speech.id, speech)) is speech:
            continue
        if replace(first, split=speech.split) != speech:
            raise CuratorError(
                f"{speech.place}: the id {speech.id} is taken by a different speech at "
                f"{first.place}. Give each an id of its own."
            )
        by_id[speech.id] = max(first, speech, key=lambda each: list(Split).index(each.split))
    return list(by_id.values())


def sharing_copies(speeches: Iterable[Speech]) -> Iterator[Speech]:
    """Data sets repeat a source for each of its summaries, and the copies need take no memory."""
    by_text: dict[str, Speech] = {}
    for speech in speeches:
        first = by_text.setdefault(speech.text, speech)
        is_copy = first is not speech and first.sentences == speech.sentences
        yield replace(speech, text=first.text, sentences=first.sentences) if is_copy else speech

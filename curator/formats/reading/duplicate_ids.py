"""An id names one speech."""

from collections.abc import Iterable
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

"""An id names one speech."""

from collections.abc import Iterable

from curator.records import CuratorError, Speech


def distinct(speeches: Iterable[Speech]) -> list[Speech]:
    """Equal speeches with one id count once, and different ones are refused."""
    by_id: dict[str, Speech] = {}
    for speech in speeches:
        if (first := by_id.setdefault(speech.id, speech)) is not speech and first != speech:
            raise CuratorError(
                f"{speech.place}: the id {speech.id} is taken by a different speech at "
                f"{first.place}. Give each an id of its own."
            )
    return list(by_id.values())

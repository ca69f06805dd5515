"""Counts and lists of names, as messages give them."""

from collections.abc import Sequence

_NAMED = 5


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 'e' * noun.endswith('ch') + 's'}"


def listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - _NAMED:,} more" * (len(names) > _NAMED)
    return ", ".join(names[:_NAMED]) + more

"""Counts and lists of names, as messages give them."""

from collections.abc import Sequence


def counted(count: int, noun: str, plural: str = "") -> str:
    """As in "1 speech" and "1,200 speeches"."""
    return f"{count:,} {noun if count == 1 else plural or noun + 'e' * noun.endswith('ch') + 's'}"


def listed(names: Sequence[str], most: int = 5) -> str:
    more = f" and {len(names) - most:,} more" * (len(names) > most)
    return ", ".join(names[:most]) + more

"""How much Curator reads. Each limit is far above real use, and docs/formats.md lists them."""

from curator.records import CuratorError

FILE_BYTES = 1_000_000_000
ZIP_SWELLING = 100
PARQUET_SWELLING = 1000
"""How many times its own size a file may have once it is unpacked."""
ALWAYS_UNPACKED_BYTES = 50_000_000
LINE_CHARACTERS = 100_000_000
RECORD_CHARACTERS = 20_000_000
SPEECH_CHARACTERS = 1_000_000
SPEECH_SENTENCES = 20_000
SENTENCE_CHARACTERS = 20_000
ID_CHARACTERS = 500
REFERENCE_CHARACTERS = 100_000
REFERENCES = 100
ANNOTATORS = 100
COLUMNS = 1_000
NESTING = 50

CUT_IT = "Cut it into shorter ones."


def check(size: int, limit: int, what: str, unit: str, remedy: str) -> None:
    if size > limit:
        raise exceeded(limit, what, unit, remedy)


def exceeded(limit: int, what: str, unit: str, remedy: str) -> CuratorError:
    return CuratorError(f"{what} is over the limit of {limit:,} {unit}. {remedy}")


def too_deep(place: str) -> CuratorError:
    return exceeded(NESTING, f"{place}: the nesting", "levels", "Flatten it.")


def check_unpacked(size: int, allowed: int, name: str) -> None:
    """Refuse a compressed file that would swell beyond what real data does."""
    limit = min(FILE_BYTES, max(allowed, ALWAYS_UNPACKED_BYTES))
    check(size, limit, f"{name}: unpacked, the file", "bytes", "Save it as CSV or JSONL.")

"""How much Curator reads. Each limit is far above real use, and docs/formats.md lists them."""

from curator.records import CuratorError

FILE_BYTES = 1_000_000_000
PARSED_CHARACTERS = 100_000_000
"""Of a line, or of a JSON file that is not one record a line."""
RECORD_CHARACTERS = 20_000_000
SPEECH_CHARACTERS = 1_000_000
SPEECH_SENTENCES = 20_000
SENTENCE_CHARACTERS = 20_000
NAME_CHARACTERS = 500
REFERENCE_CHARACTERS = 100_000
REFERENCES = 100
NESTING = 50


def check(size: int, limit: int, what: str, unit: str, remedy: str) -> None:
    if size > limit:
        raise CuratorError(f"{what} is over the limit of {limit:,} {unit}. {remedy}")

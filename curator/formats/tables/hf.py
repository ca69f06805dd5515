"""A folder that Hugging Face's `datasets` loads: a Parquet file for each split, and a card."""

from collections import Counter
from collections.abc import Iterable
from contextlib import ExitStack, closing
from pathlib import Path

from curator.formats.interface import WriteOptions
from curator.formats.tables import parquet
from curator.records import CuratorError, Label, Origin, Speech, Split

_NAMES = {Split.TRAIN: "train", Split.DEV: "validation", Split.TEST: "test"}
# Nothing that a user typed goes into the card, so nothing in it needs escaping.
_CARD = """\
---
language: [{languages}]
task_categories: [summarization]
tags: [extractive-summarization]
configs:
- config_name: default
  data_files:
{files}
---

# Sentence labels for extractive summarisation

Exported from Curator. Before sharing it, add where the texts come from and their licence.

| split | speeches | sentences | positive | negative | redundant |
|---|---|---|---|---|---|
{table}

## Who set the labels

| origin | sentences | meaning |
|---|---|---|
| auto | {auto} | Derived from the reference by word overlap. |
| imported | {imported} | Came with the data. |
| reviewer | {reviewer} | Set or accepted by a reviewer. |

## Fields

A row is a speech: its `text`, the `references` that summarise it, and the `limit` of a summary
(characters in Japanese, words in English). Speeches with equal text, references and limit share a
`group`. `meta` is a string of JSON.

Each of its `sentences` has a number `n`, offsets `start` and `end` in code points, and a `label`:
`positive` (used for the summary), `negative`, `redundant` (repeats sentence `of`), or none.
"""


def write(speeches: Iterable[Speech], folder: Path, options: WriteOptions) -> None:
    (folder / "data").mkdir()
    writers: dict[Split, parquet.Writer] = {}
    counts: dict[Split, Counter[str | None]] = {split: Counter() for split in Split}
    origins: Counter[str | None] = Counter()
    languages = set()
    with ExitStack() as stack:
        for speech in speeches:
            if speech.split not in writers:
                stream = stack.enter_context((folder / _file(speech.split)).open("wb"))
                writers[speech.split] = stack.enter_context(
                    closing(parquet.Writer(stream, options))
                )
            writers[speech.split].add(speech)
            counts[speech.split].update(sentence.label for sentence in speech.sentences)
            counts[speech.split].update(speeches=1, sentences=len(speech.sentences))
            origins.update(sentence.origin for sentence in speech.sentences)
            languages.add(speech.language)
    if not writers:
        raise CuratorError(
            "No speech is chosen, and `datasets` loads no empty folder. Choose more."
        )
    splits = [split for split in Split if split in writers]
    card = _CARD.format(
        languages=", ".join(sorted(languages)),
        files="\n".join(f"  - split: {_NAMES[s]}\n    path: {_file(s)}" for s in splits),
        table="\n".join(_row(split, counts[split]) for split in splits),
        **{origin.value: origins[origin] for origin in Origin},
    )
    (folder / "README.md").write_bytes(card.encode())


def _file(split: Split) -> str:
    return f"data/{_NAMES[split]}.parquet"


def _row(split: Split, counts: Counter[str | None]) -> str:
    figures = (str(counts[key]) for key in ("speeches", "sentences", *Label))
    return f"| {_NAMES[split]} | {' | '.join(figures)} |"

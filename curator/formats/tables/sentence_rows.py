"""Speeches from records that are one sentence each."""

from collections.abc import Hashable, Iterator

from curator.formats import limits
from curator.formats.common import columns, values
from curator.formats.common.record_groups import RecordGroups
from curator.formats.interface import Fields, Record
from curator.records import CuratorError
from curator.text.detection import language_of
from curator.text.sentences import split_sentences

_TELL_SPEECHES_APART = ("summary", "title", "topic", "speaker")
_NOT_SHARED = ("text", "meta", *columns.SENTENCE_FIELDS)


class SentenceRows:
    """Rows with one id are one speech. A row without an id continues the speech above it."""

    def __init__(self) -> None:
        self.groups = RecordGroups()
        self._firsts: dict[Hashable, Fields] = {}
        """By a speech's id, or its number if it has none: what tells it from the next."""
        self._current: Hashable = None

    def add(self, row: Record) -> None:
        with values.at(row.place):
            id = values.string(row.fields.get("id"), "the id").strip()
        if id or not self._firsts or _starts_another(row.fields, self._firsts[self._current]):
            self._current = id or len(self._firsts)
        if self._current not in self._firsts:
            self._firsts[self._current] = {
                n: row.fields.get(n) for n in ("n", *_TELL_SPEECHES_APART)
            }
        self.groups.add(self._current, row)

    def speeches(self, certain: bool) -> Iterator[Record]:
        """`certain` says that the columns' names leave no doubt that a row is a sentence."""
        self._firsts.clear()
        if self.groups and not certain and _may_be_documents(self.groups):
            raise CuratorError(
                f"{next(iter(self.groups))[0].place}: each row could be a labelled sentence or a "
                "whole speech. For sentences, call the text column `sentence`, and give the rows "
                "of a speech one id. For speeches, pass over the labels with --map label="
            )
        return map(_speech, self.groups.drain())


def _may_be_documents(groups: RecordGroups) -> bool:
    """Whether nothing ties the rows together, or lone labelled rows hold several sentences."""
    if all(len(group) == 1 for group in groups):
        labelled = (row.fields for [row] in groups if not values.blank(row.fields.get("label")))
        texts = (str(fields["text"])[: limits.SENTENCE_CHARACTERS] for fields in labelled)
        return any(len(split_sentences(text, language_of(text))) > 1 for text in texts)
    ties = ("id", *_TELL_SPEECHES_APART)
    return all(values.blank(row.fields.get(n)) for group in groups for row in group for n in ties)


def _starts_another(row: Fields, first: Fields) -> bool:
    if not values.blank(row.get("n")) and row["n"] == first.get("n"):
        return True
    return any(
        not values.blank(row.get(name)) and row[name] != first.get(name)
        for name in _TELL_SPEECHES_APART
    )


def _speech(rows: list[Record]) -> Record:
    speech = _shared(rows)
    if len(rows) == 1 and values.blank(rows[0].fields.get("label")):
        return Record(speech | {"text": rows[0].fields["text"]}, rows[0].place)
    numbered: dict[int, Record] = {}
    for position, row in enumerate(rows, 1):
        with values.at(row.place):
            n = position if values.blank(given := row.fields.get("n")) else values.count(given, "n")
            if numbered.setdefault(n, row).fields != row.fields:
                raise CuratorError(f"sentence {n} is also at {numbered[n].place}. Renumber one.")
    said = [n for n in sorted(numbered) if not values.blank(numbered[n].fields["text"])]
    positions = {n: position for position, n in enumerate(said, 1)}
    sentences = [_sentence(numbered[n], positions) for n in said]
    return Record(speech | {"sentences": sentences}, rows[0].place)


def _sentence(row: Record, positions: dict[int, int]) -> Fields:
    with values.at(row.place):
        sentence: Fields = {"text": values.string(row.fields["text"], "the text")}
        if "label" in row.fields:
            sentence["label"] = None
        if mark := values.mark(row.fields, is_column=True):
            if mark.of is not None and mark.of not in positions:
                raise CuratorError(f"its speech has no sentence {mark.of}. Correct `of`.")
            of = None if mark.of is None else positions[mark.of]
            sentence |= {"label": mark.label, "of": of, "topics": list(mark.topics)}
        return sentence


def _shared(rows: list[Record]) -> Fields:
    """The speech's own fields, which may stand on every row or on one."""
    speech: Fields = {}
    places: dict[str, str] = {}
    for fields, place, *_ in rows:
        for name, value in fields.items():
            if name in _NOT_SHARED or values.blank(value):
                continue
            places.setdefault(name, place)
            if str(speech.setdefault(name, value)).strip() != str(value).strip():
                raise CuratorError(
                    f"{place}: the {name} differs from that of the same speech at {places[name]}. "
                    f"Make them equal, or pass over the column with --map {name}="
                )
    meta = {}
    for name in dict.fromkeys(name for row in rows for name in row.fields["meta"]):
        cells = [row.fields["meta"].get(name) for row in rows]
        filled = [cell for cell in cells if not values.blank(cell)]
        meta[name] = filled[0] if filled and filled.count(filled[0]) == len(filled) else cells
    blank = dict.fromkeys(name for row in rows for name in row.fields if name not in _NOT_SHARED)
    return blank | speech | {"meta": meta}

"""A system's scores, picks and summaries, from a record a speech or a row a sentence."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from curator.formats import limits
from curator.formats.common import columns, values
from curator.formats.common.input_file import Input, opened
from curator.formats.interface import Fields, GivenPrediction, ReadOptions, Record
from curator.formats.json import ntcir
from curator.formats.reading import file_types
from curator.records import CuratorError, Label
from curator.text import fold

_NAMES = {
    "id": f"speechid docid documentid 発言id {columns.NAMES['id']}",
    "n": f"{columns.NAMES['n']} sentenceindex sentenceidx sentid sentidx",
    "scores": "scores score probability probabilities prob probs proba logit logits",
    "sentences": "sentences picks positive positives sourcesentences",
    "picked": "picked pick selected predicted predictedlabel pred predictions",
    "summary": "prediction predictedsummary generatedsummary generatedtext output hypothesis "
    "summary 要約 要約文",
    "text": columns.NAMES["text"],
    "label": f"{columns.NAMES['label']} labels",
}
_SYNONYMS = {"score": "scores", "picks": "sentences"}
_SHORT_ANSWER = re.compile(r"[\d.]+|true|false|positive|negative", re.IGNORECASE)
_AS_TYPED = re.compile(r"-?(?:\d+\.\d+|0,\d+|\d+,(?!\d{3}$)\d+)")
"""In full width, or with a decimal comma that cannot be one of thousands."""
_NUMBER = re.compile(r"[^\s,;\[\]]+")


class _Row(NamedTuple):
    """What a file says of one sentence. None stands for a blank cell."""

    n: int | None
    score: float | None
    picked: bool | None
    text: str
    place: str


def read(path: Path | str, options: ReadOptions) -> tuple[list[GivenPrediction], list[str]]:
    """The predictions in a file, and the columns that were taken."""
    ids = {field: column for field, column in options.mapping.items() if field == "id"}
    with opened(path, replace(options, mapping=ids)) as file:
        file.wanted, file.has_options = "id", False
        return _gathered(file_types.records(file), options.mapping, file.name)


def from_python(
    given: Iterable[Mapping[str, Any]], options: ReadOptions
) -> tuple[list[GivenPrediction], list[str]]:
    def records() -> Iterator[Record]:
        for n, fields in enumerate(given, 1):
            if not isinstance(fields, Mapping):
                raise CuratorError(f"record {n} is {values.shown(fields)}. Give a dict.")
            yield Record({str(key): _plain(value) for key, value in fields.items()}, f"record {n}")

    return _gathered(records(), options.mapping, "the records")


def noticed(records: Iterable[Record], file: Input) -> Iterator[Record]:
    """The records of a file that is read for its speeches, with a word on any predictions in it."""
    advice = "`curator import FILE --system NAME` stores"
    for n, record in enumerate(records):
        if not n and "id" in (found := columns.by_names(record.fields, _NAMES, {})):
            inner = record.fields.get(found.get("sentences", ""))
            first = inner[0] if isinstance(inner, list) and inner else None
            is_bare = len(found) == len(record.fields) > 1 and not first
            has_text = "text" in found or file.options.mapping.get("text")
            if not has_text and (is_bare or type(first) is int):
                raise CuratorError(
                    f"{record.place}: no text column among {', '.join(list(record.fields)[:20])}. "
                    f"Add one or, if these are a system's predictions, {advice} them."
                )
            if "scores" in found or (isinstance(first, dict) and "score" in first):
                file.note(f"Not taken as predictions: the scores, which {advice}")
        yield record


def _plain(value: Any) -> Any:
    """NumPy's, pandas' and PyTorch's values all have `tolist`."""
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    return value.tolist() if hasattr(value, "tolist") else value


def _gathered(
    records: Iterable[Record], mapping: Mapping[str, str], name: str
) -> tuple[list[GivenPrediction], list[str]]:
    mapping = {_SYNONYMS.get(field, field): column for field, column in mapping.items()}
    if unknown := sorted(mapping.keys() - _NAMES.keys()):
        raise CuratorError(f"--map knows no field {unknown[0]} here. Use {', '.join(_NAMES)}.")
    layouts: dict[tuple[str, ...], tuple[dict[str, str], bool]] = {}
    whole: dict[str, GivenPrediction] = {}
    rows: dict[str, list[_Row]] = {}
    for fields, place, *_ in records:
        with values.at(place):
            fields = ntcir.converted(fields) if ntcir.recognises(fields) else fields
            if (layout := layouts.get(keys := tuple(fields))) is None:
                layout = layouts[keys] = _layout(fields, mapping)
            found, is_row = layout
            if not (id := values.string(fields[found["id"]], "the id").strip()):
                raise CuratorError("a prediction without an id. Give that of its speech.")
            if is_row:
                rows.setdefault(id, []).append(_row(fields, found, place))
                if "summary" not in found or values.blank(fields[found["summary"]]):
                    continue
                found = {"summary": found["summary"]}
            new = _whole(id, {field: fields[column] for field, column in found.items()}, place)
            if (first := whole.setdefault(id, new)) != new:
                raise CuratorError(f"{id} has another prediction at {first.place}. Keep one.")
    for id, own in rows.items():
        with values.at(own[0].place):
            whole[id] = _from_rows(whole.get(id) or GivenPrediction(id, own[0].place), own)
    taken = dict.fromkeys(pair for found, _ in layouts.values() for pair in found.items())
    if taken:
        columns.check_mapped(mapping, dict(taken.keys()), name)
    if not (given := [each for each in whole.values() if not each.is_empty]):
        raise CuratorError(
            f"{name}: no scores, sentences or summary found. Check that this is the right file."
        )
    if mapping.get("text") == "":
        given = [replace(each, sentences=()) for each in given]
    return given, list(dict.fromkeys(columns.described(taken)))


def _layout(fields: Fields, mapping: Mapping[str, str]) -> tuple[dict[str, str], bool]:
    """The column of each field, and whether records with these columns are a sentence each."""
    found = columns.by_names(fields, _NAMES, mapping)
    if "id" not in found:
        raise columns.missing("id", fields, can_map=False)
    # `sentence` may hold a sentence's number, and `prediction` a yes or a no.
    for usual, other in (("text", "n"), ("summary", "picked")):
        guessed = usual in found and usual not in mapping and other not in found
        if guessed and _is_number_or_flag(found[usual], fields[found[usual]]):
            found[other] = found.pop(usual)
    if found.keys() & {"scores", "picked"}:  # Beside those, a label is the answer.
        found.pop("label", None)
    elif "label" in found:
        found["picked"] = found.pop("label")
    if found.keys() <= {"id", "text"}:
        if "summary" in mapping or not (column := columns.assign(fields, {}).get("summary")):
            raise CuratorError(
                f"no scores, sentences or summary among {', '.join(list(fields)[:20])}. "
                "Give it a column of one of those names."
            )
        found["summary"] = column
    if "n" in found:
        return found, True
    # Beside a summary, a single number rates the summary and not a sentence.
    single = [f for f in ("scores", "picked") if f in found and not _is_list(fields[found[f]])]
    if not found.keys() & {"summary", "sentences"}:
        return found, bool(single)
    plural = ("scores", "labels")
    return {f: c for f, c in found.items() if f not in single or c.lower() in plural}, False


def _is_number_or_flag(column: str, value: object) -> bool:
    return column.lower() in ("sentence", "prediction") and bool(
        _SHORT_ANSWER.fullmatch(str(value))
    )


def _is_list(value: object) -> bool:
    if isinstance(value, str):
        return "[" in value or len(_NUMBER.findall(value)) > 1
    return value is None or isinstance(value, list)


def _items(value: Any) -> list[Any]:
    """Of a list, or of a cell that spells one."""
    if values.blank(value):
        return []
    if isinstance(value, str):
        return _NUMBER.findall(value)
    return values.as_list(value)


def _score(value: Any) -> float:
    try:
        if math.isfinite(score := float(value)):
            return score
    except (TypeError, ValueError, OverflowError):
        if isinstance(value, str) and _AS_TYPED.fullmatch(typed := fold(value).strip()):
            return _score(float(typed.replace(",", ".")))
    raise CuratorError(f"a score is {values.shown(value)}. Give each sentence a number.")


def _is_picked(value: object) -> bool:
    try:
        return values.choice(Label, value) is Label.POSITIVE
    except CuratorError:
        raise CuratorError(
            f"a pick is {values.shown(value)}. Write 1 or 0, or call the column score."
        ) from None


def _row(fields: Fields, found: Mapping[str, str], place: str) -> _Row:
    n, score = fields.get(found.get("n", "")), fields.get(found.get("scores", ""))
    picked, text = fields.get(found.get("picked", "")), fields.get(found.get("text", ""))
    is_listed = "scores" not in found and "picked" not in found  # Only the picks have rows.
    return _Row(
        None if values.blank(n) else _number(n),
        None if values.blank(score) else _score(score),
        is_listed or (None if values.blank(picked) else _is_picked(picked)),
        text if isinstance(text, str) else "",
        place,
    )


def _number(value: Any) -> int:
    plain = isinstance(value, str) and value.isdecimal() and len(value) < 9
    return int(value) if plain else values.count(value, "a sentence's number")


def _whole(id: str, record: Fields, place: str) -> GivenPrediction:
    """The prediction in a record that stands for a whole speech."""
    summary = values.string(record.get("summary"), "the summary").strip()
    limits.check(len(summary), limits.REFERENCE_CHARACTERS, "the summary", "characters", "Cut it.")
    scores = tuple(map(_score, _items(record.get("scores"))))
    text = record["text"] if isinstance(record.get("text"), str) else ""
    given = GivenPrediction(id, place, scores, summary=summary, text=text)
    if flags := _items(record.get("picked")):
        picks = tuple(n for n, flag in enumerate(flags, 1) if _is_picked(flag))
        given = replace(given, picks=picks, count=len(flags))
    if values.blank(record.get("sentences")):
        return given
    sentences = _items(record["sentences"])
    if sentences and all(isinstance(each, dict) for each in sentences):  # As Curator exports them.
        names = {key: None for each in sentences for key in each}
        found, _ = _layout({"id": id, "n": 1} | names, {"label": ""} if scores or summary else {})
        if found.keys().isdisjoint(("scores", "picked")) and "text" in found:
            texts = (values.string(each.get(found["text"]), "a sentence") for each in sentences)
            return replace(given, sentences=tuple(texts))
        return _from_rows(given, [_row(each, found, place) for each in sentences])
    is_text = isinstance(record["sentences"], list) and all(isinstance(s, str) for s in sentences)
    if is_text and not all(map(str.isdecimal, sentences)):
        if scores or flags:
            return replace(given, sentences=tuple(sentences))
        return replace(given, quoted=tuple(sentences))
    return replace(given, picks=_from_one(list(map(_number, sentences))))


def _from_one(picks: Sequence[int]) -> tuple[int, ...]:
    if 0 in picks:
        raise CuratorError("sentence 0 is picked, but sentences count from 1. Add 1 to each.")
    return tuple(sorted(set(picks)))


def _from_rows(given: GivenPrediction, rows: list[_Row]) -> GivenPrediction:
    """Rows with scores are all of a speech's sentences, so they may count from 0 as well as 1."""
    if all(row.n is not None for row in rows):
        rows.sort(key=lambda row: row.n or 0)
    numbers, scores, flags, texts, _ = zip(*rows, strict=True)
    if unnumbered := set(numbers) == {None}:
        numbers = tuple(range(1, len(rows) + 1))
    elif None in numbers or len(set(numbers)) < len(numbers):
        raise CuratorError(f"{given.id} has rows without a number of their own. Give each one.")
    is_run = numbers[0] <= 1 and numbers[-1] - numbers[0] == len(numbers) - 1
    scored = set(scores) != {None}
    if scored and (None in scores or not is_run):
        known = {n for n, score in zip(numbers, scores, strict=True) if score is not None}
        lacking = next(n for n in range(min(numbers[0], 1), numbers[-1] + 1) if n not in known)
        raise CuratorError(f"{given.id} has no score for sentence {lacking}. Score every sentence.")
    flagged = set(flags) != {None}
    if not (is_run and (scored or unnumbered or not all(flags))):  # Some sentences have no row.
        picked = [n for n, flag in zip(numbers, flags, strict=True) if flag]
        return replace(given, picks=_from_one(picked)) if flagged else given
    picks = tuple(n for n, flag in enumerate(flags, 1) if flag)
    return replace(
        given,
        scores=scores if scored else given.scores,
        picks=picks if flagged else given.picks,
        count=len(rows),
        sentences=texts if all(texts) else (),
    )

"""What readers and writers take and give."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from curator.records import (
    Label,
    Language,
    Mark,
    NewsletterEntry,
    Prediction,
    Sentence,
    Span,
    Speech,
    Summary,
    fingerprint,
)

Fields = dict[str, Any]


class Region(NamedTuple):
    """A stretch of text that was labelled in another tool."""

    span: Span
    label: Label
    target: Span | None = None
    """The region that a redundant one points at."""


class Annotation(NamedTuple):
    """One person's labelling of a whole text in another tool."""

    regions: tuple[Region, ...]
    annotator: str = ""
    """Empty where the labels are no one's review, as when Curator itself put them there."""
    ground_truth: bool = False


class Record(NamedTuple):
    """A JSON object or a table's row, with the file and line that it came from."""

    fields: Fields
    place: str
    annotations: tuple[Annotation, ...] | None = None
    """Oldest first. Only an annotation tool's records have them."""
    around: Fields | None = None
    """The other fields of the JSON object in whose list it stood."""


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """`limit`, `multi_topic` and `language` override what the records say."""

    encoding: str | None = None
    mapping: Mapping[str, str] = field(default_factory=dict)
    """From a field of Curator's to the column that holds it, or to "" for none."""
    limit: int | None = None
    multi_topic: bool = False
    language: Language | None = None
    minutes: bool | None = None
    """Whether texts and tables are minutes, to be cut into passages. None leaves it to the file."""


@dataclass(frozen=True, slots=True)
class Reading:
    speeches: list[Speech]
    format: str
    understood: tuple[str, ...]
    """Short lines on how the file was read."""


@dataclass(frozen=True, slots=True)
class Newsletter:
    entries: list[NewsletterEntry]
    format: str
    understood: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class SpreadsheetEdit:
    """A row of a spreadsheet. `n`, `span` and the marks' `of` are as they were at the export."""

    id: str
    n: int
    span: Span
    text: str
    """As the file has it now, for messages. Saving as CP932 may have damaged it."""
    before: Mark | None
    after: Mark | None
    place: str
    check: str = ""
    """`check_of` the text at the export."""
    of_span: Span | None = None
    """Where sentence `after.of` stood, if its row is still in the file."""
    accepts: bool = False
    """Whether it accepts its whole speech."""
    group: str = ""
    """The first characters of the speech's `group`. Older exports do not have them."""

    @property
    def changed(self) -> bool:
        return self.after != self.before

    def concerns(self, sentence: Sentence) -> bool:
        """Whether a stored sentence is still the one that was exported."""
        same_text = check_of(sentence.text) == self.check
        return (sentence.start, sentence.end) == self.span and same_text


@dataclass(frozen=True, slots=True)
class DigestEdit:
    """A row of a digest's table. Its summary and its topic are None unless they were changed."""

    id: str
    place: str
    standing: str
    """The speech's `standing_of` at the export."""
    summary: str | None
    topic: str | None
    draft: str
    """The summary as exported, if nobody had approved it."""

    @property
    def changed(self) -> bool:
        return self.summary is not None or self.topic is not None


def standing_of(speech: Speech) -> str:
    """A fingerprint of all that a digest's row shows of a speech, or could overwrite in it."""
    return fingerprint(speech.text, speech.topic, speech.approved_summary, *speech.references)


@dataclass(frozen=True, slots=True)
class GivenPrediction:
    """What a file says that a system made of a speech."""

    id: str
    place: str = field(compare=False)
    scores: tuple[float, ...] = ()
    picks: tuple[int, ...] | None = None
    summary: str = ""
    count: int = 0
    """How many sentences it says yes or no to."""
    quoted: tuple[str, ...] = ()
    """The picks, where they are given as text."""
    text: str = ""
    sentences: tuple[str, ...] = ()
    """The source that it was made on, whole or in sentences, where the file shows it."""

    @property
    def is_empty(self) -> bool:
        return self.picks is None and not (self.scores or self.summary or self.quoted)


def check_of(text: str) -> str:
    """A short checksum, by which an export's text is known to be unchanged when it comes back."""
    return fingerprint(text)[:8]


@dataclass(frozen=True, slots=True)
class WriteOptions:
    overwrite: bool = False
    provenance: Mapping[str, Any] = field(default_factory=dict)
    """JSON values for the manifest: the filters, the labeller and the run."""
    votes: bool = False
    scores: Callable[[Speech], Sequence[float] | None] | None = None
    summary: Callable[[Speech], Summary | None] | None = None
    """Given to `ntcir`, it replaces the references and labels with a system's summaries."""
    prediction: Callable[[Speech], Prediction | None] | None = None
    around: Sequence[Speech] = ()
    """For a digest: the speeches and the rest of their sittings, in speaking order."""


@dataclass(frozen=True, slots=True)
class Written:
    path: Path | None
    speeches: int
    sentences: int
    labels: Mapping[str, int]
    sha256: str | None = None
    manifest: Path | None = None
    companions: tuple[Path, ...] = ()
    """Other files that the format needs, such as a labelling config."""
    notes: tuple[str, ...] = ()
    """What was left out or marked, and why."""


@dataclass(frozen=True, slots=True)
class Format:
    """A kind of file, to write, to read or both. docs/extending.md has an example."""

    description: str
    suffix: str
    """How a file's name ends. A format without one writes a folder."""
    write: Callable[..., object] | None = None
    """Takes the speeches, a stream or the folder and, if it has that parameter, `options`."""
    read: Callable[[Any], Iterable[Fields]] | None = None
    """From a stream to a record for each speech. Curator's own files are known by content."""
    binary: bool = False
    needs_summary: bool = False
    """Whether it writes finished summaries, and so needs `WriteOptions.summary`."""
    needs_reductions: bool = False
    """Whether those are the positive sentences shortened, even where there is a reference."""
    dataset: bool = True
    """Whether it may train a model, and so must not leak held-out text."""
    companions: Mapping[str, bytes] = field(default_factory=dict)
    """Files to put beside an export, by their suffix."""
    needs_prediction: bool = False
    """Whether it writes a system's predictions, and so needs `WriteOptions.prediction`."""
    teaches: Callable[[Speech], object] | None = None
    """Where a trainer takes the file whole: whether a speech gives an example. It has one split."""

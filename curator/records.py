"""The values that every layer shares.

Offsets count code points. Sentence numbers (`n`, `of`, `picks`) count from 1.
"""

import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache
from hashlib import blake2b
from typing import Any, NamedTuple

Progress = Callable[[str, float], None]
"""Called with the name of the current step and the share of the whole job that is done."""


def silent(step: str, done: float) -> None:
    """A `Progress` that reports nothing."""


def within(progress: Progress, start: float, end: float) -> Progress:
    """The `Progress` of a subtask, whose 0 to 1 is `start` to `end` of the whole job."""
    return lambda step, done: progress(step, start + (end - start) * done)


def fingerprint(*parts: object) -> str:
    """A short hash of some values, equal on every machine."""
    joined = "\x1f".join(map(str, parts))
    return blake2b(joined.encode(errors="surrogatepass"), digest_size=10).hexdigest()


# Every edit asks for these again, which takes a millisecond on a long speech.
_group = lru_cache(maxsize=8)(fingerprint)


@lru_cache(maxsize=8)
def _source_key(sentences: tuple[str, ...]) -> str:
    return fingerprint("".join("".join(sentences).split()))


_NOT_A_LETTER = re.compile(r"[\W_]+")


def comparable(text: str) -> str:
    """Two texts are *the same text* if this is equal: no width, case, punctuation or spacing."""
    return _NOT_A_LETTER.sub("", unicodedata.normalize("NFKC", text)).casefold()


@lru_cache(maxsize=8)
def _letters(sentences: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(map(comparable, sentences))


@lru_cache(maxsize=8)
def _text_key(sentences: tuple[str, ...]) -> str:
    return fingerprint("".join(_letters(sentences)))


class CuratorError(Exception):
    """Bad data or state. The message names the cause, the place and the next step."""


class Label(StrEnum):
    POSITIVE = "positive"
    NEGATIVE = "negative"
    REDUNDANT = "redundant"


class Origin(StrEnum):
    AUTO = "auto"
    IMPORTED = "imported"
    REVIEWER = "reviewer"


class Status(StrEnum):
    UNREVIEWED = "unreviewed"
    IN_PROGRESS = "in-progress"
    REVIEWED = "reviewed"
    FLAGGED = "flagged"
    EXCLUDED = "excluded"


class Split(StrEnum):
    TRAIN = "train"
    DEV = "dev"
    TEST = "test"


class Language(StrEnum):
    JAPANESE = "ja"
    ENGLISH = "en"


class Role(StrEnum):
    CHAIR = "chair"
    MEMBER = "member"
    OFFICIAL = "official"


class Span(NamedTuple):
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Mark:
    """A label, with the sentence that a redundant one repeats and the topics that it serves."""

    label: Label
    of: int | None = None
    topics: tuple[int, ...] = ()


_mark = lru_cache(maxsize=256)(Mark)  # Few marks differ, and a cache hit beats constructing one.


@dataclass(frozen=True, slots=True)
class Vote:
    reviewer: str
    mark: Mark


@dataclass(frozen=True, slots=True)
class Sentence:
    """A span of a speech's text, with the label in force."""

    n: int
    start: int
    end: int
    text: str
    label: Label | None = None
    of: int | None = None
    topics: tuple[int, ...] = ()
    origin: Origin | None = None
    reviewer: str | None = None
    auto_label: Label | None = None
    disputed: bool = False
    adjudicated: bool = False
    votes: tuple[Vote, ...] = ()
    kept: tuple[Span, ...] | None = None
    """The segments that a reviewer chose to keep, as offsets into this sentence's text."""

    @property
    def mark(self) -> Mark | None:
        return _mark(self.label, self.of, self.topics) if self.label else None


@dataclass(frozen=True, slots=True)
class Source:
    """All that a model or a reducer may see of a speech that it summarises."""

    sentences: tuple[str, ...]
    limit: int
    language: Language = Language.JAPANESE
    multi_topic: bool = False
    title: str = ""
    topic: str = ""
    speaker: str = ""
    documents: tuple[int, ...] = ()
    """In a cluster, the number of each document's first sentence."""
    question: str = ""
    """For a reply, the passage that it answers."""
    question_summary: str = ""
    date: str = ""
    """The day on which it was spoken, as 2020-02-26, if that is known."""
    role: Role | None = None
    bundle: str = field(default="", compare=False)
    """In training: shared by a question and its answers, which go into one fold."""

    @property
    def fold_key(self) -> str:
        return self.bundle or self.text_key

    @property
    def key(self) -> str:
        """Equal for equal sources, however they are spaced or cut into sentences."""
        return _source_key(self.sentences)

    @property
    def letters(self) -> tuple[str, ...]:
        """Its sentences, as `comparable` gives them."""
        return _letters(self.sentences)

    @property
    def text_key(self) -> str:
        """Equal for the same text, which must not be on both sides of a split or a fold."""
        return _text_key(self.sentences)


@dataclass(frozen=True, slots=True)
class Speech:
    """The unit of review, as read from a file or as it stands in a database."""

    id: str
    text: str
    sentences: tuple[Sentence, ...]
    limit: int
    references: tuple[str, ...] = ()
    language: Language = Language.JAPANESE
    multi_topic: bool = False
    title: str = ""
    topic: str = ""
    speaker: str = ""
    meta: Mapping[str, Any] = field(default_factory=dict)
    """The other imported fields, as JSON values."""
    documents: tuple[int, ...] = ()
    """In a cluster, the offset at which each document starts."""
    split: Split = Split.TRAIN
    status: Status = Status.UNREVIEWED
    note: str = ""
    drafted: bool = False
    """Whether a reviewer made the reference by editing a preview."""
    draft_summary: str = ""
    """That preview, if it is known."""
    approved_summary: str = ""
    """Without a reference: the summary that a reviewer saw and accepted."""
    role: Role | None = None
    sitting: str = ""
    """For a passage of minutes, the id of its sitting, with which its own id starts."""
    replies_to: tuple[str, ...] = ()
    """The ids of the speeches that it answers."""
    turns: tuple[tuple[int, str], ...] = ()
    """In a meeting that is one speech: the offset at which each speaker starts, and who it is."""
    for_print: bool = False
    """Whether an editor chose it for the digest."""
    leaked: bool = field(default=False, compare=False)
    """In an export: whether it is in train although some of its text is in dev or test."""
    unstated: frozenset[str] = field(default=frozenset(), compare=False)
    """As read from a file: the fields above that it had no column for, which hold defaults."""
    whole_id: str = field(default="", compare=False)
    """As read from minutes: the id that its file or row has when it is read as one speech."""
    contains: tuple[str, ...] = field(default=(), compare=False)
    """The ids of the stored speeches that lie inside this one."""
    question: str = field(default="", compare=False)
    """For drafting a reply: the passage that it answers."""
    question_summary: str = field(default="", compare=False)
    """That passage's reference or approved summary."""
    bundle: str = field(default="", compare=False)
    """See `Source.bundle`."""
    place: str = field(default="", compare=False)
    """The file and line that it was read from, for messages."""

    @property
    def group(self) -> str:
        """Equal for speeches with the same text, limit and references."""
        return _group(self.text, self.limit, *self.references)

    def speaker_at(self, offset: int) -> str:
        return next((who for start, who in reversed(self.turns) if start <= offset), self.speaker)

    @property
    def source(self) -> Source:
        firsts: list[int] = []
        for sentence in self.sentences if self.documents else ():
            while len(firsts) < len(self.documents) and self.documents[len(firsts)] < sentence.end:
                firsts.append(sentence.n)
        return Source(
            tuple(sentence.text for sentence in self.sentences),
            self.limit,
            self.language,
            self.multi_topic,
            self.title,
            self.topic,
            self.speaker,
            tuple(dict.fromkeys(firsts)),
            self.question,
            self.question_summary,
            str(self.meta.get("date") or ""),
            self.role,
            bundle=self.bundle,
        )


class FindingKind(StrEnum):
    NUMBER = "number"
    DATE = "date"
    NAME = "name"
    NEGATION = "negation"
    PHASE = "done-or-planned"
    ADDED = "added"
    """Much of a sentence is not in the source. Its span alone may overlap other findings."""
    FRAGMENT = "fragment"
    """The summary starts in the middle of a word or a phrase."""


@dataclass(frozen=True, slots=True)
class Finding:
    """A part of a summary that its source does not support."""

    span: Span
    """Offsets into the summary as it is stored."""
    kind: FindingKind
    instead: str = ""
    """What the source says there, in its own words. Empty if it says nothing of the kind."""
    n: int | None = None
    """The sentence that says so."""
    reference: int = 0
    """Which of the speech's references it is in, from 0."""


@dataclass(frozen=True, slots=True)
class NewsletterEntry:
    """A newsletter's item, as printed. Anything may be blank but one of the two summaries."""

    date: str = ""
    topic: str = ""
    asker: str = ""
    question: str = ""
    answerer: str = ""
    answer: str = ""
    place: str = field(default="", compare=False)
    """The file and line that it was read from, for messages."""


@dataclass(frozen=True, slots=True)
class Labelling:
    """A labeller's output for a speech: one mark and one chance for each sentence."""

    marks: tuple[Mark, ...]
    chances: tuple[float, ...]
    """The labeller's own belief, from 0 to 1, that the sentence is positive."""
    uncovered: float = 0.0
    """The share of the reference's words that no positive sentence holds."""
    findings: tuple[Finding, ...] = ()
    """What the references say that the source does not."""
    suspicion: float = 0.0
    """From 0 to 1, for the least supported reference. At least 0.5 exactly if it has a finding."""


@dataclass(frozen=True, slots=True)
class Prediction:
    """A system's output for a source."""

    scores: tuple[float, ...]
    """From 0 to 1, for each sentence."""
    picks: tuple[int, ...]
    """In speaking order. Curator's own models pick one at least."""
    priors: tuple[float, ...] = ()
    """For each sentence, PriorSum's score without context."""
    summary: str = ""
    """The system's own text. Without one, its picks are reduced."""


class Reason(StrEnum):
    """Why a speech stands where it does in the queue."""

    RUNS_ON = "runs-on"
    DOUBTFUL_MATCH = "doubtful-match"
    UNSUPPORTED = "unsupported"
    UNCOVERED = "uncovered"
    NEAR_TIE = "near-tie"
    MODEL_DISAGREES = "model-disagrees"
    UNCERTAIN = "uncertain"
    NO_REFERENCE = "no-reference"
    DISPUTED = "disputed"
    HELD_OUT = "held-out"
    AUDIT = "audit"
    ROUTINE = "routine"


@dataclass(frozen=True, slots=True)
class Doubt:
    score: float
    """From 0 to 1; the queue takes the highest first."""
    reason: Reason
    n: int = 1
    """The sentence to open on."""
    system: str = ""
    """The system that disagrees, unless it is the active run."""


@dataclass(frozen=True, slots=True)
class Piece:
    """One segment of sentence `n`, as offsets into that sentence's text."""

    n: int
    span: Span
    kept: bool


@dataclass(frozen=True, slots=True)
class Summary:
    """Some sentences of a source, reduced to fit its limit."""

    text: str
    sentences: tuple[int, ...]
    length: int
    unreduced: int
    """The length of the sentences before reduction."""
    pieces: tuple[Piece, ...] = ()
    reductions: tuple[str, ...] = ()
    """What became of each of `sentences`; empty where nothing of it is left."""
    crowded: bool = False
    """Whether segments that a reviewer kept had to go for want of room."""

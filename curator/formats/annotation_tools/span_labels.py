"""What annotation tools have in common: labels on stretches of text, and Curator's own data."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import multimode

from curator.formats import limits
from curator.formats.common import redundant_links, values
from curator.formats.common.input_file import Input
from curator.formats.interface import Annotation, Fields, Record, Region, WriteOptions, check_of
from curator.formats.json import jsonl
from curator.records import CuratorError, Label, Mark, Origin, Sentence, Span, Speech, Vote

_OWN_KEY = "curator"
"""The key for what the tool does not know about. As a string, no tool reorders or rounds it.

It repeats the id, since some exports put their own number in the id's place.
"""
_SENTENCE_KEYS = ("start", "end", "label", "of", "topics")


def task(speech: Speech) -> Fields:
    """What the tool shows of a speech, and the rest for the way back."""
    rest = jsonl.document(speech, WriteOptions())
    rest["sentences"] = [{key: each[key] for key in _SENTENCE_KEYS} for each in rest["sentences"]]
    return {
        "id": speech.id,
        "text": rest.pop("text"),
        "reference": "\n".join(speech.references),
        _OWN_KEY: values.embed(rest | {"check": check_of(speech.text)}),
    }


def is_curators(data: Fields) -> bool:
    return not values.blank(data.get(_OWN_KEY))


def identity(data: Fields) -> str:
    """What the records of one text have in common, whoever labelled it."""
    return repr([data.get(key) for key in ("id", "text", _OWN_KEY)])


def unpacked(data: Fields) -> Fields:
    """A task's data as a record of Curator's, if `task` made it; any other as it is."""
    if not is_curators(data):
        return data
    rest = values.keyed(values.embedded(data[_OWN_KEY], _OWN_KEY), _OWN_KEY)
    if rest.pop("check", None) != check_of(values.string(data.get("text"), "the text")):
        raise CuratorError(
            "the text has changed since Curator exported it, so its offsets no longer hold. "
            f"Restore it, or remove the field `{_OWN_KEY}` to import it as a new text."
        )
    return rest | {"text": data.get("text")}


def exported(fields: Fields) -> list[tuple[Span, Label]]:
    """The regions that Curator sent to the tool, from a task's unpacked data."""
    given = fields.get("sentences")
    return [
        region(each["start"], each.get("end"), each["label"])[:2]
        for each in (given if isinstance(given, list) else [])
        if isinstance(each, dict) and each.get("label") and "start" in each
    ]


def is_as_exported(regions: Sequence[Region], fields: Fields) -> bool:
    return bool(regions) and sorted(each[:2] for each in regions) == exported(fields)


def classified(data: Fields, labels: Sequence[object], place: str, file: Input) -> Record:
    """A sentence that was labelled as a whole, with the label that most annotators gave it."""
    leaders = multimode(filter(None, (values.choice(Label, each) for each in labels)))
    if len(leaders) > 1:
        file.note(f"Left unlabelled, as its annotators are evenly split: {place}")
    column = file.options.mapping.get("label") or "label"
    return Record(data | {column: leaders[0] if len(leaders) == 1 else None}, place)


def note_reviewers(annotations: Sequence[Annotation], file: Input) -> None:
    for each in annotations:
        file.note(
            f"Reviewer: {each.annotator}"
            if each.annotator
            else "Labels that no named annotator set or changed: imported, as no one's review"
        )


def region(start: object, end: object, label: object) -> Region:
    span = Span(values.count(start, "a start offset"), values.count(end, "an end offset"))
    try:
        chosen = values.choice(Label, label)
    except CuratorError:  # Its advice is for a column.
        raise CuratorError(
            f"unknown label {values.shown(label)} at offset {span.start}. "
            f"Rename it to one of {', '.join(Label)}, or remove the region."
        ) from None
    if chosen is None or span.start >= span.end:
        raise CuratorError(f"the region at {span.start} has no label or no length. Remove it.")
    return Region(span, chosen)


def linked(regions: dict[str, Region], targets: dict[str, str]) -> tuple[Region, ...]:
    """The regions, each with the span of the one that its relation points at. Both are by id."""
    return tuple(
        each._replace(target=regions[targets[id]].span) if targets.get(id) in regions else each
        for id, each in regions.items()
    )


def is_reviewed(annotations: Sequence[Annotation] | None) -> bool:
    return any(each.annotator for each in annotations or ())


def has_work(annotations: Sequence[Annotation], fields: Fields) -> bool:
    """Labels that come back as they went must not replace the stored ones that they copy."""
    return any(each.annotator or not is_as_exported(each.regions, fields) for each in annotations)


def annotated(
    annotations: Sequence[Annotation], sentences: tuple[Sentence, ...]
) -> tuple[tuple[Sentence, ...], list[str]]:
    """The sentences with the annotators' labels in place of any others, and the links mended."""
    if not annotations:
        return tuple(Sentence(s.n, s.start, s.end, s.text) for s in sentences), []
    if not is_reviewed(annotations):
        last = annotations[-1].regions
        sent = [(Span(s.start, s.end), s.label) for s in sentences if s.label]
        untouched = last and sorted(each[:2] for each in last) == sent
        return redundant_links.linked(
            _applied(last, sentences, None if untouched else Label.NEGATIVE)
        )
    named = [each for each in annotations if each.annotator]
    latest = {each.annotator: each for each in named}
    limits.check(len(latest), limits.ANNOTATORS, "the speech", "annotators", "Export fewer.")
    # Whoever adjudicates in an annotation of its own keeps the vote that they cast before.
    latest |= {each.annotator: each for each in named if not each.ground_truth}
    rulings = [each for each in named if each.ground_truth][-1:]
    notes: dict[str, None] = {}

    def votes_of(annotation: Annotation) -> list[Vote]:
        name = annotation.annotator
        with values.at(name):
            own, mended = redundant_links.linked(
                _applied(annotation.regions, sentences, Label.NEGATIVE)
            )
        notes.update(dict.fromkeys(f"{name}: {note}" for note in mended))
        return [Vote(name, s.mark or Mark(Label.NEGATIVE)) for s in own]

    cast = zip(*(votes_of(latest[name]) for name in sorted(latest)), strict=True)
    ruled = votes_of(rulings[0]) if rulings else [None] * len(sentences)
    return tuple(map(_decided, sentences, cast, ruled)), list(notes)


def _decided(sentence: Sentence, votes: tuple[Vote, ...], ruling: Vote | None) -> Sentence:
    """The ground truth, else the majority's label. A tie is disputed."""
    leaders = multimode(vote.mark.label for vote in votes)
    chosen = ruling or next(vote for vote in votes if vote.mark.label in leaders)
    return replace(
        sentence,
        label=chosen.mark.label,
        of=chosen.mark.of,
        topics=chosen.mark.topics,
        origin=Origin.REVIEWER,
        reviewer=chosen.reviewer,
        disputed=ruling is None and len(leaders) > 1,
        adjudicated=ruling is not None,
        votes=votes,
    )


def _applied(
    regions: Sequence[Region], sentences: tuple[Sentence, ...], unmarked: Label | None
) -> tuple[Sentence, ...]:
    """The sentences with the labels of the regions on them."""
    found: dict[int, Region] = {}
    covered = 0
    for each in regions:
        if not (under := list(_sentences_under(each.span, sentences))):
            raise CuratorError(
                f"the region from {each.span.start} to {each.span.end} lies on no sentence. "
                "Remove it."
            )
        covered += len(under)
        limits.check(
            covered, 2 * limits.SPEECH_SENTENCES, "the labelling", "marks", "Remove overlaps."
        )
        for n in under:
            # Marking part of a negative sentence is how a reviewer corrects it.
            if n not in found or found[n].label is Label.NEGATIVE:
                found[n] = each
    labels = {n: each.label for n, each in found.items()}
    result = []
    for sentence in sentences:
        label, of = labels.get(sentence.n, unmarked), None
        if label is Label.REDUNDANT:
            target = found[sentence.n].target
            candidates = [
                *(_sentences_under(target, sentences) if target else ()),
                sentence.of or 0,
            ]
            of = next((n for n in candidates if labels.get(n) is Label.POSITIVE), None)
        topics = sentence.topics if label is sentence.label else ()
        origin = Origin.IMPORTED if label else None
        result.append(replace(sentence, label=label, of=of, topics=topics, origin=origin))
    return tuple(result)


def _sentences_under(span: Span, sentences: Sequence[Sentence]) -> Iterator[int]:
    """The sentences that hold half of a span or lie half in it, so a slip of the mouse is none."""
    i = bisect(sentences, span.start, key=lambda sentence: sentence.end)
    while i < len(sentences) and (sentence := sentences[i]).start < span.end:
        shared = min(span.end, sentence.end) - max(span.start, sentence.start)
        if 2 * shared >= min(span.end - span.start, len(sentence.text)):
            yield sentence.n
        i += 1

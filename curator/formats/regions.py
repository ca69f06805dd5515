"""What annotation tools have in common: labels on stretches of text, and data that rides along."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import replace

from curator.formats import jsonl, limits, values
from curator.formats.interface import Fields, Region, WriteOptions, check_of
from curator.records import CuratorError, Label, Origin, Sentence, Span, Speech

_PASSENGER = "curator"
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
        _PASSENGER: values.embed(rest | {"check": check_of(speech.text)}),
    }


def unpacked(data: Fields) -> Fields:
    if _PASSENGER not in data:
        return data
    rest = values.keyed(values.embedded(data[_PASSENGER], _PASSENGER), _PASSENGER)
    if rest.pop("check", None) != check_of(values.string(data.get("text"), "the text")):
        raise CuratorError(
            "the text has changed since Curator exported it, so its offsets no longer hold. "
            f"Restore it, or remove the field `{_PASSENGER}` to import it as a new text."
        )
    return rest | {"text": data.get("text")}


def region(start: object, end: object, label: object) -> Region:
    span = Span(values.count(start, "a start offset"), values.count(end, "an end offset"))
    if (chosen := values.choice(Label, label)) is None or span.start >= span.end:
        raise CuratorError(f"the region at {span.start} has no label or no length. Remove it.")
    return Region(span, chosen)


def linked(regions: dict[str, Region], links: dict[str, str]) -> tuple[Region, ...]:
    return tuple(
        each._replace(target=regions[links[id]].span) if links.get(id) in regions else each
        for id, each in regions.items()
    )


def applied(regions: Sequence[Region], sentences: tuple[Sentence, ...]) -> tuple[Sentence, ...]:
    """The sentences with the labels of the regions on them, in place of any that they had."""
    found: dict[int, Region] = {}
    covered = 0
    for each in regions:
        if not (under := list(_under(each.span, sentences))):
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
    untouched = labels == {sentence.n: sentence.label for sentence in sentences if sentence.label}
    unmarked = None if untouched or not regions else Label.NEGATIVE
    result = []
    for sentence in sentences:
        label, of = labels.get(sentence.n, unmarked), None
        if label is Label.REDUNDANT:
            target = found[sentence.n].target
            candidates = [*(_under(target, sentences) if target else ()), sentence.of or 0]
            of = next((n for n in candidates if labels.get(n) is Label.POSITIVE), None)
        topics = sentence.topics if label is sentence.label else ()
        origin = Origin.IMPORTED if label else None
        result.append(replace(sentence, label=label, of=of, topics=topics, origin=origin))
    return tuple(result)


def _under(span: Span, sentences: Sequence[Sentence]) -> Iterator[int]:
    """The sentences that hold half of a span or lie half in it, so a slip of the mouse is none."""
    i = bisect(sentences, span.start, key=lambda sentence: sentence.end)
    while i < len(sentences) and (sentence := sentences[i]).start < span.end:
        shared = min(span.end, sentence.end) - max(span.start, sentence.start)
        if 2 * shared >= min(span.end - span.start, len(sentence.text)):
            yield sentence.n
        i += 1

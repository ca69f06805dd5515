"""The default labeller: cover each topic of the reference with few sentences."""

from curator.records import Label, Labelling, Mark, Speech
from curator.text import rules
from curator.text.topics import split_topics


def label(speech: Speech) -> Labelling:
    words = rules(speech.language).words
    held = [{w.lemma for w in words(s.text) if w.content} for s in speech.sentences]
    chosen: dict[int, list[int]] = {}
    total = missing = 0
    for topic in (t for reference in speech.references for t in split_topics(reference)):
        wanted = {w.lemma for w in words(topic.text) if w.content}
        total, least = total + len(wanted), max(2, len(wanted) / 5)
        while held:
            best = max(range(len(held)), key=lambda i: len(held[i] & wanted))
            if len(held[best] & wanted) < least:
                break
            chosen.setdefault(best, []).extend([topic.number] if topic.number else [])
            wanted -= held[best]
        missing += len(wanted)
    marks = tuple(
        Mark(Label.POSITIVE, None, tuple(chosen[i])) if i in chosen else Mark(Label.NEGATIVE)
        for i in range(len(held))
    )
    return Labelling(
        marks, tuple(float(i in chosen) for i in range(len(held))), missing / max(total, 1)
    )

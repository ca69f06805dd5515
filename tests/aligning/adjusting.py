"""What a workspace does with matches: cut and join the passages, attach the summaries, re-pair."""

from dataclasses import replace
from itertools import groupby

from curator.aligning import align_entries
from curator.pairing.remarks import phrases
from curator.records import Sentence, Status
from tests.pairing.minutes import linked


def attachments(entries, matches):
    """The excerpt of each summary, or None, in the newsletter's order."""
    return [
        (summary, match.best and getattr(match.best, side))
        for entry, match in zip(entries, matches, strict=True)
        for side in ("question", "answer")
        if (summary := getattr(entry, side))
    ]


def adjusted(passages, entries, matches):
    """Excerpts that overlap become one passage, with a topic for each summary."""
    owners, summaries = {}, {}
    for number, (summary, excerpt) in enumerate(attachments(entries, matches)):
        ranges = excerpt.ranges if excerpt else ()
        keys = [(r.speech, n) for r in ranges for n in range(r.first, r.last + 1)]
        met = sorted({owners[key] for key in keys if key in owners})
        keys += [key for key, owner in owners.items() if owner in met] if met else []
        owners |= dict.fromkeys(keys, number)
        summaries[number] = [text for owner in met for text in summaries[owner]] + [summary]

    def part(line):
        passage, sentence = line
        owner = owners.get((passage.id, sentence.n))
        return (owner, passage.id if owner is None else None)

    lines = [(passage, sentence) for passage in passages for sentence in passage.sentences]
    return linked(
        [_passage(list(run), summaries.get(owner)) for (owner, _), run in groupby(lines, part)]
    )


def _passage(lines, summaries):
    first, opening = lines[0]
    sentences, at = [], 0
    for n, (_, sentence) in enumerate(lines, 1):
        sentences.append(Sentence(n, at, at := at + len(sentence.text), sentence.text))
    passage = replace(
        first,
        id=first.id if opening.n == 1 else f"{first.id}+{opening.start:06}",
        text="".join(sentence.text for sentence in sentences),
        sentences=tuple(sentences),
    )
    if summaries:
        marked = "".join(f"〔{n}〕{text}" for n, text in enumerate(summaries, 1))
        return replace(passage, references=(marked if summaries[1:] else summaries[0],))
    is_scrap = len(lines) < len(first.sentences)
    if is_scrap and all(phrases(first).is_courtesy(sentence.text) for sentence in sentences):
        return replace(passage, status=Status.EXCLUDED)
    return passage


def second_run_changes(entries, passages):
    """The passages that aligning a second time would make, or give other references or links."""

    def state(passages):
        return {(p.id, p.text, p.references, p.replies_to) for p in passages}

    once = adjusted(passages, entries, align_entries(entries, passages))
    matches = align_entries(entries, once)
    holders = {p.id: "".join(p.references) for p in once}
    lost = [
        summary
        for summary, excerpt in attachments(entries, matches)
        if not excerpt and any(summary in held for held in holders.values())
    ]
    return sorted(state(adjusted(once, entries, matches)) - state(once)) + lost

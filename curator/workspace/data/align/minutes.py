"""The stored minutes at one moment: which entries they hold, and where others would fit."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import TYPE_CHECKING

from curator.records import NewsletterEntry, comparable
from curator.store.cells import ALIGNED
from curator.store.database import Transaction
from curator.store.state import resolve
from curator.workspace import reading
from curator.workspace.data.align.bounds import Place, UncutPassage
from curator.workspace.data.align.references import corrects, is_free, is_untouched

if TYPE_CHECKING:
    from curator.aligning import EntryCandidate, Excerpt, Match


def find_matches(
    tx: Transaction, entries: Sequence[NewsletterEntry], among: Collection[str] | None = None
) -> list[Match]:
    """`among` some sittings, or by default those near the entries' dates. "" stands for none."""
    from curator.aligning import align_entries, hints

    sittings = [*(sitting for sitting, _, _ in tx.listing.sittings()), ""]
    if among is None:
        firsts = (first.id for each in sittings for first in tx.listing.of_sitting(each, limit=1))
        held = {s.sitting: hints.date_of(s) for s in reading.read(tx, list(firsts))}
        among = {*hints.sittings_near((entry.date for entry in entries), held), ""}
    ids = [
        passage.id for each in sittings if each in among for passage in tx.listing.of_sitting(each)
    ]
    return align_entries(entries, reading.read(tx, ids))


class StoredMinutes:
    """It knows where every entry lies, but only those passages that it was told to `load`."""

    def __init__(self, tx: Transaction) -> None:
        self.passages: dict[str, UncutPassage] = {}
        self.placed: dict[NewsletterEntry, dict[str, str]] = defaultdict(dict)
        """For each entry, the id of the speech that holds its "question", and its "answer"."""
        self.confidences: dict[NewsletterEntry, float] = defaultdict(float)
        for id, placements in tx.speeches.values_of(ALIGNED):
            for placement in placements:
                entry = NewsletterEntry(*placement.entry)
                self.placed[entry][placement.side] = id
                self.confidences[entry] = placement.confidence

    def load(self, tx: Transaction, candidates: Iterable[EntryCandidate]) -> None:
        """Read the passages that these lie in."""
        excerpts = (excerpt for each in candidates for excerpt in each.excerpts.values())
        for stored in tx.speeches.each({r.speech for excerpt in excerpts for r in excerpt.ranges}):
            self.passages[stored.id] = UncutPassage(stored, resolve(stored).speech)

    def is_free(self, id: str) -> bool:
        return is_free(*self.passages[id])

    def lacks(self, entry: NewsletterEntry) -> bool:
        """Whether a side of it lies nowhere yet. A blank answer has a place too."""
        sides = self.placed[entry]
        return "answer" not in sides or (bool(entry.question) and "question" not in sides)

    def completes(self, entry: NewsletterEntry, candidate: EntryCandidate) -> bool:
        """Whether a candidate has the entry's sides where they lie already."""
        return self.placed[entry].items() <= candidate.passages.items()

    def shows(self, id: str, summary: str) -> bool:
        return comparable(summary) in comparable("".join(self.passages[id].speech.references))

    def corrected_by(self, entry: NewsletterEntry, at: EntryCandidate) -> list[NewsletterEntry]:
        """The entries on a candidate's passages of which this one may be a later printing."""
        ids = set(at.passages.values())
        there = {
            each.entry for id in ids for each in self.passages[id].stored.shared(ALIGNED) or ()
        }
        olds = (NewsletterEntry(*fields) for fields in sorted(there))
        return [o for o in olds if corrects(entry, o, ids.issuperset(self.placed[o].values()))]

    def run_of(self, excerpt: Excerpt) -> list[Place]:
        """Its sentences or, where that would cut into somebody's work, its passage as it is."""
        passages = [self.passages[sentences.speech] for sentences in excerpt.ranges]
        alike = len({(speech.split, speech.language) for _, speech in passages}) == 1
        if alike and all(is_untouched(*passage) for passage in passages):
            return [(r.speech, n) for r in excerpt.ranges for n in range(r.first, r.last + 1)]
        return [(excerpt.speech, s.n) for s in self.passages[excerpt.speech].speech.sentences]

"""The speeches that may train, and which of them do when there are more than a model needs."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from operator import attrgetter

from curator.models import MODELS
from curator.records import Speech, Split, Status, fingerprint
from curator.store.database import Transaction
from curator.store.listing import IN_BULK, Entry, Filter, Tally
from curator.text import rules
from curator.workspace import held_out
from curator.workspace.reading import read, with_questions

_id = attrgetter("id")

_MOST_FOR_REDUCER = 2000
"""Speeches. Each has to be parsed."""


class TrainingSet:
    """Chosen from the listing, so that only the speeches that are used are ever read."""

    def __init__(self, tx: Transaction, as_filed: bool = False) -> None:
        """`as_filed` keeps copies and speeches that contain others, as the forests' paper did."""
        self._tx, self._bundles = tx, held_out.bundles(tx)
        self._known: dict[str, Speech] = {}
        # By id, so that the order of importing or merging has no say in the model.
        entries = sorted(filter(_may_teach, tx.listing.find(Filter(split=Split.TRAIN))), key=_id)
        self.source_keys = {entry.id: entry.source_key for entry in entries}
        leaks = held_out.leaked(tx)
        containing = tx.listing.inside({outer for outer, _ in tx.speeches.containments()})
        self.leaked = tuple(entry.id for entry in entries if entry.id in leaks)
        """Left out because their source is also in dev or test."""
        allowed = [entry for entry in entries if entry.id not in leaks]
        self.containers = tuple(
            entry.id for entry in allowed if entry.source_key in containing and not as_filed
        )
        """Left out because they contain other speeches."""
        groups: dict[str, Entry] = {}
        for entry in allowed:
            if entry.source_key not in containing:
                groups.setdefault(entry.subject, entry)
        self._distinct = list(groups.values())
        self._entries = allowed if as_filed else self._distinct

    def speeches(self) -> list[Speech]:
        return self._read(self._entries)

    def sample(self, most_sentences: int, seed: int, reviews_first: bool = True) -> list[Speech]:
        """About so many sentences of each language: reviewers' work first, and then at random.

        Speeches with the same text, and a question with its answers, are taken or left together.
        """
        bundles: dict[str, list[Entry]] = defaultdict(list)
        for entry in self._entries:
            bundles[self._bundles[entry.id]].append(entry)

        def precedence(key: str) -> tuple[bool, bool, bool, str]:
            favoured = bundles[key] if reviews_first else ()
            corrected = any(entry.corrections for entry in favoured)
            reviewed = any(e.was_read or e.status is Status.IN_PROGRESS for e in favoured)
            # Suggestions that were accepted unread teach nothing.
            positive = any(
                e.positive and (e.referenced or e.accepts != IN_BULK) for e in bundles[key]
            )
            return not corrected, not reviewed, not positive, fingerprint(seed, "sample", key)

        taken, sizes = list[Entry](), defaultdict[str, int](int)
        for bundle in (bundles[key] for key in sorted(bundles, key=precedence)):
            if any(sizes[entry.language] < most_sentences for entry in bundle):
                taken += bundle
                for entry in bundle:
                    sizes[entry.language] += entry.sentences
        return self._read(sorted(taken, key=_id))

    def for_reducer(self) -> list[Speech]:
        """Those with segment edits first. No label has a say, so a label edit refits nothing."""
        usable = [
            entry
            for entry in self._distinct
            if rules(entry.language).is_reduced and (entry.referenced or entry.segment_edits)
        ]
        usable.sort(key=lambda entry: (not entry.segment_edits, entry.subject))
        return self._read(usable[:_MOST_FOR_REDUCER])

    def _read(self, entries: Sequence[Entry]) -> list[Speech]:
        unread = [entry.id for entry in entries if entry.id not in self._known]
        for speech in with_questions(self._tx, list(read(self._tx, unread))):
            speech = held_out.without_own_output(speech)
            self._known[speech.id] = replace(speech, bundle=self._bundles[speech.id])
        return [speech for entry in entries if _teaches(speech := self._known[entry.id])]


def sample_for(tx: Transaction, model: str, seed: int) -> list[Speech]:
    """What a retrain of that model would learn from."""
    kind = MODELS[model]
    return TrainingSet(tx, kind.as_filed).sample(kind.most_sentences, seed)


def data_fingerprint(tallies: Iterable[Tally]) -> str:
    """Changes with anything that training reads."""
    return fingerprint(sum(tally.digest for tally in tallies))


def _may_teach(entry: Entry) -> bool:
    """Whether its entry shows anything to learn from. `_teaches` decides once it is read."""
    labelled = entry.positive or entry.negative or entry.redundant
    touched = entry.referenced or labelled or entry.segment_edits
    return bool(entry.sentences and touched) and entry.status is not Status.EXCLUDED


def _teaches(speech: Speech) -> bool:
    return bool(speech.references) or any(s.label or s.kept is not None for s in speech.sentences)

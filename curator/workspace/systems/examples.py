"""Reviewed training speeches, to show a language model what is wanted."""

from collections.abc import Iterator
from itertools import islice
from statistics import median

from curator.language_model.prompts import Task
from curator.records import Label, Origin, Speech, Split, comparable, fingerprint
from curator.scoring.summaries import is_over_long
from curator.store.database import Transaction
from curator.store.listing import ENOUGH_ACCEPTS
from curator.workspace import held_out, reading


class PromptExamples:
    """Nearly every speech gets the same ones, so that a server can reuse its work on them."""

    def __init__(self, tx: Transaction, task: Task, count: int) -> None:
        self._count, self._bundles, leaks = count, held_out.bundles(tx), held_out.leaked(tx)
        ids = reading.chosen(tx, Split.TRAIN, reviewed=True) if count else []
        twice = 1 - tx.settings.double_review  # A second reviewer must not see the first's labels.
        done = [
            e.id
            for e in tx.listing.get(ids).values()
            if e.draw < twice or e.accepts >= ENOUGH_ACCEPTS
        ]
        read = reading.read(tx, sorted(set(done) - leaks))
        speeches = reading.with_questions(tx, list(held_out.teaching(read)))
        answered = [(s, answer) for s in speeches if (answer := _answer(s, task))]
        usual = median(len(s.text) for s, _ in answered) if answered else 0
        # In a fixed random order, but for the long ones, which every request would pay for.
        answered.sort(key=lambda pair: (len(pair[0].text) > usual, fingerprint(pair[0].id)))
        self._pool = answered

    def shown_with(self, speech: Speech) -> list[tuple[Speech, str]]:
        return list(islice(self._others(speech), self._count))

    def _others(self, speech: Speech) -> Iterator[tuple[Speech, str]]:
        """None that would give the answer away: the same text, a part of it, or its exchange."""
        own = comparable(speech.text)
        for example, answer in self._pool:
            is_apart = self._bundles[example.id] != self._bundles[speech.id]
            if is_apart and example.language is speech.language:
                text = comparable(example.text)
                if text not in own and own not in text:
                    yield example, answer


def _answer(speech: Speech, task: Task) -> str:
    """Empty unless a reviewer read the speech, which accepting in bulk does not show."""
    if not any(s.origin is Origin.REVIEWER for s in speech.sentences):
        return ""
    if task is Task.SUMMARY:
        summaries = speech.references or (speech.approved_summary,)
        return next((text for text in summaries if not is_over_long(text, speech)), "")
    if any(s.disputed for s in speech.sentences):
        return ""
    return ", ".join(str(s.n) for s in speech.sentences if s.label is Label.POSITIVE)

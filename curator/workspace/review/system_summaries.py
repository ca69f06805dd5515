"""All systems' summaries of one speech, side by side."""

from dataclasses import dataclass

from curator.labelling import support
from curator.records import Finding, Speech, Split, Summary
from curator.store.systems import ACTIVE
from curator.summarising import summarise, wanted
from curator.workspace.context import Context
from curator.workspace.reading import with_questions
from curator.workspace.runs.parses import ParseCache
from curator.workspace.runs.predictions import active_reducer


@dataclass(frozen=True, slots=True)
class SystemSummary:
    system: str
    """Empty for the active run."""
    summary: Summary | None
    """None if it is stale: it was made on another text."""
    findings: tuple[Finding, ...] = ()
    """Its parts that the speech does not support."""


def system_names(context: Context) -> list[str]:
    """Those that `insight`, `previews` and `accept` take, with the active run's empty one first."""
    with context.database.reading() as tx:
        return [ACTIVE, *tx.systems.all()]


def system_summaries(context: Context, speech: Speech, wait: bool = False) -> list[SystemSummary]:
    """Empty for dev and test. Unless it may `wait` for the parser, it raises `UnparsedError`."""
    if speech.split is not Split.TRAIN:
        return []
    with context.database.reading() as tx:
        found = {n: tx.systems.predictions(n, [speech]) for n in (ACTIVE, *tx.systems.all())}
        (speech,) = with_questions(tx, [speech])
    source, parses = speech.source, ParseCache(context.database, wait)
    parses.fetch([s for f in found.values() for p in f.current.values() for s in wanted(source, p)])
    reducer, shown = active_reducer(context), []
    for name, own in found.items():
        if made := own.current.get(speech.id):
            summary = summarise(source, made, reducer, parses)
            findings = support.check(speech, summary.text, [speech.question]).findings
            shown.append(SystemSummary(name, summary, findings))
        elif own.stale:
            shown.append(SystemSummary(name, None))
    return shown

"""More drafts of a summary than the previews, for a reviewer to start from."""

from curator.records import Speech
from curator.store.systems import ACTIVE
from curator.summarising import alternatives
from curator.workspace.context import Context
from curator.workspace.reading import with_questions
from curator.workspace.review.preview import insight, positives, previews
from curator.workspace.runs.parses import ParseCache
from curator.workspace.runs.predictions import active_reducer


def drafts(context: Context, speech: Speech, system: str = ACTIVE) -> list[str]:
    """The previews, then other good drafts. It raises `UnparsedError` for missing parses."""
    both = previews(context, speech, system=system)
    prediction = insight(context, speech, system).prediction
    with context.database.reading() as tx:
        (speech,) = with_questions(tx, [speech])
    parses, reducer = ParseCache(context.database, wait=False), active_reducer(context)
    others = alternatives(speech, positives(speech), prediction, reducer, parses)
    found = (both.from_labels, both.from_model, *others)
    return list(dict.fromkeys(each.text for each in found if each and each.text))

"""What only the review screen needs of a workspace. Each function takes the workspace first."""

from curator.workspace.context import Context
from curator.workspace.data.backing_up import back_up_if_due
from curator.workspace.derived.labellers import load_encoder
from curator.workspace.review.other_drafts import drafts
from curator.workspace.review.preview import insight, parse, phrases, prefetch
from curator.workspace.review.review_queue import bookmark, check_scope, open_next, resume, upcoming
from curator.workspace.review.statements import move_label
from curator.workspace.review.surroundings import ahead, linkable, members, progress_in
from curator.workspace.review.system_summaries import system_names, system_summaries
from curator.workspace.runs.predictions import score_ahead
from curator.workspace.runs.resolving import use_system
from curator.workspace.runs.training import retrain_ahead

__all__ = [
    "ahead",
    "back_up_if_due",
    "bookmark",
    "check_scope",
    "drafts",
    "insight",
    "is_scoring",
    "linkable",
    "load_encoder",
    "members",
    "move_label",
    "open_next",
    "parse",
    "phrases",
    "prefer",
    "preference",
    "prefetch",
    "progress_in",
    "resume",
    "retrain_ahead",
    "score_ahead",
    "stamp",
    "system_names",
    "system_summaries",
    "upcoming",
    "use_system",
]


def stamp(context: Context) -> str:
    """Changes whenever anyone changes the data or the model."""
    with context.database.reading() as tx:
        return str(tx.settings.get("stamp", ""))


def is_scoring(context: Context) -> bool:
    """Whether the active run has yet to score some speeches."""
    with context.database.reading() as tx:
        return tx.runs.scoring() is not None


def preference(context: Context, name: str) -> str | None:
    """What this reviewer last chose for a setting of the screen."""
    with context.database.reading() as tx:
        chosen: str | None = tx.settings.get(f"{name} of {context.reviewer}")
    return chosen


def prefer(context: Context, name: str, value: str) -> None:
    with context.database.writing(announce=False) as tx:
        tx.settings.set(f"{name} of {context.reviewer}", value)

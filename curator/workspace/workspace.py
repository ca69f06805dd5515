"""The whole Python API. Each method is a plain function in the file that its line names."""

import getpass
import os
from typing import Self

from curator.records import CuratorError
from curator.store.database import Database
from curator.workspace import reading
from curator.workspace.context import Context
from curator.workspace.data import backing_up, checking, exporting, importing, merging, splitting
from curator.workspace.data.align import newsletter
from curator.workspace.derived import relabelling
from curator.workspace.derived.refresh import rebuild
from curator.workspace.review import (
    approve,
    bulk,
    cut_and_join,
    edit,
    exchanges,
    preview,
    progress,
    review_queue,
    spreadsheet_edits,
    undo_redo,
)
from curator.workspace.runs import evaluation, gain, summarising, training
from curator.workspace.systems import asking, catalogue, prediction_import


class Workspace(Context):
    """One reviewer's handle on one database. Only importing or merging creates a database."""

    def __init__(self, db: str | os.PathLike[str] | None = None, reviewer: str | None = None):
        """The defaults are CURATOR_DB or db/curator.sqlite, and CURATOR_REVIEWER or the login."""
        name = (reviewer or os.environ.get("CURATOR_REVIEWER") or _login()).strip()
        if not name or not name.replace("\u3000", " ").isprintable():
            raise CuratorError(f"{name!r} is no name. Give one with --reviewer.")
        super().__init__(Database(db, rebuild), name)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self.database.close()

    def exists(self) -> bool:
        return self.database.exists()

    # Bring speeches in.
    import_files = importing.import_files
    import_edits = spreadsheet_edits.import_edits
    align = newsletter.align
    merge = merging.merge

    # Read them.
    speech = reading.speech
    speeches = reading.speeches
    queue = review_queue.queue
    find = review_queue.find
    neighbour = review_queue.neighbour
    sittings = review_queue.sittings
    exchange = exchanges.exchange
    copies = edit.copies
    previews = preview.previews

    # Edit one. Each takes an id, or a `Speech` that must not have changed since it was read.
    # It is on disk when it returns the new `Speech`, and is one undo step.
    label = edit.label
    adjudicate = edit.adjudicate
    accept = approve.accept
    set_references = approve.set_references
    set_limit = edit.set_limit
    set_topic = exchanges.set_topic
    set_replies_to = exchanges.set_replies_to
    set_for_print = exchanges.set_for_print
    realign = newsletter.realign
    keep = edit.keep
    cut_sentence = edit.cut_sentence
    join_sentences = edit.join_sentences
    cut_speech = cut_and_join.cut_speech
    join_speeches = cut_and_join.join_speeches
    flag = edit.flag
    exclude = edit.exclude
    include = edit.include

    # Edit many, as one undo step.
    accept_all = bulk.accept_all
    exclude_all = bulk.exclude_all
    remove = bulk.remove
    bring_back = bulk.bring_back
    removed = bulk.removed

    # Take edits back.
    undo = undo_redo.undo
    redo = undo_redo.redo
    history = undo_redo.history
    revert = undo_redo.revert

    # Arrange the review, and see how far it has come.
    relabel = relabelling.relabel
    split = splitting.split
    set_double_review = review_queue.set_double_review
    status = progress.status
    dashboard = progress.dashboard
    review_gain = gain.review_gain
    agreement = progress.agreement

    # Train models and use them.
    retrain = training.retrain
    runs = training.runs
    run = training.run
    use_run = training.use_run
    summarize = summarising.summarize
    summaries = summarising.summaries
    evaluate = evaluation.evaluate
    priors = evaluation.priors
    reproduce = evaluation.reproduce

    # Bring other systems in.
    import_predictions = prediction_import.import_predictions
    ask = asking.ask
    systems = catalogue.systems
    remove_system = catalogue.remove_system

    # Take the results out.
    export = exporting.export
    frame = exporting.frame
    export_model = summarising.export_model

    # Keep the database safe.
    backup = backing_up.backup
    backups = backing_up.existing
    restore = backing_up.restore
    check = checking.check


def _login() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # A container's user may have no name.
        return "reviewer"

"""Moving the label of one statement of a reference to another sentence."""

from curator.labelling.serving import Statement, served
from curator.records import Label, Mark, Speech
from curator.store.log import Kind
from curator.workspace.context import Context
from curator.workspace.review.cell_writes import label_writes, sentence
from curator.workspace.review.edit import editing


def move_label(context: Context, speech: Speech, statement: Statement, n: int) -> Speech:
    """Make sentence n the statement's positive, in one undo step.

    Those that served it become negative, unless they serve another statement too.
    """
    with editing(context, Kind.LABEL, speech, n) as edit:
        own = statement.reference, statement.span
        topic = () if statement.topic is None else (statement.topic,)
        others = (each for each in served(edit.speech) if (each.reference, each.span) != own)
        needed = {m for each in others for m in each.positives}
        chosen = sentence(edit.speech, n)
        had = chosen.topics if chosen.label is Label.POSITIVE else ()
        marks = {n: Mark(Label.POSITIVE, None, tuple(sorted({*had, *topic})))}
        for m in set(statement.positives) - {n}:
            left = tuple(t for t in sentence(edit.speech, m).topics if t not in topic)
            marks[m] = Mark(Label.POSITIVE, None, left) if m in needed else Mark(Label.NEGATIVE)
        # What repeated a positive that goes would otherwise take its place.
        gone = {m for m, mark in marks.items() if mark.label is Label.NEGATIVE}
        for s in edit.speech.sentences:
            if s.of in gone and s.n != n:
                marks[s.n] = Mark(Label.REDUNDANT, n, s.topics)
        edit.writes = label_writes(edit.stored, edit.speech, marks, context.reviewer)
        edit.detail = Label.POSITIVE
    return edit.speech

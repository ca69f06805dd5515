"""Summaries of texts, files and stored speeches."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from curator import formats
from curator.formats import ReadOptions
from curator.models.common.sentence_selection import select
from curator.records import (
    Language,
    Prediction,
    Progress,
    Speech,
    Summary,
    silent,
    within,
)
from curator.reduction import DEFAULT_REDUCER, Reducer
from curator.summarising.many import summarise_each
from curator.workspace.context import Context
from curator.workspace.files import with_replies
from curator.workspace.reading import with_questions
from curator.workspace.runs import training
from curator.workspace.runs.model_files import pack, reducer_from, seen_by
from curator.workspace.runs.parses import ParseCache
from curator.workspace.runs.predictions import blob_keys, predictor_of
from curator.workspace.runs.resolving import (
    ModelName,
    Outside,
    Runnable,
    predicted_by,
    resolve_model,
)
from curator.workspace.runs.training_set import TrainingSet


@dataclass(frozen=True, slots=True)
class Summarised:
    speech: Speech
    prediction: Prediction
    summary: Summary


@dataclass(frozen=True, slots=True)
class Style:
    """How predictions become summaries."""

    reducer: str | None = None
    max_sentences: int | None = None
    priorsum_selection: bool = False


def summarize(
    context: Context,
    text: str,
    limit: int | None = None,
    *,
    multi_topic: bool = False,
    language: Language | None = None,
    model: ModelName | None = None,
    reducer: str | None = None,
) -> str:
    """Summarise a string, without storing it."""
    options = ReadOptions(limit=limit, multi_topic=multi_topic, language=language)
    speech = formats.speech_from_text(text, options)
    return summaries(context, [speech], model=model, reducer=reducer, stored=False)[0].summary.text


def summaries(
    context: Context,
    speeches: Iterable[Speech],
    *,
    model: ModelName | None = None,
    reducer: str | None = None,
    max_sentences: int | None = None,
    priorsum_selection: bool = False,
    stored: bool = True,
    progress: Progress = silent,
) -> list[Summarised]:
    """Fully automatic summaries.

    `model` is any system, and by default the active run. An outside one may lack some speeches.
    `stored` speeches are summarised out of sample, and their parses are kept.
    """
    if stored and context.database.exists():
        with context.database.reading() as tx:
            speeches = with_questions(tx, list(speeches))
    else:
        speeches = with_questions(None, with_replies(list(speeches)))
    system = resolve_model(context, model, within(progress, 0, 0.3), out_of_fold=stored)
    made = predicted_by(context, system, speeches, stored).current
    style = Style(reducer, max_sentences, priorsum_selection)
    return summarised(context, system, speeches, made, style, stored, progress)


def summarised(
    context: Context,
    system: Runnable | Outside,
    speeches: Sequence[Speech],
    made: Mapping[str, Prediction],
    style: Style,
    stored: bool,
    progress: Progress,
) -> list[Summarised]:
    """The summaries of those speeches for which a system `made` a prediction."""
    speeches = [speech for speech in speeches if speech.id in made]
    sources, predictions = [s.source for s in speeches], [made[s.id] for s in speeches]
    if style.priorsum_selection:
        predictions = [
            replace(each, picks=select(source, each.scores)) if each.scores else each
            for source, each in zip(sources, predictions, strict=True)
        ]
    database = context.database if context.database.exists() else None
    parses = ParseCache(database, progress=within(progress, 0.5, 0.9), keep=stored)
    reduces = style.max_sentences is None and not all(each.summary for each in predictions)
    packed = system.reducer if isinstance(system, Runnable) else _active_weights(context)
    name = style.reducer or DEFAULT_REDUCER
    if packed and name == DEFAULT_REDUCER:
        reducer = reducer_from(name, packed)
    elif reduces and database:
        reducer = _trained_reducer(context, name, within(progress, 0.3, 0.5))
    else:
        reducer = reducer_from(name, None)
    texts = summarise_each(sources, predictions, reducer, parses, style.max_sentences)
    done: list[Summarised] = []
    for speech, prediction, summary in zip(speeches, predictions, texts, strict=True):
        progress("Summarising", 0.9 + 0.1 * len(done) / len(speeches))
        done.append(Summarised(speech, prediction, summary))
    return done


def export_model(
    context: Context,
    path: str | os.PathLike[str],
    number: int | None = None,
    overwrite: bool = False,
) -> None:
    """Write a run's model and reducer to one file, which `model=` takes anywhere."""
    from curator.formats.writing import bytes_to_path

    run = training.run(context, number)
    with context.database.reading() as tx:
        model = predictor_of(tx, run, out_of_fold=False).model
        seen = seen_by(tx.runs.blob(blob_keys(run)[0]) or b"")
        data = pack(model, tx.runs.blob(run.reducer_key) or b"", seen)
    bytes_to_path(data, Path(path), overwrite)


def _active_weights(context: Context) -> bytes:
    with context.database.reading() as tx:
        return (tx.runs.blob(run.reducer_key) if (run := tx.runs.active()) else None) or b""


def _trained_reducer(context: Context, name: str, progress: Progress) -> Reducer:
    with context.database.reading() as tx:
        speeches = TrainingSet(tx).for_reducer()
    return reducer_from(name, training.reducer_weights(context, name, speeches, progress)[1])

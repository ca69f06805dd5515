"""Summaries of texts, files and stored speeches."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from curator import formats, models
from curator.formats import ReadOptions
from curator.records import (
    CuratorError,
    Language,
    Prediction,
    Progress,
    Speech,
    Summary,
    silent,
    within,
)
from curator.reduction import DEFAULT_REDUCER, Reducer
from curator.summarising import summarise, wanted
from curator.workspace.context import Context
from curator.workspace.files import with_replies
from curator.workspace.reading import with_questions
from curator.workspace.runs import training
from curator.workspace.runs.model_files import Predictor, pack, reducer_from, unpack
from curator.workspace.runs.parses import ParseCache
from curator.workspace.runs.predictions import predictor_of


@dataclass(frozen=True, slots=True)
class Summarised:
    speech: Speech
    prediction: Prediction
    summary: Summary


def summarize(
    context: Context,
    text: str,
    limit: int | None = None,
    *,
    multi_topic: bool = False,
    language: Language | None = None,
    model: str | os.PathLike[str] | None = None,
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
    model: str | os.PathLike[str] | None = None,
    reducer: str | None = None,
    max_sentences: int | None = None,
    priorsum_selection: bool = False,
    stored: bool = True,
    current: bool = False,
    progress: Progress = silent,
) -> list[Summarised]:
    """Fully automatic summaries.

    `model` is a name or an exported model's file, and by default the active run. A named model
    without a run, or with a stale one if it must be `current`, is trained but not stored.
    `stored` speeches are summarised out of sample, and their parses are kept.
    """
    if stored and context.database.exists():
        with context.database.reading() as tx:
            speeches = with_questions(tx, list(speeches))
    else:
        speeches = with_questions(None, with_replies(list(speeches)))
    sources = [speech.source for speech in speeches]
    predictor, packed = named_predictor(context, model, within(progress, 0, 0.3), current, stored)
    predictions = (predictor if stored else predictor.model).predict(sources)
    if priorsum_selection:
        from curator.models.common.sentence_selection import select

        predictions = [
            replace(made, picks=select(source, made.scores)) if made.scores else made
            for source, made in zip(sources, predictions, strict=True)
        ]
    database = context.database if context.database.exists() else None
    parses = ParseCache(database, progress=within(progress, 0.5, 0.9), keep=stored)
    reduces = max_sentences is None
    shortener = _reducer(context, reducer, packed, within(progress, 0.3, 0.5) if reduces else None)
    if reduces:
        parses.fetch([s for pair in zip(sources, predictions, strict=True) for s in wanted(*pair)])
    done = []
    for i, (speech, source, made) in enumerate(zip(speeches, sources, predictions, strict=True)):
        progress("Summarising", 0.9 + 0.1 * i / len(speeches))
        done.append(
            Summarised(speech, made, summarise(source, made, shortener, parses, max_sentences))
        )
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
        model = predictor_of(tx, run, held_out=False).model
        data = pack(model, tx.runs.blob(run.reducer_key) or b"")
    bytes_to_path(data, Path(path), overwrite)


def named_predictor(
    context: Context,
    model: str | os.PathLike[str] | None,
    progress: Progress,
    current: bool = False,
    held_out: bool = True,
) -> tuple[Predictor, bytes]:
    """With the weights of the default reducer that go with it, if there are any."""
    if model is not None and model not in models.MODELS:
        if not (path := Path(model)).is_file():
            raise CuratorError(
                f"{model} is neither a model's file nor one of {', '.join(models.MODELS)}."
            )
        loaded, packed = unpack(path.read_bytes(), str(path))
        return Predictor(loaded), packed
    if model and not models.MODELS[str(model)].train:
        return Predictor(models.load(str(model), {})), b""
    with context.database.reading() as tx:
        run = tx.runs.active()
        name = str(model or (run.model if run else models.DEFAULT_MODEL))
        if run and run.model != name:
            run = {each.model: each for each in tx.runs.all()}.get(name)
        if run and not (current and run.data != training.data_fingerprint(tx.listing.tallies())):
            return predictor_of(tx, run, held_out), tx.runs.blob(run.reducer_key) or b""
        speeches = training.training_set(tx, models.MODELS[name].as_filed).speeches
    seed = run.seed if run else 0
    return training.fit(name, speeches, seed, progress, training.options_of(run))[0], b""


def _reducer(
    context: Context, name: str | None, packed: bytes, progress: Progress | None
) -> Reducer:
    """Without `progress` it will not be used, and so is not trained."""
    name = name or DEFAULT_REDUCER
    if packed and name == DEFAULT_REDUCER:
        return reducer_from(name, packed)
    if progress is None or not context.database.exists():
        return reducer_from(name, None)
    with context.database.reading() as tx:
        speeches: Sequence[Speech] = training.training_set(tx).speeches
    return reducer_from(name, training.reducer_weights(context, name, speeches, progress)[1])

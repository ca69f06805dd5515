"""Commands that train models, summarise with them and score them."""

import sys
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from curator.cli.app import command, parsing_on_a_spare_core, training_on_a_spare_core
from curator.cli.learning import tell_savings
from curator.cli.options import (
    AnySystem,
    AsJson,
    Columns,
    Encoding,
    Limit,
    MultiTopic,
    Overwrite,
    TextLanguage,
    one_of,
    read_options,
)
from curator.cli.output import figure, notice, print_json, progress_bar, say, show, table
from curator.records import CuratorError, Language, Split, Status
from curator.text import rules
from curator.text.phrasing import counted, listed

if TYPE_CHECKING:
    from curator.workspace import Run, Workspace

Reducer = Annotated[str | None, one_of("curator.reduction:REDUCERS", "Default: learned.")]
PriorsumSelection = Annotated[
    bool, typer.Option("--priorsum-selection", help="Pick from the scores as PriorSum does.")
]
MaxSentences = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="N whole sentences, instead of a limit.")
]
_RUN_FIGURES = ("precision", "recall", "f", "speeches", "sentences", "positives", "reviewed")


class SummaryFormat(StrEnum):
    TEXT = "text"
    JSONL = "jsonl"
    NTCIR = "ntcir"


@command("", "--model priorsum --embeddings vectors.txt", around=training_on_a_spare_core)
def retrain(
    workspace: "Workspace",
    model: Annotated[str | None, one_of("curator.models:MODELS", "Default: forests.")] = None,
    seed: Annotated[int, typer.Option(min=0, max=2**32 - 1, metavar="N")] = 0,
    embeddings: Annotated[
        Path | None, typer.Option(metavar="FILE", help="For priorsum: word2vec or GloVe text.")
    ] = None,
) -> None:
    """Train on the labels in force, and show what changed."""
    with progress_bar() as progress:
        report = workspace.retrain(model, seed, embeddings=embeddings, progress=progress)
    run, previous = report.run, report.previous
    for ids, why in (
        (report.leaked, "sharing a source with dev or test"),
        (report.containers, "containing other speeches"),
    ):
        if ids:
            notice(f"Left out for {why}: {counted(len(ids), 'speech')} ({listed(ids)}).")
    say(f"Run {run.number}: {run.model}, cross-validated extraction F {figure(run.f)}")
    if not all(rules(Language(code)).is_reduced for code in run.languages):
        notice("English has many equally good sentences, so judge by `curator evaluate`'s ROUGE.")
    _compare([previous, run] if previous and not previous.file else [run])
    if previous and previous.data != run.data and report.like_for_like:
        was, now = report.like_for_like
        say(
            f"On the same speeches and today's labels, run {previous.number} scores F "
            f"{figure(was)} and run {run.number} {figure(now)}: {now - was:+.3f}."
        )
    if report.savings:
        tell_savings(report.savings, workspace.status().labeller)


@command("", "2 5", "--use 2", "--use city.curator")
def runs(
    workspace: "Workspace",
    numbers: Annotated[
        list[int] | None, typer.Argument(metavar="RUN", help="Compare these.")
    ] = None,
    use: Annotated[
        str | None,
        typer.Option(metavar="RUN|FILE", help="Make this run, or exported model, the active one."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List and compare training runs, or go back to one."""
    if use is not None:
        with progress_bar() as progress:
            notice(f"Run {workspace.use_run(use, progress).number} is active.")
    chosen = [workspace.run(number) for number in numbers] if numbers else workspace.runs()
    if as_json:
        print_json(chosen)
    elif numbers:
        _compare(chosen)
    elif not chosen:
        notice("There is no run yet. `curator retrain` makes one.")
    else:
        active = workspace.run().id
        headings = [">run", "time", "model", ">seed", ">speeches", ">reviewed", ">P", ">R", ">F"]
        rows = [
            [
                "▸ " * (r.id == active) + str(r.number),
                r.time[:16].replace("T", " "),
                *([f"{r.model}, from {r.file}"] if r.file else [r.model, r.seed, *_figures(r)]),
            ]
            for r in chosen
        ]
        show(table(headings, rows))


def _figures(run: "Run") -> list[str]:
    scores = (run.precision, run.recall, run.f)
    return [f"{run.speeches:,}", f"{run.reviewed:,}", *map(figure, scores)]


def _compare(runs: list["Run"]) -> None:
    if taken := next((run for run in runs if run.file), None):
        raise CuratorError(
            f"Run {taken.number} was trained elsewhere, and has no figures here. "
            f"Score it with `curator evaluate --model {taken.number}`."
        )
    rows = [["model", *(run.model for run in runs), ""]]
    for name in _RUN_FIGURES:
        values = [getattr(run, name) for run in runs]
        change, whole = values[-1] - values[0], isinstance(values[0], int)
        shown = [f"{value:,}" if whole else figure(value) for value in values]
        title = {"f": "F", "reviewed": "reviewed sentences"}.get(name, name)
        rows.append([title, *shown, f"{change:+,}" if whole else f"{change:+.3f}"])
    headings = ["", *(f">run {run.number}" for run in runs), *[">change"] * (len(runs) > 1)]
    show(table(headings, [row[: len(headings)] for row in rows]))


@command(
    "speech.txt --limit 100",
    "--split test --format jsonl",
    "speech.txt --model city.curator",
    around=parsing_on_a_spare_core,
)
def summarize(
    workspace: "Workspace",
    files: Annotated[
        list[str] | None, typer.Argument(metavar="FILE", help="Default: stdin.")
    ] = None,
    split: Annotated[Split | None, typer.Option(help="Summarise stored speeches instead.")] = None,
    model: AnySystem = None,
    reducer: Reducer = None,
    priorsum_selection: PriorsumSelection = False,
    limit: Limit = None,
    max_sentences: MaxSentences = None,
    multi_topic: MultiTopic = False,
    format: SummaryFormat = SummaryFormat.TEXT,
    encoding: Encoding = None,
    columns: Columns = None,
    language: TextLanguage = None,
) -> None:
    """Summarise files without storing them, or a stored split."""
    from curator import formats
    from curator.workspace.files import read_all, speeches_in

    if limit and max_sentences:
        raise typer.BadParameter("give --limit or --max-sentences, not both.")
    if (files and split) or (not files and not split and sys.stdin.isatty()):
        raise typer.BadParameter("give either FILE or --split.")
    if split:
        speeches = [
            replace(s, limit=limit or s.limit, multi_topic=multi_topic or s.multi_topic)
            for s in workspace.speeches(split)
        ]
        if not speeches:
            raise CuratorError(f"No speech is in {split}. Import some with --split {split}.")
    else:
        options = read_options(
            encoding, columns, limit=limit, multi_topic=multi_topic, language=language
        )
        read = speeches_in(read_all(files or ["-"], options))
        speeches = [s for s in read if s.status is not Status.EXCLUDED or not s.sentences]
        if skipped := len(read) - len(speeches):
            notice(f"Skipped as procedure or excluded: {counted(skipped, 'speech')}.")
    with progress_bar() as progress:
        made = workspace.summaries(
            speeches,
            model=model,
            reducer=reducer,
            priorsum_selection=priorsum_selection,
            max_sentences=max_sentences,
            stored=bool(split),
            progress=progress,
        )
    if model is None and not (workspace.exists() and workspace.runs()):
        notice("No model has been trained yet. For better drafts, run `curator retrain`.")
    summaries = {each.speech.id: each.summary for each in made}
    if lacking := [speech.id for speech in speeches if speech.id not in summaries]:
        count = counted(len(lacking), "speech")
        notice(f"{model} has no prediction, or a stale one, for {count} ({listed(lacking)}).")
    if format is SummaryFormat.NTCIR:
        formats.write(
            "ntcir", speeches, None, formats.WriteOptions(summary=lambda s: summaries.get(s.id))
        )
        return
    for id, summary in summaries.items():
        if format is SummaryFormat.JSONL:
            print_json({"id": id, "summary": summary.text, "sentences": summary.sentences})
        else:
            say(f"{id}\t" * (len(made) > 1) + " ".join(summary.text.splitlines()))


@command(
    "",
    "--model forests --model priorsum",
    "--summaries theirs.jsonl --json",
    around=parsing_on_a_spare_core,
)
def evaluate(
    workspace: "Workspace",
    model: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help="Any system, by name, run number or file. Repeat to compare."
        ),
    ] = None,
    reducer: Reducer = None,
    priorsum_selection: PriorsumSelection = False,
    split: Annotated[
        Split | None, typer.Option(help="Default: test or, without one, cross-validation on train.")
    ] = None,
    summaries: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="Score someone else's summaries.")
    ] = None,
    max_sentences: MaxSentences = None,
    as_json: AsJson = False,
) -> None:
    """Score extraction and summaries beside baselines."""
    with progress_bar() as progress:
        done = workspace.evaluate(
            model or (),
            reducer=reducer,
            priorsum_selection=priorsum_selection,
            split=split,
            summaries=summaries or (),
            max_sentences=max_sentences,
            progress=progress,
        )
    crossed = done.split is Split.TRAIN
    if as_json:
        print_json({"split": done.split, "cross_validated": crossed, **done.report.to_json()})
    else:
        from curator.cli.evaluation_tables import report_tables

        show(
            "Cross-validated on train" if crossed else f"On the {done.split} split",
            report_tables(done.report),
        )


@command("--top 5")
def priors(
    workspace: "Workspace",
    top: Annotated[int, typer.Option(min=1, metavar="N", help="How many of each.")] = 10,
    as_json: AsJson = False,
) -> None:
    """List PriorSum's highest and lowest priors."""
    with progress_bar() as progress:
        ranked = workspace.priors(progress)
    ends = {"highest": ranked[:top], "lowest": ranked[::-1][:top]}
    if as_json:
        print_json(ends)
        return
    for name, end in ends.items():
        rows = [(f"{prior.score:.3f}", prior.id, prior.n, prior.text) for prior in end]
        show(table([">prior", "id", ">n", "sentence"], rows, name.capitalize()), "")


@command("city.curator")
def export_model(
    workspace: "Workspace",
    file: Annotated[Path, typer.Argument(metavar="FILE")],
    run: Annotated[int | None, typer.Option(metavar="N", help="Default: the active run.")] = None,
    overwrite: Overwrite = False,
) -> None:
    """Save a model to one file, for use on any machine."""
    workspace.export_model(file, run, overwrite)
    say(str(file))


@command("Summarization-FormalRun-Training.json *-FormalTestGS-*.json")
def reproduce(
    workspace: "Workspace",
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE", help="NTCIR-14's training and test files.")
    ],
    seeds: Annotated[int, typer.Option(min=1, max=100, metavar="N")] = 5,
) -> None:
    """Print Tables 1, 4 and 5 of the forests' paper."""
    from curator.cli.reproduction_tables import reproduction_tables

    with progress_bar() as progress:
        result = workspace.reproduce(files, seeds, progress)
    show(*reproduction_tables(result))

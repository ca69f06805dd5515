"""An evaluation's report and reviewers' agreement, as tables that fit 80 columns."""

from collections.abc import Iterator, Mapping, Sequence

from rich import box
from rich.console import Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

from curator.records import Language, Origin
from curator.scoring.agreement import Agreement
from curator.scoring.intervals import Estimate
from curator.scoring.rouge import Measure
from curator.scoring.summaries import Pooling
from curator.scoring.units import HEADLINE_UNIT, Unit
from curator.summarising.evaluation_report import Report, Result, Section, Topics

_UNITS = {Unit.CONTENT: "content words", Unit.STEM: "stems", Unit.SURFACE: "surface forms"}
_TOPICS = {Topics.ALL: "all", Topics.SINGLE: "single-topic", Topics.MULTI: "multi-topic"}
_POOLING = {Pooling.BEST: "the best of them", Pooling.MEAN: "their mean"}
_NAME_WIDTH = 20


def report_tables(report: Report) -> Group:
    parts: list[RenderableType] = []
    for language, section in report.languages.items():
        count = _counted(section.speeches, f"{language.name.capitalize()} speech", "es")
        parts += Text(count, style="bold"), Text()
        if section.labelled[Topics.ALL]:
            parts += _extraction(section, report.labeller), Text()
        if section.with_reference:
            for table in _rouge(section, HEADLINE_UNIT[language]):
                parts += table, Text()
            parts += *map(Text, _notes(section, language, report.max_sentences)), Text()
    return Group(*parts, Text(f"Brackets hold {report.confidence:.0%} bootstrap intervals."))


def _table(title: str, names: Sequence[str], figures: Sequence[str]) -> Table:
    return Table(
        *(Column(name, max_width=_NAME_WIDTH, overflow="fold") for name in names),
        *(Column(figure, justify="right", no_wrap=True) for figure in figures),
        title=Text(title, style="bold"),
        title_justify="left",
        box=box.SIMPLE_HEAD,
        show_edge=False,
        pad_edge=False,
        collapse_padding=True,
    )


def _counted(count: int, noun: str, plural: str = "s") -> str:
    return f"{count:,} {noun}{'' if count == 1 else plural}"


def _figure(value: float | None) -> str:
    return "undefined" if value is None else f"{value:.3f}".replace("0.", ".", 1)


def _interval(estimate: Estimate) -> Text:
    text = Text(_figure(estimate.value))
    if estimate.low is not None:
        text.append(f" [{_figure(estimate.low)}, {_figure(estimate.high)}]", style="dim")
    return text


def _name(result: Result) -> Text:
    return Text(result.name, style="italic" if result.baseline else "bold")


def _extraction(section: Section, labeller: str) -> Group:
    table = _table("Extraction", ["system", "speeches"], ["precision", "recall", "F"])
    for result in section.systems:
        for topics, figures in result.extraction.items():
            if topics is Topics.ALL or section.labelled[topics] < section.labelled[Topics.ALL]:
                table.add_row(
                    _name(result) if topics is Topics.ALL else "",
                    f"{section.labelled[topics]:,} {_TOPICS[topics]}",
                    _figure(figures.precision.value),
                    _figure(figures.recall.value),
                    _interval(figures.f),
                )
    ignored = "Redundant, disputed and unlabelled sentences count neither way."
    return Group(table, Text(_labels(section.labels, labeller)), Text(ignored))


def _labels(labels: Mapping[Origin, int], labeller: str) -> str:
    sources = [f"{labels[Origin.REVIEWER]:,} by reviewers"]
    if count := labels[Origin.AUTO]:
        sources.append(f"{count:,} by the {labeller or 'automatic'} labeller")
    if count := labels[Origin.IMPORTED]:
        sources.append(f"{count:,} imported")
    return f"Against {_counted(sum(labels.values()), 'label')}: {', '.join(sources)}."


def _rouge(section: Section, headline: Unit) -> Iterator[Table]:
    """Every measure on each unit, and last, where the eye stops, the headline with intervals."""
    measures = [measure.removeprefix("ROUGE-") for measure in Measure]
    for unit in Unit:
        table = _table(f"ROUGE on {_UNITS[unit]}", ["system", ""], measures)
        for result in section.systems:
            figures = result.rouge[unit].values()
            table.add_row(_name(result), "recall", *(_figure(f.recall.value) for f in figures))
            table.add_row("", "F", *(_figure(f.f.value) for f in figures))
        yield table

    columns = ["ROUGE-1 recall", "ROUGE-1 F", "ROUGE-2 F"]
    table = _table(f"Summaries, on {_UNITS[headline]}", ["system"], columns)
    for result in section.systems:
        first, second = (result.rouge[headline][m] for m in (Measure.ROUGE_1, Measure.ROUGE_2))
        table.add_row(_name(result), *map(_interval, (first.recall, first.f, second.f)))
    yield table


def _notes(section: Section, language: Language, max_sentences: int | None) -> Iterator[str]:
    for result in section.systems:
        if result.gain:
            yield f"{result.name} minus {section.rival}, in ROUGE-1 F: {_interval(result.gain)}."
        if result.missing or result.over_long:
            yield (
                f"{result.name} scored 0 for {result.missing:,} missing "
                f"and {result.over_long:,} over-long summaries."
            )
    if skipped := section.speeches - section.with_reference:
        yield f"ROUGE leaves out {_counted(skipped, 'speech', 'es')} without a reference."
    for pooling, count in section.pooling.items():
        if count:
            speeches = _counted(count, "speech", "es")
            yield f"Several references ({speeches}) are scored by {_POOLING[pooling]}."
    if max_sentences:
        sentences = "sentence" if max_sentences == 1 else f"{max_sentences} sentences"
        yield f"Limits do not apply. lead and tail are the first and last {sentences}."
    else:
        parts = "characters" if language is Language.JAPANESE else "sentences"
        yield f"lead and tail are the first and last {parts} within the limit."
    pieces = "phrases" if language is Language.JAPANESE and not max_sentences else "sentences"
    yield f"oracle sees the reference, and adds {pieces} while ROUGE-1 F rises."


def agreement_tables(agreement: Agreement) -> Group:
    if not agreement.pairs:
        return Group(Text("No sentence has labels from two reviewers yet."))
    columns = ["speeches", "sentences", "agreed", "Cohen's κ"]
    table = _table("Agreement", ["reviewer", "reviewer"], columns)
    for pair in agreement.pairs:
        table.add_row(
            *map(Text, pair.reviewers),
            f"{pair.speeches:,}",
            f"{pair.sentences:,}",
            f"{pair.agreed / pair.sentences:.1%}",
            _figure(pair.kappa),
        )
    notes = [
        f"Krippendorff's α is {_figure(agreement.alpha)}, over "
        f"{_counted(agreement.sentences, 'sentence')} of "
        f"{_counted(agreement.speeches, 'speech', 'es')}."
    ]
    if any(pair.kappa is None for pair in agreement.pairs):
        notes.append("A figure is undefined where only one label was used.")
    return Group(table, Text(), *map(Text, notes))

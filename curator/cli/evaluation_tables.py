"""An evaluation's report and reviewers' agreement, as tables that fit 80 columns."""

from collections.abc import Iterator, Mapping, Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from curator.cli.output import figure, table
from curator.records import Language, Origin
from curator.scoring.agreement import Agreement
from curator.scoring.intervals import Estimate
from curator.scoring.rouge import Measure
from curator.scoring.summaries import Pooling
from curator.scoring.units import Unit, headline_unit
from curator.summarising.evaluation.report import LanguageResults, Report, Result, Topics
from curator.text import rules
from curator.text.controls import harmless
from curator.text.phrasing import counted, listed

_UNITS = {Unit.CONTENT: "content words", Unit.STEM: "stems", Unit.SURFACE: "surface forms"}
_TOPICS = {Topics.ALL: "all", Topics.SINGLE: "single-topic", Topics.MULTI: "multi-topic"}
_POOLING = {Pooling.BEST: "the best of them", Pooling.MEAN: "their mean"}
_NAME_WIDTH = 20


def report_tables(report: Report) -> Group:
    parts: list[RenderableType] = []
    for language, section in report.languages.items():
        count = counted(section.speeches, f"{language.name.capitalize()} speech")
        parts += Text(count, style="bold"), Text()
        if section.labelled[Topics.ALL]:
            parts += _extraction(section, report.labeller), Text()
        if section.with_reference:
            for made in _rouge(section, headline_unit(language)):
                parts += made, Text()
            parts += *map(Text, _notes(section, language, report.max_sentences)), Text()
        for made in _between_systems(section):
            parts += made, Text()
        if warnings := list(_warnings(section)):
            parts += *(Text(harmless(line), style="bold") for line in warnings), Text()
    return Group(*parts, Text(f"Brackets hold {report.confidence:.0%} bootstrap intervals."))


def _table(title: str, names: Sequence[str], figures: Sequence[str]) -> Table:
    made = table([*names, *(f">{name}" for name in figures)], [], title)
    for column in made.columns[: len(names)]:
        column.max_width = _NAME_WIDTH
    return made


def _interval(estimate: Estimate | None) -> Text:
    if estimate is None:
        return Text()
    text = Text(figure(estimate.value))
    if estimate.low is not None:
        text.append(f" [{figure(estimate.low)}, {figure(estimate.high)}]", style="dim")
    return text


def _name(result: Result) -> Text:
    return Text(harmless(result.name), style="italic" if result.baseline else "bold")


def _extraction(section: LanguageResults, labeller: str) -> Group:
    made = _table("Extraction", ["system", "speeches"], ["precision", "recall", "F"])
    for result in section.systems:
        for topics, figures in result.extraction.items():
            if topics is Topics.ALL or section.labelled[topics] < section.labelled[Topics.ALL]:
                made.add_row(
                    _name(result) if topics is Topics.ALL else "",
                    f"{section.labelled[topics]:,} {_TOPICS[topics]}",
                    figure(figures.precision.value),
                    figure(figures.recall.value),
                    _interval(figures.f),
                )
    ignored = "Redundant, disputed and unlabelled sentences count neither way."
    return Group(made, Text(_labels(section.labels, labeller)), Text(ignored))


def _labels(labels: Mapping[Origin, int], labeller: str) -> str:
    sources = [f"{labels[Origin.REVIEWER]:,} by reviewers"]
    if count := labels[Origin.AUTO]:
        sources.append(f"{count:,} by the {labeller or 'automatic'} labeller")
    if count := labels[Origin.IMPORTED]:
        sources.append(f"{count:,} imported")
    return f"Against {counted(sum(labels.values()), 'label')}: {', '.join(sources)}."


def _rouge(section: LanguageResults, headline: Unit) -> Iterator[Table]:
    """Every measure on each unit, and last, where the eye stops, the headline with intervals."""
    measures = [measure.removeprefix("ROUGE-") for measure in Measure]
    for unit in Unit:
        made = _table(f"ROUGE on {_UNITS[unit]}", ["system", ""], measures)
        for result in section.systems:
            figures = result.rouge[unit].values()
            made.add_row(_name(result), "recall", *(figure(f.recall.value) for f in figures))
            made.add_row("", "F", *(figure(f.f.value) for f in figures))
        yield made

    columns = ["ROUGE-1 recall", "ROUGE-1 F", "ROUGE-2 F"]
    made = _table(f"Summaries, on {_UNITS[headline]}", ["system"], columns)
    for result in section.systems:
        first, second = (result.rouge[headline][m] for m in (Measure.ROUGE_1, Measure.ROUGE_2))
        made.add_row(_name(result), *map(_interval, (first.recall, first.f, second.f)))
    yield made


def _notes(
    section: LanguageResults, language: Language, max_sentences: int | None
) -> Iterator[str]:
    for result in section.systems:
        if result.gain:
            yield f"{result.name} minus {section.rival}, in ROUGE-1 F: {_interval(result.gain)}."
        if result.missing or result.over_long:
            yield (
                f"{result.name} scored 0 for {result.missing:,} missing "
                f"and {result.over_long:,} over-long summaries."
            )
    if skipped := section.speeches - section.with_reference:
        yield f"ROUGE leaves out {counted(skipped, 'speech')} without a reference."
    for pooling, count in section.pooling.items():
        if count:
            speeches = counted(count, "speech")
            yield f"Several references ({speeches}) are scored by {_POOLING[pooling]}."
    if max_sentences:
        sentences = "sentence" if max_sentences == 1 else f"{max_sentences} sentences"
        yield f"Limits do not apply. lead and tail are the first and last {sentences}."
    else:
        parts = "sentences" if rules(language).separator else "characters"
        yield f"lead and tail are the first and last {parts} within the limit."
    pieces = "phrases" if rules(language).is_reduced and not max_sentences else "sentences"
    yield f"oracle sees the reference, and adds {pieces} while ROUGE-1 F rises."


def _between_systems(section: LanguageResults) -> Iterator[Table]:
    if checked := [result for result in section.systems if result.unsupported]:
        made = _table("Unsupported summaries", ["system"], ["share"])
        for result in checked:
            made.add_row(_name(result), _interval(result.unsupported))
        yield made
    for pair in section.comparisons:
        figures = {
            "extraction F": pair.extraction,
            "ROUGE-1 F": pair.rouge,
            "unsupported share": pair.unsupported,
        }
        rows = [(name, _interval(e), _verdict(e)) for name, e in figures.items() if e]
        yield table(["figure", ">paired difference", ""], rows, f"{pair.first} minus {pair.second}")
        if pair.gaps:
            made = _table("Where they differ most", ["speech", "system"], ["F"])
            made.columns[0].max_width = None
            made.add_column("summary", overflow="fold")
            for gap in pair.gaps:
                for side, name in enumerate((pair.first, pair.second)):
                    cells = ("" if side else gap.id, name, figure(gap.f[side]), gap.summaries[side])
                    made.add_row(*(Text(harmless(cell)) for cell in cells))
            yield made


def _verdict(difference: Estimate) -> str:
    if difference.low is None or difference.high is None:
        return ""
    return "higher" if difference.low > 0 else "lower" if difference.high < 0 else "within chance"


def _warnings(section: LanguageResults) -> Iterator[str]:
    for result in section.systems:
        if ids := result.may_have_seen:
            yield (
                f"{result.name} may have seen {len(ids):,} of these speeches in training "
                f"({listed(ids, 3)}), so its figures may be too high."
            )
        if result.stale:
            count = counted(result.stale, "stale prediction")
            yield f"{result.name} has {count}, made on another text and scored as missing."


def agreement_tables(agreement: Agreement) -> Group:
    if not agreement.pairs:
        return Group(Text("No sentence has labels from two reviewers yet."))
    columns = ["speeches", "sentences", "agreed", "Cohen's κ"]
    made = _table("Agreement", ["reviewer", "reviewer"], columns)
    for pair in agreement.pairs:
        made.add_row(
            *map(Text, pair.reviewers),
            f"{pair.speeches:,}",
            f"{pair.sentences:,}",
            f"{pair.agreed / pair.sentences:.1%}",
            figure(pair.kappa),
        )
    notes = [
        f"Krippendorff's α is {figure(agreement.alpha)}, over "
        f"{counted(agreement.sentences, 'sentence')} of "
        f"{counted(agreement.speeches, 'speech')}."
    ]
    if any(pair.kappa is None for pair in agreement.pairs):
        notes.append("A figure is undefined where only one label was used.")
    return Group(made, Text(), *map(Text, notes))

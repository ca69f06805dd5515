"""The tables of Ogawa et al. 2019, laid out as in the paper."""

from rich.console import RenderableType

from curator.cli.output import figure, table
from curator.summarising.evaluation.paper_tables import FORESTS, PROPOSED, Reproduction
from curator.text.phrasing import counted

_FIGURES = {"precision": "precision", "recall": "recall", "f": "F"}


def reproduction_tables(result: Reproduction) -> list[RenderableType]:
    systems, measures = (PROPOSED, *FORESTS), list(next(iter(result.table_4.values())))
    counts = [
        [row.id, row.sentences, *(f"{row.counts[name]:.1f}" for name in FORESTS)]
        for row in result.table_1
    ]
    counts.append(
        ["speeches with none", "", *(f"{result.nothing_extracted[n]:.1f}" for n in FORESTS)]
    )
    rouge = [
        [_FIGURES[name], unit, *(figure(getattr(scores[m].mean, name)) for m in measures)]
        for name in ("recall", "f")
        for unit, scores in result.table_4.items()
    ]
    extraction = [
        [title, condition, *(figure(getattr(scores[s].mean, name)) for s in systems)]
        for name, title in _FIGURES.items()
        for condition, scores in result.table_5.items()
    ]
    extraction += [
        ["F's deviation", condition, *(figure(scores[s].deviation.f) for s in systems)]
        for condition, scores in result.table_5.items()
    ]
    return [
        f"Means over {counted(len(result.seeds), 'seed')}. "
        f"Trained on {result.training_speeches:,} speeches, "
        f"{result.sentences:,} sentences, {result.positives:,} positive and "
        f"{result.words:,} words; "
        f"tested on {result.test_speeches:,} speeches.\n",
        table(
            ["speech", ">sentences", *(f">{n}" for n in FORESTS)],
            counts,
            "Table 1: sentences extracted",
        ),
        "",
        table(
            ["", "words", *(f">{m.removeprefix('ROUGE-')}" for m in measures)],
            rouge,
            "Table 4: ROUGE",
        ),
        "",
        table(["", "", *(f">{s}" for s in systems)], extraction, "Table 5: extraction"),
    ]

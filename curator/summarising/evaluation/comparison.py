"""Two systems side by side on the same speeches."""

from collections.abc import Mapping
from dataclasses import dataclass
from heapq import nlargest

from curator.scoring.extraction import Extraction
from curator.scoring.intervals import Estimate, paired_difference
from curator.summarising.evaluation.report import Comparison, Gap

_GAPS = 5


@dataclass(frozen=True, slots=True)
class Scored:
    """One system's figures for each speech that has them, by id."""

    name: str
    summaries: Mapping[str, str]
    rouge: Mapping[str, float]
    """ROUGE-1 F in the headline unit."""
    extraction: Mapping[str, Extraction]
    unsupported: Mapping[str, bool]
    """Only for the summaries that it gave."""


def compare(first: Scored, second: Scored, seed: int) -> Comparison:
    def difference(rows: list[tuple[float, float, float, float]]) -> Estimate | None:
        """Each row has both systems' numerators, then their denominators."""
        above, below = [row[:2] for row in rows], [row[2:] for row in rows]
        return paired_difference(above, seed, below) if rows else None

    counts = [(a, b) for id, a in first.extraction.items() if (b := second.extraction.get(id))]
    both = [id for id in first.unsupported if id in second.unsupported]
    return Comparison(
        first.name,
        second.name,
        extraction=difference(
            [
                (2 * a.hits, 2 * b.hits, a.positive + a.picked, b.positive + b.picked)
                for a, b in counts
            ]
        ),
        rouge=difference([(f, second.rouge[id], 1, 1) for id, f in first.rouge.items()]),
        unsupported=difference(
            [(first.unsupported[id], second.unsupported[id], 1, 1) for id in both]
        ),
        gaps=_gaps(first, second),
    )


def _gaps(first: Scored, second: Scored) -> tuple[Gap, ...]:
    own, other = (
        each.rouge or {id: count.score.f for id, count in each.extraction.items()}
        for each in (first, second)
    )
    gaps = (
        Gap(id, (f, other[id]), (first.summaries[id], second.summaries[id]))
        for id, f in own.items()
        if other.get(id, f) != f and id in first.summaries and id in second.summaries
    )
    return tuple(nlargest(_GAPS, gaps, key=lambda gap: abs(gap.f[0] - gap.f[1])))

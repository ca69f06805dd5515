"""How far the review has come, and whether more of it would pay."""

from collections.abc import Callable, Sequence
from statistics import fmean

from rich.text import Text
from textual import work
from textual_plotext.plot import Plot

from curator.records import Label, Mark, Status
from curator.tui import keys, theme
from curator.tui.screens.base import TextScreen
from curator.tui.screens.dialogs import Menu
from curator.tui.translation import _
from curator.tui.widgets.lines import (
    Line,
    beside,
    cell,
    hundredths,
    meter,
    painted,
    rule,
    say,
    wrapped,
)
from curator.tui.widgets.words import STATUS_SIGNS, mark_sign, word
from curator.workspace import Dashboard, Overview, Run, Workspace, screen

_WINDOW = 10
_RUNS_LISTED = 8


class DashboardScreen(TextScreen):
    KEYS = keys.DASHBOARD

    def __init__(self, retrain: Callable[[], None]) -> None:
        super().__init__(_("Dashboard"))
        self._retrain = retrain
        self._figures: Dashboard | None = None
        self._stamp: str | None = None

    def on_mount(self) -> None:
        self._load()
        self.set_interval(1, self._load)

    def _load(self) -> None:
        if not self.is_working("count"):
            self._count()

    @work(group="count")
    async def _count(self) -> None:
        with self.showing_errors():
            stamp = await self.in_thread(lambda: screen.stamp(self.workspace))
            if stamp != self._stamp:
                self._stamp, self._figures = stamp, await self.in_thread(self.workspace.dashboard)
                self.redraw()

    def draw(self, width: int) -> list[Line]:
        if (figures := self._figures) is None:
            return [say(_("Counting…"), theme.MUTED)]
        half, height = width // 2 - 1, max(self.app.size.height // 2 - 3, 8)
        plots = beside(
            _corrections(figures, half, height), half + 2, _scores(figures, half, height)
        )
        return [
            *_progress(figures.overview, width),
            [],
            *_estimate(figures, width),
            [],
            *plots,
            *_runs(figures, width),
        ]

    def action_retrain(self) -> None:
        self._retrain()

    async def action_runs(self) -> None:
        if not (self._figures and self._figures.runs):
            self.show_message(_("No model yet; t trains one"))
            return
        runs, active = self._figures.runs[::-1], self._figures.overview.run

        def used(run: Run) -> None:
            self.show_message(_("Run {number} is now in use.", number=run.number))
            self._load()

        def chosen(index: int) -> None:
            job = self.app.start_job(_("Scoring"), Workspace.use_run, runs[index].number)
            self.when_done(job, used)

        options = [_run(run, active) for run in runs]
        await self.app.push_screen(Menu(_("Choose the run in use"), options, chosen))


def _progress(overview: Overview, width: int) -> list[Line]:
    done = overview.groups - overview.groups_left
    share = done / max(overview.groups, 1)
    count = _("{done} of {all} finished ({share:.0%})", done=done, all=overview.groups, share=share)
    statuses, labels = Line(), Line()
    for status in Status:
        statuses += STATUS_SIGNS[status] + say(f" {word(status)} {overview.statuses[status]:,}  ")
    for label in Label:
        labels += mark_sign(Mark(label))[:1] + say(f" {word(label)} {overview.labels[label]:,}  ")
    if overview.disputed:
        labels += say("!", theme.BAD) + say(f" {_('disputed')} {overview.disputed:,}")
    return [
        meter(share, width // 2) + say(f"  {count}", theme.STRONG),
        *wrapped(statuses, width),
        *wrapped(labels, width),
    ]


def _estimate(figures: Dashboard, width: int) -> list[Line]:
    caption = say(_("Wrong labels left") + "  ", theme.ACCENT)
    if (left := figures.wrong_left) is None:
        text = _("Not known yet: every tenth speech is drawn at random, and three are needed.")
    elif not left.speeches:
        text = _("None: every training speech is reviewed.")
    else:
        text = _(
            "About {labels:.0f} in {speeches} speeches "
            "(95%: {low:.0f} to {high:.0f}), from {sample} drawn at random.",
            labels=left.labels,
            speeches=left.speeches,
            low=left.low,
            high=left.high,
            sample=left.sample,
        )
    return wrapped(caption + say(text), width)


def _corrections(figures: Dashboard, width: int, height: int) -> list[Line]:
    counts = figures.corrections
    means = [fmean(counts[max(end - _WINDOW, 0) : end]) for end in range(1, len(counts) + 1)]
    caption = _("Corrections a speech, last {count}", count=_WINDOW)
    latest = say(f"{means[-1]:.1f}", theme.STRONG) if means else None
    plot = _plot(means, 0, max([*means, 1]), width, height, "{:.1f}".format)
    return [rule(width, say(caption, theme.ACCENT), latest), *plot]


def _scores(figures: Dashboard, width: int, height: int) -> list[Line]:
    scores = [run.f for run in figures.runs]
    low, high = max(min(scores, default=0) - 0.05, 0), min(max(scores, default=1) + 0.05, 1)
    latest = say(hundredths(scores[-1]), theme.STRONG) if scores else None
    plot = _plot(scores, low, high, width, height, hundredths)
    return [rule(width, say(_("F of each run"), theme.ACCENT), latest), *plot]


def _plot(
    values: Sequence[float],
    low: float,
    high: float,
    width: int,
    height: int,
    name: Callable[[float], str],
) -> list[Line]:
    if not values:
        return [say(_("Nothing to plot yet"), theme.MUTED), []]
    plot, count = Plot(), len(values)
    plot.theme("clear")
    plot.plotsize(width, height)
    xs, ys = [float(k) for k in range(1, count + 1)], [low, (low + high) / 2, high]
    plot.plot(xs, values, marker="braille", color="blue")
    if count <= width // 3:
        plot.scatter(xs, values, marker="●", color="blue")
    plot.xlim(1, max(count, 2))
    plot.ylim(low, high)
    ticks = xs[:: -(-count // 6)]
    plot.xticks(ticks, [f"{tick:.0f}" for tick in ticks])
    plot.yticks(ys, list(map(name, ys)))
    return [
        painted(line.plain, [((s.start, s.end), theme.ACCENT) for s in line.spans], theme.MUTED)
        for line in Text.from_ansi(plot.build()).split()
    ]


def _runs(figures: Dashboard, width: int) -> list[Line]:
    if not figures.runs:
        return []
    stale = say(_("The labels have changed since; t retrains"), theme.CAUTION)
    lines = [rule(width, say(_("Runs"), theme.ACCENT), stale if figures.overview.stale else None)]
    return lines + [_run(run, figures.overview.run) for run in figures.runs[::-1][:_RUNS_LISTED]]


def _run(run: Run, active: Run | None) -> Line:
    line = say("▸" if run == active else " ", theme.GOOD) + say(f"{run.number:>3} ", theme.MUTED)
    line += cell(run.model, 15) + say(f"F {hundredths(run.f)}  ", theme.STRONG)
    line += say(f"P {hundredths(run.precision)}  R {hundredths(run.recall)}  ")
    sizes = _(
        "{reviewed:,} of {all:,} sentences reviewed", reviewed=run.reviewed, all=run.sentences
    )
    return line + say(sizes, theme.MUTED)

"""How far the review has come, and whether more of it would pay."""

from collections.abc import Callable, Sequence
from functools import partial
from statistics import fmean
from typing import TypeVar

from rich.text import Text
from textual import work
from textual_plotext.plot import Plot

from curator.labelling import LEARNED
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
from curator.tui.widgets.words import STATUS_SIGNS, mark_sign, savings_of, word
from curator.workspace import Dashboard, Overview, Run, Workspace, screen
from curator.workspace.runs.gain import FEWEST, ReviewGain

T = TypeVar("T")

_WINDOW = 20
_RUNS_LISTED = 8


class DashboardScreen(TextScreen):
    KEYS = keys.DASHBOARD

    def __init__(self, retrain: Callable[[], None]) -> None:
        super().__init__(_("Dashboard"))
        self._retrain = retrain
        self._figures: Dashboard | None = None
        self._gain: ReviewGain | None = None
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
        half, height = width // 2 - 1, max(self.app.size.height // 2 - 4, 8)
        plots = beside(
            _corrections(figures, half, height), half + 2, _scores(figures, half, height)
        )
        return [
            *_progress(figures.overview, width),
            [],
            *_estimate(figures, width),
            *_savings(figures, width),
            *_gain(self._gain, width),
            [],
            *plots,
            *_runs(figures, width),
        ]

    def action_retrain(self) -> None:
        self._retrain()

    def action_adopt(self) -> None:
        def adopted(_report: object) -> None:
            self.show_message(_("The learned labeller is in use. No reviewer's label has changed."))
            self._load()

        self._start(_("Relabelling"), partial(Workspace.relabel, labeller=LEARNED), adopted)

    def action_gain(self) -> None:
        def measured(gain: ReviewGain) -> None:
            self._gain = gain
            self.redraw()

        self._start(_("Measuring"), Workspace.review_gain, measured)

    def _start(self, name: str, job: Callable[..., T], done: Callable[[T], None]) -> None:
        if name not in self.app.running.values():
            self.when_done(self.app.start_job(name, job), done)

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


def _savings(figures: Dashboard, width: int) -> list[Line]:
    if figures.savings is None:
        return []
    line = say(_("Labeller") + "  ", theme.ACCENT) + say(f"{savings_of(figures.savings)} ")
    if figures.overview.labeller == LEARNED:
        line += say(_("It is in use."), theme.MUTED)
    elif figures.savings.saved > 0:
        line += say(_("a adopts it."), theme.GOOD)
    return wrapped(line, width)


def _gain(found: ReviewGain | None, width: int) -> list[Line]:
    gain = found.gain if found else None
    if found is None:
        text = _("g trains the model with and without it, and compares them.")
    elif gain is None or gain.low is None or gain.high is None:
        text = _(
            "Too few to tell: {count} of the {fewest} needed in dev and test are reviewed. "
            "Review test first; S on the review screen chooses it.",
            count=found.judged,
            fewest=FEWEST,
        )
    else:
        verdict = _("Yes.") if gain.low > 0 else _("No.") if gain.high < 0 else _("Not clearly.")
        text = f"{verdict} " + _(
            "F {without} without it and {reviewed} with it: {gain:+.3f} "
            "(95%: {low:+.3f} to {high:+.3f}), on {count} reviewed speeches of dev and test.",
            without=hundredths(found.without or 0),
            reviewed=hundredths(found.reviewed or 0),
            gain=gain.value,
            low=gain.low,
            high=gain.high,
            count=found.judged,
        )
    return wrapped(say(_("Did the review help?") + "  ", theme.ACCENT) + say(text), width)


def _corrections(figures: Dashboard, width: int, height: int) -> list[Line]:
    counts = figures.corrections
    means = [100 * fmean(counts[max(end - _WINDOW, 0) : end]) for end in range(1, len(counts) + 1)]
    caption = _("Corrections per 100, last {count}", count=_WINDOW)
    latest = say(f"{means[-1]:.0f}", theme.STRONG) if means else None
    plot = _plot(means, 0, max([*means, 100]), width, height, "{:.0f}".format)
    return [rule(width, say(caption, theme.ACCENT), latest), *plot]


def _scores(figures: Dashboard, width: int, height: int) -> list[Line]:
    scores = [run.f for run in figures.runs if not run.file]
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
    if run.file:  # A colleague's model was not scored here.
        return line + cell(run.model, 15) + say(run.file, theme.MUTED)
    line += cell(run.model, 15) + say(f"F {hundredths(run.f)}  ", theme.STRONG)
    line += say(f"P {hundredths(run.precision)}  R {hundredths(run.recall)}  ")
    sizes = _(
        "{reviewed:,} of {all:,} sentences reviewed", reviewed=run.reviewed, all=run.sentences
    )
    return line + say(sizes, theme.MUTED)

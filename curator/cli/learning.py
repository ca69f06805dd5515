"""Commands for auto labels that learn, and for whether the review pays."""

from typing import TYPE_CHECKING, Annotated

import typer

from curator.cli.app import command, labelling_on_spare_cores
from curator.cli.options import AsJson, Labeller
from curator.cli.output import figure, notice, print_json, progress_bar, say, show, table
from curator.labelling import LEARNED
from curator.text.phrasing import counted

if TYPE_CHECKING:
    from curator.workspace import Workspace
    from curator.workspace.derived.learning import Savings
    from curator.workspace.runs.gain import ReviewGain


@command(
    "--labeller learned", "--labeller learned --encoder default", around=labelling_on_spare_cores
)
def relabel(
    workspace: "Workspace",
    labeller: Labeller = None,
    encoder: Annotated[
        str | None,
        typer.Option(
            metavar="NAME|FOLDER",
            help="For learned: a sentence-transformers model, which finds paraphrases. "
            "`default` is a multilingual one, and `none` drops it.",
        ),
    ] = None,
) -> None:
    """Recompute the auto labels. Reviewers' labels stay."""
    with progress_bar() as progress:
        report = workspace.relabel(labeller, progress, encoder=encoder)
    say(
        f"Relabelled {counted(report.speeches, 'speech')} with {report.labeller}: "
        f"{counted(report.changed, 'auto label')} changed."
    )
    if report.savings:
        tell_savings(report.savings, LEARNED)
    elif report.labeller == LEARNED:
        notice("No training speech is reviewed yet. Until a few are, it labels as coverage does.")


def tell_savings(savings: "Savings", labeller: str) -> None:
    advice = " Adopt it with `curator relabel --labeller learned`."
    say(
        f"Out of sample, on {counted(savings.speeches, 'reviewed speech')}, coverage needs "
        f"{counted(savings.coverage, 'correction')} and learned {savings.learned:,}"
        + f", which saves {savings.saved:,}" * (savings.saved > 0)
        + "."
        + advice * (savings.saved > 0 and labeller != LEARNED)
    )


@command("", "--json")
def dashboard(workspace: "Workspace", as_json: AsJson = False) -> None:
    """Show the corrections needed, and whether reviewing pays."""
    board = workspace.dashboard()
    with progress_bar() as progress:
        gain = workspace.review_gain(progress)
    stretches = board.per_hundred()
    if as_json:
        figures = [{"speeches": end, "corrections_per_100": rate} for end, rate in stretches]
        print_json(
            {
                "corrections": figures,
                "wrong_left": board.wrong_left,
                "savings": board.savings,
                "gain": gain,
            }
        )
        return
    if stretches:
        rows = [(f"{end:,}", f"{rate:.0f}") for end, rate in stretches]
        show(table([">speeches reviewed", ">corrections per 100"], rows))
    else:
        say("No speech with a reference has been read and accepted yet.")
    if (left := board.wrong_left) and left.speeches:
        say(f"Wrong auto labels left: about {left.labels:.0f} ({left.low:.0f} to {left.high:.0f}).")
    if board.savings:
        tell_savings(board.savings, board.overview.labeller)
    say(_described(gain))


def _described(found: "ReviewGain") -> str:
    from curator.workspace.runs.gain import FEWEST

    judged, gain = counted(found.judged, "reviewed speech"), found.gain
    if gain is None or gain.low is None or gain.high is None:
        return (
            f"With {judged} in dev and test, there are too few to tell whether the review helps "
            f"the model. Review at least {FEWEST} of test first: `curator split` fills it, and "
            "`curator review --split test` opens it."
        )
    verdict = "helped" if gain.low > 0 else "hurt" if gain.high < 0 else "made no clear difference"
    return (
        f"On {judged} of dev and test, the model's F is {figure(found.without)} without the review "
        f"and {figure(found.reviewed)} with it: {gain.value:+.3f} (95%: {gain.low:+.3f} to "
        f"{gain.high:+.3f}). So far, the review has {verdict}."
    )

"""What the dashboard says of the labeller, and of the review's worth."""

import pytest

from curator.scoring.intervals import Estimate
from curator.tui.screens import dashboard
from curator.tui.translation import use_language
from curator.workspace.runs.gain import ReviewGain
from tests.tui.sitting import marks, sitting


async def test_the_savings_are_shown_and_one_key_adopts_the_labeller(ann):
    ann.label("demo-01", 2, "positive")
    for n in range(1, 13):
        ann.accept(f"demo-{n:02}")
    savings, reviewed = ann.retrain().savings, marks(ann, "demo-01")
    async with sitting(ann, size=(160, 40)) as ui:
        await ui.press("d")
        await ui.until(f"needed {savings.learned} corrections, and coverage {savings.coverage}.")
        await ui.press("a", "g")
        await ui.until("It is in use.")
        await ui.until("Too few to tell: 0 of the 20")
    assert (ann.status().labeller, marks(ann, "demo-01")) == ("learned", reviewed)


@pytest.mark.parametrize(
    ("low", "high", "verdict"),
    [(0.01, 0.09, "Yes."), (-0.01, 0.09, "Not clearly."), (-0.2, -0.1, "No.")],
)
def test_the_verdict_on_the_review_follows_the_interval(low, high, verdict):
    use_language("en")
    (line,) = dashboard._gain(ReviewGain(30, 0.5, 0.55, Estimate(0.05, low, high)), 200)
    assert f"{verdict} F .50 without it and .55 with it" in "".join(part.text for part in line)

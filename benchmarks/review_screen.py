"""The review screen through a pseudo-terminal: `python -m benchmarks.review_screen DB`.

DB holds the NTCIR-14 training file, with or without more speeches, and a trained model. It is
edited, so give a copy. Keys come at a brisk reviewer's pace, five a second.
"""

import re
import subprocess
import sys
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

from tests.tui.terminal import Terminal

PAUSE = 0.2
LONGEST = "Summarization-2018-JA-FormalTraining-00152"
PREVIEW = r"\d+→\d+/\d+"


def p95(times):
    return quantiles(times, n=20, method="inclusive")[-1]


def import_floor():
    start = perf_counter()
    subprocess.run([sys.executable, "-c", "import textual.app, sqlmodel"], check=True)
    return perf_counter() - start


def start_up(db):
    with Terminal(db) as terminal:
        seconds = terminal.until("▌ *\\d")
        terminal.quit()
    return seconds


def toggles(terminal, count):
    """Until the label is repainted."""
    terminal.press("n")
    terminal.idle(PAUSE)
    times = []
    for key, sign in [("p", "●"), ("n", "·")] * (count // 2):
        terminal.press(key)
        times.append(terminal.until(rf"▌ *\d+.{sign}"))
        terminal.idle(PAUSE)
    return times


def acceptances(terminal, count):
    """Until the next speech is shown, and until its previews are. It is read for a second."""
    shown, previewed = [], []
    for _ in range(count):
        terminal.press("\r")
        shown.append(terminal.until("▌ *\\d"))
        previewed.append(terminal.until(PREVIEW))
        terminal.idle(1)
    return shown, previewed


def megabytes(process, field, file="status"):
    text = Path(f"/proc/{process}/{file}").read_text()
    return int(re.search(rf"^{field}:\s*(\d+)", text, re.MULTILINE)[1]) / 1024


def with_children(process):
    """Memory in MB, with pages that the processes share counted once."""
    threads = Path(f"/proc/{process}/task").glob("*/children")
    children = [child for file in threads for child in file.read_text().split()]
    return sum(megabytes(each, "Pss", "smaps_rollup") for each in (process, *children))


def measure(db, longest=LONGEST):
    """Seconds, except for memory in MB."""
    pairs = [(import_floor(), start_up(db)) for _ in range(15)]
    figures = {"import Textual and SQLModel": median(floor for floor, _ in pairs)}
    figures["start to first speech"] = median(start for _, start in pairs)
    with Terminal(db, longest) as terminal:
        terminal.until(PREVIEW)
        terminal.idle(10)  # The parser loads, and parses ahead.
        figures["label, longest speech, p95"] = p95(toggles(terminal, 60))
        terminal.press("]")
        terminal.until(PREVIEW)
        shown, previewed = acceptances(terminal, 40)
        figures |= {"next speech, p95": p95(shown), "its previews, p95": p95(previewed)}
        figures["label, p95"] = p95(toggles(terminal, 60))
        figures["all processes, at work, MB"] = with_children(terminal.process.pid)
        terminal.press("t")
        terminal.until("Training")
        figures["label, during a retrain, p95"] = p95(toggles(terminal, 20))
        terminal.quit()
    return figures


if __name__ == "__main__":
    for name, value in measure(*sys.argv[1:]).items():
        print(f"{name:48}{value:8.3f}")

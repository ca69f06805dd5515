"""The review screen through a pseudo-terminal: `python -m benchmarks.review_screen DB [MINUTES]`.

DB holds the NTCIR-14 training file, with or without more speeches, and a trained model. MINUTES is
a database of aligned minutes with a model and imported systems. Both are edited, so give copies.
Keys come at a brisk reviewer's pace, five a second.
"""

import re
import subprocess
import sys
from collections import defaultdict
from itertools import islice
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

from curator import Filter, Workspace
from curator.records import Reason, Status
from tests.tui.terminal import Terminal

PAUSE = 0.2
TURNS = 3
ENTER, ESCAPE = "\r", "\x1b"
LONGEST = "Summarization-2018-JA-FormalTraining-00152"
DAY = "2020-02-27"
SPEECH = r"▌ *\d"
PREVIEW = r"\d+→\d+/\d+"
SCREENS = (
    ("O, the passages to link", "O", "▌[●·]"),
    ("s, the statements", "s", "Statement by statement"),
    ("b, the systems' summaries", "b", PREVIEW),
    ("/, the first 500 speeches", "/", r"\d found"),
    ("d, the dashboard", "d", "finished"),
)


def p95(times):
    return quantiles(times, n=20, method="inclusive")[-1]


def import_floor():
    start = perf_counter()
    subprocess.run([sys.executable, "-c", "import textual.app, sqlmodel"], check=True)
    return perf_counter() - start


def start_up(db):
    with Terminal(db) as terminal:
        seconds = terminal.until(SPEECH)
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
        terminal.press(ENTER)
        shown.append(terminal.until(SPEECH))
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


def measure(db):
    """Seconds, except for memory in MB."""
    pairs = [(import_floor(), start_up(db)) for _ in range(15)]
    figures = {"import Textual and SQLModel": median(floor for floor, _ in pairs)}
    figures["start to first speech"] = median(start for _, start in pairs)
    with Terminal(db, LONGEST) as terminal:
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
    # In a scaled database, the queue opens with a version of the longest speech for each copy.
    with Workspace(db) as workspace:
        workspace.exclude_all(e.id for e in workspace.queue(None, Filter(reason=Reason.RUNS_ON)))
        first = workspace.queue(1)[0].id
    with Terminal(db, first) as terminal:
        terminal.until(PREVIEW)
        terminal.idle(10)
        shown, previewed = acceptances(terminal, 40)
        figures["next speech, none that runs on, p95"] = p95(shown)
        figures["its previews, none that runs on, p95"] = p95(previewed)
        terminal.quit()
    return figures


def chosen_passages(db):
    """The id of one with a reference, and ids of some without. Each is in an exchange of two."""
    with Workspace(db, "ann") as workspace:
        entries = workspace.find(Filter(status=Status.UNREVIEWED, sitting=DAY))

        def is_paired(id):
            others = workspace.exchange(id)
            return len(others) == 1 == len(workspace.exchange(others[0].id))

        aligned = next(e.id for e in entries if e.positive and is_paired(e.id))
        bare = (e.id for e in entries if not e.referenced and is_paired(e.id))
        return aligned, list(islice(bare, TURNS))


def measure_minutes(db):
    """The keys for minutes and systems, and those that open other screens. Medians, in seconds."""
    aligned, unreferenced = chosen_passages(db)
    times = defaultdict(list)

    def timed(name, key, pattern):
        terminal.press(key)
        times[name].append(terminal.until(pattern))
        terminal.idle(PAUSE)

    def untimed(keys, pattern=SPEECH):
        terminal.press(keys)
        terminal.until(pattern)
        terminal.idle(PAUSE / 2)

    with Terminal(db, aligned) as terminal:
        terminal.until(PREVIEW)
        untimed("b", PREVIEW)  # The parser loads, and parses what the systems pick.
        untimed(ESCAPE)
        for _ in range(TURNS):
            timed("o, the other side of an exchange", "o", SPEECH)
            timed("o, the other side of an exchange", "o", SPEECH)
            for name, key, pattern in SCREENS:
                timed(name, key, pattern)
                untimed(ESCAPE)
            timed("w, the editor", "w", "Edit the reference")
            timed("a character typed into it", "円", "円")
            timed("enter, a reference stored", ENTER, "Reference.*円")
        for id in unreferenced:
            untimed(f"g{id}{ENTER}", "enter approves")
            timed("enter, a summary approved", ENTER, SPEECH)
        for step in "jjk":  # From all speeches to the first sitting, the second, and back.
            timed("S, the sittings", "S", "Which speeches")
            timed("a sitting's members", step + ENTER, "Which member")
            untimed(ENTER, "Which order")
            timed("the queue limited to a sitting", ENTER, "▽")
        terminal.quit()
    return {name: median(each) for name, each in times.items()}


if __name__ == "__main__":
    figures = measure(sys.argv[1])
    for minutes in sys.argv[2:]:
        figures |= measure_minutes(minutes)
    for name, value in figures.items():
        print(f"{name:48}{value:8.3f}")

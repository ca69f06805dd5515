"""Importing systems' scores beside an export, and what five systems cost an edit.

Usage: python -m benchmarks.systems [TIMES]   (default: 100, which is a million sentences)

Times are the CPU time of whole commands. A system that is `near` the labels differs on ten
speeches. One that differs on `half` of them makes much more work for the queue.
"""

import csv
import json
import random
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import process_time

from benchmarks.scaled import write_scaled
from curator import Workspace

ODD = 10


def command(database, *arguments):
    def used():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    start, words = used(), map(str, (*arguments, "--db", database))
    subprocess.run([sys.executable, "-m", "curator", *words], check=True, capture_output=True)
    return used() - start


def write_scores(workspace, path, differing):
    """The labels, blurred, with one sentence turned round in each of some speeches."""
    rng = random.Random(path.name)
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = csv.writer(file)
        if path.suffix == ".csv":
            rows.writerow(["id", "n", "score"])
        for speech in workspace.speeches():
            judged = [s.n for s in speech.sentences if s.label != "redundant"]
            turned = rng.choice(judged) if speech.id in differing else 0
            scores = [
                0.7 * ((s.label == "positive") != (s.n == turned)) + rng.uniform(0, 0.3)
                for s in speech.sentences
            ]
            if path.suffix == ".csv":
                rows.writerows((speech.id, n, score) for n, score in enumerate(scores, 1))
            else:
                print(json.dumps({"id": speech.id, "scores": scores}), file=file)


def edit_milliseconds(workspace, ids):
    taken = []
    for id in ids:
        start = process_time()
        workspace.label(id, 1, "positive")
        taken.append(process_time() - start)
        workspace.undo()
    return 1000 * median(taken)


def main(times="100"):
    with tempfile.TemporaryDirectory() as name, Workspace(Path(name, "db"), "bench") as workspace:
        folder, rng = Path(name), random.Random(0)
        write_scaled(folder / "training.json", int(times))
        command(folder / "db", "import", folder / "training.json")
        ids = [entry.id for entry in workspace.queue()]
        edited, odd, half = (rng.sample(ids, size) for size in (200, ODD, len(ids) // 2))
        before = edit_milliseconds(workspace, edited)
        print(f"{workspace.status().sentences:,} sentences")
        out = command(folder / "db", "export", "-o", folder / "out.jsonl")
        print(f"export, as JSONL without scores: {out:.2f} s")
        files = {"near.jsonl": odd, "near.csv": odd, "half.jsonl": half, "half.csv": half}
        for file, differing in files.items():
            write_scores(workspace, path := folder / file, set(differing))
            took = command(folder / "db", "import", path, "--system", file)
            print(f"import {file:11}{took:6.2f} s, {took / out:.2f}× the export")
            if file == "near.jsonl":
                first = {entry.id for entry in workspace.queue(50)}
                print(
                    f"{len(first & {*odd})} of its {ODD} odd speeches are in the queue's first 50"
                )
        workspace.import_predictions("fifth", folder / "near.jsonl")
        after = edit_milliseconds(workspace, edited)
        print(f"a label edit: {before:.2f} ms without systems, {after:.2f} ms with five")


if __name__ == "__main__":
    main(*sys.argv[1:])

"""Every operation through the commands, the Python API and the screen: `make bench`.

Usage: python -m benchmarks.speed [TIMES...] [--only PART...] [--folder FOLDER]

TIMES are multiples of the NTCIR-14 training file, by default 1, 10 and 100. Commands are whole
processes with compiled bytecode. At 1× the figures with a thin margin are medians of five runs,
taken in turn with the two baselines. Every part needs the database that `training` makes, which
a FOLDER keeps for later runs.
"""

import argparse
import compileall
import os
import random
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from time import perf_counter

import curator
from benchmarks import review_screen
from benchmarks.review_screen import DAY, LONGEST
from benchmarks.scaled import write_scaled, write_sittings
from benchmarks.stopwatch import Stopwatch
from benchmarks.systems import write_scores
from curator import Filter, Workspace
from curator.models import DEFAULT_MODEL, MODELS
from curator.workspace.screen import is_scoring
from tests.shared_data import MULTI_TEST, SHARED, SINGLE_TEST, TRAINING
from tests.tui.terminal import Terminal

PARTS = ("training", "screen", "python", "commands", "systems", "minutes", "models", "learned")
FLOOR, SCRIPT = "baseline: import Textual and SQLModel", "baseline: plain_pipeline.py"
BESIDE_START = "baseline: the same, in turn with starting"
SPEECH = "Summarization-2018-JA-FormalTraining-00007"
TARGETS = {
    "curator --help": (0.3, FLOOR),
    "screen: start to first speech": (1.5, BESIDE_START),
    "curator summarize, 146 speeches": (0.9, SCRIPT),
    "curator export, a digest, first time": (1.3, SCRIPT),
    "curator export, a digest, after an edit": (0.3, SCRIPT),
}
TARGETS_BY_SIZE = {
    1: {
        "curator import": (0.17, SCRIPT),
        "curator retrain, first time": (1.6, SCRIPT),
        "curator import and align": (0.7, SCRIPT),
        "curator retrain, after a label edit": (0.5, SCRIPT),
        "curator export": (1.5, FLOOR),
        "screen: t, second time": (0.25, SCRIPT),
    },
    100: {"screen: t, first time": (3, SCRIPT), "screen: t, second time": (3, SCRIPT)},
}
AS_THE_SCREEN_TRAINS = """
import sys, curator, curator.workspace.screen as screen
screen.retrain_ahead(curator.Workspace(), sys.argv[1], curator.Filter())
"""


class Bench(Stopwatch):
    def __init__(self, folder, times):
        super().__init__(folder, TARGETS | TARGETS_BY_SIZE.get(times, {}))
        self.times, self.db, self.data = times, folder / "bench.sqlite", folder / "training.json"
        self.curator = partial(self.command, self.db)

    def baselines(self):
        self.process(FLOOR, sys.executable, "-c", "import textual.app, sqlmodel")
        self.process(SCRIPT, sys.executable, SHARED / "baseline" / "plain_pipeline.py", TRAINING)

    def training(self):
        write_scaled(self.data, self.times)
        self.curator("import", "import", self.data)
        self.curator("retrain, first time", "retrain")
        for turn in range(5 if self.times == 1 else 1):
            if turn:
                self.baselines()
                self.command(f"import-{turn}.sqlite", "import", "import", self.data)
            self.curator("label", "label", SPEECH, turn + 1, "positive")
            if self.times < 100:  # There it is nearly all scoring, as the first time.
                self.curator("retrain, after a label edit", "retrain")
            self.curator("show", "show", SPEECH)
            for name in ("--help", "status", "queue", "find 予算", "export"):
                self.curator(name)
            shutil.rmtree(self.folder / "exports")
        self.curator("export-model", "export-model", "model.curator")

    def commands(self):
        self.curator("summarize, 146 speeches", "summarize", SINGLE_TEST, MULTI_TEST)
        self.curator("import, 146 more speeches", "import", SINGLE_TEST, MULTI_TEST)
        self.curator("retrain, for evaluating", "retrain")
        self.curator("evaluate, first time", "evaluate")
        self.curator("import, the same file again", "import", self.data)
        self.curator("accept", "accept", SPEECH)
        for name in ("undo", "relabel", "check"):
            self.curator(name)
        for format in ("csv", "parquet", "chat"):
            self.curator(f"export --format {format}")
        self.curator("backup", "backup", "copy.sqlite")
        self.curator("merge, a copy", "merge", "copy.sqlite")
        (self.folder / "copy.sqlite").unlink()
        for name in ("exports", "backups"):
            shutil.rmtree(self.folder / name)

    def python(self):
        with Workspace(self.db, "python") as workspace:
            drawn = self.edits(workspace, "store an edit")
            self.calls("read a speech", workspace.speech, drawn)
            labels = ["positive", "negative"] * 20
            self.calls(
                "store an edit, longest speech", partial(workspace.label, LONGEST, 1), labels
            )
            for _ in labels:
                workspace.undo()
            for _ in range(5):
                self.call("search, a common word", workspace.find, Filter("予算"), limit=200)
                self.call("search, an absent word", workspace.find, Filter("宇宙港"), limit=200)
            texts = [workspace.speech(entry.id).text for entry in workspace.find(limit=21)]
            workspace.summarize(texts.pop())  # Loads the parser.
            for text in texts:
                self.call("summarise a string", workspace.summarize, text)
            self.call("a pandas frame", workspace.frame)

    def edits(self, workspace, name):
        ids = [entry.id for entry in workspace.find() if entry.sentences]
        drawn = random.Random(0).choices(ids, k=500)
        self.calls(name, lambda id: workspace.label(id, 1, "negative"), drawn)
        for _ in drawn:
            workspace.undo()
        return drawn

    def screen(self):
        with Terminal(self.db, SPEECH) as terminal, Workspace(self.db) as workspace:
            terminal.until(review_screen.PREVIEW)
            for name in ("t, first time", "t, second time"):
                terminal.press(" ")
                terminal.idle(1)
                start = perf_counter()
                terminal.press("t")
                self.seconds[f"screen: {name}"].append(terminal.until("Trained", timeout=900))
            while is_scoring(workspace):
                terminal.idle(0.2)
            self.seconds["screen: t, until all is scored"].append(perf_counter() - start)
            terminal.press("j")
            terminal.idle(60)
            resting = review_screen.with_children(terminal.process.pid)
            print(f"screen: all processes, a minute after a key, MB: {resting:.0f}")
            self.seconds["screen: label, after that minute"] += review_screen.toggles(terminal, 2)
            terminal.quit()
        copy = shutil.copy(self.db, self.folder / "reviewed.sqlite")
        os.sync()  # Or an edit would wait while the copy reaches the disk.
        figures = review_screen.measure(copy)
        for name in [name for name in figures if name.endswith("MB")]:
            print(f"screen: {name}: {figures.pop(name):.0f}")
        self.seconds[BESIDE_START].append(figures.pop("import Textual and SQLModel"))
        self.note_keys(figures)

    def note_keys(self, figures):
        for name, seconds in figures.items():
            self.seconds[f"screen: {name}"].append(seconds)

    def systems(self):
        with Workspace(self.db, "python") as workspace:
            odd = set(random.Random(0).sample([entry.id for entry in workspace.queue()], 10))
            for name in ("scores.jsonl", "scores.csv"):
                write_scores(workspace, self.folder / name, odd)
                self.curator(f"import --system, {name}", "import", name, "--system", name)
            self.curator("systems")
            self.curator("export --model scores.csv")
            for name in ("third", "fourth", "fifth"):
                file = self.folder / "scores.jsonl"
                self.call("import predictions", workspace.import_predictions, name, file)
            self.edits(workspace, "store an edit, with five systems")
        shutil.rmtree(self.folder / "exports")

    def minutes(self):
        db = self.folder / "sittings.sqlite"
        curator = partial(self.command, db)
        minutes, newsletter = self.folder / "minutes.json", self.folder / "newsletter.json"
        write_sittings(minutes, newsletter, self.times)
        curator("import, minutes", "import", minutes)
        curator("align", "align", newsletter)
        both = self.seconds["curator import, minutes"] + self.seconds["curator align"]
        self.seconds["curator import and align"].append(sum(both))
        curator("sittings")
        curator("undo, aligning", "undo")
        curator("runs --use", "runs", "--use", "model.curator")
        digest = ("export", "--sitting", DAY, "-o", "digest.docx", "--overwrite")
        curator("export, a digest, first time", *digest)
        with Workspace(db, "python") as workspace:
            ids = [entry.id for entry in workspace.queue(40, Filter(sitting=DAY))]
            workspace.label(ids[0], 1, "positive")
            curator("export, a digest, after an edit", *digest)
            self.calls("a sitting's queue", partial(workspace.queue, 50), [Filter(sitting=DAY)] * 9)
            self.calls("read an exchange", workspace.exchange, ids)
            self.calls("approve a draft", workspace.accept, ids)
            for _ in range(len(ids) + 1):
                workspace.undo()
            write_sittings(minutes, newsletter, 1)
            self.call("align one newsletter", workspace.align, [newsletter])
            workspace.import_predictions("longest", by_length(workspace))
        self.note_keys(review_screen.measure_minutes(db))

    def models(self):
        """Until the model is in use. Scoring the other speeches takes a batch at a time."""
        copy = shutil.copy(self.db, self.folder / "models.sqlite")
        for name in MODELS.built_in:
            if name != DEFAULT_MODEL and MODELS[name].train:
                arguments = (sys.executable, "-c", AS_THE_SCREEN_TRAINS, name)
                self.process(f"train {name}", *arguments, db=copy)

    def learned(self):
        """On the copy in which `screen` accepted forty speeches."""
        curator = partial(self.command, self.folder / "reviewed.sqlite")
        curator("relabel, learned", "relabel", "--labeller", "learned")
        curator("label, under learned", "label", SPEECH, 1, "negative")
        curator("accept, under learned", "accept", SPEECH)
        curator("retrain, refitting learned", "retrain")


def by_length(workspace):
    for speech in workspace.speeches():
        yield {"id": speech.id, "scores": [len(s.text) for s in speech.sentences]}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", type=int, default=[1, 10, 100], metavar="TIMES")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--folder", type=Path)
    given = parser.parse_args()
    compileall.compile_dir(Path(curator.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        root = (given.folder or Path(scratch)).absolute()
        if len(given.sizes) > 1:  # A process for each size, since this one grows to a gigabyte.
            for times in given.sizes:
                options = [str(times), "--only", *given.only, "--folder", root]
                subprocess.run([sys.executable, "-m", __spec__.name, *options], check=True)
            return
        (times,) = given.sizes
        (folder := root / f"{times}x").mkdir(parents=True, exist_ok=True)
        print(f"\n{times}× the training file: {9978 * times:,} sentences")
        bench = Bench(folder, times)
        bench.baselines()
        for part in given.only:
            try:
                getattr(bench, part)()
            finally:
                bench.report()


if __name__ == "__main__":
    main()

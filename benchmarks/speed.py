"""Every operation through the commands, the Python API and the screen: `make bench`.

Usage: python -m benchmarks.speed [TIMES...]   (default: 1 10 100)

Commands are whole processes with compiled bytecode. At 1× each figure is the median of five runs,
taken in turn with the two baselines; larger sizes run once.
"""

import compileall
import os
import random
import resource
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median
from time import perf_counter

import curator
from benchmarks import review_screen
from benchmarks.review_screen import LONGEST, p95
from benchmarks.scaled import write_scaled, write_sittings
from curator import Filter, Workspace
from tests.shared_data import MULTI_TEST, SHARED, SINGLE_TEST, TRAINING
from tests.tui.terminal import Terminal

FLOOR, SCRIPT = "baseline: import Textual and SQLModel", "baseline: plain_pipeline.py"
BESIDE_START = "baseline: the same, in turn with starting"
SPEECH = "Summarization-2018-JA-FormalTraining-00007"
TARGETS = {
    "curator --help": (0.3, FLOOR),
    "curator import": (0.17, SCRIPT),
    "curator retrain, first time": (1.6, SCRIPT),
    "curator summarize, 146 speeches": (0.9, SCRIPT),
    "curator import and align, three sittings": (0.7, SCRIPT),
    "curator export, a digest, first time": (1.3, SCRIPT),
    "curator export, a digest, after an edit": (0.3, SCRIPT),
    "curator retrain, after a label edit": (0.5, SCRIPT),
    "curator export": (1.5, FLOOR),
    "screen: start to first speech": (1.5, BESIDE_START),
    "screen: t, second time": (0.25, SCRIPT),
}


class Bench:
    def __init__(self, folder, times):
        self.folder, self.times, self.db = folder, times, folder / "bench.sqlite"
        self.seconds, self.megabytes = defaultdict(list), {}

    def process(self, name, *arguments):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        environment = os.environ | {"CURATOR_DB": str(self.db)}
        start = perf_counter()
        child = subprocess.Popen(
            list(map(str, arguments)), cwd=self.folder, env=environment, **quiet
        )
        _, status, usage = os.wait4(child.pid, 0)
        self.seconds[name].append(perf_counter() - start)
        child.returncode = os.waitstatus_to_exitcode(status)
        assert child.returncode == 0, arguments
        # A child's peak starts at its parent's, so a lower one cannot be seen.
        if usage.ru_maxrss > resource.getrusage(resource.RUSAGE_SELF).ru_maxrss:
            self.megabytes[name] = usage.ru_maxrss / 1024

    def command(self, name, *arguments):
        program = Path(sys.executable).with_name("curator")
        self.process(f"curator {name}", program, *(arguments or name.split()))

    def calls(self, name, function, arguments, summary=p95):
        taken = []
        for argument in arguments:
            start = perf_counter()
            function(argument)
            taken.append(perf_counter() - start)
        self.seconds[f"Python: {name}"].append(summary(taken))

    def run(self):
        data = self.folder / "training.json"
        write_scaled(data, self.times)
        self.command("import", "import", data)
        self.command("retrain, first time", "retrain")
        for turn in range(5 if self.times == 1 else 1):
            self.process(FLOOR, sys.executable, "-c", "import textual.app, sqlmodel")
            self.process(
                SCRIPT, sys.executable, SHARED / "baseline" / "plain_pipeline.py", TRAINING
            )
            if turn:
                self.command("import", "import", data, "--db", f"import-{turn}.sqlite")
            self.command("label", "label", SPEECH, turn + 1, "positive")
            self.command("retrain, after a label edit", "retrain")
            self.command("show", "show", SPEECH)
            for name in ("--help", "status", "queue", "find 予算", "export"):
                self.command(name)
            shutil.rmtree(self.folder / "exports")
        self.other_commands(data)
        self.python()
        self.screen()
        self.command("relabel, learned", "relabel", "--labeller", "learned")
        self.command("retrain, refitting learned", "retrain")
        self.sittings()

    def sittings(self):
        self.command("export-model", "export-model", "model.curator")
        self.db = self.folder / "sittings.sqlite"
        minutes, newsletter = self.folder / "minutes.json", self.folder / "newsletter.json"
        write_sittings(minutes, newsletter, self.times)
        self.command("import, minutes", "import", minutes)
        self.command("align", "align", newsletter)
        both = self.seconds["curator import, minutes"] + self.seconds["curator align"]
        self.seconds["curator import and align, three sittings"].append(sum(both))
        self.command("undo, aligning", "undo")
        self.command("runs --use", "runs", "--use", "model.curator")
        digest = ("export", "--sitting", "2020-02-27", "-o", "digest.docx", "--overwrite")
        self.command("export, a digest, first time", *digest)
        with Workspace(self.db, "python") as workspace:
            workspace.label(workspace.queue(1, Filter(sitting="2020-02-27"))[0].id, 1, "positive")
        self.command("export, a digest, after an edit", *digest)

    def other_commands(self, data):
        self.command("import, the same file again", "import", data)
        for name in ("undo", "relabel", "check", "export --format csv", "export --format parquet"):
            self.command(name)
        self.command("backup", "backup", "copy.sqlite")
        self.command("merge, a copy", "merge", "copy.sqlite")
        self.command("summarize, 146 speeches", "summarize", SINGLE_TEST, MULTI_TEST)
        self.command("import, 146 more speeches", "import", SINGLE_TEST, MULTI_TEST)
        self.command("evaluate, first time", "evaluate")
        for name in ("exports", "backups"):
            shutil.rmtree(self.folder / name)

    def python(self):
        with Workspace(self.db, "python") as workspace:
            ids = [entry.id for entry in workspace.find() if entry.sentences]
            drawn = random.Random(0).choices(ids, k=500)
            self.calls("read a speech, p95", workspace.speech, drawn)
            self.calls("store an edit, p95", lambda id: workspace.label(id, 1, "negative"), drawn)
            labels = ["positive", "negative"] * 20
            name = "store an edit, longest speech, p95"
            self.calls(name, lambda label: workspace.label(LONGEST, 1, label), labels)

            def search(text):
                return workspace.find(Filter(text), limit=200)

            self.calls("search, a common word", search, ["予算"] * 5, median)
            self.calls("search, an absent word", search, ["宇宙港"] * 5, median)
            texts = [workspace.speech(id).text for id in ids[:21]]
            workspace.summarize(texts.pop())  # Loads the parser.
            self.calls("summarise a string", workspace.summarize, texts, median)
            self.calls("a pandas frame", workspace.frame, [None], median)
            for _ in range(len(drawn) + len(labels)):
                workspace.undo()

    def screen(self):
        with Terminal(self.db, SPEECH) as terminal:
            terminal.until(review_screen.PREVIEW)
            for name in ("t, first time", "t, second time"):
                terminal.press(" ")
                terminal.idle(1)
                terminal.press("t")
                self.seconds[f"screen: {name}"].append(terminal.until("Trained", timeout=900))
            terminal.press("j")
            terminal.idle(60)
            resting = review_screen.with_children(terminal.process.pid)
            print(f"{self.times}×, screen: all processes, a minute after a key, MB: {resting:.0f}")
            self.seconds["screen: label, after that minute"] += review_screen.toggles(terminal, 2)
            terminal.quit()
        figures = review_screen.measure(self.db)
        for name in [name for name in figures if name.endswith("MB")]:
            print(f"{self.times}×, screen: {name}: {figures.pop(name):.0f}")
        self.seconds[BESIDE_START].append(figures.pop("import Textual and SQLModel"))
        for name, seconds in figures.items():
            self.seconds[f"screen: {name}"].append(seconds)

    def report(self):
        print(f"\n{self.times}× the training file: {9978 * self.times:,} sentences")
        figures = {name: median(taken) for name, taken in self.seconds.items()}
        for name, seconds in figures.items():
            line = f"{name:46}" + (
                f"{seconds:8.2f} s " if seconds >= 1 else f"{seconds * 1000:8.1f} ms"
            )
            line += f"{self.megabytes[name]:7.0f} MB" if name in self.megabytes else " " * 10
            if name in TARGETS and (self.times == 1 or "start" in name):
                most, baseline = TARGETS[name]
                ratio = seconds / figures[baseline]
                line += f"  {ratio:.2f}× {baseline.split(': ')[1]} (target {most}×)"
            print(line.rstrip(), flush=True)


def main(*sizes):
    compileall.compile_dir(Path(curator.__file__).parent, quiet=1)
    if len(sizes) != 1:  # A process for each size, since this one grows to a gigabyte.
        for times in sizes or ("1", "10", "100"):
            subprocess.run([sys.executable, "-m", __spec__.name, times], check=True)
        return
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), int(*sizes))
        try:
            bench.run()
        finally:
            bench.report()


if __name__ == "__main__":
    main(*sys.argv[1:])

"""Timing whole processes and Python calls, and printing each figure beside its target."""

import os
import resource
import subprocess
import sys
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from statistics import median
from threading import Event, Thread
from time import perf_counter

from benchmarks.review_screen import megabytes, p95, with_children


class Stopwatch:
    def __init__(self, folder, targets):
        """`targets` gives, by a figure's name, the most that it may be of which other figure."""
        self.folder, self.targets = folder, targets
        self.seconds, self.megabytes = defaultdict(list), {}
        self._reported = set()

    def process(self, name, *arguments, db=""):
        """Its memory is the peak of the largest process, and of all together at each second."""
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        environment = os.environ | {"CURATOR_DB": str(db)}
        start, ended, together, own = perf_counter(), Event(), [0], [0]
        child = subprocess.Popen([*map(str, arguments)], cwd=self.folder, env=environment, **quiet)

        def watch():
            while not ended.wait(1):
                with suppress(OSError, TypeError):  # A process has just ended.
                    together.append(with_children(child.pid))
                    own.append(megabytes(child.pid, "VmHWM"))

        Thread(target=watch).start()
        _, status, usage = os.wait4(child.pid, 0)
        self.seconds[name].append(perf_counter() - start)
        ended.set()
        child.returncode = os.waitstatus_to_exitcode(status)
        assert child.returncode == 0, arguments
        # A child's peak starts at its parent's, so a lower one is known only from watching.
        is_own = usage.ru_maxrss > resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        self.megabytes[name] = (usage.ru_maxrss / 1024 if is_own else max(own), max(together))

    def command(self, db, name, *arguments):
        program = Path(sys.executable).with_name("curator")
        self.process(f"curator {name}", program, *(arguments or name.split()), db=db)

    def call(self, name, function, *arguments, **options):
        start = perf_counter()
        result = function(*arguments, **options)
        self.seconds[f"Python: {name}"].append(perf_counter() - start)
        return result

    def calls(self, name, function, arguments):
        """The 95th percentile."""
        for argument in arguments:
            self.call(name, function, argument)
        self.seconds[f"Python: {name}, p95"].append(p95(self.seconds.pop(f"Python: {name}")))

    def report(self):
        """The medians that have not been printed yet."""
        figures = {name: median(taken) for name, taken in self.seconds.items()}
        for name in (name for name in figures if name not in self._reported):
            seconds = figures[name]
            taken = f"{seconds:8.2f} s " if seconds >= 1 else f"{seconds * 1000:8.1f} ms"
            largest, together = self.megabytes.get(name, (0, 0))
            line = f"{name:58}{taken}"
            line += f"{largest:7.0f} MB" if largest else ""
            line += f", {together:.0f} in all" if together > largest else ""
            if name in self.targets:
                most, baseline = self.targets[name]
                ratio = seconds / figures[baseline]
                line += f"  {ratio:.2f}× {baseline.split(': ')[1]} (target {most}×)"
            print(line, flush=True)
        self._reported.update(figures)

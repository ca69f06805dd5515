"""The stress suite: `python -m tests.stress [--short] [sqlite] [postgresql]`. It needs fork."""

import argparse
import tempfile
from contextlib import ExitStack
from pathlib import Path

from tests.store import server
from tests.stress import crowd, kills, machine, moving
from tests.workspace.office import Office

FULL = {"kills": 200, "crowd": (8, 500, 100_000), "machine": (60, 40)}
SHORT = {"kills": 6, "crowd": (4, 20, 1_000), "machine": (4, 30)}


def stress(engine, size):
    def say(line):
        print(f"{engine}: {line}", flush=True)

    with ExitStack() as stack:
        running = None if engine == "sqlite" else stack.enter_context(server.running(size is FULL))
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        office = stack.enter_context(Office(folder, running))

        landed = kills.run(office, size["kills"])
        jobs = ", ".join(f"{job} {times}" for job, times in landed.items())
        say(f"{landed.total()} kills ({jobs}): nothing lost or half done, and check passed")

        editors, edits, sentences = size["crowd"]
        figures = crowd.run(office, editors, edits, sentences)
        say(
            f"{figures.stored:,} of {editors} × {edits} edits stored during {figures.retrains} "
            f"retrains and an import of {sentences:,} sentences, without an error; an edit took "
            f"{figures.median_seconds * 1000:.0f} ms (median), "
            f"at most {figures.longest_seconds:.1f} s"
        )
        say(f"{machine.run(running, *size['machine']):,} states agree with the reference model")
        say(f"{moving.run(running, *size['machine']):,} states show each label on its own text")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engines", nargs="*", default=["sqlite", "postgresql"])
    parser.add_argument("--short", action="store_true", help="the form that the tests run")
    arguments = parser.parse_args()
    if unknown := set(arguments.engines) - {"sqlite", "postgresql"}:
        parser.error(f"there is no engine {min(unknown)}")
    if "postgresql" in arguments.engines and server.programs() is None:
        parser.error(server.MISSING)
    for name in arguments.engines:
        stress(name, SHORT if arguments.short else FULL)

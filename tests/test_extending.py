"""The package of docs/extending.md, installed by pip and used through the commands."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from curator import Workspace, formats
from tests.commands import run_apart

PAGE = (Path(__file__).parents[1] / "docs" / "extending.md").read_text("utf-8")
FILES = dict(re.findall(r"^`([\w/.]+)`\n\n```\w+\n(.*?)```", PAGE, re.DOTALL | re.MULTILINE))
COMMANDS = re.findall(r"^curator (.*)", PAGE, re.MULTILINE)
SPEECH = (
    '{{"id": "s{0}", "summary": "Repair bridge {0} this year.", "text": '
    '"Good morning, all. Ward {0} has an old school. We must repair bridge {0} this year."}}\n'
)


def curator(command, site=None, status=0):
    paths = filter(None, [site, os.environ.get("PYTHONPATH")])
    outcome = run_apart(
        *shlex.split(command), PYTHONPATH=os.pathsep.join(map(str, paths)), COLUMNS="300"
    )
    assert outcome.status == status and "Traceback" not in outcome.err, outcome
    return outcome


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    source, target = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("site")
    for name, code in FILES.items():
        (source / name).parent.mkdir(exist_ok=True)
        (source / name).write_text(code, "utf-8")
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--disable-pip-version-check"]
    install = [sys.executable, "-m", "pip", "install", *offline, "--target", target, source]
    subprocess.run(install, check=True)
    return target


@pytest.fixture(scope="module")
def used(site, tmp_path_factory):
    """A folder in which the page's commands have run, and what each printed."""
    folder = tmp_path_factory.mktemp("used")
    (folder / "speeches.jsonl").write_text("".join(map(SPEECH.format, range(12))), "utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        return folder, {line.split()[0]: curator(line, site).out for line in COMMANDS}


@pytest.fixture
def here(used, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(used[0], tmp_path / "here"))


def stored(database="db/curator.sqlite"):
    with Workspace(database) as workspace:
        return list(workspace.speeches()), workspace.runs()


def broken(site, tmp_path, module, code):
    copy = shutil.copytree(site, tmp_path / "site")
    with (copy / "assembly" / f"{module}.py").open("a", encoding="utf-8") as file:
        file.write(f"\n{code}\n")
    return copy


def test_the_pages_commands_label_train_summarise_and_carry_speeches(used, here):
    (speeches, runs), copies = stored(), stored("copy.sqlite")[0]
    assert [s.label for s in speeches[0].sentences] == ["negative", "negative", "positive"]
    assert [run.model for run in runs] == ["places"]
    assert "repair bridge 11" in used[1]["summarize"] and "places" in used[1]["evaluate"]
    assert [(s.id, s.references, s.source.sentences) for s in copies] == [
        (s.id, s.references, s.source.sentences) for s in speeches
    ]


@pytest.mark.parametrize(
    ("command", "name"), [("import", "bigrams"), ("retrain", "places"), ("export", "lines")]
)
def test_help_lists_them(site, command, name):
    assert re.search(rf",\s+{name}\b", curator(f"{command} --help", site).out)


def test_a_folder_may_hold_the_formats_files_in_any_encoding(site, here):
    Path("more").mkdir()
    Path("more/a.lines").write_bytes("j\t橋を直す。\t古い橋を直します。\r\n".encode("utf-16"))
    curator("import more --db more.sqlite", site)
    assert [s.text for s in stored("more.sqlite")[0]] == ["古い橋を直します。"]


def test_the_formats_records_are_checked_like_any_others(site, here):
    Path("a.lines").write_text("x\tRain.\tIt rains.\nx\tSnow.\tIt snows.\n", "utf-8")
    assert "a.lines, record 2: the id x is taken" in curator("import a.lines", site, 1).err


def test_the_database_is_reviewed_checked_and_exported_without_the_package(here):
    for command in ("show s1", "label s1 1 positive", "accept s1", "undo", "check"):
        curator(command)
    curator("export --scores -o out.jsonl")
    speech = next(s for s in formats.read("out.jsonl").speeches if s.id == "s1")
    assert [s.label for s in speech.sentences] == ["positive", "negative", "positive"]
    assert speech.status == "in-progress"
    assert "No labeller is called bigrams" in curator("relabel", status=1).err


LABEL, TRAIN = "relabel --labeller bigrams", "retrain --model places"
EXPORT, IMPORT = "export -o new.lines", "import speeches.lines"
HALF_WRITTEN = "FORMAT = Format('', '.lines', lambda _, stream: stream.write('a') / 0)"


@pytest.mark.parametrize(
    ("module", "code", "command", "cause"),
    [
        ("labeller", "import absent", LABEL, "absent"),
        ("labeller", "chances = lambda s, r: 1 / 0", LABEL, "ZeroDivisionError"),
        ("labeller", "chances = lambda s, r: [1]", LABEL, "1 numbers for 3"),
        ("labeller", "chances = lambda s, r: [float('nan')] * 3", LABEL, "nan"),
        ("model", "import absent", TRAIN, "absent"),
        ("model", "fit = lambda speeches, seed: 1 / 0", TRAIN, "ZeroDivisionError"),
        ("model", "score = lambda source, weights: [1]", TRAIN, "1 numbers for 3"),
        ("model", "score = lambda source, weights: [np.nan] * 3", TRAIN, "nan"),
        ("lines", "import absent", EXPORT, "absent"),
        ("lines", "import absent", IMPORT, "absent"),
        ("lines", "FORMAT = write", EXPORT, "must name a curator.Format"),
        ("lines", HALF_WRITTEN, EXPORT, "ZeroDivisionError"),
        ("lines", "FORMAT = Format('', 'lines', read=lambda _: 1 / 0)", IMPORT, "ZeroDivision"),
    ],
)
def test_a_faulty_one_gives_one_message_and_changes_nothing(
    site, here, tmp_path, module, code, command, cause
):
    before = stored(), sorted(Path().iterdir())
    error = curator(command, broken(site, tmp_path, module, code), status=1).err
    assert error.count(f"(assembly.{module}") == 1 and cause in error
    assert (stored(), sorted(Path().iterdir())) == before


def test_a_faulty_format_leaves_the_others_working(site, here, tmp_path):
    faulty = broken(site, tmp_path, "lines", "import absent")
    for command in ("export --help", "export -o a.csv", "import a.csv --db a.sqlite"):
        curator(command, faulty)
    assert len(stored("a.sqlite")[0]) == 12

import subprocess
import sys
from pathlib import Path

import pytest
from typer.main import get_command

from curator.cli import register_commands
from curator.cli.app import app
from curator.demo import SPEECHES
from tests.commands import run_apart

register_commands()
COMMANDS = get_command(app).commands
MANUAL = Path(__file__).parents[2] / "docs" / "commands.md"


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help_with_an_example(curator, name):
    out = curator(name, "--help").out
    assert f"curator {name}" in out.partition("Example:")[2]
    assert "--db" in out and "--reviewer" in out


def test_the_help_lists_each_command_once_under_its_job(curator):
    listed = curator("--help").out.partition("Build a dataset:")[2].partition("Example:")[0]
    names = [
        line.split()[0] for line in listed.splitlines() if line[2:3].isalpha() and line[0] == " "
    ]
    assert sorted(names) == sorted(COMMANDS)


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_and_option_is_in_the_manual(name):
    rows = [line for line in MANUAL.read_text("utf-8").splitlines() if line.startswith("| `")]
    (row,) = [row for row in rows if row.split("`")[1].split()[0] == name]
    for parameter in COMMANDS[name].params:
        flags = [flag for flag in parameter.opts + parameter.secondary_opts if flag[0] == "-"]
        if flags and flags[0] not in ("--db", "--reviewer"):
            assert any(flag in row for flag in flags), flags


def loaded_by(*arguments):
    script = (
        "import sys; from curator.cli import main\n"
        "try: main()\n"
        "finally: print(*sys.modules, file=sys.stderr)"
    )
    done = subprocess.run(
        [sys.executable, "-c", script, *arguments], capture_output=True, text=True, check=True
    )
    return set(done.stderr.split())


def test_light_commands_import_no_heavy_library(demo):
    heavy = {"alembic", "numpy", "pandas", "pyarrow", "scipy", "sklearn", "spacy", "textual"}
    own = {"curator.formats", "curator.reduction", "curator.workspace"}
    assert not loaded_by("--help") & (heavy | own | {"sqlalchemy", "rich", "fugashi"})
    assert not loaded_by("diff", SPEECHES, SPEECHES) & (heavy | {"sqlalchemy"})
    for arguments in (["status"], ["export"], ["queue"], ["label", "demo-01", "1", "positive"]):
        loaded = loaded_by(*arguments)
        assert "sqlalchemy" in loaded and not loaded & heavy


def test_retraining_after_a_label_edit_loads_no_parser(demo):
    demo("label", "demo-01", 1, "positive")
    assert "spacy" not in loaded_by("retrain")


@pytest.mark.parametrize(
    "arguments",
    [
        ["status"],
        ["export"],
        ["retrain"],
        ["queue"],
        ["check"],
        ["backup"],
        ["review"],
        ["label", "1", "1", "positive"],
        ["import", "missing.jsonl"],
        ["merge", "missing.sqlite"],
    ],
)
def test_a_mistyped_path_makes_no_database(curator, tmp_path, arguments):
    err = curator(*arguments, "--db", "typo/x.sqlite", status=1).err
    assert err.startswith("Error: ") and err.count("\n") == 1
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "arguments",
    [
        ["retrain", "--model", "forest"],
        ["label", "demo-01", "1", "maybe"],
        ["export", "--reviewed", "--all"],
        ["export", "--format", "xml"],
        ["import", "x.csv", "--map", "text"],
        ["summarize", "x.txt", "--limit", "5", "--max-sentences", "1"],
        ["summarize", "x.txt", "--split", "test"],
        ["double-review", "some"],
    ],
)
def test_bad_usage_exits_with_2(curator, arguments):
    assert "Usage:" in curator(*arguments, status=2).err


def test_the_database_is_named_by_option_before_environment(curator, monkeypatch):
    monkeypatch.setenv("CURATOR_DB", "a.sqlite")
    curator("import", SPEECHES)
    assert curator("status", "--json").json["speeches"] == 40
    assert "b.sqlite" in curator("status", "--db", "b.sqlite", status=1).err
    assert "b.sqlite" in curator("--db", "b.sqlite", "status", status=1).err


def test_text_cannot_drive_the_terminal_or_its_markup(curator, tmp_path):
    (tmp_path / "a.txt").write_text("[/bold]予算\x1b[2Jを伺います。:smile:", "utf-8")
    curator("import", "a.txt")
    out = curator("show", curator("find", "--json").json[0]["id"]).out
    assert "[/bold]予算" in out and ":smile:" in out and "\x1b" not in out


def test_japanese_is_printed_whatever_the_locale(demo):
    outcome = run_apart("show", "demo-01", "--no-previews", PYTHONIOENCODING="ascii")
    assert outcome.status == 0 and "。" in outcome.out


def test_version_and_completion():
    assert run_apart("--version").out.startswith("curator 0.")
    asked = {"_CURATOR_COMPLETE": "complete_bash", "COMP_WORDS": "curator retr", "COMP_CWORD": "1"}
    assert run_apart(**asked).out.split() == ["retrain"]

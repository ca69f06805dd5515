import re
import tomllib
from collections import Counter
from pathlib import Path

import pytest

from curator import Workspace
from curator.formats.built_in import NAMES as FORMATS
from curator.formats.json.jsonl import SPEECH_FIELDS
from curator.records import FindingKind, Reason

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
API = (ROOT / "docs" / "python.md").read_text("utf-8")
EXTRAS = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]


def test_the_python_examples_run_in_order(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples, names = re.findall(r"```python\n(.*?)```", API, re.DOTALL), {}
    for example in examples:
        exec(example, names)
    assert names["summary"] and (tmp_path / "exports" / "reviewed.parquet").exists()


def test_the_public_methods_are_exactly_those_that_the_api_page_lists():
    rows = "".join(line for line in API.splitlines() if line.startswith("| "))
    names = re.findall(r"`(\w+)`", rows)
    assert sorted(names) == [name for name in dir(Workspace) if not name.startswith("_")]


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("queue.md", Reason),
        ("summary-check.md", FindingKind),
        ("exports.md", SPEECH_FIELDS),
        ("exports.md", [name for name in FORMATS if not name.startswith("digest")]),
        ("installing.md", [name for name in EXTRAS if not name.startswith("dev")]),
    ],
)
def test_a_page_names_all_that_the_product_has(page, names):
    text = (ROOT / "docs" / page).read_text("utf-8")
    assert [name for name in names if f"`{name}`" not in text] == []


def test_the_readme_links_to_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text("utf-8")):
        name, _, anchor = target.partition("#")
        linked = page.parent / name if name else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE)
            slugs = [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
            assert anchor in slugs, target


def test_no_two_classes_have_one_name():
    sources = (path.read_text("utf-8") for path in (ROOT / "curator").rglob("*.py"))
    names = Counter(name for text in sources for name in re.findall(r"(?m)^class ([A-Z]\w*)", text))
    assert [name for name, count in names.items() if count > 1] == []

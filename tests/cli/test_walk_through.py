import re
import shlex
from pathlib import Path

import docx

DOCS = Path(__file__).parents[2] / "docs"


def commands(name):
    blocks = re.findall(r"```sh\n(.*?)```", (DOCS / name).read_text("utf-8"), re.DOTALL)
    return [shlex.split(line) for block in blocks for line in block.splitlines()]


def test_both_languages_give_the_same_commands():
    assert commands("walk-through.ja.md") == commands("walk-through.md")


def test_the_commands_lead_from_minutes_to_a_dataset_and_a_digest(curator):
    said = {words[1]: curator(*words[1:]).out for words in commands("walk-through.md")}
    assert "Attached 15 of 16" in said["align"] and "too few to tell" in said["dashboard"]
    (wrong,) = (line.split()[0] for line in said["find"].splitlines())
    assert said["queue"].startswith(wrong)
    assert said["show"].startswith(wrong) and "5万円; sentence" in said["show"]
    assert Path("dataset.jsonl").read_text("utf-8").count('"references":["') == 30
    printed = "".join(paragraph.text for paragraph in docx.Document("digest.docx").paragraphs)
    assert "第3子以降を無償とする" in printed and "ふるさと納税" not in printed
    assert "is here already" in curator("demo", "--files", status=1).err

"""Freeze a database of today's schema, with every kind of edit: `python -m tests.store.freeze`."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from curator.demo import MINUTES, NEWSLETTER
from curator.store.schema import REVISIONS
from curator.workspace import Kind
from tests.workspace.office import Office, record, sentence

FOLDER = Path(__file__).parent / "frozen"
JAPANESE = {
    "id": "j",
    "text": "防災について伺います。𠮷野川の堤防を強化すべきです。避難所も増やすべきです。",
    "summary": "〔1〕堤防の強化を。〔2〕避難所を増やせ。",
    "speaker": "架空　太郎",
    "meta": {"会議": "架空市議会"},
}
LABELLED = [
    {"text": "A label from a file.", "label": "positive"},
    {"text": "A reviewer's label from a file.", "label": "negative", "origin": "reviewer"},
]


def edited(office):
    ann = office.start(
        *(record(id, 4) for id in "abcde"),
        record("copy", 4, like="a"),
        record("t", 2, split="test"),
        {"id": "labelled", "sentences": LABELLED},
        JAPANESE,
    )
    bob = office.colleague(ann)
    ann.label("a", 4, "redundant", of=3)
    ann.accept("a")
    for n in (1, 2):
        bob.label("a", n, "positive" if n == 1 else "negative")
    bob.adjudicate("a", 2, "positive")
    ann.keep("j", 2, [(0, 7)])
    ann.cut_sentence("j", 1, 6)
    ann.flag("j", "要確認")
    ann.join_sentences("b", 1)
    bob.accept("b")
    ann.cut_speech("b", 2)
    bob.join_speeches("c")
    bob.label("c", 7, "redundant", of=3)
    ann.set_references("e", sentence("e", 3), drafted=True)
    ann.set_limit("e", 9)
    ann.import_files([office.file(record("e", 5))], update=True)
    ann.exclude("t")
    ann.include("t")
    ann.revert("t", ann.history("t")[0].id)
    bob.accept_all(["e"])
    ann.remove(["copy", "labelled"])
    ann.bring_back(["labelled"])
    ann.undo()
    ann.redo()
    ann.label("c", 1, "positive")
    ann.undo()
    ann.import_files([MINUTES])
    lunch, clubs, *_ = ann.align(NEWSLETTER).entries
    ann.set_replies_to(lunch.answer, [lunch.question, clubs.question])
    ann.set_topic(lunch.question, "給食")
    ann.set_for_print(lunch.answer)
    with ann.database.reading() as tx:
        assert {action.kind for action in tx.log.actions()} == set(Kind)
    return ann


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Office(Path(folder)) as office:
        workspace = edited(office)
        FOLDER.mkdir(exist_ok=True)
        with (
            closing(sqlite3.connect(workspace.database.path)) as connection,
            (FOLDER / f"{REVISIONS[-1]}.sql").open("x", encoding="utf-8") as dump,
        ):
            dump.writelines(f"{line}\n" for line in connection.iterdump())
        (FOLDER / f"{REVISIONS[-1]}.jsonl").write_bytes(office.exported(workspace, votes=True))

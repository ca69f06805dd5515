import pytest

from curator import demo
from curator.aligning import align_entries
from curator.formats import read, read_newsletter
from curator.records import Role, Status
from tests.aligning.adjusting import second_run_changes
from tests.pairing.minutes import linked

PASSAGES = linked(read(demo.MINUTES).speeches)
SPEECHES = read(demo.SPEECHES).speeches
ENTRIES = list(read_newsletter(demo.NEWSLETTER).entries)
BY_ID = {passage.id: passage for passage in PASSAGES}
SUBJECTS = """給食費 部活動 帯状疱疹 トイレ ふるさと納税 橋の老朽化 消防団 情報セキュリティ かもめ橋
    補聴器 手話 投票 市営墓地 離島 松林 奨学金 猫 耐震化 育児休業 古文書"""


def holding(subject, role):
    (passage,) = (p for p in PASSAGES if p.role is role and subject in p.text)
    return passage


def test_the_minutes_are_one_dated_sitting_without_its_procedure():
    assert len({passage.sitting for passage in PASSAGES}) == 1
    assert {passage.meta["date"] for passage in PASSAGES} == {"2025-09-09"}
    kept = [passage.role for passage in PASSAGES if passage.status is not Status.EXCLUDED]
    assert (kept.count(Role.MEMBER), kept.count(Role.OFFICIAL), len(kept)) == (20, 20, 40)


@pytest.mark.parametrize("subject", SUBJECTS.split())
def test_each_answer_is_linked_to_its_question_alone(subject):
    assert holding(subject, Role.OFFICIAL).replies_to == (holding(subject, Role.MEMBER).id,)


def test_every_entry_but_the_last_is_found_beside_the_ready_made_speeches():
    *found, stray = align_entries(ENTRIES, [*SPEECHES, *PASSAGES])
    assert stray.best is None
    assert len(found) == 15
    for entry, match in zip(ENTRIES, found, strict=False):
        assert match.best.question.speech == holding(entry.topic, Role.MEMBER).id
        assert BY_ID[match.best.answer.speech].replies_to == (match.best.question.speech,)


def test_one_answer_is_printed_with_a_wrong_amount():
    (entry,) = (entry for entry in ENTRIES if entry.topic == "補聴器")
    assert "5万円" in entry.answer
    assert "３万円" in holding("補聴器", Role.OFFICIAL).text


def test_a_second_run_changes_nothing():
    assert second_run_changes(ENTRIES, PASSAGES) == []

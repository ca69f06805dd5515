import pytest

from curator.demo import MINUTES, NEWSLETTER


@pytest.fixture
def sitting(curator):
    curator("import", MINUTES)
    return curator


def test_align_reports_each_entry_in_the_files_order(sitting):
    tried = sitting("align", NEWSLETTER, "--dry-run")
    assert "Would attach 15 of 16 entries" in tried.out and "洋上風力発電の誘致へ" in tried.out
    assert sitting("status", "--json").json["edits"] == 0
    first, *_, last = sitting("align", NEWSLETTER, "--json").json
    assert (last["question"], last["answer"]) == (None, None)
    exported = {each["id"]: each for each in sitting("export", "-o", "-").lines}
    answer = exported[first["answer"]]
    assert (answer["role"], answer["replies_to"]) == ("official", [first["question"]])
    assert "15 unchanged" in sitting("align", NEWSLETTER).out


def test_a_file_that_is_no_newsletter_changes_nothing(sitting, tmp_path):
    (tmp_path / "notes.csv").write_text("x,y\n1,2\n")
    assert "notes.csv" in sitting("align", "notes.csv", status=1).err
    assert sitting("status", "--json").json["edits"] == 0


def test_a_link_is_corrected_and_shown(sitting):
    lunch, clubs, *_ = sitting("align", NEWSLETTER, "--json").json
    assert clubs["question"] in sitting("link", lunch["answer"], clubs["question"]).out
    assert f"Answers {clubs['question']}" in sitting("show", lunch["answer"], "--no-previews").out
    assert "answers nothing" in sitting("link", lunch["answer"]).out


def test_lists_and_exports_are_limited_to_a_sitting_or_a_member(sitting):
    (listed,) = sitting("sittings", "--json").json
    assert len(sitting("queue", "--sitting", listed["id"], "--json").json) == listed["speeches"]
    assert sitting("find", "--sitting", "2025-09-10", "--json").json == []
    own = sitting("export", "--member", "浜野辺", "-o", "-").lines
    asked = {each["id"] for each in own if each["role"] == "member"}
    assert 0 < len(asked) < len(own) < listed["speeches"]
    assert all(each["id"] in asked or asked & set(each["replies_to"]) for each in own)

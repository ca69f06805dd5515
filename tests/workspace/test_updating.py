"""Importing again: absent columns, cuts and joins, reviewers' labels, and held-out splits."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from curator.records import CuratorError, Split, Status
from tests.workspace.office import in_force, record, sentence, signs, texts
from tests.workspace.test_round_trip import new_office

SAID = [sentence("a", n) for n in range(1, 6)]


def update(office, workspace, *given, **options):
    return workspace.import_files([office.file(*given)], update=True, **options)


def exported(workspace, office, id="a"):
    return next(
        r for r in map(json.loads, office.exported(workspace).splitlines()) if r["id"] == id
    )


def voted(**votes):
    """Speech a with each reviewer's labels, written as "nPnnn"."""
    names = {"P": "positive", "n": "negative"}
    sentences = []
    for i, text in enumerate(SAID):
        cast = [{"reviewer": who, "label": names[labels[i]]} for who, labels in votes.items()]
        sentences.append({"text": text, "origin": "reviewer", "votes": cast, **cast[0]})
    return record("a", sentences=sentences, status="reviewed")


def overruled(report):
    return [f"{each.n} {each.what}: {each.reason}" for each in report.overruled]


def test_a_column_that_is_absent_changes_nothing_and_what_changed_is_named(office):
    given = [{"text": "One. Two.", "label": "positive"}, {"text": SAID[1], "label": "negative"}]
    ann = office.start(record("a", sentences=given, title="Roads", page=3, year=2020, split="dev"))
    before = exported(ann, office)
    bare = {"id": "a", "text": before["text"]}
    assert ann.import_files([office.file(bare)]).unchanged == 1
    with pytest.raises(
        CuratorError, match=r"differs from the stored speech in speaker, meta\.page"
    ):
        ann.import_files([office.file(bare | {"speaker": "Poe", "page": 4})])
    report = update(office, ann, bare | {"speaker": "Poe", "page": 4})
    assert report.changed == {"a": ("speaker", "meta.page")}
    assert exported(ann, office) == before | {"speaker": "Poe", "meta": {"page": 4, "year": 2020}}


def test_a_blank_cell_empties_its_field(office):
    ann = office.start()
    assert update(office, ann, record("a", summary="")).changed == {"a": ("references",)}
    assert ann.speech("a").references == ()


def test_imported_labels_stay_on_the_unchanged_sentences_of_a_new_text(office):
    labels = [{"label": "positive"}, {"label": "negative"}, {"label": "redundant", "of": 1}]
    given = [{"text": text, **label} for text, label in zip(SAID, labels, strict=False)]
    ann = office.start(record("a", positive=None, sentences=given))
    update(office, ann, {"id": "a", "sentences": ["New.", SAID[0], "Changed.", SAID[2]]})
    assert signs(ann.speech("a")) == "? P ? r2"


def test_a_speech_that_gains_its_source_is_no_longer_excluded(office):
    ann = office.start({"id": "a", "text": "", "summary": SAID[1], "limit": 7})
    update(office, ann, {"id": "a", "sentences": SAID})
    assert (ann.speech("a").status, signs(ann.speech("a"))) == (Status.UNREVIEWED, "n P n n n")


def test_a_reference_under_a_reviewers_correction_is_named(office):
    ann = office.start()
    ann.set_references("a", SAID[2])
    report = update(office, ann, record("a", positive=4))
    assert overruled(report) == ["0 the new references: a reviewer's correction stands"]


def test_an_update_neither_drops_nor_overrides_an_approved_summary(office):
    ann = office.start(record("a", positive=None, approved_summary="Approved."))
    update(office, ann, record("a", positive=None, title="One"))
    report = update(office, ann, record("a", positive=None, title="Two", approved_summary="Other."))
    assert ann.speech("a").approved_summary == "Approved."
    assert overruled(report) == ["0 the approved summary: only a reviewer changes it"]


def test_an_update_reaches_cut_off_text_and_keeps_its_labels_through_undo(office):
    ann = office.start(record("a"))
    bob = office.colleague(ann)
    ann.cut_speech("a", 2)
    rest = ann.neighbour("a", 1).id
    bob.label(rest, 1, "positive")
    bob.label(rest, 3, "positive")
    said = ["New opening.", *SAID[:2], "The third, corrected.", *SAID[3:]]
    report = update(office, ann, record("a", sentences=said, speaker="Poe"))
    assert report.changed == {"a": ("text", "speaker"), rest: ("text", "speaker")}
    assert (texts(ann), signs(ann.speech(rest))) == (said, "? ? P")
    assert [line.split(" at ")[0] for line in report.left_behind] == [
        f"{rest}: the label positive by bob"
    ]
    assert update(office, ann, record("a", sentences=said, speaker="Poe")).unchanged == 1
    bob.label(rest, 1, "positive")
    ann.undo()
    assert (texts(ann), signs(ann.speech("a"))) == (said, "n n P P n P")


def test_an_update_reaches_text_that_was_joined_on(office):
    ann = office.start()
    ann.join_speeches("a")
    office.colleague(ann).label("a", 10, "positive")
    changed = record("b")
    changed["sentences"][:1] = ["A new opening.", "And another one."]
    assert update(office, ann, changed).changed == {"a": ("text",), "b": ("text",)}
    assert (texts(ann), signs(ann.speech("a"))[-1]) == (SAID + changed["sentences"], "P")
    ann.undo()
    assert (texts(ann), signs(ann.speech("b"))) == (SAID + changed["sentences"], "n n P n n P")


@pytest.mark.parametrize("joining", [False, True])
@pytest.mark.parametrize("typo", [False, True])
def test_an_edited_export_of_a_cut_or_joined_speech_loses_and_doubles_no_text(
    office, joining, typo
):
    ann = office.start()
    whole = texts(ann)
    speech = ann.join_speeches("a") if joining else ann.cut_speech("a", 3)
    said = [s.text for s in speech.sentences]
    if typo:
        said[0] = whole[0] = "Corrected."
    update(office, ann, {"id": "a", "sentences": said, "title": "Roads"})
    assert (texts(ann), ann.speech("a").title) == (whole, "Roads")


steps = st.lists(
    st.tuples(
        st.sampled_from(["cut", "cut", "join", "label", "update", "update", "undo", "redo"]),
        st.integers(0, 3),
        st.integers(1, 5),
        st.integers(0, 2),
    ),
    min_size=4,
    max_size=12,
)


@settings(max_examples=15)
@given(steps)
def test_after_any_cuts_joins_and_updates_the_text_is_that_of_the_files(steps):
    with new_office() as office:
        files = [record("a"), record("b")]
        ann = office.start(*files)
        bob = office.copy(ann)
        for turn, (kind, place, n, gone) in enumerate(steps):
            ids = [entry.id for entry in ann.find()]
            id = ids[place % len(ids)]
            with suppress(CuratorError):
                if kind == "update":
                    file = files[place % 2]
                    file["sentences"][n - 1 : n - 1 + gone % 2] = [sentence("new", turn)]
                    update(office, ann, file)
                elif kind == "cut":
                    ann.cut_speech(id, n)
                elif kind == "join":
                    ann.join_speeches(id)
                elif kind == "label":
                    ann.label(id, n, "positive")
                else:
                    getattr(ann, kind)()
            assert sorted(texts(ann)) == sorted(files[0]["sentences"] + files[1]["sentences"])
            if gone == 2:
                bob.merge(ann.database.location)
                assert office.exported(bob) == office.exported(ann)
        while ann.undo():
            pass
        assert texts(ann) == files[0]["sentences"] + files[1]["sentences"]


def test_a_merge_names_cut_off_text_that_the_other_copys_update_missed(office):
    ann = office.start()
    bob = office.copy(ann)
    bob.cut_speech("a", 2)
    update(office, ann, record("a", sentences=[*SAID[:4], "Corrected."]))
    assert (
        "one copy cut it and the other updated it" in ann.merge(bob.database.location).conflicts[0]
    )


def test_reviewers_labels_in_a_file_are_edits_that_the_importer_can_undo(office):
    ann = office.start()
    ann.accept("a")
    dan, file = office.colleague(ann, "dan"), voted(ann="nPnPn")
    assert dan.import_files([office.file(file)]).other_review == ("a",)
    assert update(office, dan, file, dry_run=True).votes == {"ann": 1}
    assert signs(in_force(ann)) == "n P n n n"
    report = update(office, dan, file)
    assert (report.votes, report.overruled, report.updated) == ({"ann": 1}, (), 1)
    assert (signs(in_force(ann)), in_force(ann).sentences[3].reviewer) == ("n P n P n", "ann")
    assert (update(office, dan, file).unchanged, ann.status().edits) == (1, 2)
    dan.undo()
    assert signs(in_force(ann)) == "n P n n n"
    assert update(office, dan, file).votes == {"ann": 1}


def test_labels_that_tie_or_are_outvoted_or_adjudicated_are_named(office):
    ann = office.start()
    ann.accept("a")
    ann.adjudicate("a", 5, "negative")
    report = update(office, ann, voted(bob="PPnnP"))
    assert (report.accepted, report.votes) == (("a",), {"bob": 5})
    assert overruled(report) == [
        "1 positive by bob: reviewers tie, until someone adjudicates",
        "5 positive by bob: ann adjudicated it as negative",
    ]
    report = update(office, ann, voted(bob="PPnnn", cat="nPnnn"))
    assert overruled(report) == ["1 positive by bob: outvoted by ann and cat, so it is negative"]


def test_one_file_may_take_back_what_another_brought(office):
    ann = office.start()
    for labels in ("PPnnn", "nPnnn", "PPnnn"):
        update(office, ann, voted(bob=labels))
        assert signs(in_force(ann)) == " ".join(labels)


def test_an_imported_label_under_a_reviewers_is_named(office):
    ann = office.start()
    ann.accept("a")
    given = [{"text": text, "label": text in SAID[:2]} for text in SAID]
    assert overruled(update(office, ann, record("a", sentences=given))) == [
        "1 positive: it lies under the label of ann, so it is negative"
    ]


@pytest.mark.parametrize("since", ["label", "undo", "revert"])
def test_an_old_export_revives_nothing(office, since):
    ann = office.start()
    ann.label("a", 1, "positive")
    ann.accept("a")
    old = exported(ann, office)
    if since == "label":
        ann.label("a", 1, "negative")
    elif since == "revert":
        ann.revert("a", None)
    else:
        assert ann.undo() and ann.undo()
    before = office.exported(ann)
    assert overruled(update(office, ann, old))[0].startswith("1 positive by ann: ann has ")
    assert office.exported(ann) == before


def test_a_label_that_the_file_had_from_the_labeller_does_not_undo_its_reviewers_edit(office):
    ann = office.start()
    ann.label("a", 3, "positive")
    report = update(office, ann, voted(ann="PPnnn"))
    assert signs(in_force(ann)) == "P P P n n"
    assert overruled(report) == ["3 negative by ann: ann has made it positive"]


def test_labels_follow_their_sentences_into_what_was_cut_off(office):
    ann = office.start(record("a"))
    ann.cut_speech("a", 3)
    assert update(office, ann, voted(bob="nPnnP")).overruled == ()
    assert [signs(speech) for speech in ann.speeches()] == ["n P n", "n P"]


def test_a_colleagues_export_brings_their_acceptance_and_its_summary(office):
    ann = office.start(record("a", positive=None))
    file = voted(bob="nPnnn") | {"summary": None, "approved_summary": "Approved."}
    update(office, ann, file)
    assert (in_force(ann).status, in_force(ann).approved_summary) == (Status.REVIEWED, "Approved.")
    assert ann.previews(ann.speech("a"), wait=True).from_labels.text == "Approved."
    ann.undo()
    assert (in_force(ann).status, in_force(ann).approved_summary) == (Status.UNREVIEWED, "")


@pytest.mark.parametrize("updating", [False, True])
def test_only_the_user_moves_a_held_out_speech_to_train(office, updating):
    ann = office.start(record("a", split="test"))
    named = office.file(record("a")).rename(office.folder / "train.jsonl")
    stated = office.file(record("a", split="train"))
    for file in (named, stated):
        assert ann.import_files([file], update=updating).held_out == ("a",)
    assert ann.speech("a").split is Split.TEST
    assert ann.import_files([stated], split="train").moved == 1
    assert ann.speech("a").split is Split.TRAIN


def test_an_earlier_version_under_a_new_id_is_listed_with_its_review(file_office):
    ann = file_office.start()
    ann.accept("a")
    ann.import_files([file_office.file(record("a", size=6))], update=True)
    ann.import_files([file_office.file(record("c", like="a"))])
    assert ann.check() == []

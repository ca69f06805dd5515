import csv
import json

import pytest

from curator import CuratorError, Filter
from curator.demo import MINUTES, NEWSLETTER
from curator.records import Reason, Status, comparable
from curator.store.log import Action, Kind, Log
from curator.store.state import resolve
from curator.workspace import Scope, screen
from curator.workspace.derived.refresh import refresh
from curator.workspace.review import cut_and_join
from curator.workspace.review.edit import Edit
from tests.shared_data import DATA, needs_data

ENTRIES = list(csv.DictReader(NEWSLETTER.read_text("utf-8-sig").splitlines()))
LUNCH = ENTRIES[0]


def newsletter(office, *entries):
    path = office.path(".csv")
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, LUNCH)
        writer.writeheader()
        writer.writerows(entries)
    return path


def with_minutes(office):
    workspace = office.empty()
    workspace.import_files([MINUTES])
    return workspace


def all_text(workspace):
    return comparable("".join(speech.text for speech in workspace.speeches(excluded=True)))


def test_entries_become_references_that_label_their_passages(office):
    ann = with_minutes(office)
    said = all_text(ann)
    *found, other_day = ann.align(NEWSLETTER).entries
    assert (other_day.question, other_day.answer) == (None, None)
    for each, printed in zip(found, ENTRIES, strict=False):
        question, answer = ann.speech(each.question), ann.speech(each.answer)
        assert (question.references, answer.references) == ((printed["質問"],), (printed["答弁"],))
        assert answer.replies_to == (question.id,)
        assert any(s.label == "positive" for s in answer.sentences)
        assert answer.status is Status.UNREVIEWED
    assert all_text(ann) == said


def test_aligning_is_one_undo_step_and_a_second_run_changes_nothing(office):
    ann = with_minutes(office)
    before = office.exported(ann)
    first, after = ann.align(NEWSLETTER).entries, office.exported(ann)
    again = ann.align(NEWSLETTER).entries
    assert [(e.question, e.answer) for e in again] == [(e.question, e.answer) for e in first]
    assert not any(e.new for e in again) and office.exported(ann) == after != before
    ann.undo()
    assert office.exported(ann) == before
    ann.redo()
    assert office.exported(ann) == after


def test_a_dry_run_names_passages_and_stores_nothing(file_office):
    ann = with_minutes(file_office)
    before = file_office.exported(ann)
    first = ann.align(NEWSLETTER, dry_run=True).entries[0]
    assert "給食" in ann.speech(first.answer).text
    assert file_office.exported(ann) == before and ann.undo() is None


def test_a_reviewers_reference_is_never_overwritten(file_office):
    ann = with_minutes(file_office)
    answer = ann.align(NEWSLETTER, dry_run=True).entries[0].answer
    ann.set_references(answer, "給食費を一部無償にする。")
    first = ann.align(NEWSLETTER).entries[0]
    assert first.kept == (answer,) and ann.speech(first.question).references
    assert ann.speech(answer).references == ("給食費を一部無償にする。",)


def test_a_corrected_printing_replaces_the_earlier_one(file_office):
    ann = with_minutes(file_office)
    ann.align(newsletter(file_office, LUNCH))
    corrected = LUNCH | {"答弁": "8年4月から第3子以降を無償とする。"}
    (found,) = ann.align(newsletter(file_office, corrected)).entries
    assert ann.speech(found.answer).references == (corrected["答弁"],)


def test_a_blank_answer_gets_the_reply_and_no_reference(file_office):
    ann = with_minutes(file_office)
    (found,) = ann.align(newsletter(file_office, LUNCH | {"答弁": ""})).entries
    answer = ann.speech(found.answer)
    assert "第３子" in answer.text and not answer.references


def test_an_entry_moves_to_its_next_candidate_and_back_with_undo(file_office):
    ann = with_minutes(file_office)
    vague = LUNCH | {"見出し": "", "質問者": "", "答弁者": "", "質問": "市長の見解は。", "答弁": ""}
    (found,) = ann.align(newsletter(file_office, vague)).entries
    assert found.doubtful and ann.queue(1)[0].doubt.reason is Reason.DOUBTFUL_MATCH
    before = file_office.exported(ann)
    moved = ann.realign(found.question)
    assert moved.id != found.question and moved.references == (vague["質問"],)
    assert not ann.speech(found.question).references
    ann.undo()
    assert file_office.exported(ann) == before
    ann.accept(found.question)
    with pytest.raises(CuratorError, match="Undo that first"):
        ann.realign(found.question)


def test_aligning_reaches_a_colleagues_copy_and_survives_an_export(office):
    ann = with_minutes(office)
    bob = office.copy(ann)
    ann.align(NEWSLETTER)
    bob.merge(ann.database.location)
    assert office.exported(bob) == office.exported(ann)
    again = office.empty()
    again.import_files([ann.export(office.path(".jsonl"), excluded=True).path])
    assert office.exported(again) == office.exported(ann)


def test_importing_the_minutes_again_keeps_what_was_aligned(file_office):
    ann = with_minutes(file_office)
    ann.align(NEWSLETTER)
    before = file_office.exported(ann)
    report = ann.import_files([MINUTES], update=True)
    assert (report.added, report.updated, file_office.exported(ann)) == (0, 0, before)


def test_links_and_topics_are_corrected_as_undoable_edits(office):
    ann = with_minutes(office)
    lunch, clubs, *_ = ann.align(NEWSLETTER).entries
    before = office.exported(ann)
    ann.set_replies_to(lunch.answer, clubs.question)
    assert ann.set_topic(lunch.answer, " 給食　費 ").topic == "給食 費"
    assert [s.id for s in ann.exchange(clubs.question)] == [lunch.answer, clubs.answer]
    assert ann.exchange(lunch.question) == []
    with pytest.raises(CuratorError, match="cannot answer itself"):
        ann.set_replies_to(lunch.answer, lunch.answer)
    ann.undo(), ann.undo()
    assert office.exported(ann) == before


@pytest.mark.parametrize("seed", range(3))
def test_a_question_and_its_answers_share_a_split(file_office, seed):
    ann = with_minutes(file_office)
    counts = ann.split(dev=0.2, test=0.2, seed=seed)
    splits = {speech.id: speech.split for speech in ann.speeches(excluded=True)}
    pairs = [(s.split, splits[id]) for s in ann.speeches() for id in s.replies_to]
    assert counts["test"] and len(pairs) >= 20 and all(a is b for a, b in pairs)


def test_work_is_limited_to_a_sitting_or_a_member(office):
    ann = with_minutes(office)
    ann.import_files([office.file({"id": "x", "text": "別の会議です。", "speaker": "浜野辺"})])
    (sitting,) = ann.sittings()
    assert len(ann.queue(filter=Filter(sitting="2025-9-9"))) == sitting.speeches
    own = [ann.speech(e.id) for e in ann.find(Filter(sitting=sitting.id, member="浜野辺 さつき"))]
    assert {speech.role for speech in own} == {"member", "official"}
    scope, walked = Scope(Filter(sitting=sitting.id, member="浜野辺"), in_order=True), [None]
    for _ in range(3):
        walked.append(screen.open_next(ann, walked[-1], scope=scope).id)
    assert walked[1:] == [speech.id for speech in own if speech.status != "excluded"][:3]
    with pytest.raises(CuratorError, match="curator sittings"):
        ann.export(office.path(".jsonl"), sitting="1999")


@needs_data
def test_tokyos_answers_are_found_with_the_organisers_bounds(file_office):
    ann = file_office.empty()
    ann.import_files([DATA / "minutes" / "tokyo-assembly-2020.json"])
    printed = DATA / "newsletter" / "tokyo-2020-02.json"
    ids = [entry["ID"] for entry in json.loads(printed.read_text("utf-8"))]
    answers = dict(zip(ids, (e.answer for e in ann.align(printed).entries), strict=True))
    linked = [len(speech.replies_to) for speech in ann.speeches() if speech.replies_to]
    assert linked.count(1) > 0.95 * len(linked)  # A cut question's pieces share out its answers.
    hits = found = wanted = 0
    for line in (DATA / "newsletter" / "answer-spans.jsonl").read_text("utf-8").splitlines():
        known = json.loads(line)
        sentences, span = ann.speech(answers[known["ID"]]).sentences, comparable(known["answer"])
        hits += sum(comparable(s.text) in span for s in sentences)
        found, wanted = found + len(sentences), wanted + known["answer"].count("。")
    assert 2 * hits / (found + wanted) >= 0.94


def held_out(workspace):
    speeches = [speech for speech in workspace.speeches() if speech.split != "train"]
    return {s.text: speech.split for speech in speeches for s in speech.sentences}


def assert_still_held_out(workspace, before):
    splits = {s.text: speech.split for speech in workspace.speeches() for s in speech.sentences}
    said = [text for text in before if text in splits and "お答え" not in text]
    assert len(said) > 40 and all(splits[text] is before[text] for text in said)
    speeches = {speech.id: speech for speech in workspace.speeches(excluded=True)}
    assert all(speeches[id].split is s.split for s in speeches.values() for id in s.replies_to)


def test_held_out_text_stays_so_when_aligning_is_undone_or_redone(file_office):
    ann = with_minutes(file_office)
    ann.align(NEWSLETTER)
    for seed, reverse in enumerate((ann.undo, ann.redo)):
        ann.split(dev=0.3, test=0.3, seed=seed, afresh=bool(seed))
        before = held_out(ann)
        reverse()
        assert_still_held_out(ann, before)


def test_one_copy_aligns_while_the_other_splits(office):
    ann = with_minutes(office)
    bob = office.copy(ann)
    ann.align(NEWSLETTER), bob.split(dev=0.3, test=0.3)
    cho, before = office.copy(ann, "cho"), held_out(bob)
    ann.merge(bob.database.location), bob.merge(cho.database.location)
    assert_still_held_out(bob, before)
    assert office.exported(ann) == office.exported(bob)


def test_the_same_words_in_another_sitting_keep_their_text_and_their_own_entry(file_office):
    ann, later = with_minutes(file_office), file_office.path(".txt")
    later.write_text(MINUTES.read_text("utf-8").replace("９月９日", "12月９日"), "utf-8")
    ann.import_files([later])
    said, before = all_text(ann), file_office.exported(ann)
    entries = LUNCH, LUNCH | {"日付": "12月9日", "答弁": "第3子以降を無償とする。"}
    for found, entry in zip(
        ann.align(newsletter(file_office, *entries)).entries, entries, strict=True
    ):
        assert ann.speech(found.answer).references == (entry["答弁"],)
    assert all_text(ann) == said and not ann.check()
    ann.undo()
    assert file_office.exported(ann) == before


def test_a_reviewers_flag_and_link_stay_with_their_text(file_office):
    ann = with_minutes(file_office)
    lunch, clubs, _, gifts, *_ = ann.align(NEWSLETTER, dry_run=True).entries
    ann.flag(lunch.answer, "Check the figure.")
    ann.set_replies_to(gifts.answer, clubs.question)
    lunch, clubs, _, gifts, *_ = ann.align(NEWSLETTER).entries
    flagged = ann.speech(lunch.answer)
    assert flagged.references and (flagged.status, flagged.note) == ("flagged", "Check the figure.")
    assert ann.speech(gifts.answer).replies_to == (clubs.question,)


def test_a_later_file_adds_to_a_passages_entries_and_erases_none(file_office):
    ann = with_minutes(file_office)
    (first,) = ann.align(newsletter(file_office, LUNCH)).entries
    other = LUNCH | {"質問": "給食費の負担が重い。市長の見解は。", "答弁": "給食費を無償とする。"}
    for entry in (LUNCH | {"答弁": ""}, other):
        (found,) = ann.align(newsletter(file_office, entry)).entries
        assert (found.answer, found.replaced) == (first.answer, ())
    assert ann.speech(first.answer).references == (f"〔1〕{LUNCH['答弁']}〔2〕{other['答弁']}",)


def test_a_correction_is_named_and_spares_what_was_accepted(file_office):
    ann = with_minutes(file_office)
    (first,) = ann.align(newsletter(file_office, LUNCH)).entries
    ann.accept(first.question)
    corrected = LUNCH | {"質問": "多子世帯から給食費の無償化を。", "答弁": LUNCH["答弁"][:-9]}
    (found,) = ann.align(newsletter(file_office, corrected)).entries
    assert [old.answer for old in found.replaced] == [LUNCH["答弁"]]
    assert found.kept == (first.question,)
    assert ann.speech(first.question).references == (LUNCH["質問"],)
    assert ann.speech(first.answer).references == (corrected["答弁"],)


def test_a_second_run_still_names_the_passage_that_kept_its_summary(file_office):
    ann = with_minutes(file_office)
    ann.set_references(ann.align(NEWSLETTER, dry_run=True).entries[0].answer, "無償にする。")
    first, before = ann.align(NEWSLETTER).entries[0], file_office.exported(ann)
    again = ann.align(NEWSLETTER).entries[0]
    assert (again.answer, again.kept, again.new) == (first.answer, (first.answer,), False)
    assert file_office.exported(ann) == before


def test_an_exported_database_is_aligned_again_without_a_word(file_office):
    ann, bob = with_minutes(file_office), file_office.empty()
    first = ann.align(NEWSLETTER).entries
    bob.import_files([ann.export(file_office.path(".jsonl")).path])
    again = bob.align(NEWSLETTER).entries
    assert [(e.answer, e.kept, e.new) for e in again] == [(e.answer, (), False) for e in first]


def test_a_passage_is_not_left_excluded_when_a_merge_undoes_the_cut_of_its_greeting(file_office):
    ann = with_minutes(file_office)
    bob = file_office.copy(ann)
    id = ann.align(NEWSLETTER, dry_run=True).entries[0].answer
    ann.align(NEWSLETTER)
    with bob.database.writing() as tx:  # Of two rival cuts, that with the lesser id stands.
        edit = Edit(tx, stored := tx.speeches.one(id), resolve(stored).speech)
        cut_and_join.cut(edit, 3)
        tx.log.record(Action("bob", Kind.CUT_SPEECH, id, 3, edit.detail, id="0"), edit.writes)
        refresh(tx, {address.subject for address in edit.writes})
    assert "cut by ann is undone" in "".join(ann.merge(bob.database.location).conflicts)
    assert ann.speech(id).status is not Status.EXCLUDED
    lunch = ann.align(NEWSLETTER).entries[0]
    assert lunch.new and ann.speech(lunch.answer).references == (LUNCH["答弁"],)


def test_minutes_do_not_double_what_an_export_brought_in_pieces(file_office):
    ann, bob = with_minutes(file_office), file_office.empty("bob")
    ann.align(NEWSLETTER)
    bob.import_files([ann.export(file_office.path(".jsonl"), excluded=True).path])
    with pytest.raises(CuratorError, match="store its text twice"):
        bob.import_files([MINUTES], update=True)
    assert all_text(bob) == all_text(ann)


def test_an_excluded_answer_keeps_its_link_when_its_question_is_aligned(file_office):
    ann = with_minutes(file_office)
    (found,) = ann.align(newsletter(file_office, LUNCH), dry_run=True).entries
    ann.exclude(found.answer)
    (aligned,) = ann.align(newsletter(file_office, LUNCH | {"答弁": ""})).entries
    assert aligned.question in ann.speech(found.answer).replies_to


def test_an_entry_is_found_among_the_years_and_stays_there(file_office):
    ann, earlier = with_minutes(file_office), file_office.path(".txt")
    earlier.write_text(MINUTES.read_text("utf-8").replace("令和７年", "令和２年"), "utf-8")
    ann.import_files([earlier])
    (old,) = ann.align(newsletter(file_office, LUNCH | {"日付": "2020-09-09"})).entries
    (new,) = ann.align(newsletter(file_office, LUNCH | {"日付": "2025-09-09"})).entries
    assert [ann.speech(each.answer).sitting[:4] for each in (old, new)] == ["2020", "2025"]
    assert not old.doubtful  # The same words five years later are no rival.
    (again,) = ann.align(newsletter(file_office, LUNCH | {"日付": "2020-09-09"})).entries
    assert (again.answer, again.new) == (old.answer, False)


def test_the_entries_are_written_once(file_office, monkeypatch):
    ann, record, counts = with_minutes(file_office), Log.record, []

    def counting(log, action, writes):
        counts.extend([action.detail] if not action.speech_id else [])
        record(log, action, writes)

    monkeypatch.setattr(Log, "record", counting)
    ann.align(NEWSLETTER)
    assert counts == ["15"]

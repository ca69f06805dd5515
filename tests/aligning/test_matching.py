from dataclasses import replace
from statistics import mean

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from benchmarks import aligning as figures
from benchmarks.sittings import february, tokyo
from curator.aligning import align_entries
from curator.pairing import SentenceRange
from curator.records import NewsletterEntry, Status
from tests.aligning.adjusting import adjusted, second_run_changes
from tests.pairing.minutes import (
    ASKS_BUS,
    ASKS_LIBRARY,
    ASKS_PARK,
    MEMBER,
    OFFICIAL,
    ON_BUS,
    ON_LIBRARY,
    ON_PARK,
    UNKNOWN,
    linked,
    sitting,
    spoken,
)
from tests.shared_data import needs_data

GREETING, HANDOVER = (
    "甲野議員のご質問にお答えいたします。",
    "残余のご質問は、部長から答弁いたします。",
)
JUNE = linked(
    sitting(
        ("甲野花子", MEMBER, ASKS_LIBRARY + ASKS_PARK, ASKS_BUS),
        ("市長", OFFICIAL, GREETING + ON_BUS + HANDOVER),
        ("部長", OFFICIAL, ON_LIBRARY, ON_PARK),
    )
)
SEPTEMBER = linked(
    sitting(
        ("乙川太郎", MEMBER, ASKS_BUS), ("市長", OFFICIAL, ON_BUS), day="2024-09-09", prefix="s"
    )
)
BUS = NewsletterEntry(
    question="予約制の乗合タクシー導入を。", answer="山間部の2地区で秋から実証運行。"
)
PARK = NewsletterEntry(
    question="老朽化した遊具の点検と更新を。", answer="年内に緊急点検し、3年間で更新。"
)
LIBRARY = NewsletterEntry(
    question="図書館の開館時間の延長を。", answer="平日の閉館を午後8時とする試行を。"
)


def best(entry, passages=JUNE):
    return align_entries([entry], passages)[0].best


def ids(candidate):
    return tuple(side and side.speech for side in (candidate.question, candidate.answer))


def test_summaries_alone_find_their_passages():
    matches = align_entries([BUS, PARK, LIBRARY], JUNE)
    assert [ids(match.best) for match in matches] == [("1b", "2a"), ("1a", "3b"), ("1a", "3a")]


def test_an_answer_leaves_out_the_greeting_and_the_handover():
    assert best(BUS).answer.ranges == (SentenceRange("2a", 2, 3),)


def test_two_entries_divide_a_passage():
    assert best(LIBRARY).question.ranges == (SentenceRange("1a", 1, 2),)
    assert best(PARK).question.ranges == (SentenceRange("1a", 3, 4),)


def test_an_answer_runs_into_the_next_passage():
    rest = "運賃は一回三百円といたします。"
    passages = linked(sitting(("甲野", MEMBER, ASKS_BUS), ("市長", OFFICIAL, ON_BUS, rest)))
    assert best(BUS, passages).answer.ranges == (
        SentenceRange("2a", 1, 2),
        SentenceRange("2b", 1, 1),
    )


def test_a_summary_of_two_answers_takes_both():
    entry = NewsletterEntry(answer=LIBRARY.answer + PARK.answer)
    assert [part.speech for part in best(entry).answer.ranges] == ["3a", "3b"]


@pytest.mark.parametrize(("entry", "reply"), [(BUS, "2a"), (PARK, "3b"), (LIBRARY, "3a")])
def test_a_blank_answer_gets_the_reply_to_its_question(entry, reply):
    assert best(replace(entry, answer="")).answer.speech == reply


def test_a_blank_answer_follows_a_corrected_link():
    corrected = [replace(p, replies_to=("1b",) if p.id == "3a" else ()) for p in JUNE]
    assert ids(best(replace(BUS, answer=""), corrected)) == ("1b", "3a")


def test_the_answerer_chooses_among_several_replies():
    speakers = [("甲野", MEMBER, ASKS_BUS), ("市長", OFFICIAL, ON_BUS), ("部長", OFFICIAL, ON_BUS)]
    entry = replace(BUS, answer="", answerer="部長")
    (match,) = align_entries([entry], linked(sitting(*speakers)))
    assert [ids(candidate) for candidate in match.candidates] == [("1a", "3a"), ("1a", "2a")]


def test_words_outweigh_a_wrong_link():
    wrong = [replace(p, replies_to=("1b",) if p.id == "3b" else ()) for p in JUNE]
    assert ids(best(BUS, wrong)) == ("1b", "2a")


def test_a_summary_that_is_not_in_the_minutes_is_attached_nowhere():
    stray = NewsletterEntry(
        "2024-06-10", "", "甲野花子", "学校給食の無償化を。", "市長", "財源を検討。"
    )
    assert best(stray) is None
    assert ids(best(replace(BUS, answer=stray.answer, date=stray.date, asker=stray.asker))) == (
        "1b",
        None,
    )


def test_a_tie_is_doubtful_and_offers_the_other_place():
    (match,) = align_entries([BUS], JUNE + SEPTEMBER)
    assert {ids(candidate) for candidate in match.candidates[:2]} == {("1b", "2a"), ("s1a", "s2a")}
    assert match.best.confidence < 0.6 < 0.9 < best(BUS).confidence


@pytest.mark.parametrize("hint", [{"date": "令和6年9月9日"}, {"asker": "乙川たろう（無所属）"}])
def test_a_hint_settles_a_tie(hint):
    assert ids(best(replace(BUS, **hint), JUNE + SEPTEMBER)) == ("s1a", "s2a")


def test_the_entry_printed_beside_it_settles_a_tie():
    assert ids(align_entries([BUS, PARK], SEPTEMBER + JUNE)[0].best) == ("1b", "2a")


@pytest.mark.parametrize(
    "hint", [{"date": "9月9日", "asker": "乙川太郎"}, {"topic": "乗合タクシー"}]
)
def test_a_misleading_hint_does_not_move_an_entry(hint):
    assert ids(best(replace(PARK, **hint), JUNE + SEPTEMBER)) == ("1a", "3b")


def test_english():
    passages = sitting(
        ("Poe", UNKNOWN, "When will the central library reopen to readers?"),
        ("Director", UNKNOWN, "Once the leaking roof is repaired, which should be in June."),
        ("Roe", UNKNOWN, "Are bus fares going to rise?"),
        ("Director", UNKNOWN, "Fares are frozen for two years."),
    )
    entry = NewsletterEntry(
        question="Reopening of the library", answer="In June, after roof repairs."
    )
    assert ids(best(entry, linked(passages))) == ("1a", "2a")


def test_nothing_to_align_or_to_align_with():
    assert align_entries([], JUNE) == []
    assert best(BUS, []) is None
    assert best(NewsletterEntry(question="……")) is None


TABLE = [
    spoken(f"t{n}", text)
    for n, text in enumerate([ASKS_BUS, GREETING + ON_BUS, ON_PARK, ASKS_LIBRARY, ASKS_PARK])
]


def test_speeches_without_a_sitting_are_matched_whole_in_any_order():
    assert ids(best(PARK, TABLE)) == ("t4", "t2")
    assert best(BUS, TABLE).question.ranges == (SentenceRange("t0", 1, 2),)
    assert best(BUS, TABLE).answer.ranges == (SentenceRange("t1", 1, 3),)


def test_a_table_lends_no_answer_that_it_lacks():
    assert ids(best(LIBRARY, TABLE)) == ("t3", None)
    assert ids(best(replace(BUS, answer=""), TABLE)) == ("t0", None)


@pytest.mark.parametrize("work", [{"references": ("要約。",)}, {"status": Status.REVIEWED}])
def test_a_passage_that_someone_worked_on_keeps_its_bounds(work):
    passages = [replace(p, **work) if p.id == "2a" else p for p in JUNE]
    assert best(BUS, passages).answer.ranges == (SentenceRange("2a", 1, 4),)


def test_an_attached_entry_stays_and_keeps_its_doubt():
    both = JUNE + SEPTEMBER
    (match,) = align_entries([BUS], both)
    moved = replace(match, candidates=match.candidates[1:])
    again = best(BUS, adjusted(both, [BUS], [moved]))
    assert again.question.speech == moved.best.question.speech != match.best.question.speech
    assert again.confidence < 0.6


def test_cutting_to_the_matches_keeps_the_links_true():
    entries = [BUS, PARK, LIBRARY]
    cut = adjusted(JUNE, entries, align_entries(entries, JUNE))
    summaries = {p.id: p.references for p in cut}
    pairs = {(*summaries[q], *p.references) for p in cut for q in p.replies_to}
    assert pairs == {(entry.question, entry.answer) for entry in entries}


BOTH = NewsletterEntry(
    question=LIBRARY.question + PARK.question, answer=LIBRARY.answer + PARK.answer
)


@seed(1)
@settings(max_examples=40, deadline=None, database=None)
@given(st.lists(st.sampled_from([BUS, PARK, LIBRARY, BOTH, replace(PARK, answer="")]), unique=True))
def test_a_second_run_changes_nothing(entries):
    assert second_run_changes(entries, JUNE + SEPTEMBER) == []


FIELD = st.text(max_size=12) | st.sampled_from([BUS.question, PARK.answer, "6月10日", "市長"])


@seed(1)
@settings(max_examples=100, deadline=None, database=None)
@given(st.builds(NewsletterEntry, *[FIELD] * 6))
def test_candidates_are_ranked_and_lie_within_their_passages(entry):
    sizes = {p.id: len(p.sentences) for p in JUNE}
    (match,) = align_entries([entry], JUNE)
    confidences = [candidate.confidence for candidate in match.candidates]
    assert confidences == sorted(confidences, reverse=True)
    assert sum(confidences) <= 1
    for candidate in match.candidates:
        for side in filter(None, (candidate.question, candidate.answer)):
            assert all(1 <= r.first <= r.last <= sizes[r.speech] for r in side.ranges)


@needs_data
def test_tokyo_s_newsletter():
    (entries, answers), passages = february(), linked(tokyo())
    matches = align_entries(entries, figures.of_days(passages, figures.DAYS))
    scores = figures.known_answers(matches, answers, passages)
    assert mean(score > 0.5 for score in scores) >= 0.97
    assert mean(scores) >= 0.94
    assert figures.joined(matches, passages) >= 0.93
    assert second_run_changes(entries, figures.of_days(passages, figures.DAYS)) == []
    undated = [replace(entry, **figures.HINTS) for entry in entries]
    strays = align_entries(undated, figures.of_days(passages, figures.JUNE))
    assert figures.attached(strays) <= 0.05 * len(entries)


@needs_data
def test_every_seat_in_tokyo_is_a_member_s():
    assert {p.role for p in tokyo() if "番（" in p.speaker} == {MEMBER}

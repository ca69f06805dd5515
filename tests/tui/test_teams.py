from curator.records import Label
from curator.workspace import screen
from tests.tui.sitting import marks, sitting


async def test_other_peoples_changes_appear(ann, bob):
    async with sitting(ann, "demo-01") as ui:
        bob.label("demo-01", 1, "positive")
        await ui.until(" 1*●")
        assert "changed elsewhere" in ui.text


async def test_an_edit_against_a_stale_screen_overwrites_nothing(ann, bob):
    async with sitting(ann, "demo-01") as ui:
        await ui.press("L")
        bob.set_limit("demo-01", 80)
        await ui.press(*"30")
        await ui.press("enter")
        assert "Not stored" in ui.text and ann.speech("demo-01").limit == ui.speech.limit == 80


async def test_a_speech_is_held_while_open_and_freed_on_quitting(ann, bob):
    async with sitting(ann) as ui:
        held = ui.speech.id
        assert screen.open_next(bob).id != held
    assert screen.open_next(bob).id == held


async def test_a_speech_that_someone_removes_is_left(ann, bob):
    async with sitting(ann, "demo-01") as ui:
        bob.remove(["demo-01"])
        await ui.until(lambda: ui.speech.id != "demo-01")


async def test_disagreements_are_adjudicated_side_by_side(ann, bob):
    for id in ("demo-01", "demo-02"):
        ann.label(id, 1, "negative")
        bob.label(id, 1, "positive")
    async with sitting(ann, "demo-03") as ui:
        await ui.press("A")
        assert "1 ann     2 bob" in ui.text and "·         ●         ! disputed" in ui.text
        await ui.press("2", "enter", "p", "u", "n", "enter")
        assert "No other speech is disputed." in ui.text
    decided = [bob.speech(id).sentences[0] for id in ("demo-01", "demo-02")]
    assert [(s.label, s.adjudicated) for s in decided] == [
        (Label.POSITIVE, True),
        (Label.NEGATIVE, True),
    ]


async def test_a_second_reviewer_sees_no_label_of_the_first(ann, bob):
    ann.set_double_review(1)
    before = marks(ann, "demo-01")
    bob.accept(bob.label("demo-01", 1, "positive"))
    async with sitting(ann, "demo-01") as ui:
        assert "".join(s.label[0] for s in ui.speech.sentences) == before
        await ui.press("H")
        assert "positive" not in ui.text

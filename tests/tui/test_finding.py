from curator.records import Status
from curator.workspace import Filter
from tests.tui.sitting import marks, sitting


async def test_search_opens_the_matching_sentence_and_is_remembered(ann):
    async with sitting(ann) as ui:
        await ui.press("/", *"保健室", "enter")
        await ui.until(lambda: ui.app.screen is ui.app.review)
        assert (ui.speech.id, ui.n) == ("demo-02", 3)
        await ui.press("/")
        await ui.until("1 found")
        assert "保健室" in ui.styled(lambda style: style.underline)


async def test_a_filtered_set_is_accepted_and_undone_in_one_step(ann):
    for id in ("demo-01", "demo-02"):
        ann.label(id, 1, "positive")
    async with sitting(ann, "demo-01") as ui:
        await ui.press("/", "tab", "right", "right")
        await ui.until("2 found")
        await ui.press("f2")
        await ui.until("Accept all that were found (2)")
        await ui.press("enter")
        await ui.until("Stored for 2")
        assert ann.status().reviewed == 2
        await ui.press("escape", "u")
        assert ann.status().reviewed == 0 and "accept, in bulk (2)" in ui.text


async def test_all_that_were_found_are_excluded(ann):
    found = ann.find(Filter(text="避難所"))
    async with sitting(ann) as ui:
        await ui.press("/")
        await ui.press(*"避難所")
        await ui.press("f4")
        await ui.until("Exclude all that were found (")
        await ui.press("enter")
        await ui.until("Stored for")
    assert [e.id for e in ann.find(Filter(status=Status.EXCLUDED))] == [e.id for e in found]


async def test_go_to_takes_a_sentence_number_or_the_ending_of_an_id(ann):
    async with sitting(ann, "demo-01") as ui:
        await ui.answer("g", "４")
        assert (ui.speech.id, ui.n) == ("demo-01", 4)
        await ui.answer("g", "03")
        assert ui.speech.id == "demo-03"
        await ui.answer("g", "nothing")
        assert "✗" in ui.text and ui.speech.id == "demo-03"


async def test_history_reverts_to_a_point(ann):
    async with sitting(ann, "demo-01") as ui:
        await ui.press("home", "p", "j", "p", "j", "p", "H")
        assert "sentence 3 → positive" in ui.text
        await ui.press("j", "j", "enter")
        assert marks(ann, "demo-01") == "pnnnnnp" and " 2*●" not in ui.text


async def test_the_palette_runs_any_key(ann):
    async with sitting(ann, "demo-01") as ui:
        await ui.press("ctrl+p")
        await ui.press(*"Previous speech")
        await ui.until("Previous speech in speaking order")
        await ui.press("escape")
        await ui.press(":")
        await ui.press(*"include it again")
        await ui.until("Exclude the speech")
        await ui.press("enter")
        await ui.until(lambda: ui.speech.status is Status.EXCLUDED)


async def test_the_dashboard_shows_progress_corrections_and_runs(ann):
    ann.accept(ann.label("demo-01", 1, "positive"))
    ann.accept("demo-02")
    async with sitting(ann) as ui:
        await ui.press("d")
        await ui.until("2 of 40 finished (5%)")
        assert " 50 ─" in ui.text and "forests" in ui.text and "labels have changed" in ui.text

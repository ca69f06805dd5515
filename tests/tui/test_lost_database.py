from tests.tui.sitting import sitting


async def test_a_label_is_refused_once_the_database_is_deleted(ann):
    async with sitting(ann, "demo-01") as ui:
        before = ui.speech
        ann.database.path.unlink()
        await ui.press("home", "p")
        await ui.until("deleted,")
        await ui.press("enter", "u", "j", "n", "d", "escape")
        assert ui.speech == before and ui.app.is_running
    assert not ann.database.path.exists()

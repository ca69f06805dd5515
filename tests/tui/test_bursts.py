"""Keys and clicks that arrive faster than the screen can answer them."""

import ast
from pathlib import Path

import pytest

import curator.tui
from curator.records import Status
from tests.tui.sitting import marks, sitting, write


@pytest.mark.parametrize("pause", [False, True])
async def test_several_clicks_on_esc_close_one_screen_and_do_nothing_beneath(ann, pause):
    async with sitting(ann, "demo-01") as ui:
        ui.app.CLICK_CHAIN_TIME_THRESHOLD = 60  # However busy the machine is.
        for key in "gL?wv/mHcdi:":
            await ui.press(key)
            await ui.until(" esc ")
            x, y = ui.place(" esc ")
            await ui.press(*[(x + 1, y)] * (1 if pause else 3))
            if pause:
                await ui.press((x + 1, y), (x + 1, y))
            assert ui.app.screen is ui.app.review and ui.app.return_code is None, key
            await ui.press((0, 0))
    assert ann.status().edits == 0


async def test_a_double_click_confirms_once_and_accepts_one_speech(ann):
    async with sitting(ann, "demo-01") as ui:
        await ui.press("c")
        await ui.click("confirm", times=3)
        assert len(ui.speech.sentences) == len(marks(ann, "demo-01")) == 8
        await ui.click("accept", times=2)
    assert ann.status().statuses[Status.REVIEWED] == 1


async def test_a_key_right_after_a_click_acts_where_the_click_went(ann):
    async with sitting(ann, "demo-01") as ui:
        await ui.press(ui.place("昨年八月"), "p")
    assert marks(ann, "demo-01") == "npnnnnp"


async def test_the_palette_runs_a_command_once_on_a_double_click_or_a_quick_enter(ann):
    async with sitting(ann, "demo-01") as ui:
        await ui.press("home", ":")
        await ui.click("Toggle positive", times=3)
        assert marks(ann, "demo-01") == "pnnnnnp" and ui.app.screen is ui.app.review
        await ui.press(":", *"zzz", "enter", "ctrl+u", *"undo", "enter", "j", "p")
    assert marks(ann, "demo-01") == "npnnnnp"


async def test_typing_ahead_through_a_menu_reaches_the_editor_and_not_the_labels(ann):
    before = ann.set_references("demo-01", ["空調を。", "体育館を。"])
    async with sitting(ann, "demo-01") as ui:
        await ui.press("w", "j", "enter", *"Xp", "enter")
    after = ann.speech("demo-01")
    assert after.references == ("空調を。", "体育館を。Xp") and after.status is before.status


async def test_a_double_click_on_a_speech_that_has_gone_says_so(newcomer):
    texts = {"one": "Buses are late.", "two": "Trams are full."}
    newcomer.import_files([write(*({"id": id, "text": text} for id, text in texts.items()))])
    async with sitting(newcomer, "two", size=(120, 30)) as ui:
        await ui.press("<")
        newcomer.remove(["two"])
        await ui.press(*[ui.place("two")] * 3)
        assert "two was removed" in ui.text and "· two" not in ui.text


async def test_what_is_typed_after_quitting_changes_nothing(ann):
    async with sitting(ann, "demo-01") as ui:
        for key in "qnX":
            ui.send(key)
        await ui.until(lambda: ui.app.return_code == 0)
    assert ann.status().edits == 0


def test_the_screen_uses_nothing_private_of_another_package():
    """It could go in any version of Textual that pyproject.toml allows."""
    trees = [
        ast.parse(path.read_bytes()) for path in Path(curator.tui.__file__).parent.rglob("*.py")
    ]
    own, used = {"_"}, set()
    for node in (node for tree in trees for node in ast.walk(tree)):
        match node:
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name):
                own.add(name)
            case ast.Attribute(ast.Name("self"), name, ast.Store()):
                own.add(name)
            case ast.Attribute(_, name):
                used.add(name)
            case ast.ImportFrom(module, names):
                used.update(module.split("."), (alias.name for alias in names))
    assert not {name for name in used - own if name[0] == "_" and not name.endswith("__")}

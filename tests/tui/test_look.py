import pytest
from rich.cells import cell_len

from curator.tui import theme
from tests.tui.sitting import marks, sitting, write

SCREENS = ["?", "v", "/", "H", "A", "d", "i", "e", "m", "w", "c", "L", "f", "g", "+", ":", *"sbSWI"]
ODD = "[/] [bold]x[/red] \x1b[2J\x07\x9b\u202e 𠮷 {n}"


@pytest.mark.parametrize(("size", "lang"), [((80, 24), "ja"), ((160, 50), "en"), ((12, 5), "en")])
async def test_every_screen_opens_on_odd_text_and_closes(newcomer, size, lang):
    text = f"We need more buses {ODD} in town.\nThank you."
    record = {"id": "[/]", "text": text, "summary": f"buses {ODD}", "speaker": ODD, "x": [ODD]}
    newcomer.import_files([write(record)])
    newcomer.flag(newcomer.label("[/]", 1, "positive"), ODD)
    newcomer.include("[/]")
    type(newcomer)(newcomer.database.location, "[/bob]").label("[/]", 1, "negative")
    async with sitting(newcomer, "[/]", size, lang) as ui:
        assert size[0] < 80 or "[/] [bold]x[/red] ␛[2J␇" in ui.text
        for key in SCREENS:
            await ui.press(key)
            assert ui.app.screen is not ui.app.review, key
            assert not set(ui.text) & set("\x1b\x07\x9b\u202e"), key
            assert {cell_len(line) for line in ui.text.split("\n")} == {size[0]}, key
            await ui.press("escape")
            assert ui.app.screen is ui.app.review, key


async def test_shared_and_uncovered_words_are_marked_without_colour(newcomer, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    text = "八月に避難所の訓練を行います。\n以上です。"
    newcomer.import_files(
        [write({"id": "a", "text": text, "summary": "8月に避難所で訓練。予算も。"})]
    )
    async with sitting(newcomer) as ui:
        underlined = ui.styled(lambda style: style.underline)
        assert underlined == "予算八月避難所訓練"
        assert not ui.styled(lambda style: style.color and len(set(style.color.triplet)) > 1)


async def test_the_queue_hides_on_a_narrow_terminal(ann):
    async with sitting(ann, size=(160, 50)) as ui:
        await ui.until("40 left")
        await ui.click("demo-20")
        assert ui.speech.id == "demo-20"
        await ui.pilot.resize_terminal(80, 24)
        await ui.until(
            lambda: "Queue" not in ui.text and ui.speech.sentences[ui.n - 1].text[:9] in ui.text
        )


def is_dark(style):
    return style.bgcolor and min(style.bgcolor.triplet) < 200


async def test_the_light_theme_is_light_and_is_remembered(ann):
    async with sitting(ann) as ui:
        await ui.press("T")
        assert ui.app.theme == theme.LIGHT.name
        await ui.until(lambda: not ui.styled(is_dark))
    async with sitting(ann) as ui:
        await ui.until("Reference")
        assert not ui.styled(is_dark)


async def test_model_output_is_hidden_outside_the_training_split(ann):
    record = {"id": "held", "text": "Buses are late.\nWe need more buses.", "summary": "more buses"}
    ann.import_files([write(record)], split="test")
    async with sitting(ann, "held") as ui:
        await ui.until("Hidden outside the training split")
        assert not set(ui.text) & set("▁▂▃▄▅▆▇█○")


async def test_an_answer_shows_its_question(ann):
    async with sitting(ann, "demo-02") as ui:
        assert ann.speech("demo-01").references[0] in ui.text


async def test_a_cluster_shows_its_documents(newcomer):
    record = {
        "id": "c",
        "documents": ["It is small. It is light.", "It is cheap."],
        "summary": "cheap",
    }
    newcomer.import_files([write(record)])
    async with sitting(newcomer) as ui:
        lines = ui.text.split("\n")
        above = lines[next(y for y, line in enumerate(lines) if " 3 ●" in line) - 1]
        assert "Document 2 of 2" in above


async def test_a_speech_without_a_source_takes_every_key(newcomer):
    newcomer.import_files([write({"id": "a", "text": "", "summary": "なし"})])
    async with sitting(newcomer) as ui:
        await ui.press(*"jkpnr1lxcJCz=", "tab", "end", "pagedown", "space", "enter", "]", "[")
        assert "no source text" in ui.text and newcomer.status().edits == 0


async def test_a_long_speech_is_laid_out_only_where_it_is_seen(newcomer):
    text = "\n".join(f"Sentence number {n} is about item {n}." for n in range(1, 2001))
    newcomer.import_files([write({"id": "long", "text": text, "summary": "Nothing alike"})])
    async with sitting(newcomer) as ui:
        await ui.press("end", "p", "pageup", "pageup")
        assert 1950 < ui.n < 1990 and f"number {ui.n} is" in ui.text
        await ui.answer("g", "1000")
        assert "number 1000 is" in ui.text and marks(newcomer, "long")[-1] == "p"
        ui.app.review.rows.scroll_lines(40)
        await ui.until(lambda: "number 1000 is" not in ui.text)
        await ui.press("p")
        assert "1000*●" in ui.text
        assert len(ui.app.review.state._shared) < 200

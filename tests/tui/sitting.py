"""A reviewer at the real app: keys go in, and what is on screen can be read."""

import asyncio
import json
from concurrent.futures import Future
from contextlib import asynccontextmanager, closing
from pathlib import Path

from rich.cells import cell_len
from textual import events
from textual.keys import key_to_character

from curator.tui.app import CuratorApp
from curator.tui.keys import key_name
from curator.workspace import screen
from curator.workspace.workers import Jobs


class OnDemandJobs(Jobs):
    """Starts no process merely to work ahead, which would cost every test seconds."""

    def submit(self, pool, job, *args, **kwargs):
        if job in (screen.prefetch, screen.back_up_if_due):
            return Future()
        return super().submit(pool, job, *args, **kwargs)


class Sitting:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    @property
    def speech(self):
        return self.app.review.speech

    @property
    def n(self):
        return self.app.review.state.n

    @property
    def strips(self):
        with self.app._context():
            return self.app.screen._compositor.render_strips()

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.strips)

    def styled(self, has):
        """The text on screen whose style passes a test."""
        return "".join(s.text for strip in self.strips for s in strip if s.style and has(s.style))

    def send(self, key):
        """A key, or the (x, y) of a click, as the terminal's driver would."""
        if isinstance(key, tuple):
            for kind in (events.MouseDown, events.MouseUp):
                self.app.post_message(kind(None, *key, 0, 0, 1, False, False, False))
        elif len(key) == 1:
            self.app.post_message(events.Key(key_name(key), key))
        else:
            self.app.post_message(events.Key(key, key_to_character(key)))

    async def press(self, *keys):
        """All at once, as when typing ahead."""
        for key in keys:
            self.send(key)
        handled = asyncio.Event()
        self.app.call_later(handled.set)
        await asyncio.wait_for(handled.wait(), 30)
        await self.pilot.pause(0.01)

    async def answer(self, key, text):
        await self.press(key, *text, "enter")

    def place(self, text):
        y, line = next((y, line) for y, line in enumerate(self.text.split("\n")) if text in line)
        return cell_len(line[: line.index(text)]), y

    async def click(self, text, times=1):
        await self.press(*[self.place(text)] * times)

    async def previews(self):
        """Wait until those of the speech as it stands are drawn."""
        review = self.app.review
        await self.until(lambda: review._is_current and review._seen is review.previews)

    async def until(self, condition):
        """Wait for a text to be shown, or for a function to hold."""
        for _ in range(3000):
            if condition() if callable(condition) else condition in self.text:
                return
            await asyncio.sleep(0.02)
        raise TimeoutError(f"{condition} did not come:\n{self.text}")


@asynccontextmanager
async def sitting(workspace, id=None, size=(80, 24), lang="en", jobs=OnDemandJobs, scope=None):
    with closing(jobs(workspace)) as workers:
        app = CuratorApp(workspace, workers, id, lang, scope)
        async with app.run_test(size=size) as pilot:
            await pilot.pause(0.02)
            yield Sitting(app, pilot)


def marks(workspace, id):
    """The stored labels, a letter each."""
    return "".join(s.label[0] if s.label else "-" for s in workspace.speech(id).sentences)


def write(*records):
    path = Path("speeches.jsonl")
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path

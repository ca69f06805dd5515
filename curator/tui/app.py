"""The application: themes, the first screen, the command palette, and keys from an input method."""

from __future__ import annotations

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from time import monotonic

from textual import events
from textual.actions import ActionParseResult
from textual.app import App
from textual.dom import DOMNode
from textual.errors import NoWidget
from textual.reactive import Reactive
from textual.screen import Screen
from textual.widget import Widget

from curator.records import CuratorError, Reason
from curator.tui import theme
from curator.tui.keys import as_typed, key_name
from curator.tui.review.navigation import next_or_first
from curator.tui.review.screen import ReviewScreen
from curator.tui.screens.base import BaseApp, BaseScreen
from curator.tui.screens.welcome import WelcomeScreen
from curator.tui.translation import use_language
from curator.workspace import Filter, Scope, Workspace
from curator.workspace.screen import check_scope, prefer, preference, resume
from curator.workspace.workers import Jobs


class CuratorApp(BaseApp):
    ENABLE_COMMAND_PALETTE = False  # Its key is in the table, with the others.
    TITLE = "Curator"
    CSS_PATH = "curator.tcss"
    ansi_theme_dark = Reactive(theme.DARK_PALETTE, init=False)
    ansi_theme_light = Reactive(theme.LIGHT_PALETTE, init=False)

    def __init__(
        self,
        workspace: Workspace,
        jobs: Jobs,
        speech_id: str | None = None,
        lang: str | None = None,
        scope: Scope | None = None,
    ) -> None:
        """Raises `CuratorError` before it takes over the terminal, if it cannot start."""
        use_language(lang)
        super().__init__(workspace, jobs)
        self.animation_level = "none"
        self.register_theme(theme.DARK)
        self.register_theme(theme.LIGHT)
        # Assigning the theme would have all the CSS parsed a second time before the first paint.
        self.set_reactive(App.theme, theme.DARK.name)
        self.stylesheet.set_variables(self.get_css_variables())
        self._scope = scope or Scope()
        self._start = _start(workspace, speech_id, self._scope)
        self.review: ReviewScreen | None = None
        self._press: events.MouseDown | None = None
        self._aim: tuple[object, ...] = ()
        """What was on screen at the first of a run of clicks."""

    def on_mount(self) -> None:
        if self.workspace.exists() and preference(self.workspace, "theme") == theme.LIGHT.name:
            self.theme = theme.LIGHT.name
        self.push_screen(self._first_screen())

    def start_over(self, *messages: str) -> None:
        self._scope = Scope()
        self._start = _start(self.workspace, None, self._scope)
        screen = self._first_screen()
        screen.messages = messages
        while len(self.screen_stack) > 2:  # Textual keeps a blank one beneath the first.
            self.pop_screen()
        self.switch_screen(screen)

    def _first_screen(self) -> BaseScreen:
        self.review = ReviewScreen(*self._start, self._scope) if self._start else None
        return self.review or WelcomeScreen()

    async def on_event(self, event: events.Event) -> None:
        """Each key and click takes effect before the next is looked at, however fast they come."""
        if isinstance(event, events.InputEvent) and self.return_code is not None:
            return  # It came after the key that quits.
        if isinstance(event, events.Key) and not event.is_forwarded:
            await self._take_key(event)
        elif isinstance(event, events.MouseDown | events.MouseUp) and not event.is_forwarded:
            await self._take_button(event)
        else:
            await super().on_event(event)

    async def _take_button(self, event: events.MouseDown | events.MouseUp) -> None:
        """The rest of a double click is dropped if its first took away what it was aimed at."""
        screen, press = self.screen, self._press
        shown = (screen, self.review and self.review.speech.id)
        if isinstance(event, events.MouseDown):
            self._press = event
            if not (
                press
                and press.screen_offset == event.screen_offset
                and event.time - press.time <= self.CLICK_CHAIN_TIME_THRESHOLD
            ):
                self._aim = shown
        if self._aim != shown:
            return
        link = _link_at(screen, event)
        await super().on_event(event)
        if press and isinstance(event, events.MouseUp):
            with suppress(NoWidget):
                await _caught_up(screen.get_widget_at(*event.screen_offset)[0])
            if link and link == _link_at(screen, press):
                await self.run_action(link, screen)

    async def _take_key(self, event: events.Key) -> None:
        self.last_key = monotonic()
        # Textual queues what is typed into a field, so a quick enter or backspace could pass it.
        if self.screen is not self.review:
            await _caught_up(self.screen)
        if self.focused:
            await _caught_up(self.focused)
        event = self._past_input_method(event)
        if isinstance(screen := self.screen, BaseScreen):
            screen.show_message()
            bound = screen.active_bindings.get(event.key) if self.focused else None
            if bound and bound.node is self.focused:
                await self.run_action(bound.binding.action, bound.node)
                return
        await super().on_event(event)

    def _past_input_method(self, event: events.Key) -> events.Key:
        """Makes ｐ a p, unless it is being typed into a field."""
        character = event.character or ""
        is_text = self.focused and self.focused.check_consume_key(event.key, character)
        if is_text or character.isascii() or len(typed := as_typed(character)) != 1:
            return event
        return events.Key(key_name(typed), typed)

    async def run_action(
        self,
        action: str | ActionParseResult,
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        if isinstance(default_namespace, BaseScreen) and not default_namespace.is_active:
            return True  # It was closed or covered while the action waited its turn.
        try:
            return await super().run_action(action, default_namespace, namespaces)
        except CuratorError as error:
            screen = next(s for s in reversed(self.screen_stack) if isinstance(s, BaseScreen))
            screen.show_error(error)
            return True

    def action_switch_theme(self) -> None:
        self.theme = (theme.LIGHT if self.current_theme.dark else theme.DARK).name
        prefer(self.workspace, "theme", self.theme)


def _link_at(screen: Screen[object], event: events.MouseEvent) -> str | None:
    """The action of the clickable text under the pointer."""
    action: str | None = screen.get_style_at(*event.screen_offset).meta.get("action")
    return action


async def _caught_up(widget: Widget) -> None:
    """Wait until a widget has dealt with all that was sent to it, unless it closes first."""
    done = asyncio.Event()
    if widget.call_later(done.set):
        with suppress(TimeoutError):
            await asyncio.wait_for(done.wait(), 1)


def _start(
    workspace: Workspace, id: str | None, scope: Scope
) -> tuple[str, int | None, Reason | None] | None:
    """The speech to open, its sentence and the queue's reason. None if there is no speech."""
    if scope.filter != Filter():
        check_scope(workspace, scope.filter)
    if id is not None:
        return workspace.speech(id).id, None, None
    if not workspace.exists():
        return None
    if scope == Scope() and (place := resume(workspace)):
        return *place, None
    entry = next_or_first(workspace, scope)
    return (entry.id, None, entry.doubt.reason) if entry else None

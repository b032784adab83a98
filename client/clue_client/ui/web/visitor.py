"""One browser at one table: what it is shown, and what its taps do."""

import asyncio
from collections.abc import Callable, Coroutine, Iterable
from datetime import tzinfo
from typing import Any

from clue_client.storage.profile import Profile
from clue_client.ui.web.actions import SEEN, Act, Actions, Button
from clue_client.ui.web.page_socket import PageSocket, Tap
from clue_client.ui.web.rendering import Drawing, Page, Part, Renderer, part
from clue_protocol.errors import ClueError
from clue_protocol.phrases import msg
from clue_server.log import log_bug

# Draws a screen. It returns None while the page should stay as it is, as on the way back to a seat.
Draw = Callable[[Actions], Drawing | None]

_MOST_ANNOUNCED = 20
BUG = msg("Clue met a bug. Reload the page, and tell the host.")


class Visitor:
    """Draws a screen to every page that one browser has open, and carries out their taps."""

    def __init__(self, profile: Profile | None = None) -> None:
        self.profile = profile or Profile.in_memory()  # for the language
        self.sockets: set[PageSocket] = set()
        self.zone: tzinfo | None = None  # the browser's, once a page has connected
        self.problem = ""  # why the last tap did nothing
        self.on_activity: Act = lambda: None  # called for each of the person's own taps
        self._draw: Draw = lambda _: None
        self._actions, self._renderer = Actions(), Renderer()
        self._page: Page | None = None
        self._announced: list[str] = []
        self._rings = False
        self._stale = False
        self._timer: asyncio.TimerHandle | None = None
        self._due = 0.0  # when the timer goes off
        self._tasks: set[asyncio.Task[None]] = set()

    def attach(self, socket: PageSocket) -> None:
        self.sockets.add(socket)
        if self._page:
            socket.show(self._page)
        if socket.zone != self.zone:
            self.zone = socket.zone
            self.redraw()

    def show(self, draw: Draw) -> None:
        self._actions.clear()
        self._draw, self._actions = draw, Actions()
        self.redraw()

    def redraw(self, within_seconds: float = 0) -> None:
        """Schedules a drawing. However often it is called, a batch of messages is drawn once."""
        loop = asyncio.get_running_loop()
        self._stale |= not within_seconds
        if self._timer:
            if self._due <= loop.time() + within_seconds:
                return
            self._timer.cancel()
        self._due = loop.time() + within_seconds
        self._timer = loop.call_later(within_seconds, self._draw_now)

    def tap(self, tap: Tap) -> None:
        """Carries out a tap. A key that has left the page does nothing, so a repeat counts once."""
        if self._stale:
            self._draw_now()
        if submit := self._actions.find(tap.key):
            if tap.key != SEEN:
                self.problem = ""
                self.on_activity()
            try:
                if isinstance(work := submit(tap.values), Coroutine):
                    self.spawn(work)
            except ClueError as error:
                self.problem = str(error)
            self.redraw()

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Runs work in the background, and draws the page again when it is done."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    def announce(self, sentences: Iterable[str]) -> None:
        """Has a screen reader say this with the next drawing, so that it needs no frame."""
        self._announced = [*self._announced, *sentences][-_MOST_ANNOUNCED:]

    def ring(self) -> None:
        """Makes the page signal that the person is needed, when it is next drawn."""
        self._rings = True

    def download(self, name: str, text: str) -> None:
        for socket in self.sockets:
            socket.unsent.download = name, text

    def go(self, link: str) -> None:
        for socket in self.sockets:
            socket.unsent.go = link

    async def say_goodbye(self, drawing: Drawing) -> None:
        """Shows a last drawing, and tells the pages not to connect again."""
        self.show(lambda _: drawing)
        self._draw_now()
        for socket in [*self.sockets]:
            socket.unsent.stop = True
            await socket.flush()

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if task.cancelled():
            return
        if isinstance(error := task.exception(), ClueError):
            self.problem = str(error)
        elif error:
            log_bug("running a browser's client", error)
            self.show(lambda _: notice(BUG))
        self.redraw()

    def _draw_now(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._actions.clear()
        self._timer, self._stale, self._actions = None, False, Actions()
        try:
            drawing = self._draw(self._actions)
            page = drawing and self._renderer.render(drawing, self.profile.language)
        except Exception as error:
            log_bug("drawing a page", error)
            page = self._renderer.render(notice(BUG), self.profile.language)
        if page:
            self._page = page
            for socket in self.sockets:
                socket.show(page)
                unsent = socket.unsent
                unsent.announce = [*unsent.announce, *self._announced][-_MOST_ANNOUNCED:]
                unsent.ring |= self._rings
            self._announced, self._rings = [], False


def notice(text: str, button: Button | None = None) -> Drawing:
    """Draws a screen that only says something."""
    return entry_screen(part("notice", text=text, button=button))


def entry_screen(ask: Part) -> Drawing:
    """Draws the title, and under it a question or a notice."""
    return Drawing("entry", "Clue", {"stage": part("welcome"), "ask": ask})

"""A screen with dialogs over it. The top one gets every key and click."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from typing import Any

from prompt_toolkit.buffer import Buffer

from clue_client.launch.asker import Cancelled
from clue_client.text.translator import Translator
from clue_client.ui.screen.widgets.canvas import Canvas
from clue_client.ui.screen.widgets.field import Field
from clue_client.ui.screen.widgets.keys import Act, Key, draw_key_bar, shortcut_name
from clue_client.ui.screen.widgets.spans import Span, plain, width
from clue_client.ui.screen.widgets.terminal import Keystroke, Terminal
from clue_protocol.errors import ClueError
from clue_protocol.phrases import msg, msg_in

GRACE_SECONDS = 0.4  # a key this soon after a dialog opens by itself was not meant for it
_NEEDED = msg("Esc: you are needed")


class Layer:
    """Something that is drawn and has keys: the base of screens and dialogs."""

    field: Field | None = None  # takes whatever is typed
    mouse = True  # without it, the terminal's own selection works

    def __init__(self, display: "Display") -> None:
        self.display = display

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def keys(self) -> list[Key]:
        raise NotImplementedError

    def draw_last_line(self, canvas: Canvas) -> None:
        draw_key_bar(canvas, self.keys())


class Screen(Layer):
    """A layer that fills the terminal."""

    @property
    def title(self) -> str:
        """Returns the title of the terminal's window."""
        return "Clue"

    async def run_while_shown(self) -> None:
        """Does background work, which is cancelled when another screen is shown."""

    def skip_effects(self) -> None:
        """Ends any animation. Called at every key and click, which also act as usual."""

    def shared_keys(self) -> list[Key]:
        """Returns the keys that go on working under the game's own dialogs."""
        return []

    def shows_chat(self, canvas: Canvas) -> bool:
        return False

    def dialog_area(self, canvas: Canvas, width: int) -> Canvas:
        """Returns the part of the canvas where a box of this width hides least."""
        return canvas


class Dialog(Layer):
    """A layer drawn over the screen until it is closed."""

    automatic = False  # it opened by itself, so a key may have been meant for something else
    hides_others = True
    on_close: Act | None = None

    def still_applies(self) -> bool:
        """Returns False once the dialog should close by itself."""
        return True

    def close(self) -> None:
        self.display.close(self)
        if self.on_close:
            self.on_close()

    def box(
        self, canvas: Canvas, title: str, width: int, height: int, style: str = "accent"
    ) -> Canvas:
        return self.display.screen.dialog_area(canvas, width + 4).box(title, width, height, style)

    def widest(self, canvas: Canvas, wanted: int) -> int:
        return max(4, min(wanted, self.display.screen.dialog_area(canvas, wanted + 4).width - 4))


class WaitingScreen(Screen):
    """The screen shown while a table is being opened or joined."""

    def draw(self, canvas: Canvas) -> None:
        flash = self.display.flash
        text = plain(flash[1]) if flash else plain(msg("On the way to the table…"), "dim")
        for y, line in enumerate(canvas.wrapped([text], min(canvas.width, 60)), canvas.height // 2):
            canvas.centre(y, line)

    def keys(self) -> list[Key]:
        return [Key("c-c", msg_in("key", "quit"), self.display.interrupt)]


class Display:
    """One person's screen and stack of dialogs, shown on their terminal."""

    def __init__(self, terminal: Terminal, ascii_only: bool) -> None:
        self.terminal = terminal
        self.ascii_only = ascii_only or not "✓".encode(self.terminal.output.encoding(), "ignore")
        self.screen: Screen = WaitingScreen(self)
        self.dialogs: list[Dialog] = []
        self.flash: Span | None = None  # takes the banner's place until the next key
        self.on_interrupt: Act = self.terminal.stop
        self.on_activity: Act | None = None  # for any key or click
        self._front: tuple[Layer, float] = (self.screen, 0)
        self._tasks: set[asyncio.Task[None]] = set()
        self._screen_task: asyncio.Task[None] | None = None

    @property
    def top(self) -> Layer:
        self.dialogs = [dialog for dialog in self.dialogs if dialog.still_applies()]
        top = self.dialogs[-1] if self.dialogs else self.screen
        if top is not self._front[0]:
            self._front = top, time.monotonic()
        return top

    @property
    def title(self) -> str:
        return self.screen.title

    @property
    def translate(self) -> Translator:
        return self.terminal.translate

    @property
    def wants_mouse(self) -> bool:
        return self.top.mouse

    @property
    def buffer(self) -> Buffer | None:
        field = self.top.field
        return field.buffer if field else None

    def show(self, screen: Screen) -> None:
        if self._screen_task:
            self._screen_task.cancel()
        self.screen, self._screen_task = screen, self.spawn(screen.run_while_shown())
        self.redraw()

    def open(self, dialog: Dialog) -> None:
        self.dialogs.append(dialog)
        self.redraw()

    def queue(self, dialog: Dialog) -> None:
        """Opens a dialog behind those that are open, so that it never takes the keyboard."""
        dialog.automatic = True
        self.dialogs.insert(0, dialog)
        self.redraw()

    def close(self, dialog: Dialog) -> None:
        self.dialogs = [other for other in self.dialogs if other is not dialog]
        self.redraw()

    def tell(self, text: str, style: str = "telling") -> None:
        self.flash = style, text
        self.redraw()

    def redraw(self) -> None:
        self.terminal.redraw_soon()

    def interrupt(self) -> None:
        self.on_interrupt()

    def press(self, stroke: Keystroke) -> None:
        if self.on_activity:
            self.on_activity()
        try:
            self._give_to_the_top(stroke)
        finally:  # only now, since skipping an effect can change what the key does
            self.screen.skip_effects()

    def _give_to_the_top(self, stroke: Keystroke) -> None:
        top, self.flash = self.top, None
        if top.field and top.field.edit(stroke):
            return
        keys, name = top.keys(), shortcut_name(stroke.name)
        answer = next((one for one in keys if name in one.names.split()), None)
        if answer is None and stroke.name == "c-c":
            self.interrupt()
        elif answer and (not self._too_soon() or answer in self.screen.shared_keys()):
            answer.act()

    def accept_mouse(self) -> bool:
        if self.on_activity:
            self.on_activity()
        self.screen.skip_effects()
        if self._too_soon():
            return False
        self.flash = None
        return True

    def start_grace(self, dialog: Dialog) -> None:
        """Ignores keys for a moment again, because the dialog's content has changed."""
        if dialog is self.top:
            self._front = dialog, time.monotonic()

    def _too_soon(self) -> bool:
        top, since = self.top, self._front[1]
        automatic = isinstance(top, Dialog) and top.automatic
        return automatic and time.monotonic() - since < GRACE_SECONDS

    def draw(self, canvas: Canvas) -> None:
        top, page = self.top, canvas.above(canvas.height - 1)
        last_box = max((at for at, d in enumerate(self.dialogs) if d.hides_others), default=0)
        for layer in (self.screen, *self.dialogs[last_box:]):
            canvas.frame.targets.clear()
            canvas.frame.cursor = None
            layer.draw(page)
        last_line = canvas.row(canvas.height - 1)
        if isinstance(top, Dialog) and not top.automatic and self.dialogs[0].automatic:
            call = f" {canvas.translate(_NEEDED)} "
            last_line.right(0, call, "asking")
            last_line = last_line.part(0, 0, canvas.width - width(call))
        top.draw_last_line(last_line)

    def attempt(self, act: Callable[[], object]) -> None:
        """Shows an action's `ClueError` in the banner. Any other error stops the terminal."""
        try:
            act()
        except Cancelled:
            self.flash = None
        except ClueError as error:
            self.tell(str(error), "alarm")
        except Exception as error:
            self.terminal.stop(error)

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.remove(task)
        if not task.cancelled():
            self.attempt(task.result)
            self.redraw()

    async def run_screen(self, screen: Screen) -> None:
        """Shows this screen, and any that it leads to, until the terminal is stopped."""
        self.show(screen)
        await self.run(asyncio.Event().wait())

    async def run(self, work: Coroutine[Any, Any, object]) -> None:
        """Shows this display on its terminal until the work ends."""
        try:
            await self.terminal.run(self, work)
        finally:
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)

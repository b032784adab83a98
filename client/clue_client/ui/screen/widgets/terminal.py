"""The prompt-toolkit application: it reads keys and clicks, and writes frames."""

import asyncio
import base64
import sys
from collections.abc import Callable, Coroutine
from typing import Any, NamedTuple, Protocol

from prompt_toolkit.application import Application, create_app_session, run_in_terminal
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.filters import Condition
from prompt_toolkit.input import Input
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Layout, Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Screen, WritePosition
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output import ColorDepth, Output
from prompt_toolkit.styles import DynamicStyle, Style

from clue_client.storage.profile import Profile
from clue_client.text.translator import Translator, translator_for
from clue_client.ui.screen.widgets import background, theme
from clue_client.ui.screen.widgets.canvas import Canvas, Frame, Gesture
from clue_client.ui.signal_free import without_resize_handler
from clue_protocol.text import harmless

Clipboard = Callable[[str], bool]  # copies the text, and returns whether it could

_FRAME_SECONDS = 0.04  # between frames that no key asked for, however fast the bots play
_ESCAPE_SECONDS = 0.02  # how long the rest of an arrow key may lag behind its first byte
_NAMES = {"c-m": "enter", "c-j": "enter", "c-i": "tab", "c-h": "backspace", "<sigint>": "c-c"}
_GESTURES: dict[tuple[MouseEventType, MouseButton], Gesture] = {
    (MouseEventType.MOUSE_DOWN, MouseButton.LEFT): "click",
    (MouseEventType.SCROLL_UP, MouseButton.NONE): "up",
    (MouseEventType.SCROLL_DOWN, MouseButton.NONE): "down",
}


class Keystroke(NamedTuple):
    """One key or one paste, as it arrived."""

    name: str
    text: str  # what it types: empty for a key such as an arrow
    event: KeyPressEvent


class Content(Protocol):
    """What a terminal shows, and passes its keys and clicks to."""

    ascii_only: bool

    @property
    def title(self) -> str: ...

    @property
    def wants_mouse(self) -> bool: ...

    @property
    def buffer(self) -> Buffer | None:
        """Returns the text being edited, if any."""

    def draw(self, canvas: Canvas) -> None: ...

    def press(self, stroke: Keystroke) -> None: ...

    def accept_mouse(self) -> bool:
        """Returns whether to act on a click or a turn of the wheel. Called before each."""

    def attempt(self, act: Callable[[], object]) -> None:
        """Runs the action, and deals with its errors."""


class Terminal:
    """One person's keyboard, screen and clipboard.

    It installs no signal handler, so a process can run many. The process's own terminal needs its
    creator to call `stop`, `interrupt`, `resized` and `suspend` on SIGTERM, SIGINT, SIGWINCH and
    SIGTSTP.
    """

    _content: Content  # from `run`
    profile = Profile.in_memory()  # of whoever reads, once that is known

    def __init__(
        self,
        input: Input,
        output: Output,
        clipboard: Clipboard | None = None,
        *,
        suspend_process: Callable[[], None] | None = None,
        is_dark: bool = False,
    ) -> None:
        # `suspend_process` is for Ctrl-Z. Unless `is_dark`, the terminal is asked its colour.
        self._suspend_process, self._background = suspend_process, background.Background(is_dark)
        self._should_ask = not is_dark and sys.platform != "win32"
        self.output, self._clipboard, self._title = output, clipboard, ""
        self._frame = Frame(Screen(), ascii_only=False)
        self._due: asyncio.TimerHandle | None = None
        self._surface = _Surface(self._paint)
        keys = KeyBindings()
        keys.add(Keys.Any, save_before=lambda _: False)(self._press)
        self._app = _Application(
            layout=Layout(self._surface),
            style=DynamicStyle(self._style),
            include_default_pygments_style=False,
            key_bindings=keys,
            full_screen=True,
            mouse_support=Condition(lambda: self._content.wants_mouse),
            input=input,
            output=output,
            max_render_postpone_time=None,
            # Elsewhere a signal tells of a new size, and an idle client need not wake at all.
            terminal_size_polling_interval=0.5 if sys.platform == "win32" else None,
        )
        self._app.ttimeoutlen = _ESCAPE_SECONDS

    async def run(self, content: Content, work: Coroutine[Any, Any, object]) -> None:
        """Shows the content until the work or the terminal ends. Raises the error of either."""
        self._content = content
        with create_app_session(self._app.input, self.output):  # or all would share one `get_app`
            working = asyncio.create_task(work)
            try:
                with without_resize_handler():
                    await self._app.run_async(
                        lambda: working.add_done_callback(lambda _: self.stop()),
                        set_exception_handler=False,
                        handle_sigint=False,
                    )
            except EOFError:
                pass  # the window was closed
            finally:
                working.cancel()
                await asyncio.wait([working])
                self.output.clear_title()
                self.output.flush()
        if not working.cancelled():
            working.result()

    def stop(self, error: Exception | None = None) -> None:
        if not self._app.future or self._app.future.done():
            return
        if error:
            self._app.exit(exception=error)
        else:
            self._app.exit()

    def interrupt(self) -> None:
        """Acts as if Ctrl-C had been pressed."""
        if self._app.context and self._app.future:
            self._app.context.copy().run(self._app.key_processor.send_sigint)

    @property
    def translate(self) -> Translator:
        """Returns the translator into the language that the person reads now."""
        return translator_for(self.profile.language)

    def suspend(self) -> None:
        """Gives the terminal back to the shell, until the process is continued."""
        if self._suspend_process and self._app.context and self._app.future:
            self._title = ""  # the shell may set its own
            self._app.context.copy().run(run_in_terminal, self._suspend_process)

    def resized(self) -> None:
        if self._app.future:
            self._app.renderer.erase(leave_alternate_screen=False)
            self._app.invalidate()

    async def copy(self, text: str) -> bool:
        """Copies text to the clipboard, and returns whether that is sure to have worked.

        OSC 52 reaches across SSH, but never answers.
        """
        text = self.translate(text)
        self.output.write_raw(f"\x1b]52;c;{base64.b64encode(text.encode()).decode()}\x07")
        self.output.flush()
        return self._clipboard is not None and await asyncio.to_thread(self._clipboard, text)

    def redraw_soon(self) -> None:
        self.redraw_within(_FRAME_SECONDS)

    def redraw_within(self, seconds: float) -> None:
        loop = asyncio.get_running_loop()
        if self._due and self._due.when() <= loop.time() + seconds:
            return
        self._forget_redraw()
        self._due = loop.call_later(seconds, self._app.invalidate)

    def _forget_redraw(self) -> None:
        if self._due:
            self._due.cancel()
            self._due = None

    def _style(self) -> Style:
        if self._app.color_depth is ColorDepth.DEPTH_1_BIT:
            return theme.NO_COLOUR
        return theme.COLOUR_ON_DARK if self._background.is_dark else theme.COLOUR

    def _press(self, event: KeyPressEvent) -> None:
        if self._background.takes(event.key_sequence[-1], self._app.key_processor.input_queue):
            return
        key = event.key_sequence[-1].key
        if key is Keys.ControlZ:
            self.suspend()
            return
        if isinstance(key, Keys):
            name = _NAMES.get(key.value, key.value)
            typed = event.data if key is Keys.BracketedPaste else ""
        else:
            name, typed = "space" if key == " " else key, key
        content = self._content
        buffer = self._app.edited = content.buffer
        content.attempt(lambda: content.press(Keystroke(name, typed, event)))
        if content.buffer not in (buffer, None):
            self._postpone_keys()

    def _postpone_keys(self) -> None:
        """Delays the waiting keys by one turn of the loop, while a new buffer loads its history."""
        processor = self._app.key_processor
        keys = processor.empty_queue()

        def resume() -> None:
            processor.feed_multiple(keys, first=True)
            processor.process_keys()

        asyncio.get_running_loop().call_soon(resume)

    def _handle_mouse(self, event: MouseEvent) -> Any:
        gesture = _GESTURES.get((event.event_type, event.button))
        if gesture is None or not self._content.accept_mouse():
            return NotImplemented  # so that a moving mouse costs no frames
        self._content.attempt(lambda: self._frame.handle_mouse(gesture, *event.position))
        if gesture == "click":  # a second must not land on what the first removed
            self._frame.targets.clear()
        return None

    def _paint(self, screen: Screen, mouse: MouseHandlers, width: int, height: int) -> None:
        self._forget_redraw()
        if self._should_ask:  # not earlier, when the answer would be echoed
            self._should_ask = False
            self.output.write_raw(background.QUERY)
        frame = self._frame = Frame(screen, self._content.ascii_only, self.translate)
        self._content.attempt(lambda: self._content.draw(Canvas(frame, 0, 0, width, height)))
        mouse.set_mouse_handler_for_range(0, width, 0, height, self._handle_mouse)
        screen.height, screen.show_cursor = height, frame.cursor is not None
        if frame.cursor:
            screen.set_cursor_position(self._surface, frame.cursor)
        self._content.attempt(self._set_title)

    def _set_title(self) -> None:
        if (title := self.translate(self._content.title)) != self._title:
            self._title = title
            self.output.set_title(harmless(title))


class _Application(Application[None]):
    edited: Buffer | None = None

    @property
    def current_buffer(self) -> Buffer:
        """Returns the buffer that the editing commands act on.

        A buffer with the layout's focus would turn on every default binding, and Escape would
        then wait to see whether it begins a longer one.
        """
        return self.edited or super().current_buffer


class _Surface(Window):
    """The one window. It writes cells straight to the screen, since a board is not text."""

    def __init__(self, paint: Callable[[Screen, MouseHandlers, int, int], None]) -> None:
        super().__init__()
        self._paint = paint

    def write_to_screen(
        self,
        screen: Screen,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        parent_style: str,
        erase_bg: bool,
        z_index: int | None,
    ) -> None:
        self._paint(screen, mouse_handlers, write_position.width, write_position.height)

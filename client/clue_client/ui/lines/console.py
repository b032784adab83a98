"""Line mode's input and output: an editable prompt on a terminal, and plain text anywhere else."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import TextIO

from prompt_toolkit import PromptSession
from prompt_toolkit.application import create_app_session, run_in_terminal
from prompt_toolkit.completion import Completer, DummyCompleter
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.input import Input
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.output import Output
from prompt_toolkit.shortcuts import CompleteStyle

from clue_client.actions.typed_language import holds_a_secret
from clue_client.launch.asker import Cancelled
from clue_client.storage.profile import Profile
from clue_client.text.translator import Translator, translator_for
from clue_client.ui.signal_free import without_resize_handler
from clue_protocol.phrases import joined, msg, msg_in
from clue_protocol.spelling import plain
from clue_protocol.text import harmless


def numbered(lines: Iterable[str]) -> list[str]:
    """Puts a number before each line, from 1, for a person to choose by."""
    return [joined([f"{number}.", line]) for number, line in enumerate(lines, 1)]


def index_of_number(typed: str, count: int) -> int | None:
    """Returns the index of the numbered line that was chosen, or None if there is no such line."""
    return {str(at + 1): at for at in range(count)}.get(typed.rstrip("."))


class Console(ABC):
    """Where one person reads lines and types them."""

    interactive: bool  # a person is typing, not a script
    profile = Profile.in_memory()  # of whoever reads, once that is known

    @property
    def translate(self) -> Translator:
        """Returns the translator into the language that the person reads now."""
        return translator_for(self.profile.language)

    @abstractmethod
    def _write(self, text: str) -> None: ...

    @abstractmethod
    def ring(self) -> None: ...

    @abstractmethod
    async def read(
        self, prompt: str, completer: Completer | None = None, *, secret: bool = False
    ) -> str:
        """Reads one line. Raises `EOFError` at the end of input, and `Cancelled` for Ctrl-C."""

    @contextmanager
    def above_the_prompt(self) -> Iterator[None]:
        """Wraps code that prints while a line is read. Text still waiting at its end is written."""
        yield

    def say(self, lines: Iterable[str]) -> None:
        if text := "".join(f"{harmless(self.translate(line))}\n" for line in lines):
            self._write(text)

    def tell(self, text: str) -> None:
        self.say([text])

    async def ask(self, question: str, default: str = "", *, secret: bool = False) -> str:
        question, hint = self.translate(question), f" [{default}]" if default else ""
        try:
            return (await self.read(f"{question}{hint} ", secret=secret)).strip() or default
        except EOFError:
            raise Cancelled from None

    async def choose(self, question: str, choices: Mapping[str, str]) -> str:
        """Takes a choice's number, its key, or any word of its label that is in no other."""
        self.say(numbered(choices.values()))
        while True:
            typed = plain(await self.ask(question, "1"))
            fitting = [
                key
                for number, (key, label) in enumerate(choices.items(), 1)
                if typed in (str(number), plain(key), *self._words_of(label))
            ]
            if len(fitting) == 1:
                return fitting[0]
            self.say([msg("Type a number from 1 to {most}.", most=len(choices))])

    def _words_of(self, label: str) -> list[str]:
        """Returns a label and each word of it, translated and in English, as they may be typed."""
        whole = [plain(self.translate(label)), plain(label)]
        return [*whole, *" ".join(whole).split()]

    async def confirm(self, question: str, default: bool) -> bool:
        """Asks until the answer is yes or no, or its first letter, translated or in English."""
        yes, no = self.translate(msg_in("typed", "yes")), self.translate(msg_in("typed", "no"))
        words = {"yes": True, "no": False, plain(yes): True, plain(no): False}
        answers = {word[0]: meaning for word, meaning in words.items()} | words
        question = f"{self.translate(question)} ({yes}/{no})"
        while True:
            typed = plain(await self.ask(question, yes if default else no))
            if typed in answers:
                return answers[typed]


class PlainConsole(Console):
    """A console on plain streams, such as a script's pipes."""

    interactive = False

    def __init__(self, lines: AsyncIterator[bytes], output: TextIO) -> None:
        self._lines, self._output = lines, output

    def _write(self, text: str) -> None:
        print(text, end="", file=self._output, flush=True)

    def ring(self) -> None:
        """Does nothing, since nobody is there to hear it."""

    async def read(
        self, prompt: str, completer: Completer | None = None, *, secret: bool = False
    ) -> str:
        if completer is None:  # a question, not the prompt for a command
            self.say([prompt])
        line = await anext(self._lines, None)
        if line is None:
            raise EOFError
        return line.decode(errors="replace").strip()


class _History(InMemoryHistory):
    """The lines that a person has typed, without the commands that hold a secret."""

    def __init__(self, console: Console) -> None:
        super().__init__()
        self._console = console

    def append_string(self, string: str) -> None:
        if not holds_a_secret(string, self._console.translate):
            super().append_string(string)


class PromptConsole(Console):
    """A console on a terminal, where what is said never disturbs what is being typed.

    It installs no signal handler: the prompt notices a new size by polling.
    """

    interactive = True

    def __init__(
        self, input: Input, output: Output, suspend_process: Callable[[], None] | None = None
    ) -> None:
        self._input, self._output, self._keys = input, output, KeyBindings()
        if suspend_process:
            self._keys.add("c-z")(lambda _: run_in_terminal(suspend_process))
        self._session = self._reading = self._new_session()
        self._unwritten = ""

    def _new_session(self) -> PromptSession[str]:
        return PromptSession(
            history=_History(self),
            complete_style=CompleteStyle.READLINE_LIKE,
            complete_while_typing=False,
            key_bindings=self._keys,
            input=self._input,
            output=self._output,
        )

    def _write(self, text: str) -> None:
        # Not prompt-toolkit's `patch_stdout`, which knows only the process's own terminal.
        app, flush_is_due = self._reading.app, bool(self._unwritten)
        self._unwritten += text
        if not (app.is_running and app.context):
            self._flush()
        elif not flush_is_due:
            asyncio.get_running_loop().call_soon(run_in_terminal, self._flush, context=app.context)

    def _flush(self) -> None:
        text, self._unwritten = self._unwritten, ""
        self._output.enable_autowrap()
        self._output.write(text)
        self._output.flush()

    def ring(self) -> None:
        self._output.bell()

    @contextmanager
    def above_the_prompt(self) -> Iterator[None]:
        try:
            yield
        finally:
            self._flush()

    async def read(
        self, prompt: str, completer: Completer | None = None, *, secret: bool = False
    ) -> str:
        self._flush()
        self._reading = self._new_session() if secret else self._session  # kept out of the history
        try:
            with create_app_session(self._input, self._output), without_resize_handler():
                return await self._reading.prompt_async(
                    harmless(self.translate(prompt)),
                    completer=completer or DummyCompleter(),
                    is_password=secret,
                    handle_sigint=False,
                    set_exception_handler=False,
                )
        except KeyboardInterrupt:
            raise Cancelled from None

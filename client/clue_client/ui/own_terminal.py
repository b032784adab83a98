"""Hands this process's terminal, clipboard and signals to a front end."""

import asyncio
import gc
import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache, partial
from typing import TYPE_CHECKING

from prompt_toolkit.application import get_app_session
from prompt_toolkit.input import Input

from clue_client.storage.profile import Profile
from clue_client.text.translator import translator_for
from clue_client.ui.lines.console import Console, PlainConsole, PromptConsole
from clue_client.ui.lines.stdin import read_lines
from clue_client.ui.surrogates import join_surrogates
from clue_protocol.phrases import msg

if TYPE_CHECKING:
    from clue_client.ui.screen.widgets.terminal import Terminal

_COPY_COMMANDS = ("pbcopy", "wl-copy", "xclip -selection clipboard", "xsel -ib", "clip.exe")


def has_terminal() -> bool:
    """Returns whether prompt-toolkit can draw here."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()) or os.environ.get("TERM") == "dumb":
        return False
    session = get_app_session()
    try:
        return bool(session.input and session.output)  # each is made on first use
    except Exception:  # on Windows, a terminal that has no console
        return False


@cache
def own_keyboard() -> Input:
    """Returns the input that every prompt in this process reads. Call it before the first."""
    keyboard = get_app_session().input
    if sys.platform == "win32":
        join_surrogates(keyboard)
    return keyboard


def _suspend(profile: Profile) -> None:
    """Stops the whole job, bots' processes included. A raw terminal does not do it for us."""
    if sys.platform != "win32":
        notice = msg("Clue is suspended, and so is any table that it hosts. Type fg to go on.")
        print(translator_for(profile.language)(notice), flush=True)
        handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        os.killpg(0, signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, handler)


def _suspender(profile: Profile | None) -> Callable[[], None] | None:
    return None if sys.platform == "win32" else partial(_suspend, profile or Profile.in_memory())


def _copy(text: str) -> bool:
    """Copies text to this computer's clipboard. Returns whether any command took it."""
    data, quiet = text.encode(), subprocess.DEVNULL
    for command in map(str.split, _COPY_COMMANDS):
        if shutil.which(command[0]):
            with suppress(OSError, subprocess.SubprocessError):
                subprocess.run(
                    command, input=data, stdout=quiet, stderr=quiet, timeout=2, check=True
                )
                return True
    return False


def own_console(profile: Profile | None = None) -> Console:
    """Returns the console for line mode: a prompt on a terminal, and plain streams elsewhere."""
    console: Console
    if has_terminal():
        console = PromptConsole(own_keyboard(), get_app_session().output, _suspender(profile))
    else:
        console = PlainConsole(read_lines(), sys.stdout)
    console.profile = profile or console.profile
    return console


@contextmanager
def own_terminal(profile: Profile | None = None) -> "Iterator[Terminal]":
    """Gives the terminal for the full screen, and routes the signals to it.

    Without the handlers, `kill` would leave the terminal raw.
    """
    from clue_client.ui.screen.widgets.terminal import Terminal

    gc.freeze()  # or a full collection walks every module, and a key waits for it
    session, loop = get_app_session(), asyncio.get_running_loop()
    terminal = Terminal(own_keyboard(), session.output, _copy, suspend_process=_suspender(profile))
    terminal.profile = profile or terminal.profile
    with ExitStack() as handlers:
        if sys.platform != "win32":
            for number, handler in (
                (signal.SIGTERM, terminal.stop),
                (signal.SIGINT, terminal.interrupt),
                (signal.SIGWINCH, terminal.resized),
                (signal.SIGTSTP, terminal.suspend),
            ):
                loop.add_signal_handler(number, handler)
                handlers.callback(loop.remove_signal_handler, number)
        yield terminal

"""Hands this process's terminal, clipboard and signals to a front end."""

import asyncio
import gc
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import TYPE_CHECKING

from prompt_toolkit.application import get_app_session
from prompt_toolkit.input import Input

from clue_client.ui.lines.console import Console, PlainConsole, PromptConsole
from clue_client.ui.lines.stdin import read_lines
from clue_client.ui.surrogates import join_surrogates

if TYPE_CHECKING:
    from clue_client.ui.screen.widgets.terminal import Terminal


def has_terminal() -> bool:
    """Whether prompt-toolkit can draw here."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()) or os.environ.get("TERM") == "dumb":
        return False
    session = get_app_session()
    try:
        return bool(session.input and session.output)  # each is made on first use
    except Exception:  # on Windows, a terminal that has no console
        return False


@cache
def own_keyboard() -> Input:
    """What every prompt in this process reads from. Call it before the first."""
    keyboard = get_app_session().input
    if sys.platform == "win32":
        join_surrogates(keyboard)
    return keyboard


def _suspend() -> None:
    """Stops the whole job, bots' processes included. A raw terminal does not do it for us."""
    if sys.platform != "win32":
        print("Clue is suspended, and so is any table that it hosts. Type fg to go on.", flush=True)
        handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        os.killpg(0, signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, handler)


_SUSPEND = None if sys.platform == "win32" else _suspend


def own_console() -> Console:
    """For line mode."""
    if has_terminal():
        return PromptConsole(own_keyboard(), get_app_session().output, _SUSPEND)
    return PlainConsole(read_lines(), sys.stdout)


@contextmanager
def own_terminal() -> "Iterator[Terminal]":
    """For the full screen. Without the handlers, `kill` would leave the terminal raw."""
    from clue_client.ui.screen.widgets.clipboard import copy_by_command
    from clue_client.ui.screen.widgets.terminal import Terminal

    gc.freeze()  # or a full collection walks every module, and a key waits for it
    session, loop = get_app_session(), asyncio.get_running_loop()
    terminal = Terminal(own_keyboard(), session.output, copy_by_command, suspend_process=_SUSPEND)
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

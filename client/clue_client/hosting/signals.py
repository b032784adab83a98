"""Handles the signals that stop a host's process."""

import asyncio
import signal
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress


def stop_signal() -> asyncio.Event:
    """Returns an event that SIGTERM, Ctrl-C or a closed window sets.

    On Windows, Ctrl-C cancels the task instead.
    """
    stop = asyncio.Event()
    numbers = [signal.SIGINT, signal.SIGTERM]
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        numbers.append(signal.SIGHUP)
    with suppress(NotImplementedError):
        for number in numbers:
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    return stop


def before_dying(clean_up: Callable[[], Awaitable[None]]) -> None:
    """Runs `clean_up` when the window is closed or on `kill`, which then ends the process."""
    loop, dying = asyncio.get_running_loop(), list[asyncio.Task[None]]()

    async def die(number: int) -> None:
        await clean_up()
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    def handle(number: int) -> None:
        dying.append(loop.create_task(die(number)))

    if sys.platform != "win32":
        for number in (signal.SIGHUP, signal.SIGTERM):
            if signal.getsignal(number) == signal.SIG_DFL:  # not so under nohup
                loop.add_signal_handler(number, handle, number)

"""Standard input, line by line, without holding up the event loop."""

import asyncio
import os
import sys
import threading
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import cache

LONGEST_LINE = 65_536


async def read_lines() -> AsyncIterator[bytes]:
    """Yields each line. A thread reads them, which works for files, pipes and consoles anywhere.

    A line that is too long comes cut to one byte more than `LONGEST_LINE`.
    """
    loop = asyncio.get_running_loop()
    ready: asyncio.Queue[bytes] = asyncio.Queue()
    room, descriptor = threading.Semaphore(16), _own_descriptor()

    def read() -> None:
        # Not sys.stdin's own buffer, whose lock Python needs when it exits.
        with open(descriptor, "rb", closefd=False) as stdin:
            line = b"."
            while line and room.acquire():
                line = rest = stdin.readline(LONGEST_LINE + 1)
                while len(rest) > LONGEST_LINE and not rest.endswith(b"\n"):
                    rest = stdin.readline(LONGEST_LINE + 1)
                with suppress(RuntimeError):  # the loop has closed
                    loop.call_soon_threadsafe(ready.put_nowait, line)

    threading.Thread(target=read, daemon=True).start()
    while line := await ready.get():
        room.release()
        yield line


@cache
def _own_descriptor() -> int:
    """Returns the descriptor of standard input. On Windows it is a copy for our use alone.

    There, while a thread waits on a pipe, whatever else looks at that pipe waits too: numpy does
    as it loads, and so does a new Python process. So they are given an empty input instead.
    """
    shared = sys.stdin.fileno()
    if sys.platform != "win32" or os.isatty(shared):
        return shared
    own = os.dup(shared)
    with open(os.devnull, "rb") as empty:
        os.dup2(empty.fileno(), shared)
    return own

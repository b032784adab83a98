"""Keeps the computer from falling asleep while people are at its tables."""

import asyncio
import threading
from collections.abc import Callable

from clue_protocol.phrases import msg

CHECK_SECONDS = 10  # well under the shortest idle time after which a computer sleeps
REFUSED = msg(
    "This computer would not let Clue keep it awake. "
    "If it falls asleep, the game stops until it wakes."
)


async def stay_awake(is_needed: Callable[[], object], warn: Callable[[str], None]) -> None:
    """Prevents sleep whenever `is_needed`. If the system refuses, it warns once and returns."""
    while True:
        await asyncio.sleep(CHECK_SECONDS)
        if is_needed() and not await _hold_while(is_needed):
            warn(REFUSED)
            return


async def _hold_while(is_needed: Callable[[], object]) -> bool:
    release = threading.Event()
    # In a thread, since asking the system can block, and wakepy must let go in the same thread.
    holding = asyncio.ensure_future(asyncio.to_thread(_hold_until, release))
    try:
        while is_needed() and not holding.done():
            await asyncio.wait([holding], timeout=CHECK_SECONDS)
    finally:
        release.set()
    return await holding


def _hold_until(release: threading.Event) -> bool:
    """Prevents sleep until `release` is set. Returns False at once if the system refuses."""
    from wakepy import keep  # slow to import

    with keep.running(on_fail="pass") as mode:
        if mode.active:
            release.wait()
            return True
    return False

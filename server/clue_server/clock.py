"""The clock by which slow games' deadlines are kept."""

import asyncio
import time
from contextlib import suppress

TICK_SECONDS = 60


class RunningClock:
    """Counts the seconds for which a data folder's server has run, over all its starts.

    It stands still while the server is down, so a stored deadline needs no mending afterwards.
    Setting the computer's date does not move it.
    """

    def __init__(self, seconds: float = 0) -> None:
        self._seconds, self._ticked = seconds, time.monotonic()

    def now(self) -> float:
        # A tick is this late only if the server was frozen, or asleep on a system such as
        # Windows, whose monotonic clock runs on.
        return self._seconds + min(time.monotonic() - self._ticked, 2 * TICK_SECONDS)

    def tick(self) -> None:
        """Notes that the server is running. Call it every `TICK_SECONDS`."""
        self._seconds, self._ticked = self.now(), time.monotonic()

    async def sleep_until(self, moment: float, or_until: asyncio.Event | None = None) -> None:
        """Returns when the clock reaches this moment, or as soon as the event is set."""
        event = or_until or asyncio.Event()
        while (left := moment - self.now()) > 0 and not event.is_set():
            with suppress(TimeoutError):
                async with asyncio.timeout(left):
                    await event.wait()

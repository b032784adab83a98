"""Counts the deals of browsers' notes in another process, since even a thread would slow tables."""

import asyncio
import multiprocessing
from collections.abc import Callable
from multiprocessing.pool import Pool
from typing import Any, TypeVar

from clue_client.detective import CountTooLarge
from clue_client.hosting.bot_pool import depend_on_parent

T = TypeVar("T")

_MOST_SECONDS = 15  # for a job with no limit of its own. It includes the start of the process.


class CountingProcess:
    """Runs one job at a time, in the order of asking. The process starts with the first."""

    def __init__(self, most_seconds: float = _MOST_SECONDS) -> None:
        self._most_seconds = most_seconds
        self._pool: Pool | None = None
        self._turn = asyncio.Lock()

    async def __call__(self, job: Callable[..., T], /, *arguments: Any) -> T:
        """Returns the job's result. If it takes too long, ends it and raises `CountTooLarge`."""
        await self._turn.acquire()
        # If the caller is cancelled, the job still occupies the process. So it runs in a task of
        # its own, which keeps the lock and the time limit.
        running = asyncio.create_task(self._run(job, arguments))
        # Reading the error stops asyncio from logging it, when no caller is left to be told.
        running.add_done_callback(lambda task: task.cancelled() or task.exception())
        return await asyncio.shield(running)

    def close(self) -> None:
        if pool := self._pool:
            self._pool = None
            pool.terminate()

    async def _run(self, job: Callable[..., T], arguments: tuple[Any, ...]) -> T:
        loop = asyncio.get_running_loop()
        outcome: asyncio.Future[T] = loop.create_future()

        def from_thread(settle: Callable[[Any], None]) -> Callable[[Any], object]:
            return lambda value: loop.call_soon_threadsafe(settle, value)

        try:
            self._pool = self._pool or multiprocessing.get_context("spawn").Pool(
                1, depend_on_parent
            )
            callbacks = from_thread(outcome.set_result), from_thread(outcome.set_exception)
            self._pool.apply_async(job, arguments, {}, *callbacks)
            await asyncio.wait([outcome], timeout=self._most_seconds)
            if not outcome.done():
                self.close()
                raise CountTooLarge
            return outcome.result()
        finally:
            self._turn.release()

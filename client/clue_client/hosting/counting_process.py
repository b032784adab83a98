"""Counts the deals of browsers' notes in another process, since even a thread would slow tables."""

import asyncio
import multiprocessing
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar, cast

from clue_client.detective import CountTooLarge
from clue_client.hosting.bot_pool import depend_on_parent

T = TypeVar("T")

_MOST_SECONDS = 15  # for a job with no limit of its own. It includes the start of the process.


class _Worker:
    """A process that runs jobs. Unlike a `multiprocessing.Pool`, it can be killed at any time."""

    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self.process = context.Process(target=_work, args=(theirs,), daemon=True)
        self.process.start()
        theirs.close()

    def run(self, job: Callable[..., T], arguments: tuple[Any, ...]) -> T:
        """Blocks until the job is done, and returns its result or raises its error."""
        # On Windows, the pipe of a process that is killed as it starts never reports its end.
        if self.process.sentinel in wait([self._pipe, self.process.sentinel]):
            raise EOFError
        self._pipe.recv()  # it is ready
        self._pipe.send((job, arguments))
        result, error = self._pipe.recv()
        if error:
            raise error
        return cast(T, result)


def _work(pipe: Connection) -> None:
    """Runs the jobs that come down the pipe, and sends back each one's result or error."""
    depend_on_parent()
    with suppress(EOFError, ConnectionError):  # the server has gone
        while True:
            pipe.send("ready")
            job, arguments = pipe.recv()
            try:
                pipe.send((job(*arguments), None))
            except Exception as error:
                pipe.send((None, error))


class CountingProcess:
    """Runs one job at a time, in the order of asking. The process starts with the first."""

    def __init__(self, most_seconds: float = _MOST_SECONDS) -> None:
        self._most_seconds = most_seconds
        self._worker: _Worker | None = None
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
        if worker := self._worker:
            self._worker = None
            worker.process.kill()
            worker.process.join()

    async def _run(self, job: Callable[..., T], arguments: tuple[Any, ...]) -> T:
        try:
            if not (self._worker and self._worker.process.is_alive()):
                self._worker = _Worker()
            async with asyncio.timeout(self._most_seconds):
                return await asyncio.to_thread(self._worker.run, job, arguments)
        except (TimeoutError, EOFError, ConnectionError):  # or it was killed, as for lack of memory
            self.close()
            raise CountTooLarge from None
        finally:
            self._turn.release()

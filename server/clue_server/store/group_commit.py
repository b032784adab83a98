"""Lets the writes of many tables share one flush to disk.

Nothing waits for a timer. A batch is whatever came while the last was being written, so batches
grow only as the disk or the processor falls behind.
"""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from time import monotonic

from clue_server.counts import Meter

Write = tuple[str, Sequence[object]]


class GroupCommit:
    """Commits the writes of many tables in one SQLite transaction."""

    def __init__(self, write: Callable[[list[Write]], Awaitable[None]]) -> None:
        self._write = write
        self.commits = Meter()
        self._writes: list[Write] = []
        self._waiting: list[asyncio.Future[None]] = []
        self._writer: asyncio.Task[None] | None = None

    def commit(self, writes: list[Write]) -> asyncio.Future[None]:
        """Queues the writes. The future is done once all are on disk, or fails with none there."""
        done = asyncio.get_running_loop().create_future()
        self._writes += writes
        self._waiting.append(done)
        self._writer = self._writer or asyncio.create_task(self._keep_writing())
        return done

    async def finish(self) -> None:
        if self._writer:
            await self._writer

    async def _keep_writing(self) -> None:
        try:
            while self._waiting:
                await self._write_batch()
        finally:
            self._writer = None

    async def _write_batch(self) -> None:
        writes, waiting, self._writes, self._waiting = self._writes, self._waiting, [], []
        failure, began = None, monotonic()
        try:
            await self._write(writes)
            self.commits.add(monotonic() - began)
        except Exception as error:
            failure = error
        for done in waiting:
            if done.cancelled():
                continue
            if failure:
                done.set_exception(failure)
            else:
                done.set_result(None)

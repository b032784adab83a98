"""Runs a table's timers and bots, each for as long as it is needed."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Hashable, Mapping

from clue_protocol.errors import Refusal
from clue_protocol.phrases import msg
from clue_server.log import log, log_bug

Job = Callable[[], Awaitable[None]]
_RETRY_SECONDS = 1
_DISK_FAILED = Refusal(
    "storage",
    msg(
        "The game is held up: the server cannot write to its disk, which may be full. Nothing "
        "is lost, and play goes on by itself once its host has made room."
    ),
)
_JOB_FAILED = Refusal(
    "internal",
    msg(
        "The game is held up: one of the server's bots or clocks has failed. It keeps trying. "
        "Its host will find the cause in the server's log."
    ),
)


class Timers:
    """A set of running jobs, each kept under the reason for it."""

    def __init__(self, warn: Callable[[Refusal], None]) -> None:
        self._warn = warn
        self.failures: dict[Hashable, Refusal] = {}  # of the jobs that are being tried again
        self._tasks: dict[Hashable, asyncio.Task[None]] = {}
        self._started: dict[Hashable, float] = {}

    def age(self, reason: Hashable) -> float:
        """Returns for how many seconds a job has run, or 0 if it is not running."""
        return time.monotonic() - self._started[reason] if reason in self._tasks else 0

    def keep(self, wanted: Mapping[Hashable, Job]) -> None:
        """Starts the jobs whose reasons are new, and stops those whose reasons have gone.

        Call it only while holding the table's queue, so that no job is stopped in mid-commit.
        """
        for reason in self._tasks.keys() - wanted.keys():
            task = self._tasks.pop(reason)
            del self._started[reason]
            self.failures.pop(reason, None)
            if task is not asyncio.current_task():
                task.cancel()
        for reason in wanted.keys() - self._tasks.keys():
            self._started[reason] = time.monotonic()
            self._tasks[reason] = asyncio.create_task(self._persist(reason, wanted[reason]))

    async def _persist(self, reason: Hashable, job: Job) -> None:
        """Runs a job, and tries it again for as long as it fails, as on a full disk."""
        while True:
            try:
                await job()
            except Exception as error:
                self._report_once(reason, error)
                await asyncio.sleep(_RETRY_SECONDS)
            else:
                self.failures.pop(reason, None)
                return

    def _report_once(self, reason: Hashable, error: Exception) -> None:
        is_disk = isinstance(error, Refusal) and error.code == "storage"
        failure = _DISK_FAILED if is_disk else _JOB_FAILED
        if self.failures.get(reason) is failure:
            return
        self.failures[reason] = failure
        if is_disk:
            log.error("a timer or bot must wait: %s", error)
        else:
            log_bug("running a timer or bot", error)
        self._warn(failure)

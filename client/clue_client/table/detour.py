"""A lesson or a puzzle that is shown while a person keeps their seat at a table."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

from clue_client.table.joined import JoinedTable
from clue_client.table.sheet.live import Spawn

Show = Callable[[JoinedTable], Coroutine[Any, Any, None]]


class Detour:
    """Runs one lesson or puzzle at a time. The table model ends it at a new stage or an alert."""

    def __init__(self, spawn: Spawn) -> None:
        # Set by the front end. It shows the practice, and then goes back to the real table.
        self.show: Show | None = None
        self._spawn = spawn
        self._task: asyncio.Task[None] | None = None

    @property
    def is_on(self) -> bool:
        return bool(self._task and not self._task.done())

    def begin(self, practice: JoinedTable) -> None:
        if self.show and not self.is_on:
            self._task = self._spawn(self.show(practice))

    async def until_over(self) -> None:
        if self._task and self.is_on:
            await asyncio.wait([self._task])

    async def end(self) -> None:
        if self._task:
            self._task.cancel()
        await self.until_over()

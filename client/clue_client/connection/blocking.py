"""The client for plain scripts: the same table, without `await`."""

import asyncio
import threading
from collections.abc import Callable, Coroutine, Iterator, Sequence
from concurrent.futures import as_completed
from contextlib import AbstractAsyncContextManager, AsyncExitStack
from typing import Any, Self, TypeVar

from clue_client.bots import Bot
from clue_client.connection.table import M, Table
from clue_client.detective import Sheet
from clue_protocol.view import View
from clue_protocol.wire.intents import Intent
from clue_protocol.wire.messages import Audit, Message

T = TypeVar("T")


def _wait(work: Coroutine[Any, Any, T], loop: asyncio.AbstractEventLoop) -> T:
    future = asyncio.run_coroutine_threadsafe(work, loop)
    try:
        return future.result()
    finally:
        future.cancel()  # after Ctrl-C


class BlockingTable:
    """A `Table` whose connection is kept alive in a thread, however long your script takes."""

    def __init__(self, table: Table, loop: asyncio.AbstractEventLoop) -> None:
        self._table, self._loop = table, loop
        self.invite: str = table.invite
        self.view: View = table.view
        self._advice = ""  # to add to a timeout of `play`

    @property
    def name(self) -> str:
        return self._table.name

    @property
    def sheet(self) -> Sheet:
        return self._table.sheet

    @property
    def timeout(self) -> float | None:
        return self._table.timeout

    @timeout.setter
    def timeout(self, seconds: float | None) -> None:
        self._table.timeout = seconds

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Message:
        try:
            return _wait(self._table.__anext__(), self._loop)
        except StopAsyncIteration:
            raise StopIteration from None

    def next(self, kind: type[M], timeout: float | None = None) -> M:
        return _wait(self._table.next(kind, timeout), self._loop)

    def expect_no(self, kind: type[Message] | None = None, seconds: float = 0.25) -> None:
        _wait(self._table.expect_no(kind, seconds), self._loop)

    def send(self, intent: Intent) -> None:
        _wait(self._table.send(intent), self._loop)

    def play(self, bot: Bot) -> Audit:
        try:
            return _wait(self._table.play(bot), self._loop)
        except TimeoutError as error:
            raise TimeoutError(f"{error} {self._advice}".strip()) from None


def advise_on_timeout(table: BlockingTable, advice: str) -> None:
    """Sets what a timeout of this table's `play` says to do instead. For the pytest plugin."""
    table._advice = advice


def play_together(tables: Sequence[BlockingTable], make_bot: Callable[[], Bot]) -> list[Audit]:
    """Lets a new bot play at each table, all at once. The first error stops them all."""
    games = [
        asyncio.run_coroutine_threadsafe(table._table.play(make_bot()), table._loop)
        for table in tables
    ]
    try:
        for game in as_completed(games):
            game.result()
        return [game.result() for game in games]
    finally:
        for game in games:
            game.cancel()


def run_on(table: BlockingTable, work: Callable[[Table], Coroutine[Any, Any, T]]) -> T:
    """Runs a coroutine on the table inside, in that table's thread. For the pytest plugin."""
    return _wait(work(table._table), table._loop)


async def _end_other_tasks() -> None:
    """Ends what the client left running, such as a tunnel's WebSocket that is still closing."""
    others = asyncio.all_tasks() - {asyncio.current_task()}
    for task in others:
        task.cancel()
    await asyncio.gather(*others, return_exceptions=True)


def in_thread(client: AbstractAsyncContextManager[Table]) -> Iterator[BlockingTable]:
    """Yields a client's table once, and meanwhile runs its event loop in a thread."""
    loop, stack = asyncio.new_event_loop(), AsyncExitStack()
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    try:
        yield BlockingTable(_wait(stack.enter_async_context(client), loop), loop)
    finally:
        _wait(stack.aclose(), loop)
        _wait(_end_other_tasks(), loop)
        _wait(loop.shutdown_asyncgens(), loop)
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()

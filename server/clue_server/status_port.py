"""The loopback port on which a server answers `clue status`."""

import asyncio
import hmac
import os
import secrets
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import get_args

import msgspec

from clue_protocol.errors import Refusal
from clue_protocol.wire.messages import Phase
from clue_server.context import ServerContext
from clue_server.counts import RECENT_SECONDS
from clue_server.log import log
from clue_server.status import ACCESS_FILE, LOOPBACK, PATIENCE_SECONDS, ServerStatus, StatusAccess
from clue_server.tables.registry import TableRegistry

_MOST_ASKING = 8  # so that another user of this computer cannot use up the server's files


class StatusPort:
    """Answers `clue status`, to whoever sends the secret that is in the data folder."""

    def __init__(self, context: ServerContext, tables: TableRegistry, game_port: int) -> None:
        self._context, self._tables, self._game_port = context, tables, game_port
        self._secret = secrets.token_hex(32)
        self._asking: set[asyncio.Task[None]] = set()

    @asynccontextmanager
    async def open(self, data: Path) -> AsyncIterator[None]:
        """Listens for as long as the context lasts. If it cannot, it only logs a warning."""
        file = data / ACCESS_FILE
        async with AsyncExitStack() as parts:
            parts.callback(_remove, file)
            try:
                server = await asyncio.start_server(self._accept, LOOPBACK, 0)
                parts.push_async_callback(self._close, server)
                access = StatusAccess(server.sockets[0].getsockname()[1], self._secret)
                file.unlink(missing_ok=True)  # an old one may have been made readable since
                file.touch(mode=0o600)
                file.write_bytes(msgspec.json.encode(access))
            except OSError as error:
                log.warning("clue status will not work: %s", error.strerror)
            yield

    async def _close(self, server: asyncio.Server) -> None:
        server.close()
        for task in self._asking:
            task.cancel()
        await asyncio.gather(*self._asking, return_exceptions=True)

    def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        if len(self._asking) >= _MOST_ASKING:
            writer.close()
            return
        task = asyncio.create_task(self._answer(reader, writer))
        self._asking.add(task)
        task.add_done_callback(self._asking.remove)
        task.add_done_callback(lambda _: writer.close())

    async def _answer(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        expected = f"{self._secret}\n".encode()
        with suppress(OSError, EOFError):
            sent = await asyncio.wait_for(reader.readexactly(len(expected)), PATIENCE_SECONDS)
            if hmac.compare_digest(sent, expected):
                writer.write(msgspec.json.encode(await self._status()) + b"\n")

    async def _status(self) -> ServerStatus:
        store, counts = self._context.store, self._context.counts
        try:
            stored = dict.fromkeys(get_args(Phase), 0) | await store.count_by_phase()
        except Refusal:  # the disk has failed, and the other figures are still of use
            stored = None
        in_use = [guests for table in self._tables.loaded if (guests := table.connected)]
        watchers = sum(guest.watching for guests in in_use for guest in guests)
        uptime, commits = self._context.uptime(), store.commits.recent()
        span = min(max(uptime, 1), RECENT_SECONDS)
        return ServerStatus(
            pid=os.getpid(),
            port=self._game_port,
            uptime_seconds=int(uptime),
            tables=stored,
            tables_in_use=len(in_use),
            players=sum(map(len, in_use)) - watchers,
            watchers=watchers,
            moves=counts.moves.total,
            commits=store.commits.total,
            refusals=dict(counts.refusals.most_common()),
            moves_per_second=round(counts.moves.recent().count / span, 2),
            commit_ms_mean=_in_ms(commits.seconds / commits.count) if commits.count else None,
            commit_ms_max=_in_ms(commits.longest) if commits.count else None,
        )


def _in_ms(seconds: float) -> float:
    return round(seconds * 1000, 2)


def _remove(file: Path) -> None:
    with suppress(OSError):  # its drive may have gone
        file.unlink()

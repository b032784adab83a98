"""All of a server's tables: opened, loaded on first use, unloaded when empty, and expired."""

import asyncio
import secrets
from collections import Counter
from collections.abc import Callable, Collection

from clue_protocol.errors import ClueError, Refusal
from clue_protocol.hashes import table_id
from clue_protocol.invite import CODE_LENGTH, CODE_LETTERS
from clue_protocol.phrases import joined, msg
from clue_protocol.wire.intents import Hello
from clue_server.context import ServerContext
from clue_server.log import log
from clue_server.store.sqlite import DamagedTable, StoredTable
from clue_server.tables.broadcast import Recipient
from clue_server.tables.table import ServerTable

_LINGER_SECONDS = 5  # so that a flapping connection does not replay its game each time
_SWEEP_SECONDS = 60


class TableRegistry:
    """Finds a table by its code, and keeps it in memory while it has a connection or work to do."""

    def __init__(
        self, context: ServerContext, never_expire: Callable[[], Collection[str]] = frozenset
    ) -> None:
        self._context, self._never_expire = context, never_expire
        self._loaded: dict[str, ServerTable] = {}
        self._users: Counter[str] = Counter()  # by code, the callers that have yet to `release`
        self._unloading: dict[str, asyncio.TimerHandle] = {}
        self._logged_as_damaged: set[str] = set()
        self._loading = asyncio.Lock()  # one load or opening at a time, so no table exists twice
        self.slow_table_unloaded = asyncio.Event()  # `waking` must now watch its deadline

    @property
    def loaded(self) -> Collection[ServerTable]:
        return self._loaded.values()

    async def open(
        self, hello: Hello, recipient: Recipient, address: str
    ) -> tuple[ServerTable, int]:
        """Opens a table and seats its owner. Call `release` when they have gone."""
        limits = self._context.limits
        async with self._loading:
            total, own = await self._context.store.count_open(address)
            if own >= limits.tables_per_address:  # those that never expire would fill it for good
                own -= await self._context.store.count_among(address, self._never_expire())
            if own >= limits.tables_per_address:
                if not await self._make_way(address):
                    raise Refusal(
                        "limit",
                        msg("Your address has {own} tables open. Finish one first.", own=own),
                    )
            elif total >= limits.tables and not await self._make_way(None):
                raise Refusal(
                    "limit", msg("This server has all the tables it can take. Try later.")
                )
            code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
            table = ServerTable(code, self._context, StoredTable())
            owner = await table.join(hello, recipient, opener=address)
            self._loaded[code] = table
            self._users[code] += 1
        log.info("table %s: opened from %s", table.referee.table_id[:8], address)
        return table, owner

    async def find(self, code: str) -> ServerTable | None:
        """Returns the table with this code, loaded. Call `release` when done with it."""
        if not self._is_ready(code):
            async with self._loading:
                if not self._is_ready(code):
                    table = await self._load(code)
                    if table is None:
                        return None
                    self._loaded[code] = table
                    table.start()
        self._users[code] += 1
        self._stop_unloading(code)
        return self._loaded[code]

    def _is_ready(self, code: str) -> bool:
        return code in self._loaded and not self._loaded[code].needs_reloading

    async def _load(self, code: str) -> ServerTable | None:
        try:
            stored = await self._context.store.load(code)
            return self._replay(code, stored) if stored else None
        except DamagedTable as damage:
            if code not in self._logged_as_damaged:
                self._logged_as_damaged.add(code)
                log.error("table %s is damaged: %s", table_id(code)[:8], damage)
            message = msg("This table is damaged on the server's disk, and cannot go on.")
            raise Refusal(
                "internal", joined([message, msg("Its host can open a new one.")])
            ) from None

    def _replay(self, code: str, stored: StoredTable) -> ServerTable:
        try:
            table = ServerTable(code, self._context, stored)
        except (ClueError, ValueError, LookupError, AssertionError):
            raise DamagedTable("its moves do not make a game") from None
        match, phase = table.referee.match, stored.state.phase
        if (phase == "playing") != bool(match and not match.over):
            raise DamagedTable("its moves do not lead to where it stands")
        return table

    async def reopen(self, code: str, host: str, token: str) -> bool:
        """Readies a table for its host's return, on a server in the host's own process.

        Returns whether her seat had moved to another device, and has been given back.
        """
        if table := await self.find(code):
            try:
                return await table.reopen(host, token)
            finally:
                self.release(table)
        return False

    def release(self, table: ServerTable) -> None:
        code = table.code
        self._users[code] -= 1
        if not self._users[code]:
            del self._users[code]
            self._unload_soon(code)

    def _unload_soon(self, code: str) -> None:
        loop = asyncio.get_running_loop()
        self._unloading[code] = loop.call_later(_LINGER_SECONDS, self._unload_unless_busy, code)

    def _unload_unless_busy(self, code: str) -> None:
        if self._loaded[code].is_busy:
            self._unload_soon(code)
        else:
            self._unload(code)

    def _stop_unloading(self, code: str) -> None:
        if timer := self._unloading.pop(code, None):
            timer.cancel()

    def _unload(self, code: str) -> None:
        self._stop_unloading(code)
        if table := self._loaded.pop(code, None):
            table.stop()
            if table.referee.state.options.is_slow:
                self.slow_table_unloaded.set()

    def close(self) -> None:
        """Stops the tables that run with nobody there, as the server stops."""
        for table in self.loaded:
            table.stop()

    async def _make_way(self, opener: str | None) -> bool:
        """Deletes a table that can be spared, if there is one. Returns whether it did."""
        store, in_use = self._context.store, {*self._users, *self._never_expire()}
        code = await store.table_to_make_way(self._context.limits, opener, but=in_use)
        if code is None or code in self._users:  # someone may have come meanwhile
            return False
        self._unload(code)
        await store.delete([code])
        return True

    async def expire(self) -> None:
        limits, store = self._context.limits, self._context.store
        async with self._loading:
            old = await store.expired(limits)
            kept = self._never_expire() if old else ()
            if codes := [code for code in old if code not in self._loaded and code not in kept]:
                await store.delete(codes)
                log.info("expired %d tables", len(codes))

    async def keep_expiring(self) -> None:
        while True:
            try:
                await self.expire()
            except Refusal as refusal:
                log.warning("could not expire tables: %s", refusal)
            await asyncio.sleep(_SWEEP_SECONDS)

"""Reads each connection's hello and intents, and passes them to its table."""

import asyncio
import hmac
from collections.abc import Callable

from websockets.exceptions import ConnectionClosed

from clue_protocol.errors import Refusal
from clue_protocol.phrases import msg
from clue_protocol.wire import codec
from clue_protocol.wire.intents import AskToJoin, Commit, GameMove, Hello, Look, Open, Withdraw
from clue_server.context import ServerContext
from clue_server.limits import AllowanceByAddress
from clue_server.log import log, log_bug
from clue_server.net.connection import Connection
from clue_server.net.openers import HomeOpeners
from clue_server.net.summary import guest_with_token, summarise
from clue_server.referee import membership, seat_requests
from clue_server.tables.door import not_listed
from clue_server.tables.registry import TableRegistry
from clue_server.tables.table import ServerTable

_Opening = Hello | AskToJoin | Look | Withdraw  # what a connection can begin with
_ASKED_FOR = GameMove | Commit | Open  # the intents that answer a request of the server's
_FLOOD_PAUSE = 0.01
_BUG = Refusal("internal", msg("The server met a bug, and did nothing. Tell its host."))
_BUG_IN_SEATING = Refusal("internal", msg("The server met a bug while seating you. Tell its host."))


def _no_such_table() -> Refusal:
    return Refusal(
        "no_such_table",
        msg(
            "No table on this server has that code. Check the end of the invite, or ask the "
            "host for a new one."
        ),
    )


class _RequestEnded(Exception):
    """A connection that asked for someone's seat has closed. It comes again to learn the answer."""


class ConnectionHandler:
    """Serves an open WebSocket, from its hello until it closes."""

    def __init__(
        self,
        context: ServerContext,
        tables: TableRegistry,
        password: str | None,
        home: HomeOpeners | None,
    ) -> None:
        self._limits, self._tables = context.limits, tables
        self._password, self._home = password, home
        self.refusals = context.counts.refusals
        self._guesses = AllowanceByAddress(context.limits.wrong_codes_per_minute, 60)
        self._watchers: dict[Connection, tuple[ServerTable, int]] = {}
        # Told of each guest: the table's code, their name and address, and if they came by tunnel.
        self.seated: Callable[[str, str, str, bool], None] = lambda *_: None

    async def receive(self, connection: Connection, code: str, address: str) -> None:
        """Serves a connection to the table with this code. The limits count it by `address`."""
        try:
            hello = await self._hello(connection)
            if isinstance(hello, AskToJoin):
                return await self._ask_to_join(connection, hello, address)
            if isinstance(hello, Look):
                return await self._show_summary(connection, hello, code, address)
            if isinstance(hello, Withdraw):
                return await self._withdraw(connection, hello, code, address)
            table, guest = await self._seat(connection, hello, code, address)
        except (ConnectionClosed, _RequestEnded):
            return None
        except Exception as error:
            if not isinstance(error, Refusal):
                log_bug("seating a guest", error)
            refusal = error if isinstance(error, Refusal) else _BUG_IN_SEATING
            log.info("refused %s: %s", address, refusal.code)
            self.refusals[refusal.code] += 1
            connection.dismiss(refusal)
            await connection.wait_closed()
            return None
        if table.referee.guests[guest].watching:
            self._watchers[connection] = (table, guest)
        try:
            if not (connection.is_for_browser or hello.screen):  # the page knows how those came
                name = table.referee.guests[guest].name
                self.seated(table.code, name, address, connection.by_tunnel)
            while True:
                await self._answer(connection, table, guest, await connection.recv())
        except ConnectionClosed:
            pass
        finally:
            self._watchers.pop(connection, None)
            await table.depart(guest, connection)
            self._tables.release(table)

    async def _hello(self, connection: Connection) -> _Opening:
        try:
            async with asyncio.timeout(self._limits.hello_seconds):
                data = await connection.recv()
        except TimeoutError:
            raise Refusal("limit", "No hello came in time. Send one first.") from None
        hello = codec.read_intent(codec.unpack(data, self._limits.nesting))
        if not isinstance(hello, _Opening):
            raise Refusal("malformed", "The first intent on a connection must be a hello.")
        return hello

    async def _seat(
        self, connection: Connection, hello: Hello, code: str, address: str
    ) -> tuple[ServerTable, int]:
        """Opens or joins a table, and returns it with the guest's id. The caller releases it."""
        if hello.screen:
            hello = membership.as_screen(hello, self._limits)
        if hello.create:
            await self._check_opener(connection, hello, address)
            if hello.watch:
                self._check_watchers()
            return await self._tables.open(hello, connection, address)

        table = await self._tables.find(code)
        try:
            # Past the limit a right code is refused like a wrong one, or guessing could go on.
            returning = table and membership.returning(table.referee.state, hello)
            is_waiting = table and seat_requests.made_by(table.referee.state, hello)
            if hello.seat_code or not (returning or is_waiting):
                self._check_guesses(address)
            if table and hello.seat_code:  # before any wait, or many guesses could go in at once
                self._guesses.take(address)
            if table is None:
                self._guesses.take(address)
                raise _no_such_table()
            # Someone who was handed a seat may still ask to watch, but is a player.
            if hello.watch and (not returning or returning.watching):
                self._check_watchers()
            try:
                return table, await table.join(hello, connection)
            except Refusal as refusal:
                is_taken = refusal.code == "name_taken" and table.referee.state.find(hello.name)
                if not (hello.take_over and (is_taken or refusal.code == "owner_asked")):
                    raise
            if not is_waiting:
                self._guesses.take(address)  # or a stranger could pester the owner without end
            await table.ask_to_return(hello, connection)
            try:
                await connection.wait_closed()
            finally:
                await table.withdraw_request(connection)
            raise _RequestEnded
        except BaseException:
            if table:
                self._tables.release(table)
            raise

    async def _show_summary(
        self, connection: Connection, look: Look, code: str, address: str
    ) -> None:
        """Tells someone who has a table's code how it stands, within the limit on wrong codes."""
        table = await self._tables.find(code)
        try:
            guest = guest_with_token(table.referee.state, look.token) if table else None
            if not guest:
                self._check_guesses(address)  # after the wait, or many guesses could go in at once
            if table is None:
                self._guesses.take(address)
                raise _no_such_table()
            summary = summarise(table.referee, guest)
        finally:
            if table:
                self._tables.release(table)
        connection.tell([codec.pack(summary)])
        connection.dismiss(None)
        await connection.wait_closed()

    async def _withdraw(
        self, connection: Connection, withdrawal: Withdraw, code: str, address: str
    ) -> None:
        """Ends a device's request for a seat. It is told nothing, not even if the table exists."""
        table = await self._tables.find(code)
        try:
            if not (table and await table.withdraw_return(withdrawal.token)):
                self._guesses.take(address)
        finally:
            if table:
                self._tables.release(table)
        connection.dismiss(None)
        await connection.wait_closed()

    async def _check_opener(self, connection: Connection, hello: Hello, address: str) -> None:
        """Refuses anyone who may not open a table on this server."""
        if self._home:
            if self._home.is_host(hello):
                return
            await self._home.check_address(address, by_tunnel=connection.by_tunnel)
        if self._password:
            self._check_guesses(address)
            if not hmac.compare_digest((hello.password or "").encode(), self._password.encode()):
                self._guesses.take(address)
                message = msg("Opening a table here takes its password. Put it in CLUE_PASSWORD.")
                raise Refusal("wrong_password", message)

    async def _ask_to_join(self, connection: Connection, asking: AskToJoin, address: str) -> None:
        """Keeps a connection that chose a table from the list, until it is answered or gives up."""
        self._check_guesses(address)
        self._guesses.take(address)  # the codes that it brings may be guesses
        listed = next((t for t in self._tables.loaded if t.listing_id == asking.listing), None)
        table = listed and await self._tables.find(listed.code)
        if table is None:
            raise not_listed()
        try:
            await table.ask_to_join(asking, connection, address)
            await connection.wait_closed()
        finally:
            await table.withdraw_request(connection)
            self._tables.release(table)

    def _check_watchers(self) -> None:
        """Refuses another watcher if the server has as many as it allows."""
        if len(self._watchers) < self._limits.watchers:
            return
        for connection, (table, id) in list(self._watchers.items()):
            guest = table.referee.guests.get(id)
            if not (guest and guest.watching):  # they have been given a seat since
                del self._watchers[connection]
        if len(self._watchers) >= self._limits.watchers:
            raise Refusal("limit", msg("This server has all the watchers it can take. Try later."))

    def _check_guesses(self, address: str) -> None:
        if self._guesses.is_spent(address):
            raise Refusal(
                "limit", msg("Too many wrong codes came from your address. Wait a minute.")
            )

    async def _answer(
        self, connection: Connection, table: ServerTable, guest: int, data: bytes | str
    ) -> None:
        """Passes one intent to the table, and sends any refusal.

        A move or a share counts against the rate limit only if it is refused or repeated, so a
        legal one is never slowed.
        """
        sent, is_counted = None, False
        try:
            sent = codec.unpack(data, self._limits.nesting)
            intent = codec.read_intent(sent)
            if not isinstance(intent, _ASKED_FOR):
                is_counted = connection.allowance.take()
                if not is_counted:
                    raise Refusal("too_fast", msg("You are sending too fast. Wait a moment."))
            if await table.handle(guest, connection, intent):
                return
        except Refusal as refusal:
            self.refusals[refusal.code] += 1
            if refusal.code == "storage":
                log.error("%s", refusal)
            connection.tell([codec.pack(codec.error_for(refusal, sent))])
        except Exception as error:
            log_bug("handling an intent", error)
            self.refusals[_BUG.code] += 1
            connection.tell([codec.pack(codec.error_for(_BUG, sent))])
        # Yields even within the limit, or a client's full read buffer would hold up every table.
        is_within_limit = is_counted or connection.allowance.take()
        await asyncio.sleep(0 if is_within_limit else _FLOOD_PAUSE)

"""The ways to a table: against bots, as host, by invite, or back to an unfinished game."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path
from typing import Self

from msgspec import UNSET
from msgspec.structs import replace

from clue_client.connection import discovery
from clue_client.connection.dial import Unreachable
from clue_client.connection.locate import locate
from clue_client.connection.table import Table, create_table, seat_of
from clue_client.connection.take_over import stop_asking
from clue_client.invitations.browser_link import PageStarter, told_link
from clue_client.invitations.internet import InternetAccess
from clue_client.launch.asker import Asker, Cancelled
from clue_client.launch.join_questions import (
    ask_for_invite,
    bring_seats_along,
    confirm_fingerprint,
    connect_with_a_name,
    sit_down,
    wants_a_new_table,
)
from clue_client.launch.local_server import ServerStarter
from clue_client.launch.saved_tables import HOSTED, SavedTables, is_solo, resumable_folder
from clue_client.launch.settings import LaunchSettings
from clue_client.launch.slow_tables import SlowTables
from clue_client.launch.solo_questions import solo_character, solo_name
from clue_client.launch.table_connection import TableConnection
from clue_client.storage.memos import Declined, Left
from clue_client.storage.network import NetworkSettings
from clue_client.storage.seat_file import SeatFile
from clue_client.table.joined import JoinedTable
from clue_client.table.sheet.notepad import Notepad
from clue_client.text.known_tables import describe_status, last_visit, rejoin_label
from clue_client.text.tables import hosts_table, on_day, own_table, unfinished_game, with_score
from clue_protocol.errors import ClueError, Refusal
from clue_protocol.invite import Invite, read_invite
from clue_protocol.options import SOLO_BOT_SECONDS, Level, OptionChanges, Options
from clue_protocol.phrases import joined, msg
from clue_protocol.rules import check_seats
from clue_protocol.wire.intents import AddBot, Announce, Configure, Pick, Start

# Takes a person straight to a table, such as `partial(Launcher.join, invite=...)`.
WayToTable = Callable[["Launcher", Asker], Awaitable[JoinedTable]]


@dataclass(frozen=True)
class StartMenu:
    """Begin at the menu of ways to a table."""


@dataclass(frozen=True)
class TableList:
    """Begin at the list of tables on this network."""

    watch: bool = False


Entry = StartMenu | TableList | WayToTable  # where a front end begins


@dataclass(frozen=True)
class UnfinishedGame:
    """A game that can be taken up again."""

    description: str
    resume: WayToTable


@dataclass(frozen=True)
class KnownTable:
    """A table that a person can go back to, whether or not a game is on."""

    label: str
    about: str
    rejoin: WayToTable
    status: str = ""  # as its server has just told it


def slow_tables_to_offer(tables: SlowTables) -> list[KnownTable]:
    """Lists the slow tables as they are known to stand now, those that wait for you first."""
    shared = len({seat.name for seat in tables.seats}) > 1
    return [
        KnownTable(
            rejoin_label(seat, with_name=shared),
            last_visit(seat),
            partial(Launcher.resume, seat=seat),
            describe_status(tables.statuses[seat], None) if seat in tables.statuses else "",
        )
        for seat in tables.in_order()
    ]


class Launcher:
    """Takes one person to tables, and on exit closes every connection and server that it opened.

    Each way raises `ClueError` with a sentence if it cannot get there. Without `servers`, it can
    only join tables, and open them on the server that its settings name.
    """

    def __init__(
        self,
        launch: LaunchSettings,
        servers: ServerStarter | None = None,
        pages: PageStarter | None = None,
    ) -> None:
        self.launch, self.settings = launch, launch.profile.settings
        self.still_serving: JoinedTable | None = None  # a table that its host has left
        self._profile, self._servers, self._pages = launch.profile, servers, pages
        self._saved = SavedTables(launch, servers)
        self._connections = AsyncExitStack()
        self._internet: list[InternetAccess] = []
        self._admitted: list[Invite] = []  # someone who was let in may not have taken a seat
        if launch.help_level:
            self.settings.remember(help_level=launch.help_level)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._connections.aclose()

    async def close_internet(self) -> None:
        """Shuts the router's port and any tunnel, for a process that is about to be ended."""
        for internet in self._internet:
            await internet.close()

    async def play(
        self, asker: Asker, players: int, level: Level, options: OptionChanges
    ) -> JoinedTable:
        """Deals a game against bots, on a server that only this computer can reach."""
        if options.bot_seconds is UNSET:
            options = replace(options, bot_seconds=SOLO_BOT_SECONDS)
        wanted = options.applied_to(Options())
        check_seats(wanted, 2 if wanted.teams else players)
        if resumed := await self._offer(asker, is_solo):
            return resumed
        name = await solo_name(asker, self.launch)
        character = await solo_character(asker, self.launch)
        async with self._connection() as connection:
            loopback, data = NetworkSettings(bind="127.0.0.1", port=0), self._free_folder("play")
            server = await connection.start_server(
                self._starter, loopback, data, solo=True, replace_damaged=True
            )
            table = await connection.connect(self._create(server.local, name, server.password))
            await table.send(Configure(options))
            if character:
                await table.send(Pick(character))
            for _ in range(players - 1):
                await table.send(AddBot(level))
            await table.send(Start())
            return self._joined(connection)

    async def host(self, asker: Asker, options: OptionChanges, new: bool = False) -> JoinedTable:
        """Opens a table for friends, on the settings' server or else on one in this process.

        Unless it is to be `new`, their last table is offered first.
        """
        if not new and (resumed := await self._offer_last_table(asker, options)):
            return resumed
        launch = self.launch
        async with self._connection() as connection:
            if launch.server:
                address = await confirm_fingerprint(asker, launch.server.to(""))
                password = launch.password
            else:
                starter, data = self._starter, launch.data or self._free_folder("host")
                server = await connection.start_server(
                    starter, launch.network, data, solo=False, replace_damaged=not launch.data
                )
                address, password = server.local, server.password

            async def create_as(name: str) -> Table:
                create = partial(self._create, address, name)
                try:
                    return await connection.connect(create(password=password))
                except Refusal as refusal:
                    if refusal.code != "wrong_password":
                        raise
                typed = await asker.ask(msg("This server's password:"), secret=True)
                return await connection.connect(create(password=typed))

            table = await connect_with_a_name(asker, launch, address, create_as)
            await table.send(Configure(options))
            if connection.server and connection.server.announces:
                await table.send(Announce())
            return self._joined(connection)

    async def join(self, asker: Asker, invite: Invite, watch: bool = False) -> JoinedTable:
        """Joins the table that an invite leads to."""
        invite = await confirm_fingerprint(asker, invite)
        if not invite.seat_code:
            await bring_seats_along(asker, self.launch, invite)
        invite = await self._located(invite)
        try:
            async with self._connection() as connection:
                await self._sit(asker, connection, invite, watch=watch)
                return self._joined(connection)
        except asyncio.CancelledError:
            if not self.launch.may_sleep:
                await stop_asking(self._profile, invite)
            raise
        except Refusal as refusal:
            if refusal.code != "nobody_to_ask":
                raise
            await stop_asking(self._profile, invite)
            if not self._servers:
                raise
            if not await wants_a_new_table(asker, refusal):
                raise Cancelled from None
        return await self.host(asker, OptionChanges(), new=True)

    async def join_listed(
        self, asker: Asker, found: discovery.Found, watch: bool = False
    ) -> JoinedTable:
        """Joins a table from the network's list. Its owner is asked, unless we have its code."""
        invite = await ask_for_invite(asker, self.launch, found, self._admitted)
        self._admitted.append(invite)
        return await self.join(asker, invite, watch)

    async def resume(self, asker: Asker, seat: SeatFile) -> JoinedTable:
        """Goes back to a seat, and first restarts its server if this person was the host."""
        assert seat.joined
        invite = read_invite(seat.joined.invite)
        async with self._connection() as connection:
            if hosted := seat.hosted:
                data = resumable_folder(self._profile, self._starter, seat)
                if data is None:
                    raise ClueError(
                        msg("That game's folder, {folder}, is gone or in use.", folder=hosted.data)
                    )
                network = hosted.network
                if not hosted.solo:
                    chosen = self.launch.network
                    # "Any free port" is no reason to change the one in friends' invites.
                    network = network.overridden_by(replace(chosen, port=chosen.port or None))
                server = await connection.start_server(
                    self._starter, network, data, solo=hosted.solo
                )
                invite = server.local.to(invite.code)
            else:
                invite = await self._located(invite)
            try:
                if connection.server and self.launch.interactive and not is_solo(seat):
                    took_back = await connection.server.reopen(invite.code, seat.name, seat.token)
                    if took_back:
                        seat.begin_take_over(seat.token)
                await self._sit(asker, connection, invite, seat.name)
            except Unreachable as error:
                if not (self.launch.interactive and seat.last_seen):
                    raise
                problem = msg("Cannot reach {table}.", table=hosts_table(seat))
                raise Unreachable(joined([problem, str(error)])) from None
            except Refusal as refusal:
                if refusal.code in ("no_such_table", "removed", "seat_moved"):
                    seat.add(Left(for_good=True))
                elif refusal.code == "internal":  # it is damaged, so do not offer it again
                    seat.add(Declined())
                raise
            return self._joined(connection)

    def unfinished(self) -> list[UnfinishedGame]:
        """Lists the games to resume, the latest first, except `slow_tables` and `to_rejoin`."""
        first = {seat.file_name for seat in self._offered_first()}
        return [
            UnfinishedGame(unfinished_game(seat), partial(Launcher.resume, seat=seat))
            for seat in self._saved.unfinished()
            if seat.file_name not in first
        ]

    def slow_tables(self) -> SlowTables:
        """Returns the slow tables, which are offered before all else. No server is asked yet."""
        return SlowTables(self._saved.slow())

    def _offered_first(self) -> list[SeatFile]:
        return [*self._saved.slow(), *self._saved.to_rejoin()]

    def to_rejoin(self) -> list[KnownTable]:
        """Lists other people's tables where this person has lately sat, to be offered first."""
        seats = self._saved.to_rejoin()
        shared = len({seat.name for seat in seats}) > 1
        return [
            KnownTable(
                rejoin_label(seat, with_name=shared),
                msg(
                    "{visit}.",
                    visit=with_score(msg("You were there {day}", day=on_day(seat)), seat),
                ),
                partial(Launcher.resume, seat=seat),
            )
            for seat in seats
        ]

    def other_tables(self) -> list[KnownTable]:
        """Lists the tables to go back to that are in none of the three lists above."""
        listed = {seat.file_name for seat in (*self._offered_first(), *self._saved.unfinished())}
        return [
            KnownTable(rejoin_label(seat), last_visit(seat), partial(Launcher.resume, seat=seat))
            for seat in self._saved.every_table()
            if seat.file_name not in listed
        ]

    def browsing(
        self, changed: Callable[[list[discovery.Found]], None]
    ) -> AbstractAsyncContextManager[None]:
        """Returns a context in which `changed` is told of the LAN's tables, if settings allow."""
        return discovery.browsing(changed) if self.launch.discovery else nullcontext()

    @property
    def _starter(self) -> ServerStarter:
        if self._servers is None:
            raise ClueError(msg("This client cannot start a server. Join a table instead."))
        return self._servers

    def _create(
        self, server: Invite, name: str, password: str | None = None
    ) -> AbstractAsyncContextManager[Table]:
        launch = self.launch
        return create_table(
            self._profile,
            server,
            name,
            password=password,
            share=launch.gives_share,
            back_on_key=launch.interactive,
            can_be_asked=launch.interactive,
        )

    async def _sit(
        self,
        asker: Asker,
        connection: TableConnection,
        invite: Invite,
        name: str | None = None,
        *,
        watch: bool = False,
    ) -> None:
        sit_as = partial(sit_down, asker, self.launch, connection, invite, watch=watch)
        if not invite.seat_code:
            await connect_with_a_name(asker, self.launch, invite, sit_as, name)
            return
        table = await sit_as("")  # the name comes with the seat
        if not self.settings.name:
            self.settings.remember(name=table.name)

    async def _located(self, invite: Invite) -> Invite:
        """Looks for the invite's server on the LAN, as a router may have changed its address."""
        if self.launch.discovery and invite.fingerprint and invite.reach == "network":
            return await locate(invite, discovery.browsing_servers)
        return invite

    async def _offer_last_table(self, asker: Asker, options: OptionChanges) -> JoinedTable | None:
        """Offers a host their last table. A script is offered it only if a game is unfinished."""
        if not self.launch.interactive:
            return await self._offer(asker, self._saved.fits_host)
        for seat in self._saved.to_host_again():
            if await asker.confirm(msg("{table}. Go on with it?", table=own_table(seat)), True):
                break
        else:
            return None
        try:
            resumed = await self.resume(asker, seat)
        except Refusal as refusal:
            if refusal.code != "no_such_table":
                raise
            if await asker.confirm(msg("That table has expired. Open a new one?"), True):
                return None
            raise Cancelled from None
        if options != OptionChanges():
            resumed.table.post(Configure(options))  # in mid-game, its refusal says why
        return resumed

    def _free_folder(self, kind: str) -> Path:
        """Returns a data folder that no other window is using, so that several can host."""
        is_free, hosted = self._starter.is_free, self._profile.disk_folder(HOSTED)
        return next(filter(is_free, (hosted / f"{kind}-{number}" for number in count(1))))

    async def _offer(self, asker: Asker, fits: Callable[[SeatFile], object]) -> JoinedTable | None:
        """Offers the latest unfinished game that fits, unless the person has declined it."""
        seat = next(filter(fits, self._saved.unfinished()), None)
        if seat is None or seat.memos[-1] == Declined():
            return None
        if await asker.confirm(msg("Go on with {game}?", game=unfinished_game(seat)), True):
            return await self.resume(asker, seat)
        seat.add(Declined())
        return None

    @asynccontextmanager
    async def _connection(self) -> AsyncIterator[TableConnection]:
        """Yields a connection, and then opens the page, router and tunnel that were asked for.

        The connection is closed at once on an error, and otherwise when the launcher exits.
        """
        connection = TableConnection(self._profile)
        try:
            yield connection
            browser = connection.browser
            if browser and (self.launch.browser or browser.was_open_before):
                await browser.open()
            if connection.internet and self.launch.internet:
                connection.internet.ask_router()
            if connection.internet and self.launch.tunnel:
                connection.internet.start_tunnel(self.launch.tunnel)
        except BaseException:
            await connection.close()
            raise
        self._connections.push_async_callback(connection.close)

    def _joined(self, connection: TableConnection) -> JoinedTable:
        table, invites = connection.table, connection.invites()
        hosting = bool(connection.server and invites)

        async def leave(keep_serving: bool) -> None:
            # A host whose seat has gone to their phone has not stopped the game.
            keep_serving |= hosting and not seat_of(table).can_rejoin
            await connection.leave(keep_serving)
            if keep_serving:
                self.still_serving = joined_table

        notepad = Notepad(table.view, seat_of(table), self.settings, self.launch.profile.help_used)
        if self._pages and invites:
            connection.prepare_page(self._pages, self.launch)
        if hosting:
            self._internet.append(connection.prepare_internet(invites))
        joined_table = JoinedTable(
            table,
            notepad,
            leave,
            records=self.launch.profile.records,
            invites=invites,
            hosting=hosting,
            browser=connection.browser,
            server_link=told_link(table.page_url, read_invite(table.invite).code),
            internet=connection.internet,
        )
        return joined_table

"""A connection to one table, and the server behind it if this process runs that."""

import asyncio
from contextlib import AbstractAsyncContextManager, AsyncExitStack, suppress
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from clue_client.connection.table import Table, seat_of, session_of
from clue_client.invitations.browser_link import (
    DEFAULT_PAGE_PORT,
    BrowserLink,
    PageRequest,
    PageStarter,
    RunningPage,
)
from clue_client.invitations.internet import InternetAccess
from clue_client.launch.local_server import LocalServer, ServerStarter
from clue_client.launch.saved_tables import own_codes
from clue_client.launch.settings import LaunchSettings
from clue_client.storage.memos import Hosted, Left
from clue_client.storage.network import NetworkSettings
from clue_client.storage.profile import Profile
from clue_client.table.slow import keeps_place
from clue_client.text.people import people
from clue_protocol.errors import ClueError
from clue_protocol.invite import Invite, read_invite
from clue_protocol.phrases import msg
from clue_protocol.wire.intents import Leave, Resign
from clue_protocol.wire.messages import Error

_GOODBYE_SECONDS = 1


class TableConnection:
    """Keeps a table's client open, and any server that was started for it, until `close`."""

    table: Table

    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self.server: LocalServer | None = None
        self.browser: BrowserLink | None = None
        self.internet: InternetAccess | None = None
        self._hosted: Hosted | None = None
        self._server_stack, self._client_stack = AsyncExitStack(), AsyncExitStack()

    async def start_server(
        self,
        servers: ServerStarter,
        network: NetworkSettings,
        data: Path,
        *,
        solo: bool,
        replace_damaged: bool = False,
    ) -> LocalServer:
        own = partial(own_codes, self._profile)
        starting = servers.start(network, data, never_expire=own, replace_damaged=replace_damaged)
        self.server = await self._server_stack.enter_async_context(starting)
        if not solo:  # friends' invites name the port, so a restart must ask for the same one
            network = replace(network, port=self.server.port)
        self._hosted = Hosted(str(data.absolute()), solo, network)
        return self.server

    async def connect(self, client: AbstractAsyncContextManager[Table]) -> Table:
        self.table = await self._client_stack.enter_async_context(client)
        if self._hosted:
            seat_of(self.table).add(self._hosted)
        if self.server:
            self.server.say_closed_by(self.table.name)
        if self.server and self.server.warning:
            self._warn(self.server.warning)
        return self.table

    def _warn(self, text: str) -> None:
        """Warns of trouble on the person's own computer, by an `Error` among the messages."""
        session_of(self.table).inbox.put(Error("storage", text))

    def prepare_page(self, pages: PageStarter, launch: LaunchSettings) -> None:
        """Sets up `browser`, which serves the page from when it is opened until `close`."""
        seat = seat_of(self.table)
        assert seat.joined
        request = PageRequest(
            read_invite(seat.joined.invite),
            self._hosted.network if self._hosted else launch.network,
            DEFAULT_PAGE_PORT if launch.browser_port is None else launch.browser_port,
            may_change_port=not launch.browser,
            profile=self._profile,
            guest_name=None if self.server else self.table.name,
            warn=self._warn,
        )
        self.browser = BrowserLink(pages, request, seat, self._server_stack)

    def prepare_internet(self, invites: list[Invite]) -> InternetAccess:
        """Sets up `internet`, which opens nothing until asked, and keeps `invites` up to date."""
        assert self.server
        own, code = [*invites], invites[0].code

        def changed() -> None:
            public = [invite.to(code) for invite in internet.invites]
            invites[:] = dict.fromkeys([*public, *own])

        internet = self.internet = InternetAccess(self.server.routes, self._open_page, changed)
        internet.watch_table(code)
        return internet

    async def _open_page(self) -> RunningPage:
        if self.browser is None:
            raise ClueError(msg("This client cannot serve the page, which a tunnel needs."))
        await self.browser.open()
        assert self.browser.page
        return self.browser.page

    def invites(self) -> list[Invite]:
        """Returns the invites to hand out. A game against bots has none."""
        told = read_invite(self.table.invite)
        if self._hosted and self._hosted.solo:
            return []
        if self.server:
            return [invite.to(told.code) for invite in self.server.invites]
        joined = seat_of(self.table).joined
        return [*dict.fromkeys([told, read_invite(joined.invite) if joined else told])]

    async def leave(self, keep_serving: bool) -> None:
        """Leaves the table, and stops its server unless it is to keep serving the others.

        Whoever plays at a slow table, or founded it, only disconnects, and so keeps their place.
        """
        lobby = self.table.view.lobby
        if keeps_place(lobby, self.table.name):
            pass
        elif keep_serving or not self.server:
            with suppress(ClueError, TimeoutError):
                async with asyncio.timeout(_GOODBYE_SECONDS):
                    if keep_serving and lobby and lobby.phase == "playing":
                        await self.table.send(Resign())
                    await self.table.send(Leave())
        elif (
            lobby and lobby.phase == "lobby" and sum(not p.bot for p in people(lobby).values()) < 2
        ):
            seat_of(self.table).add(Left())  # nobody is waiting, so there is no game to resume
        await (self._client_stack.aclose() if keep_serving else self.close())

    async def close(self) -> None:
        try:
            await self._client_stack.aclose()
        finally:
            try:
                await self._server_stack.aclose()
            finally:
                if self.internet:  # last, so that its guests still hear the server's goodbye
                    await self.internet.close()

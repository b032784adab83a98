"""Joins the router's mapping and the tunnel to a running server and its page."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

from clue_client.connection.dial import dial
from clue_client.hosting.staying_awake import stay_awake
from clue_client.invitations.browser_link import RunningPage
from clue_client.invitations.internet import CameBy, Report
from clue_protocol.errors import ClueError
from clue_protocol.invite import Invite
from clue_protocol.phrases import msg
from clue_server.log import log
from clue_server.net.addresses import reach_from
from clue_server.server import Server


class ServerRoutes:
    """The `PublicRoutes` of a real server. Each way's code is imported on first use."""

    def __init__(self, server: Server) -> None:
        self._server = server
        self._open: dict[str, Invite] = {}
        self._arrived: Callable[[str, str, CameBy], None] = lambda *_: None

    async def keep_router_open(self, report: Report) -> None:
        from clue_server.net.port_mapping.mapper import PortMapper
        from clue_server.net.port_mapping.mapping import Mapping

        server = self._server
        if not server.direct:
            raise ClueError(msg("With --plain the game's port has no TLS, so no router was asked."))
        own = server.direct[0]
        if own.reach == "anywhere" and ":" not in own.host:  # no router stands in the way
            self._note("router", report, own)
            await asyncio.Future[None]()

        def mapped(outcome: Mapping | ClueError) -> None:
            if isinstance(outcome, Mapping):
                invite = replace(own, host=str(outcome.address), port=outcome.port)
                self._note("router", report, invite)
            else:
                self._note("router", report, outcome)

        await PortMapper(server.host, server.port, server.mapping_nonce, server.data).run(mapped)

    async def keep_tunnel_open(
        self, choice: str | None, page: RunningPage, report: Report, on_address: Callable[[], None]
    ) -> None:
        from clue_client.hosting.page import ListeningPage
        from clue_client.hosting.tunnel_relay import TunnelRelay
        from clue_server.net.tunnel.providers import choose_provider
        from clue_server.net.tunnel.supervisor import TunnelSupervisor

        assert isinstance(page, ListeningPage)
        provider, own_urls = choose_provider(choice), [*page.urls]

        def changed(outcome: Invite | ClueError) -> None:
            public = [outcome.https_url] if isinstance(outcome, Invite) else []
            page.urls[:] = [*public, *own_urls]
            if public:
                page.server.announce_tunnel(public[0])
            self._note("tunnel", report, outcome)

        def seated(code: str, name: str) -> None:
            self._arrived(code, name, "tunnel link")

        headers, relay = provider.forwarding_headers, TunnelRelay(self._server)
        async with page.server.serving_tunnel(headers, relay.adopt, seated) as port:
            pin = relay.fingerprint
            await TunnelSupervisor(provider, port, pin, _check_answers, changed, on_address).run()

    def tunnel_programs(self) -> list[str]:
        from clue_server.net.tunnel.providers import installed_programs

        return installed_programs()

    async def stay_awake(self, warn: Callable[[str], None]) -> None:
        await stay_awake(lambda: self._server.tables.loaded, warn)

    def tunnel_provider(self, choice: str | None) -> str:
        from clue_server.net.tunnel.providers import choose_provider

        return choose_provider(choice).name

    def watch_arrivals(self, code: str, arrived: Callable[[str, CameBy], None]) -> None:
        def tell(table: str, name: str, came_by: CameBy) -> None:
            if table == code:
                arrived(name, came_by)

        self._arrived = tell
        self._server.handler.seated = self._seated

    def _seated(self, code: str, name: str, address: str, by_tunnel: bool) -> None:
        router = self._open.get("router")
        if by_tunnel:
            self._arrived(code, name, "tunnel")
        # A guest with the router's own address is at home, and so does not show that the
        # internet can reach us.
        elif not (router and router.host == address) and reach_from(address) != "computer":
            self._arrived(code, name, reach_from(address))

    def _note(self, way: str, report: Report, outcome: Invite | ClueError) -> None:
        """Logs and reports a change of a public address, and updates the server's list of them."""
        if isinstance(outcome, Invite):
            if self._open.get(way) != outcome:
                log.info("the %s is open at %s", way, outcome.address)
            self._open[way] = outcome
        elif self._open.pop(way, None):
            log.warning("%s", outcome)
        self._server.context.public_invites[:] = [self._open[it] for it in sorted(self._open)]
        report(outcome)


async def _check_answers(invite: Invite) -> None:
    """Connects as a guest's terminal would, and so proves that the address leads to our key."""
    await (await dial(invite)).close()

"""Runs a server as a process of its own, with its event loop, its log, and its signals."""

import asyncio
import json
import logging
import sys
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass

from clue_client.connection.resets import hide_resets
from clue_client.environment import default_profile
from clue_client.hosting.bot_pool import bot_pool
from clue_client.hosting.left_ports import close_left_ports
from clue_client.hosting.memory import collect_garbage, keep_buffers_off_the_heap
from clue_client.hosting.public_routes import ServerRoutes
from clue_client.hosting.signals import stop_signal
from clue_client.invitations.browser_link import DEFAULT_PAGE_PORT, RunningPage
from clue_client.invitations.internet import InternetAccess
from clue_client.launch.asker import Cancelled
from clue_client.text.tables import REACHES
from clue_protocol.errors import ClueError
from clue_protocol.invite import Invite
from clue_server.log import LOG_FORMAT, log
from clue_server.server import Server, ServerSettings, serving
from clue_server.store.lost_keys import make_new_keys

_WITHOUT_THE_ROUTER = "For a tunnel, add --tunnel cloudflared or --tunnel ssh."


@dataclass(frozen=True)
class DaemonSettings:
    """What `clue serve` does beside running the referee."""

    as_json: bool
    browser_port: int | None = None  # with none, no page is served
    internet: bool = False
    tunnel: str | None = None
    new_keys: bool = False


def run_server(settings: ServerSettings, daemon: DaemonSettings) -> None:
    """Serves until a signal stops it."""
    if daemon.new_keys:
        make_new_keys(settings.data)
    logging.basicConfig(format=LOG_FORMAT)
    logging.getLogger("clue").setLevel(logging.INFO)
    if sys.platform == "win32":
        hide_resets()
        run = asyncio.run
    else:
        import uvloop

        run = uvloop.run  # its TLS needs far less memory than asyncio's
        keep_buffers_off_the_heap()
    with suppress(KeyboardInterrupt, Cancelled):
        run(_serve(settings, daemon))


async def _serve(settings: ServerSettings, daemon: DaemonSettings) -> None:
    stop = stop_signal()
    await close_left_ports(default_profile(), settings.data)
    with bot_pool() as think:
        async with serving(settings, think) as server, AsyncExitStack() as extras:
            running = _Daemon(server, settings, daemon, extras)
            work, stopped = asyncio.create_task(running.run()), asyncio.create_task(stop.wait())
            try:
                await next(asyncio.as_completed([work, stopped]))
            finally:
                work.cancel()
                await asyncio.wait([work])
                await running.internet.close()


class _Daemon:
    """Opens the page and the ways in from the internet, and prints how to reach the server."""

    def __init__(
        self,
        server: Server,
        server_settings: ServerSettings,
        settings: DaemonSettings,
        stack: AsyncExitStack,
    ) -> None:
        self._server, self._server_settings, self._settings = server, server_settings, settings
        self._stack = stack
        self._page: RunningPage | None = None
        routes = ServerRoutes(server)
        self.internet = InternetAccess(routes, self._open_page)
        stack.callback(asyncio.create_task(routes.stay_awake(log.warning)).cancel)

    async def run(self) -> None:
        """Opens each way in and prints the invites, and again when a public address changes."""
        settings, internet = self._settings, self.internet
        if settings.browser_port is not None:
            await self._open_page()
        if settings.internet:
            internet.ask_router()
        if settings.tunnel:
            internet.start_tunnel(settings.tunnel)
        while internet.router.is_opening or internet.tunnel.is_opening:
            if (news := await internet.news.get()).kind == "progress":
                log.info("%s", news.text)
        self._stack.callback(asyncio.create_task(collect_garbage(self._server.listener)).cancel)
        self._print()
        needs_tunnel = internet.other_tunnel or (internet.router.problem and not settings.tunnel)
        if needs_tunnel and not settings.as_json:
            await self._offer_tunnel()
        while True:
            if (await internet.news.get()).kind != "progress":
                self._print()

    async def _open_page(self) -> RunningPage:
        from clue_client.hosting.page import page_for_server  # aiohttp is slow to import

        if not self._page:
            port = self._settings.browser_port
            port = DEFAULT_PAGE_PORT if port is None else port
            page = page_for_server(self._server, self._server_settings, port)
            self._page = await self._stack.enter_async_context(page)
        return self._page

    async def _offer_tunnel(self) -> None:
        from clue_client.ui.own_terminal import has_terminal, own_console

        with suppress(ClueError):  # neither program is installed
            if has_terminal() and await own_console().confirm(
                self.internet.tunnel_question(), False
            ):
                print("Starting the tunnel…", flush=True)
                self.internet.start_tunnel()

    def _problem(self) -> str | None:
        router, tunnel = self.internet.router, self.internet.tunnel
        if router.problem and not tunnel.task:
            return f"{router.problem} {_WITHOUT_THE_ROUTER}"
        if other := self.internet.other_tunnel:
            return f"{tunnel.problem} For another provider, use --tunnel {other}."
        return " ".join(filter(None, (tunnel.problem, router.problem))) or None

    def _print(self) -> None:
        if self._settings.as_json:
            print(json.dumps(self._ready_line()), flush=True)
            return
        invites: list[Invite] = [*dict.fromkeys([*self.internet.invites, *self._server.invites])]
        for invite in invites:
            reach = REACHES[invite.reach]
            if invite == self.internet.tunnel.invite:
                reach = f"anywhere, through {self.internet.provider}"
            print(f"To open a table for players {reach}:\n  clue host --on {invite}")
        for url in self._page.urls if self._page else ():
            print(f"To open or join a table in a browser:\n  {url}")
        if not self.internet.tunnel.invite and (problem := self._problem()):
            print(problem)
        sys.stdout.flush()

    def _ready_line(self) -> dict[str, str | None]:
        ready: dict[str, str | None] = {"type": "ready", "invite": str(self._server.invites[0])}
        if self._page:
            ready["browser"] = self._page.urls[0]
        if public := self.internet.tunnel.invite or self.internet.router.invite:
            ready["public_invite"] = str(public)
        elif problem := self._problem():
            ready |= {"public_invite": None, "public_problem": problem}
        return ready

"""A host's two ways in from the internet, the router and a tunnel, and the news of them."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

from clue_client.invitations.browser_link import RunningPage
from clue_protocol.errors import ClueError
from clue_protocol.invite import Invite, Reach

# How someone came: directly from so far away, or by the tunnel's invite or its link.
CameBy = Reach | Literal["tunnel", "tunnel link"]
Report = Callable[[Invite | ClueError], None]


class PublicRoutes(Protocol):
    """Opens ways to a server in this process. `hosting/` supplies it.

    Each `keep_` runs until it is cancelled, or raises `ClueError` if it never gets a way open.
    """

    async def keep_router_open(self, report: Report) -> None: ...

    async def keep_tunnel_open(self, choice: str | None, page: RunningPage, report: Report) -> None:
        """Keeps a tunnel open. While it works, its address is the page's first."""

    def tunnel_provider(self, choice: str | None) -> str:
        """Names the tunnel's service. Raises `ClueError` if the program is not installed."""

    def watch_arrivals(self, code: str, arrived: Callable[[str, CameBy], None]) -> None:
        """Calls `arrived` with the name of each person who joins that table, and their way."""


@dataclass(eq=False)
class PublicRoute:
    """The state of one way in. Its invite has no code."""

    task: asyncio.Task[None] | None = None
    invite: Invite | None = None
    problem: str | None = None
    last_invite: Invite | None = None  # the one that friends may have been sent

    @property
    def is_running(self) -> bool:
        return self.task is not None and not self.task.done()

    @property
    def is_opening(self) -> bool:
        return self.is_running and not (self.invite or self.problem)


class InternetNews(NamedTuple):
    """Something that the host should be told."""

    kind: Literal["opened", "moved", "failed", "arrival"]
    text: str
    route: PublicRoute | None = None


class InternetAccess:
    """Opens the router or a tunnel when asked to, in the background, until `close`."""

    def __init__(
        self,
        routes: PublicRoutes,
        open_page: Callable[[], Awaitable[RunningPage]],
        changed: Callable[[], None] = lambda: None,
    ) -> None:
        self._routes, self._open_page, self._changed = routes, open_page, changed
        self.router, self.tunnel = PublicRoute(), PublicRoute()
        self.provider = ""  # of the tunnel, once it is started
        self.arrivals: dict[CameBy, list[str]] = {}
        self.news: asyncio.Queue[InternetNews] = asyncio.Queue()
        self._choice: str | None = None

    @property
    def invites(self) -> list[Invite]:
        """Lists the invites that work now. The router's is first, as it needs nobody's service."""
        return [route.invite for route in (self.router, self.tunnel) if route.invite]

    @property
    def tunnel_url(self) -> str | None:
        return self.tunnel.invite.https_url if self.tunnel.invite else None

    def watch_arrivals(self, code: str) -> None:
        self._routes.watch_arrivals(code, self._arrived)

    def ask_router(self) -> None:
        self._start(self.router, self._routes.keep_router_open, "A port is open to the internet.")

    def tunnel_question(self) -> str:
        """Returns what to ask before `start_tunnel`. Raises `ClueError` if none can start."""
        provider = self._routes.tunnel_provider(self._choice)
        return (
            f"Start a tunnel through {provider}? Friends anywhere could then join, in a browser "
            f"too. The game would pass through {provider}, encrypted."
        )

    def start_tunnel(self, choice: str | None = None) -> None:
        """Starts a tunnel in the background. `choice` is the value of --tunnel."""
        self._choice = choice or self._choice

        async def keep_open(report: Report) -> None:
            self.provider = self._routes.tunnel_provider(self._choice)
            await self._routes.keep_tunnel_open(self._choice, await self._open_page(), report)

        self._start(self.tunnel, keep_open, "The tunnel is open.")

    async def close(self) -> None:
        """Shuts the router's port and ends the tunnel, and waits for both."""
        tasks = [route.task for route in (self.router, self.tunnel) if route.task]
        for task in tasks:
            if not task.cancelling():  # a second cancel would cut short its word to the router
                task.cancel()
        if tasks:
            await asyncio.wait(tasks)

    def _start(
        self, route: PublicRoute, keep_open: Callable[[Report], Awaitable[None]], opened: str
    ) -> None:
        def report(outcome: Invite | ClueError) -> None:
            if isinstance(outcome, Invite):
                self._opened(route, outcome, opened)
            elif route.invite or route.problem != str(outcome):
                route.invite, route.problem = None, str(outcome)
                self._tell(InternetNews("failed", route.problem, route))

        async def run() -> None:
            try:
                await keep_open(report)
            except ClueError as error:
                report(error)

        if not route.is_running:
            route.problem, route.task = None, asyncio.create_task(run())

    def _opened(self, route: PublicRoute, invite: Invite, text: str) -> None:
        if invite == route.invite:
            return
        has_moved = route.last_invite not in (None, invite)
        route.invite, route.last_invite, route.problem = invite, invite, None
        if not has_moved:
            self._tell(InternetNews("opened", text, route))
            return
        ways: list[CameBy] = ["anywhere"] if route is self.router else ["tunnel", "tunnel link"]
        for way in ways:
            self.arrivals.pop(way, None)
        whose = "Your router" if route is self.router else "The tunnel"
        text = f"{whose} has a new address. Send friends the new message: their seats are kept."
        self._tell(InternetNews("moved", text, route))

    def _arrived(self, name: str, came_by: CameBy) -> None:
        names = self.arrivals.setdefault(came_by, [])
        if name in names:
            return
        names.append(name)
        if came_by == "anywhere":
            self._tell(InternetNews("arrival", f"{name} has come in from the internet."))
        elif came_by in ("tunnel", "tunnel link"):
            self._tell(InternetNews("arrival", f"{name} has come in through the tunnel."))

    def _tell(self, news: InternetNews) -> None:
        self._changed()
        self.news.put_nowait(news)

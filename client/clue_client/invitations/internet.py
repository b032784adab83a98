"""A host's two ways in from the internet, the router and a tunnel, and the news of them."""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

from clue_client.invitations.browser_link import RunningPage
from clue_protocol.errors import ClueError
from clue_protocol.invite import Invite, Reach
from clue_protocol.phrases import joined, msg

# How someone came: directly from so far away, or by the tunnel's invite or its link.
CameBy = Reach | Literal["tunnel", "tunnel link"]
Report = Callable[[Invite | ClueError], None]

TUNNEL_HAS_ADDRESS = msg("The tunnel has an address. It may need ten seconds more to work…")
_INSTALL_COMMANDS = {
    "darwin": "brew install cloudflared",
    "win32": "winget install --id Cloudflare.cloudflared",
}
_CLOUDFLARE_TERMS = msg("Cloudflare offers these tunnels for testing, under its terms.")


class PublicRoutes(Protocol):
    """Opens ways to a server in this process. `hosting/` supplies it.

    Each `keep_` method runs until it is cancelled, or raises `ClueError` if it can open no way.
    """

    async def keep_router_open(self, report: Report) -> None: ...

    async def keep_tunnel_open(
        self, choice: str | None, page: RunningPage, report: Report, on_address: Callable[[], None]
    ) -> None:
        """Keeps a tunnel open. While it works, its address is the page's first.

        It calls `on_address` when it has an address that is not yet known to work.
        """

    def tunnel_programs(self) -> list[str]:
        """Lists the installed programs, the best first, as choices for `keep_tunnel_open`."""

    async def stay_awake(self, warn: Callable[[str], None]) -> None:
        """Keeps the computer awake while anyone is at a table, or warns that it cannot."""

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
    has_address: bool = False  # while it is opening: it waits for that address to work
    last_invite: Invite | None = None  # the one that friends may have been sent

    @property
    def is_running(self) -> bool:
        return self.task is not None and not self.task.done()

    @property
    def is_opening(self) -> bool:
        return self.is_running and not (self.invite or self.problem)


class InternetNews(NamedTuple):
    """Something that the host should be told."""

    kind: Literal["progress", "opened", "moved", "failed", "arrival", "warning"]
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
        self._failed_choices: set[str | None] = set()
        self._staying_awake: asyncio.Task[None] | None = None

    @property
    def invites(self) -> list[Invite]:
        """Lists the invites that work now. The router's is first, as it needs nobody's service."""
        return [route.invite for route in (self.router, self.tunnel) if route.invite]

    @property
    def tunnel_url(self) -> str | None:
        return self.tunnel.invite.https_url if self.tunnel.invite else None

    @property
    def other_tunnel(self) -> str | None:
        """Names an installed program that is still worth trying, if a tunnel has been given up."""
        if not self._failed_choices or self.tunnel.is_running:
            return None
        untried = (it for it in self._routes.tunnel_programs() if it not in self._failed_choices)
        return next(untried, None)

    def watch_table(self, code: str) -> None:
        """Begins to note who arrives at the table, and to keep the computer awake for them."""

        def warn(text: str) -> None:
            self._tell(InternetNews("warning", text))

        self._routes.watch_arrivals(code, self._arrived)
        self._staying_awake = asyncio.create_task(self._routes.stay_awake(warn))

    def ask_router(self) -> None:
        self._start(
            self.router, self._routes.keep_router_open, msg("A port is open to the internet.")
        )

    def describe_tunnel(self) -> str:
        """Says what `start_tunnel` would use. Raises `ClueError` if no tunnel can start."""
        choice = self._next_choice()
        if choice is None:
            raise ClueError(joined([msg("No tunnel program is installed."), _recommendation()]))
        provider = self._routes.tunnel_provider(choice)
        sentences = [msg("The game would pass through {provider}, encrypted.", provider=provider)]
        if choice == "cloudflared":
            sentences.append(_CLOUDFLARE_TERMS)
        elif choice == "ssh":
            sentences.append(msg("Its address may change within minutes."))
            if "cloudflared" not in self._routes.tunnel_programs():
                sentences.append(_recommendation())
        return joined(sentences)

    def tunnel_question(self) -> str:
        """Returns what to ask before `start_tunnel`. Raises `ClueError` if none can start."""
        question = msg("Start a tunnel, so that friends anywhere can join, in a browser too?")
        return joined([question, self.describe_tunnel()])

    def start_tunnel(self, choice: str | None = None) -> None:
        """Starts a tunnel in the background. `choice` is the value of --tunnel."""
        choice = self._choice = choice or self._next_choice()

        def on_address() -> None:
            if self.tunnel.is_opening:
                self.tunnel.has_address = True
                self._tell(InternetNews("progress", TUNNEL_HAS_ADDRESS, self.tunnel))

        async def keep_open(report: Report) -> None:
            try:
                self.provider = self._routes.tunnel_provider(choice)
                page = await self._open_page()
                await self._routes.keep_tunnel_open(choice, page, report, on_address)
            except ClueError:
                self._failed_choices.add(choice)
                raise

        self._start(self.tunnel, keep_open, msg("The tunnel is open."))

    def _next_choice(self) -> str | None:
        return self.other_tunnel or self._choice or next(iter(self._routes.tunnel_programs()), None)

    async def close(self) -> None:
        """Shuts the router's port, ends the tunnel, lets the computer sleep, and waits."""
        tasks = [*filter(None, (self.router.task, self.tunnel.task, self._staying_awake))]
        for task in tasks:
            if not task.cancelling():  # a second cancel would interrupt its closing of the port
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
            route.problem, route.has_address = None, False
            route.task = asyncio.create_task(run())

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
        if route is self.router:
            moved = msg("Your router has a new address.")
        else:
            moved = msg("The tunnel has a new address.")
        text = joined([moved, msg("Send friends the new message: their seats are kept.")])
        self._tell(InternetNews("moved", text, route))

    def _arrived(self, name: str, came_by: CameBy) -> None:
        names = self.arrivals.setdefault(came_by, [])
        if name in names:
            return
        names.append(name)
        if came_by == "anywhere":
            text = msg("{name} has come in from the internet.", name=name)
            self._tell(InternetNews("arrival", text))
        elif came_by in ("tunnel", "tunnel link"):
            text = msg("{name} has come in through the tunnel.", name=name)
            self._tell(InternetNews("arrival", text))

    def _tell(self, news: InternetNews) -> None:
        self._changed()
        self.news.put_nowait(news)


def _recommendation() -> str:
    """Recommends cloudflared, and says how to install it on this system."""
    if command := _INSTALL_COMMANDS.get(sys.platform):
        how = msg("To install it, run: {command}", command=command)
    else:
        how = msg("To install it, see {link}", link="https://pkg.cloudflare.com")
    why = msg("The program cloudflared is the best choice, as it keeps its address while it runs.")
    return joined([why, _CLOUDFLARE_TERMS, how])

"""Chooses the full screen or line mode, and runs it."""

import asyncio
import logging
import signal
import sys
from contextlib import AbstractAsyncContextManager, suppress

from clue_client.cli.imports import importing
from clue_client.hosting.embedded_server import EmbeddedServers
from clue_client.invitations.browser_link import PageRequest, RunningPage
from clue_client.invitations.invitation import message_to_paste
from clue_client.launch.asker import Cancelled
from clue_client.launch.launcher import Entry, Launcher, WayToTable
from clue_client.launch.settings import LaunchSettings
from clue_client.table.joined import JoinedTable
from clue_client.ui.own_terminal import has_terminal, own_console, own_terminal
from clue_protocol.errors import Refusal


def run_front_end(settings: LaunchSettings, entry: Entry) -> None:
    """Returns when the person quits, or later if they leave their server running for others."""
    logging.getLogger().addHandler(logging.NullHandler())  # a log would write over the screen
    with suppress(Cancelled, KeyboardInterrupt):
        asyncio.run(_run(settings, entry))


async def _run(settings: LaunchSettings, entry: Entry) -> None:
    servers = EmbeddedServers(settings.password, settings.new_keys)
    async with Launcher(settings, servers, _page) as launcher:
        _close_internet_before_dying(launcher)
        try:
            await _show(launcher, entry)
        except Refusal as refusal:
            if not launcher.still_serving:
                raise
            print(refusal)  # the host's own seat has moved
        if launcher.still_serving:
            await _keep_serving(launcher.still_serving)


def _close_internet_before_dying(launcher: Launcher) -> None:
    """A closed window, or `kill`, still ends the process, but leaves no port open on the router."""
    loop, dying = asyncio.get_running_loop(), list[asyncio.Task[None]]()

    async def die(number: int) -> None:
        await launcher.close_internet()
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    def handle(number: int) -> None:
        dying.append(loop.create_task(die(number)))

    if sys.platform != "win32":
        for number in (signal.SIGHUP, signal.SIGTERM):
            if signal.getsignal(number) == signal.SIG_DFL:  # not so under nohup
                loop.add_signal_handler(number, handle, number)


async def _show(launcher: Launcher, entry: Entry) -> None:
    if launcher.launch.line_mode or not has_terminal():
        from clue_client.ui.lines.start import run_line_mode

        await run_line_mode(launcher, entry, own_console())
    else:
        with importing():
            from clue_client.ui.screen import run_app

        with own_terminal() as terminal:
            await run_app(launcher, entry, terminal)


def run_in_browser(settings: LaunchSettings, way: WayToTable) -> None:
    """A game against bots, on the page."""
    from clue_client.hosting.solo_page import run_solo_page

    async def run() -> None:
        async with Launcher(settings, EmbeddedServers(settings.password)) as launcher:
            await run_solo_page(launcher, way)

    with suppress(Cancelled, KeyboardInterrupt):
        asyncio.run(run())


def _page(request: PageRequest) -> AbstractAsyncContextManager[RunningPage]:
    from clue_client.hosting.page import page_for_table  # aiohttp is slow to import

    return page_for_table(request)


async def _keep_serving(joined: JoinedTable) -> None:
    from clue_client.hosting.daemon import stop_signal

    stop = stop_signal()
    own = next((invite for invite in joined.invites if invite.reach != "anywhere"), None)
    print("Still serving the others. Ctrl-C stops the game for them.")
    print(f"To come back, in another terminal: clue join {own or joined.invites[0]}", flush=True)
    printing = asyncio.create_task(_print_news(joined))
    await stop.wait()
    printing.cancel()


async def _print_news(joined: JoinedTable) -> None:
    """A tunnel may still move, and friends then need its new address."""
    while joined.internet:
        news = await joined.internet.news.get()
        message = message_to_paste(joined) if news.kind in ("opened", "moved") else []
        print(news.text, *message, sep="\n  ", flush=True)

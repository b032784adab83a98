"""Runs the full screen or line mode, with the servers that its player may start."""

import asyncio
import logging
from contextlib import AbstractAsyncContextManager, suppress

from clue_client.hosting.embedded_server import EmbeddedServers
from clue_client.hosting.left_ports import close_left_ports
from clue_client.hosting.signals import before_dying, stop_signal
from clue_client.invitations.browser_link import PageRequest, RunningPage
from clue_client.invitations.invitation import message_to_paste
from clue_client.launch.asker import Cancelled
from clue_client.launch.launcher import Entry, Launcher
from clue_client.launch.settings import LaunchSettings
from clue_client.table.joined import JoinedTable
from clue_client.ui.own_terminal import has_terminal, own_console, own_terminal
from clue_protocol.errors import Refusal


def run_front_end(settings: LaunchSettings, entry: Entry) -> None:
    """Runs until the person quits, or longer if they leave their server running for others."""
    logging.getLogger().addHandler(logging.NullHandler())  # a log would write over the screen
    with suppress(Cancelled, KeyboardInterrupt):
        asyncio.run(_run(settings, entry))


async def _run(settings: LaunchSettings, entry: Entry) -> None:
    await close_left_ports(settings.profile)
    servers = EmbeddedServers(settings.password, settings.new_keys)
    async with Launcher(settings, servers, _page) as launcher:
        before_dying(launcher.close_internet)  # or a port would stay open on the router
        try:
            await _show(launcher, entry)
        except Refusal as refusal:
            if not launcher.still_serving:
                raise
            print(refusal)  # the host's own seat has moved
        if launcher.still_serving:
            await _keep_serving(launcher.still_serving)


async def _show(launcher: Launcher, entry: Entry) -> None:
    if launcher.launch.line_mode or not has_terminal():
        from clue_client.ui.lines.start import run_line_mode

        await run_line_mode(launcher, entry, own_console())
    else:
        from clue_client.ui.screen import run_app

        with own_terminal() as terminal:
            await run_app(launcher, entry, terminal)


def _page(request: PageRequest) -> AbstractAsyncContextManager[RunningPage]:
    from clue_client.hosting.page import page_for_table  # aiohttp is slow to import

    return page_for_table(request)


async def _keep_serving(joined: JoinedTable) -> None:
    stop = stop_signal()
    own = next((invite for invite in joined.invites if invite.reach != "anywhere"), None)
    print("Still serving the others. Ctrl-C stops the game for them.")
    print(f"To come back, in another terminal: clue join {own or joined.invites[0]}", flush=True)
    printing = asyncio.create_task(_print_news(joined))
    await stop.wait()
    printing.cancel()


async def _print_news(joined: JoinedTable) -> None:
    """Prints each change of a public address, since friends need a moved tunnel's new one."""
    while joined.internet:
        news = await joined.internet.news.get()
        message = message_to_paste(joined) if news.kind in ("opened", "moved") else []
        print(news.text, *message, sep="\n  ", flush=True)

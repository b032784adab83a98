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
from clue_client.storage.profile import Profile
from clue_client.table.joined import JoinedTable
from clue_client.text.translator import translator_for
from clue_client.ui.own_terminal import has_terminal, own_console, own_terminal
from clue_protocol.errors import Refusal
from clue_protocol.phrases import msg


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
            _print(settings.profile, str(refusal))  # the host's own seat has moved
        if launcher.still_serving:
            await _keep_serving(launcher.still_serving, settings.profile)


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


async def _keep_serving(joined: JoinedTable, profile: Profile) -> None:
    stop = stop_signal()
    own = next((invite for invite in joined.invites if invite.reach != "anywhere"), None)
    command = f"clue join {own or joined.invites[0]}"
    _print(profile, msg("Keep this window open: the game runs here. Ctrl-C stops it."))
    _print(profile, msg("To come back, in another terminal: {command}", command=command))
    printing = asyncio.create_task(_print_news(joined, profile))
    await stop.wait()
    printing.cancel()


async def _print_news(joined: JoinedTable, profile: Profile) -> None:
    """Prints each change of a public address, since friends need a moved tunnel's new one."""
    while joined.internet:
        news = await joined.internet.news.get()
        message = message_to_paste(joined) if news.kind in ("opened", "moved") else []
        _print(profile, news.text, *message)


def _print(profile: Profile, *lines: str) -> None:
    """Prints lines in the person's language, with all but the first indented."""
    print(*map(translator_for(profile.language), lines), sep="\n  ", flush=True)

"""Runs `clue play --browser`: a game against bots, on a page that only this computer can open."""

import asyncio
import sys
import threading
import webbrowser
from contextlib import suppress

from clue_client.hosting.embedded_server import EmbeddedServers
from clue_client.hosting.page import page_for_table
from clue_client.hosting.signals import stop_signal
from clue_client.invitations.browser_link import DEFAULT_PAGE_PORT, PageRequest, page_link
from clue_client.launch.asker import Cancelled
from clue_client.launch.launcher import Launcher, WayToTable
from clue_client.launch.settings import LaunchSettings
from clue_client.storage.network import NetworkSettings
from clue_client.ui.own_terminal import own_console
from clue_client.ui.web.at_table import play_at
from clue_client.ui.web.visitor import Visitor, notice
from clue_protocol.errors import ClueError
from clue_protocol.invite import read_invite
from clue_protocol.phrases import msg

_UNANSWERED = msg(
    "The input ended before that was answered, so no game was started. "
    "Run this in a terminal, or pipe in the answer: echo yes | clue play --browser"
)


def run_in_browser(settings: LaunchSettings, way: WayToTable) -> None:
    """Runs until the person leaves the table or stops the command. The seat is their profile's."""

    async def run() -> None:
        async with Launcher(settings, EmbeddedServers(settings.password)) as launcher:
            await _play(launcher, way)

    with suppress(Cancelled, KeyboardInterrupt):
        asyncio.run(run())


async def _play(launcher: Launcher, way: WayToTable) -> None:
    launch = launcher.launch
    console, visitor = own_console(launch.profile), Visitor(launch.profile)
    try:
        joined = await way(launcher, console)
    except Cancelled:
        if console.interactive:
            raise
        raise ClueError(_UNANSWERED) from None
    invite = read_invite(joined.table.invite)
    request = PageRequest(
        invite,
        NetworkSettings(bind="127.0.0.1"),
        DEFAULT_PAGE_PORT if launch.browser_port is None else launch.browser_port,
        may_change_port=False,
        profile=launch.profile,
        guest_name=None,
    )
    async with page_for_table(request, visitor) as page:
        stopping = msg("Ctrl-C stops it, and it is saved.")
        goodbye = msg("You have left the table. Close this page.")
        if joined.coach:
            stopping, goodbye = (
                msg("Ctrl-C stops it."),
                msg("That is all. You can close this page."),
            )
        link = page_link(page.urls[0], invite.code)
        console.say([msg("Your game is at:"), f"  {link}", stopping])
        if sys.stdout.isatty():  # some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        origin = page.server.settings.origin
        playing = visitor.spawn(play_at(visitor, joined, launch.profile, origin, console.say))
        stopped = asyncio.create_task(stop_signal().wait())
        try:
            await asyncio.wait([playing, stopped], return_when=asyncio.FIRST_COMPLETED)
            if playing.done():
                playing.result()
                await visitor.say_goodbye(notice(goodbye))
        finally:
            stopped.cancel()
            await visitor.close()

"""Runs `clue notes --browser`: a page on which each phone keeps notes of a game on a real board."""

import asyncio
from contextlib import suppress

from clue_client.hosting.page import page_for_notes
from clue_client.hosting.signals import stop_signal
from clue_client.invitations.browser_link import (
    DEFAULT_PAGE_PORT,
    about_reach,
    notes_link,
    qr_lines,
)
from clue_client.storage.profile import Profile
from clue_client.text.translator import translator_for
from clue_protocol.phrases import msg


def serve_notes(profile: Profile, bind: str | None, port: int | None, ascii_only: bool) -> None:
    """Prints the page's QR code and link, and serves it until the command is stopped."""

    def say(*lines: str) -> None:
        print(*map(translator_for(profile.language), filter(None, lines)), sep="\n", flush=True)

    async def serve() -> None:
        stopped = stop_signal()
        chosen = DEFAULT_PAGE_PORT if port is None else port
        async with page_for_notes(profile, bind, chosen, say) as page:
            links = [*map(notes_link, page.urls)]
            say(
                *qr_lines(links[0], ascii_only=ascii_only),
                msg("To keep notes on a phone, scan the code with its Camera app, or open:"),
                *(f"  {link}" for link in links),
                about_reach(links[0]),
                msg("Each phone has notes of its own. Ctrl-C stops this, and they are saved."),
            )
            await stopped.wait()

    with suppress(KeyboardInterrupt):
        asyncio.run(serve())

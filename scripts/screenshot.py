"""Makes docs/pictures/screen.png: plays a real game in a terminal emulator, and paints its screen.

    python scripts/screenshot.py [FILE]

It needs pyte, pillow and the DejaVu Sans Mono font. Each run is a new deal.
"""

import asyncio
import os
import sys
import tempfile
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont
from pyte import Screen

sys.path.insert(0, str(Path(__file__).parents[1]))

from clue_client import Pick, Say, Start, Suspect, join
from clue_client.bots.levels import Easy
from clue_client.environment import default_profile
from clue_client.hosting.embedded_server import EmbeddedServers
from clue_client.launch.asker import Asker
from clue_client.launch.launcher import Launcher
from clue_client.launch.settings import LaunchSettings
from clue_client.storage.network import NetworkSettings
from clue_client.table.alerts import TIPS
from clue_client.table.joined import JoinedTable
from clue_client.ui.screen import run_app
from clue_client.ui.screen.widgets import display
from clue_protocol.options import OptionChanges
from tests.client.ui.screen.emulator import Window, muddle_through, with_terminal

ROOT = Path(__file__).parents[1]
_INK, _PAPER = "#dadada", "#121212"
_MARGIN = 12
_GUESTS: dict[str, tuple[Suspect, str]] = {
    "Dad": ("plum", "It is always the Colonel."),
    "Mia": ("scarlett", "you say that every game"),
    "Sam": ("mustard", "I have an alibi"),
}
_SUGGESTIONS = 7  # enough to fill the story, and to put numbers on the sheet


def picture(screen: Screen, points: int = 20) -> Image.Image:
    fonts = [ImageFont.truetype(f"DejaVuSansMono{w}.ttf", points) for w in ("", "-Bold")]
    across, down = points * 3 // 5, points * 6 // 5
    size = screen.columns * across + 2 * _MARGIN, screen.lines * down + 2 * _MARGIN
    image = Image.new("RGB", size, _PAPER)
    pen = ImageDraw.Draw(image)
    for row in range(screen.lines):
        for column in range(screen.columns):
            cell = screen.buffer[row][column]
            ink, paper = (
                default if colour == "default" else f"#{colour}"
                for colour, default in zip((cell.fg, cell.bg), (_INK, _PAPER), strict=True)
            )
            ink, paper = (paper, ink) if cell.reverse else (ink, paper)
            x, y = _MARGIN + column * across, _MARGIN + row * down
            if cell.data:  # the other half of a wide character has none
                pen.rectangle((x, y, x + across - 1, y + down - 1), paper)
                pen.text((x, y), cell.data, ink, fonts[cell.bold])
            if cell.underscore:
                pen.line((x, y + down - 3, x + across, y + down - 3), ink)
    return image


async def take_picture() -> Image.Image | None:
    """Bots play the guests, over loopback. None if the game ends before a good moment comes."""
    async with AsyncExitStack() as stack:
        loopback = NetworkSettings(bind="127.0.0.1", port=0)
        launch = LaunchSettings(default_profile(), name="Ann", network=loopback)
        launcher = await stack.enter_async_context(Launcher(launch, EmbeddedServers()))
        launcher.settings.tips_seen = set(TIPS)
        seated = asyncio.Future[JoinedTable]()

        async def entry(launcher: Launcher, asker: Asker) -> JoinedTable:
            seated.set_result(await launcher.host(asker, OptionChanges()))
            return seated.result()

        window = Window(with_terminal(partial(run_app, launcher, entry)))
        host, view = (await seated).table, (await seated).table.view
        await host.send(Pick("peacock"))
        guests = [await stack.enter_async_context(join(host.invite, name)) for name in _GUESTS]
        for guest in guests:
            await guest.send(Pick(_GUESTS[guest.name][0]))
        for guest in guests:
            await guest.send(Say(_GUESTS[guest.name][1]))
            stack.callback(asyncio.create_task(guest.play(Easy())).cancel)
        stack.push_async_callback(window.close)
        await host.send(Start())
        await window.shows("Your hand")

        def worth_a_picture() -> bool:
            rooms = sum(isinstance(place, str) for place in view.may.move)
            walking = "Go to the" in window and "╭" not in window
            return walking and rooms >= 2 and len(view.suggestions) >= _SUGGESTIONS

        await muddle_through(window, lambda: worth_a_picture() or view.ended)
        return None if view.ended else picture(window.screen)


def main() -> None:
    path = Path(sys.argv[1]) if sys.argv[1:] else ROOT / "docs/pictures/screen.png"
    display.GRACE_SECONDS = 0  # this player reads at once
    image = None
    while image is None:
        with tempfile.TemporaryDirectory() as home:
            os.environ["CLUE_HOME"] = home
            image = asyncio.run(take_picture())
    image.save(path, optimize=True)
    print(path)


if __name__ == "__main__":
    main()

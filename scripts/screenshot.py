"""Makes docs/screen.png: plays a real game in a terminal emulator, and paints its screen.

    python scripts/screenshot.py [FILE]

It needs pyte, pillow and the DejaVu Sans Mono font. Each run is a new deal.
"""

import asyncio
import os
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont
from pyte import Screen

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT))

from clue_client.cli.launcher import Launcher  # noqa: E402
from clue_client.sitting import Asker, Sitting  # noqa: E402
from clue_client.tui import run_app  # noqa: E402
from clue_client.tui.kit import stage  # noqa: E402
from clue_protocol.options import OptionChanges  # noqa: E402
from tests.client.tui.emulator import Window, muddle_through  # noqa: E402

DARK, LIGHT = ("#dadada", "#121212"), ("#1c1c1c", "#ffffff")
_CELL, _POINTS, _MARGIN = (12, 24), 20, 12
_SUGGESTIONS = 9  # enough to fill the story, and to put numbers on the sheet


def picture(screen: Screen, colours: tuple[str, str] = DARK) -> Image.Image:
    fonts = [ImageFont.truetype(f"DejaVuSansMono{w}.ttf", _POINTS) for w in ("", "-Bold")]
    across, down = _CELL
    size = screen.columns * across + 2 * _MARGIN, screen.lines * down + 2 * _MARGIN
    image = Image.new("RGB", size, colours[1])
    pen = ImageDraw.Draw(image)
    for row in range(screen.lines):
        for column in range(screen.columns):
            cell = screen.buffer[row][column]
            ink, paper = (
                default if colour == "default" else f"#{colour}"
                for colour, default in zip((cell.fg, cell.bg), colours, strict=True)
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
    """None if the game ended before it had a good moment."""
    async with Launcher({"name": "Ann"}) as launcher:
        sittings: list[Sitting] = []

        async def begin(asker: Asker) -> Sitting:
            sittings.append(await launcher.play(asker, 4, "easy", OptionChanges(bot_seconds=0)))
            return sittings[0]

        window = Window(run_app(launcher, begin, joining=False, watch=False, ascii_only=False))
        await window.shows("Players")
        view = sittings[0].table.view

        def worth_a_picture() -> bool:
            rooms = sum(isinstance(place, str) for place in view.may.move)
            walking = "Go to the" in window and "╭" not in window
            return walking and rooms >= 2 and len(view.suggestions) >= _SUGGESTIONS

        await muddle_through(window, lambda: worth_a_picture() or view.ended)
        image = None if view.ended else picture(window.screen)
        await window.close()
        return image


def main() -> None:
    path = Path(sys.argv[1]) if sys.argv[1:] else ROOT / "docs" / "screen.png"
    stage.GRACE_SECONDS = 0  # this player reads at once
    with tempfile.TemporaryDirectory() as home:
        os.environ["CLUE_HOME"] = home
        while not (image := asyncio.run(take_picture())):
            pass
    image.save(path, optimize=True)
    print(path)


if __name__ == "__main__":
    main()

"""Plays a game in Chromium, and takes a picture of every screen at three sizes.

python scripts/page_screenshots.py FOLDER [LANGUAGE]

FOLDER/manual has the pictures to copy to docs/pictures. FOLDER/all-SIZE.png has every screen of
one size. The big screen's are FOLDER/bigWIDTH-NAME.png.
It needs chromium, and the `dev` extra.
"""

import asyncio
import json
import math
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from PIL import Image
from playwright.async_api import Locator, async_playwright

from clue_client import AddBot, Configure, OptionChanges, Start, open_table
from clue_client.text.translator import Translator, translator_for
from clue_protocol.phrases import msg

sys.path.insert(0, str(Path(__file__).parent.parent))
from tests.client.ui.web.chromium import LAPTOP, PHONE, PageUser, launch
from tests.command import CLUE, LOOPBACK

IN_THE_MANUAL = {
    "browser": ("phone-go", "phone-suggest", "phone-shown", "phone-sheet"),
    "big-screen": ("big1280-turn",),
    "notes": ("notes-box", "notes-turn", "notes-sheet"),
}
WHICH_TIME = {"suggest": 3}  # later ones have more on them
SIZES = {
    "phone": ("Grandma", {**PHONE, "device_scale_factor": 2}),
    "sideways": ("Grandpa", {**PHONE, "viewport": {"width": 568, "height": 320}}),
    "laptop": ("Dad", LAPTOP),
}
BIG_WIDTHS = (1280, 1920, 3840)
BIG_SCREENS = {
    "lobby": "#big-lobby li:nth-child(6)",
    "turn": ".big-suggestion.past .art",
    "suggestion": ".big-suggestion:not(.past) ~ .big-turns li",
    "end": "#big-ending",
}
NOTED_HAND = ("scarlett", "mustard", "rope", "revolver", "hall", "kitchen")
NOTED_TURNS = (  # the keys of the buttons that enter each turn
    "who:0 name:plum name:dagger name:lounge shows:2 shown:dagger",
    "name:green name:rope name:study shows:2",
    "name:white name:wrench name:library shows:1",
)


class Reader(PageUser):
    """Finds a button by its English words, on a page in any language."""

    translate: Translator

    def button(self, name: str) -> Locator:
        words = r"\s".join(map(re.escape, self.translate(msg(name)).split())).replace("/", r"\/")
        return super().button(re.compile(rf"^{words}( \d.*)?$"))  # the chat's tab has a count


class Photographer:
    """One person's way through every screen."""

    def __init__(self, user: Reader, prefix: Path) -> None:
        self.user, self._prefix = user, prefix

    async def shoot(self, name: str, *presses: str) -> None:
        for button in presses:
            await self.user.press(button)
            await asyncio.sleep(0.3)
        await self.user.page.evaluate("document.activeElement.blur()")
        await self.user.page.screenshot(path=f"{self._prefix}-{name}.png")

    async def game(self) -> None:
        user, times = self.user, Counter[str]()
        while key := await user.next_step():
            step = re.split("[@:]", key)[0]
            if await user.page.locator(".reveal").count():
                step = "shown"
            elif step == "alert":
                step += "-" + (await user.page.inner_text("#ask h2")).split()[0].lower()
            times[step] += 1
            if times[step] <= WHICH_TIME.get(step, 1):
                await self.shoot(step)
            if times[step] == (2 if step == "roll" else 1):
                await self._side_trips(step)
            if step == "skip-effects":  # it goes by itself, and Enter could land on what follows
                await user.page.wait_for_selector("[data-do=skip-effects]", state="detached")
            else:
                await user.take(key)
        await user.button("Review").wait_for()
        await self.shoot("ending")
        await user.press("Review")
        await user.button("See it step by step").wait_for()
        await self.shoot("review")
        await self.shoot("deduction", "See it step by step")
        await self.shoot("replay", "Back", "Back", "Replay", "Turn ››", "Next step")

    async def _side_trips(self, step: str) -> None:
        user = self.user
        if step == "go":
            await self.shoot("rooms", "All rooms…")
            await user.press("Close the list")
            await user.button("All rooms…").wait_for()
        elif step == "suggest":
            await self.shoot("accuse", "Accuse…")
            await self.shoot("confirm", "Accuse")
            await user.press("No, go back")
            await user.press("Not yet")
            await user.button("Suggest").wait_for()
        elif step == "roll":
            if await user.button("Sheet").is_visible():
                for tab in ("Story", "Chat", "Sheet"):
                    await self.shoot(tab.lower(), tab)
            await self.shoot("card", "Marks and reasons…", "Why?")
            await self.shoot("menu", "Close", "Menu")
            await self.shoot("transfer", "Move your seat to another device")
            await self.shoot("people", "Close", "Menu", "Who is here")
            await user.press("Close")
            await user.page.wait_for_selector("dialog", state="hidden")


async def shoot_big_screen(screen: PageUser, folder: Path, name: str) -> None:
    """Waits for a moment of the game, or else for its end, and takes it at each size."""
    await screen.page.wait_for_selector(f"{BIG_SCREENS[name]}, #big-ending", timeout=0)
    for width in BIG_WIDTHS:
        await screen.page.set_viewport_size({"width": width, "height": width * 9 // 16})
        await screen.page.screenshot(path=folder / f"big{width}-{name}.png")
    await screen.page.set_viewport_size(LAPTOP["viewport"])


async def follow_on_big_screen(screen: PageUser, folder: Path) -> None:
    for name in ("turn", "suggestion", "end"):
        await shoot_big_screen(screen, folder, name)


async def photograph_notes(person: Photographer) -> None:
    """Keeps notes of the first round of a game on a real board."""
    page = person.user.page

    async def tap(*keys: str) -> None:
        for key in keys:
            await page.locator(f'[data-do^="{key}"]').first.press("Enter")
            await asyncio.sleep(0.5)

    await page.wait_for_selector("#boxes")
    await person.shoot("box")
    await tap("step:players")
    for seat, name in enumerate(("Ann", "Bob", "Cat")):
        await page.fill(f"[name=player{seat}]", name)
    await page.press("#names .next", "Enter")
    await tap(*(f"hand:{card}" for card in NOTED_HAND), "next:hand")
    for turn in NOTED_TURNS:
        await tap(*turn.split())
    await tap("name:peacock", "name:candlestick")
    await person.shoot("turn")
    await person.shoot("sheet", "Sheet")


async def photograph(ready: dict[str, str], folder: Path, language: str) -> None:
    async with (
        async_playwright() as playwright,
        open_table(ready["invite"], "Mum", watch=True) as owner,
    ):
        browser, people = await launch(playwright), []

        async def visit(link: str, size: Mapping[str, object]) -> Reader:
            user = await Reader.at(browser, link, size, reduced_motion="reduce", locale=language)
            user.translate = translator_for(language)
            return user

        note_taker = await visit(f"{ready['browser']}/#notes", SIZES["phone"][1])
        await photograph_notes(Photographer(note_taker, folder / "notes"))
        link = f"{ready['browser']}/#{owner.invite.rpartition('/')[2]}"
        for kind, (name, size) in SIZES.items():
            user = await visit(link, size)
            people.append(Photographer(user, folder / kind))
            await user.page.fill("#field-name", name)
            await people[-1].shoot("entry")
            await user.press("Take a seat")
            await user.page.wait_for_selector("#lobby")
        for intent in (*[AddBot()] * 3, Configure(OptionChanges(bot_seconds=0))):
            await owner.send(intent)
        for person in people:
            await person.shoot("lobby")
        screen = await visit(link.replace("/#", "/screen#"), LAPTOP)
        await shoot_big_screen(screen, folder, "lobby")
        await owner.send(Start())
        await asyncio.gather(
            follow_on_big_screen(screen, folder), *(person.game() for person in people)
        )


def side_by_side(files: list[Path], columns: int, gap: int = 24) -> Image.Image:
    pictures = [Image.open(file) for file in files]
    width, height = (length + gap for length in pictures[0].size)
    rows = math.ceil(len(pictures) / columns)
    whole = Image.new("RGB", (columns * width + gap, rows * height + gap), "#55535e")
    for at, picture in enumerate(pictures):
        whole.paste(picture, (gap + at % columns * width, gap + at // columns * height))
    return whole


def save_for_manual(folder: Path) -> None:
    """Saves each picture with a palette, which makes its file several times smaller."""
    (folder / "manual").mkdir(exist_ok=True)
    for name, parts in IN_THE_MANUAL.items():
        whole = side_by_side([folder / f"{part}.png" for part in parts], len(parts))
        small = whole.quantize(method=Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
        small.save(folder / "manual" / f"{name}.png", optimize=True)


def main(folder: Path, language: str = "en") -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(CLUE_HOME=home, CLUE_NO_DISCOVERY="1")
        command = [CLUE, "serve", *LOOPBACK, "--json", "--browser", "--browser-port", "0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
            try:
                asyncio.run(photograph(json.loads(server.stdout.readline()), folder, language))
            finally:
                server.terminate()
    save_for_manual(folder)
    for kind, columns in zip([*SIZES, "big1280"], (7, 4, 3, 2), strict=True):
        side_by_side(sorted(folder.glob(f"{kind}-*.png")), columns).save(folder / f"all-{kind}.png")


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])

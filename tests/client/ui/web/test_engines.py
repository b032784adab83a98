"""A whole game in each browser engine, as a phone on the Wi-Fi meets it: on plain http.

With CLUE_SCREENSHOTS=FOLDER, each kind of screen is saved there.
"""

import asyncio
import json
import math
import os
import re
from pathlib import Path

import pytest

from tests.client.ui.web.chromium import LAPTOP, NEXT_STEP, PATIENCE_MS
from tests.client.ui.web.engines import ENGINES, SIZE
from tests.command import ROOT
from tests.luck import SAME_LUCK
from tests.namespaces import namespaces

ADDRESS = "192.168.77.1"  # a browser would count 127.0.0.1 as a secure context
SERVE = ("serve", "--bind", ADDRESS, "--browser", "--json")
SIDEWAYS = {"width": 568, "height": 320}
# Each is one tap in the menu.
QUICK_GAME = (("Your help", "notes"), ("Your help", "full"), ("Bots' pace", "instant"))

UNTIL = """(async () => {
  const find = (selector) => document.querySelector(selector), end = Date.now() + %d;
  while (Date.now() < end) {
    const found = %s;
    if (found) return found instanceof Node || found;
    await new Promise((resolve) => setTimeout(resolve, 30));
  }
})()"""
# Where a finger reaches the element, once it has scrolled there. Nothing, while it is covered.
# The spots are near its left end, which stays put when another button joins its row.
SPOTS = """((selector, text) => {
  for (const element of document.querySelectorAll(selector)) {
    if (!element.textContent.includes(text)) continue;
    element.scrollIntoView({ block: "nearest" });
    const { x, y, height } = element.getBoundingClientRect();
    const spots = [12, 72]
      .map((inset) => [x + inset, y + height / 2].map(Math.round))
      .filter((spot) => element.contains(document.elementFromPoint(...spot)));
    if (spots.length) return spots;
  }
})(...%s)"""
HAS_DECODERS = """new Audio().canPlayType('video/mp4; codecs="avc1.42E01E, mp4a.40.2"')"""
AT_REST = """Promise.allSettled(document.getAnimations().map((animation) => animation.finished))
  .then(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))))"""


class Player:
    """Someone who uses the page by tapping where things are drawn."""

    def __init__(self, browser):
        self.browser, self._photographed = browser, set()
        self._finger = (0, 0)

    async def until(self, condition):
        """Waits for a JavaScript expression to be true, and returns its value."""
        found = await self.browser.evaluate(UNTIL % (PATIENCE_MS, condition))
        assert self.browser.errors == []
        if not found:
            await self.photograph("stuck")
            text = await self.browser.evaluate("document.body.innerText")
            pytest.fail(f"It never became true:\n{condition}\n\nThe page says:\n{text}")
        return found

    async def sees(self, text, within):
        await self.until(f"find({within!r})?.innerText.includes({text!r})")

    async def tap(self, selector, text=""):
        """Taps an element as far as it can from the last tap, or else waits a second first.

        The page takes a quick tap in the same place for a slip of the finger.
        """
        find_spots = SPOTS % json.dumps([selector, text])
        spots = await self.until(find_spots)
        if all(math.dist(spot, self._finger) < 50 for spot in spots):
            await asyncio.sleep(1)
            spots = await self.until(find_spots)
        self._finger = max(spots, key=lambda spot: math.dist(spot, self._finger))
        await self.browser.tap(*self._finger)

    async def fill(self, field, text):
        await self.tap(field)
        await self.browser.type(text)

    async def photograph(self, name):
        if (folder := os.environ.get("CLUE_SCREENSHOTS")) and name not in self._photographed:
            self._photographed.add(name)
            await self.browser.evaluate(AT_REST)
            engine = type(self.browser).__name__.lower()
            Path(folder).mkdir(exist_ok=True)
            Path(folder, f"{engine}-{name}.png").write_bytes(await self.browser.screenshot())

    async def play(self, until=None):
        """Taps each next step, up to the kind that is named or to the end of the game."""
        while (key := await self.until(f"({NEXT_STEP})()")) is not True:
            kind = re.split("[@:]", key)[0]
            await self.photograph(kind)
            if kind == until:
                return
            if kind != "skip-effects":  # which goes by itself, perhaps just before the tap
                await self.tap(f"button[data-do='{key}']")
            if kind == "check-accusation":
                await self.tap("dialog button", "Yes, accuse")
            await self.until(f"({NEXT_STEP})() !== {key!r}")


@pytest.fixture
def lone_computer():
    with namespaces(1) as [computer], computer.entered():
        computer.ip(f"address add {ADDRESS}/32 dev lo")
        yield


@pytest.mark.timeout(600)
@pytest.mark.parametrize("engine", ENGINES)
async def test_a_whole_game_on_a_phone(engine, lone_computer, start, tmp_path):
    (home := tmp_path / engine).mkdir()
    async with ENGINES[engine].started(home) as browser:
        server = start(*SERVE, prefix=SAME_LUCK, cwd=ROOT)  # or a bot may win before Mia has rolled
        await browser.open(server.next("ready")["browser"])
        facts = await browser.evaluate("[isSecureContext, innerWidth, innerHeight]")
        assert facts == [False, SIZE["width"], SIZE["height"]]
        mia = Player(browser)
        await open_a_table(mia)
        await mia.play(until="roll")
        await look_around(mia)
        if await browser.evaluate(HAS_DECODERS):
            await mia.until("find('#keeps-awake').currentTime > 0 && !find('#keeps-awake').paused")

        hand = await mia.until("find('#hand ul').textContent")
        await browser.reload()
        assert await mia.until("find('#hand ul')?.textContent") == hand
        await mia.until("find('#hand use').getBBox().width > 0")  # its picture has come

        await mia.play()
        await mia.sees("Fair game", "#verdict")
        await mia.photograph("ending")
        await open_the_big_screen(mia)


async def open_a_table(mia):
    await mia.until("find('#field-name')")
    await mia.photograph("front")
    await mia.fill("#field-name", "Mia")
    await mia.tap("#next")
    for seats in (2, 3):
        await mia.tap("button", "Add a bot")
        await mia.until(f"find('#seats').children.length === {seats}")
    await mia.photograph("lobby")
    await mia.tap("#next", "Start")
    await mia.until("find('#hand li')")


async def look_around(mia):
    for tab in ("sheet", "story", "chat"):
        await mia.tap(f"button[data-tab={tab}]")
        await mia.until(f"getComputedStyle(find('#{tab}')).visibility === 'visible'")
        await mia.photograph(tab)
        await turn_the_phone(mia, tab)
    await mia.fill("#chat-text", "good luck")
    await mia.tap("#send")
    await mia.sees("good luck", "#chat .said")
    await mia.tap("#tabs button", "Menu")
    await mia.until("find('dialog:modal')")
    await mia.photograph("menu")
    for setting, value in QUICK_GAME:
        row = f'dialog [aria-label="{setting}"]'
        await mia.tap(f"{row} .value + button")
        await mia.sees(value, f"{row} .value")
    await mia.tap("dialog [data-closes]")
    await mia.until("!find('dialog:modal')")
    await mia.tap("button[data-tab=stage]")
    await turn_the_phone(mia, "board")


async def turn_the_phone(mia, name):
    """Sideways, the tabs are beside the pane, and upright they are under it."""
    await mia.browser.resize(SIDEWAYS)
    await mia.until("find('#tabs').offsetLeft > innerWidth / 3")
    await mia.photograph(f"{name}-sideways")
    await mia.browser.resize(SIZE)
    await mia.until("find('#tabs').offsetLeft === 0")


async def open_the_big_screen(mia):
    """Shows the ending there, and then the board of the next game."""
    link = await mia.browser.evaluate("location.href")

    async def show(name):
        await mia.browser.resize(LAPTOP["viewport"])
        await mia.browser.open(link.replace("/#", "/screen#"))
        await mia.until(f"find('#{name}')")
        await mia.photograph(name)

    await show("big-ending")
    await mia.sees("Fair game", "#big-ending")
    await mia.browser.open(link)
    await mia.tap("#next", "Rematch")
    await mia.tap("#next", "Start")
    await mia.until("find('#hand li')")
    await show("big-game")
    assert await mia.until("find('#board')?.getBoundingClientRect().height") > 600

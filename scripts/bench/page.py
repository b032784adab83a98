"""Benchmarks of the page: what it is sent, what it costs the host, and how smooth it is.

The host is `clue serve --browser`. But for the one in Chromium, each browser is a socket that
speaks as the page does, so a time ends when the HTML arrives.
"""

import asyncio
import os
import re
import statistics
import subprocess
import tempfile
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from itertools import cycle
from typing import get_args
from urllib.parse import urlsplit

import aiohttp
import psutil
from measuring import CLUE, compare, spread
from playwright.async_api import async_playwright

from clue_client.storage.settings import HelpLevel
from clue_client.text.catalogues import languages
from clue_client.ui.web.frames import PING_ANSWER_BYTES
from tests.client.ui.web.chromium import PHONE, PageUser, launch
from tests.client.ui.web.recorder import recording
from tests.client.ui.web.socket_page import SocketPage
from tests.command import LOOPBACK

IDLE_SECONDS = 10
PAUSE_SECONDS = 0.1  # between one tap's last screen and the next tap
END = "end@"
MOVES = ("roll@", "go@", "suggest@", "answer@", END)  # each changes every page's story
PAGE_WORK = ("ScriptDuration", "RecalcStyleDuration", "LayoutDuration")
# Notes the time from each message to the end of its paint, and between frames while a token walks.
STOPWATCH = """() => {
    window.times = { paint: [], frame: [] };
    socket.addEventListener("message", ({ timeStamp }) => requestAnimationFrame(() => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => times.paint.push(performance.now() - timeStamp);
        port2.postMessage(null);
    }));
    let last;
    (function onFrame(now) {
        if (last) times.frame.push(now - last);
        last = document.getAnimations().some((it) => it.effect.target.matches(".token")) && now;
        requestAnimationFrame(onFrame);
    })();
}"""


def _panel_keys(page: SocketPage) -> list[str]:
    return re.findall('data-do="([^"]*@[^"]*)"', page.regions["ask"])


def _preparation(page: SocketPage) -> str | None:
    """Returns the key of what must be tapped before a move."""
    keys = _panel_keys(page)
    if alert := next((key for key in keys if key.startswith("alert")), None):
        return alert
    return page.unchosen() if keys else None


class Table:
    """One host, and a table there at which nobody accuses, so that the game goes on."""

    def __init__(self, host: psutil.Popen, http: aiohttp.ClientSession) -> None:
        self.host, self._http = host, http
        self.pages: list[SocketPage] = []
        self.link, self.pause = "", PAUSE_SECONDS
        self.seconds: list[float] = []  # from each move to its last page
        self.turns: list[tuple[SocketPage, list[int]]] = []  # whose, and the bytes to each page
        self._counted: dict[SocketPage, int] = {}  # frames, as far as the last turn
        self._changed, self.listeners = asyncio.Event(), list[asyncio.Task[None]]()

    @property
    def cpu_seconds(self) -> float:
        return sum(self.host.cpu_times()[:2])

    async def open(self, url: str, name: str) -> None:
        opener = await SocketPage.open(self._http, url)
        await opener.tap("answer", name=name)
        self.link = url + await opener.until(lambda: opener.updates[-1].get("go"))
        await opener.socket.close()
        self.pages.append(await SocketPage.open(self._http, self.link, opener.secret))

    async def seat(self, name: str, choice: str = "play", **options: object) -> None:
        page = await SocketPage.open(self._http, self.link, **options)
        self.pages.append(await page.sit(name, choice))

    async def start(self) -> None:
        await self.pages[0].tap("start")
        for page in self.pages:
            await page.until(lambda page=page: page.screen == "game")
        self.listeners = [asyncio.create_task(self._listen(page)) for page in self.pages]

    async def play(self, moves: int) -> float:
        """Makes that many moves, and returns the host's CPU time for them and their other taps."""
        before, until = self.cpu_seconds, len(self.seconds) + moves
        while len(self.seconds) < until:
            await asyncio.sleep(self.pause)
            self._changed.clear()
            if not await self._step():
                await self._changed.wait()
        return self.cpu_seconds - before

    async def _step(self) -> bool:
        """Sends an alert away, chooses a room or a card, or moves. False if no page is asked."""
        for page in self.pages:
            if key := _preparation(page):
                await page.send(key)
                while _preparation(page) == key:
                    await self._until_changed()
                return True
        for page in self.pages:
            keys = _panel_keys(page)
            if key := next((it for move in MOVES for it in keys if it.startswith(move)), None):
                await self._move(page, key)
                return True
        return False

    async def _move(self, mover: SocketPage, key: str) -> None:
        stories, began = [page.regions["story"] for page in self.pages], time.perf_counter()
        await mover.send(key)
        while any(p.regions["story"] is was for p, was in zip(self.pages, stories, strict=True)):
            await self._until_changed()
        self.seconds.append(time.perf_counter() - began)
        if key.startswith(END):
            self.turns.append((mover, [self.new_bytes(page) for page in self.pages]))

    def new_bytes(self, page: SocketPage) -> int:
        counted, self._counted[page] = self._counted.get(page, 0), len(page.frame_sizes)
        return sum(page.frame_sizes[counted:])

    async def _until_changed(self) -> None:
        self._changed.clear()
        await self._changed.wait()

    async def _listen(self, page: SocketPage) -> None:
        while True:
            await page.read()
            page.updates.clear()
            self._changed.set()

    def bytes_a_turn(self) -> str:
        """Sums up the last twelve turns."""
        turns = [(self.pages.index(mover), sizes) for mover, sizes in self.turns[-12:]]
        mean = statistics.mean(size for _, sizes in turns for size in sizes)
        own = statistics.mean(sizes[at] for at, sizes in turns)
        return f"{mean / 1000:.1f} kB a turn to a page; {own / 1000:.1f} kB in its own turn"


@asynccontextmanager
async def opened(name: str = "Owner") -> AsyncIterator[Table]:
    """Runs a host, and opens a table there."""
    command = [*CLUE, "serve", *LOOPBACK, "--browser", "--browser-port=0"]
    command += ["--limit=taps_per_second=9999"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"CLUE_HOME": home}
        with psutil.Popen(command, env=environment, text=True, **pipes) as host:
            async with aiohttp.ClientSession() as http:
                table = Table(host, http)
                try:
                    await table.open(
                        next(it.strip() for it in host.stdout if "http://" in it), name
                    )
                    yield table
                finally:
                    for listener in table.listeners:
                        listener.cancel()
                    host.terminate()


async def cpu_by_turns(tables: Sequence[Table], moves: int) -> list[float]:
    """Returns each host's CPU for a move, in milliseconds. They take turns, to share any load."""
    rounds = [[await table.play(10) for table in tables] for _ in range(moves // 10)]
    return [1000 * sum(seconds) / moves for seconds in zip(*rounds, strict=True)]


async def page() -> None:
    """Measures bytes, latency, CPU and memory over 200 moves, with six players and six watchers."""
    async with opened() as table:
        memory = table.host.memory_info().rss
        for number in range(1, 12):
            await table.seat(f"Guest {number}", "play" if number < 6 else "watch")
        await table.start()
        cpu = await table.play(110)
        print(f"around move 84: {table.bytes_a_turn()}")
        cpu += await table.play(90)
        print(f"a tap to the last of 12 pages: {spread([1000 * it for it in table.seconds])}")
        print(f"the host's CPU for each move: {1000 * cpu / 200:.1f} ms")
        print(f"memory: {(table.host.memory_info().rss - memory) / 11e6:.1f} MB a browser")
        for number in range(60):
            await table.pages[1].send("say", text=f"This is line {number} of the chat.")
            await asyncio.sleep(0.2)
            size = table.new_bytes(table.pages[2])
        print(f"the 60th line of chat: {size / 1000:.1f} kB to a page")
        before = table.cpu_seconds
        await asyncio.sleep(IDLE_SECONDS)
        print(f"idle: {100 * (table.cpu_seconds - before) / IDLE_SECONDS:.1f}% of a core")


async def long_page(moves: int = 5000) -> None:
    """Measures the page late in a very long game of three, by turns with a new game."""
    async with opened() as old, opened() as new:
        for table in (old, new):
            await table.seat("Bob")
            await table.seat("Cat")
            await table.start()
            table.pause = 0
        await new.play(200)  # until the story is as long as a page is shown
        await old.play(moves - 100)
        old.pause = new.pause = PAUSE_SECONDS / 4
        late, early = await cpu_by_turns([old, new], 200)
        print(f"around move {moves}: {old.bytes_a_turn()}")
        compare("the host's CPU for a move, then and at move 300", late, early, "ms")
        compare("its memory", *(it.host.memory_info().rss / 1e6 for it in (old, new)), "MB")


async def frames() -> None:
    """Counts the drawings that overflow a frame, with the longest names, at each level of help."""
    for level in get_args(HelpLevel):
        async with opened("W" * 24) as table:
            for letter, language in zip("一二三四五", cycle(languages())):
                await table.seat(letter * 24, hello={"languages": [language]})
            for page in table.pages:
                await _choose_level(page, level)
            await table.start()
            table.pause = PAUSE_SECONDS / 4
            await table.play(200)
            shares = [
                need / size
                for page in table.pages
                for need, size in zip(page.unpadded_sizes, page.frame_sizes, strict=True)
                if size > 2 * PING_ANSWER_BYTES
            ]
            late, median = sum(share > 1 for share in shares), statistics.median(shares)
            print(f"{level}: {late} of {len(shares)} drawings did not fit;", end=" ")
            print(f"the median fills {median:.0%} of its frame, and the fullest {max(shares):.0%}")


async def _choose_level(page: SocketPage, level: HelpLevel) -> None:
    levels = get_args(HelpLevel)
    await page.tap("menu")
    for _ in range((levels.index(level) - levels.index("facts")) % len(levels)):
        await page.tap("setting:help:next")
    await page.tap("close")


async def chromium() -> None:
    """Measures the first and second load, and a player's page with the CPU slowed four times."""
    async with opened() as table, async_playwright() as playwright:
        browser, address = await launch(playwright), urlsplit(table.link)
        async with recording(address.port) as (url, connections):
            user = await PageUser.at(browser, "about:blank", PHONE)
            for load in ("first", "second"):
                before = sum(len(it.response) for it in connections)
                await user.page.goto("about:blank")
                await user.page.goto(f"{url}/#{address.fragment}")
                await user.page.wait_for_selector("#field-name")
                await user.page.wait_for_load_state("networkidle")
                size = sum(len(it.response) for it in connections) - before
                print(f"the {load} load, with headers and the first screen: {size / 1000:.1f} kB")
            await user.sit("Mia")
            for number in range(4):
                await table.seat(f"Guest {number}")
            await table.start()
            devtools = await user.page.context.new_cdp_session(user.page)
            await devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
            await devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
            await user.page.evaluate(STOPWATCH)
            table.pause = 0.8  # for a token to finish its walk
            async with asyncio.TaskGroup() as tasks:
                playing = tasks.create_task(user.play())
                await table.play(40)
                playing.cancel()
            times = await user.page.evaluate("times")
            metrics = (await devtools.send("Performance.getMetrics"))["metrics"]
            await browser.close()
        print(f"slowed four times, from a message to its paint: {spread(times['paint'])}")
        work = sum(it["value"] for it in metrics if it["name"] in PAGE_WORK)
        print(f"CPU in script, style and layout: {1000 * work / len(times['paint']):.0f} ms each")
        print(f"between frames while a token walks: {spread(times['frame'])}")

"""Measures the page: its first load, a tap's way to twelve screens, and the cost of a browser.

python scripts/bench_browser.py [TAPS]

The host is the installed `clue serve --browser`. Each browser is a socket that speaks as page.js
does, so a time ends when the last of them has the new HTML. It needs the `test` extra.
"""

import asyncio
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import aiohttp
import psutil

from clue_client.ui.web.rendering import STATIC_TYPES

sys.path.insert(0, str(Path(__file__).parent.parent))
from tests.client.ui.web.socket_page import SocketPage
from tests.command import CLUE, LOOPBACK

BROWSERS, IDLE_SECONDS = 12, 10
PAUSE_SECONDS = 0.1  # between one tap's last screen and the next tap
MOVES = ("roll", "go", "suggest", "answer", "end")  # each changes every screen


def cpu_seconds(host: psutil.Process) -> float:
    return sum(host.cpu_times()[:2])


async def idle_percent(host: psutil.Process) -> float:
    await asyncio.sleep(1)
    before = cpu_seconds(host)
    await asyncio.sleep(IDLE_SECONDS)
    return 100 * (cpu_seconds(host) - before) / IDLE_SECONDS


async def first_load(http: aiohttp.ClientSession, link: str) -> int:
    """Returns the bytes sent for the document, every static file, and the padded first screen."""
    paths = ["/", *(f"/static/{name}" for name in STATIC_TYPES)]
    files = [await http.get(link.partition("/#")[0] + path) for path in paths]
    page = await SocketPage.open(http, link)
    await page.sees("Your name")
    await page.socket.close()
    return sum(file.content_length or 0 for file in files) + sum(page.frame_sizes)


async def listen(page: SocketPage, changed: asyncio.Event) -> None:
    while True:
        await page.read()
        changed.set()


async def time_taps(pages: list[SocketPage], count: int) -> list[float]:
    """From each move until every page's story has it. Nobody accuses, so the game goes on."""
    changed, seconds = asyncio.Event(), []
    listeners = [asyncio.create_task(listen(page, changed)) for page in pages]

    def move_of(page: SocketPage) -> str | None:
        return next(filter(None, (page.key(f"{move}@") for move in MOVES)), None)

    while len(seconds) < count:
        await asyncio.sleep(PAUSE_SECONDS)
        if alerted := [(page, key) for page in pages if (key := page.key("alert"))]:
            for page, key in alerted:
                await page.send(key)
        elif chooser := next(filter(SocketPage.unchosen, pages), None):
            await chooser.send(chooser.unchosen())
        elif mover := next(filter(move_of, pages), None):
            key, stories = move_of(mover), [page.regions["story"] for page in pages]
            began = time.perf_counter()
            await mover.send(key)
            while any(p.regions["story"] is was for p, was in zip(pages, stories, strict=True)):
                changed.clear()
                await changed.wait()
            seconds.append(time.perf_counter() - began)
    for listener in listeners:
        listener.cancel()
    return seconds


async def measure(host: psutil.Popen, url: str, taps: int) -> None:
    async with aiohttp.ClientSession() as http:
        opener = await SocketPage.open(http, url)
        await opener.tap("answer", name="Owner")
        link = url + await opener.until(lambda: opener.updates[-1].get("go"))
        await opener.socket.close()
        print(f"first load: {await first_load(http, link) / 1000:.0f} kB")
        alone, memory = await idle_percent(host), host.memory_info().rss
        pages = [await SocketPage.open(http, link, opener.secret)]
        for number in range(1, BROWSERS):  # six play, and six watch
            page = await SocketPage.open(http, link)
            pages.append(await page.sit(f"Guest {number}", "play" if number < 6 else "watch"))
        await pages[0].tap("start")
        for page in pages:
            await page.until(lambda page=page: page.screen == "game")

        before = cpu_seconds(host)
        seconds = await time_taps(pages, taps)
        cpu = (cpu_seconds(host) - before) / taps
        median, p95 = statistics.median(seconds), statistics.quantiles(seconds, n=20)[-1]
        print(f"a tap to the last of {BROWSERS}: median {median:.3f} s, p95 {p95:.3f} s")
        print(f"the host's CPU for each tap: {cpu:.3f} s")
        print(f"memory: {(host.memory_info().rss - memory) / BROWSERS / 1e6:.1f} MB a browser")
        listeners = [asyncio.create_task(listen(page, asyncio.Event())) for page in pages]
        print(f"idle: {await idle_percent(host):.1f}% of a core, and {alone:.1f}% with none")
        for listener in listeners:
            listener.cancel()
        print(f"load average: {psutil.getloadavg()[0]:.1f}, on {psutil.cpu_count()} cores")


def main(taps: int = 200) -> None:
    with tempfile.TemporaryDirectory() as home:
        command = [CLUE, "serve", *LOOPBACK, "--browser", "--browser-port", "0"]
        environment = {**os.environ, "CLUE_HOME": home, "CLUE_NO_DISCOVERY": "1"}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        with psutil.Popen(command, env=environment, text=True, **pipes) as host:
            try:
                url = next(line.strip() for line in host.stdout if "http://" in line)
                asyncio.run(measure(host, url, taps))
            finally:
                host.terminate()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

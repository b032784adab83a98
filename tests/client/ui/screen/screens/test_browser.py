"""The lobby's key that lets phones in, in the real command."""

import re
import sys

import aiohttp
import pytest

from tests.client.ui.screen.emulator import SMALL
from tests.client.ui.screen.process import Process
from tests.client.ui.web.socket_page import SocketPage
from tests.command import LOOPBACK


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a pseudo-terminal")
async def test_qr_codes_seat_a_browser_and_move_the_hosts_seat():
    window = await Process(SMALL).start("host", "--name", "Ann", *LOOPBACK)
    try:
        await window.shows("p phones")
        window.press("p")
        await window.shows("Play in a browser", "█▀", "Here: Ann.")
        await window.shows("The game has not started.")
        await window.until(lambda: "Enter to deal" not in window)
        link = re.search(r"http://127\.0\.0\.1:\d+/#\w+", window.written)[0]
        async with aiohttp.ClientSession() as http:
            await (await SocketPage.open(http, link)).sit("Mia")
            await window.shows("Here: Ann and Mia.")
            window.press("enter")
            await window.shows("Enter to deal")
            window.press("m")
            await window.shows("Move your seat to another device")
            window.click(*window.find("Move your seat"))
            await window.shows("Scan the code with your phone", "█▀", f"{link}/")
            window.press("enter")
            await window.shows("Enter to deal")
            window.press(":transfer")
            await window.shows(":transfer")
            window.press("enter")
            await window.shows("Scan the code with your phone", "█▀", f"{link}/")
    finally:
        await window.close()

"""Browsers keep their seats when a tunnel's address changes. The tunnel is nginx, on loopback."""

import asyncio
import hashlib
import hmac
import re
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from playwright.async_api import async_playwright, expect

from tests.client.ui.web.chromium import CHROMIUM, PHONE, PageUser, launch
from tests.command import LOOPBACK
from tests.games.test_tunnel import ANY_PAGE_PORT, message_in
from tests.tunnel import StandInTunnel

IN_GAME = "body[data-screen=game]"
MADE_UP = "https://127.0.0.1:1"  # a player's own address, which the test answers for


async def hand_at(user, link):
    await user.page.wait_for_url(link)
    await user.page.wait_for_selector(IN_GAME)
    return (await user.page.locator("#hand").text_content()).split()[0]  # the cards, run together


async def paste(user, text):
    await user.page.get_by_label("Paste it here").fill(text)
    await user.press("Back to my seat")


@pytest.mark.skipif(not CHROMIUM, reason="chromium is not installed")
async def test_a_table_of_browsers_gets_back_with_no_word_from_the_owner(
    start, tmp_path, monkeypatch
):
    tunnel = StandInTunnel(tmp_path, monkeypatch)
    wait = partial(asyncio.get_running_loop().run_in_executor, ThreadPoolExecutor(1))
    ann = start("host", *LOOPBACK, "--name", "Ann", "--tunnel", "ssh", *ANY_PAGE_PORT)
    _, link = await wait(message_in, ann)
    async with async_playwright() as playwright:
        browser = await launch(playwright)
        mia, bob = users = [await PageUser.at(browser, link, PHONE) for _ in range(2)]
        requests = []
        for user, name in ((mia, "Mia"), (bob, "Bob")):
            user.page.context.on("request", lambda request: requests.append(request.url))
            await user.sit(name)
        ann.type("start")
        hands = [await hand_at(user, link) for user in users]

        tunnel.change_address()  # pages that are still connected follow by themselves
        _, link = await wait(message_in, ann)
        assert [await hand_at(user, link) for user in users] == hands

        await bob.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
        ann.type("say mark")  # so that no absence during the move is taken for the next one
        await wait(ann.sees, "mark")
        before = len(ann.lines)
        await bob.page.goto("about:blank")  # his phone discards the page
        tunnel.kill()
        message, new_link = await wait(message_in, ann)
        while "Bob is away" not in "".join(ann.lines[before:]):
            await wait(ann.line)
        await bob.page.goto(new_link)  # and he first tries the new link, as anyone would
        await bob.sees("Open that one again")
        await bob.page.get_by_label("Your name").fill("Bob")
        await bob.page.get_by_label("Your name").press("Enter")
        for button in ("Yes", "Go on"):
            await bob.press(button)
        await bob.sees("Waiting for")
        await bob.page.goto(link)

        # Mia is sent to a made-up address, and its owner tries what it was given at the real one.
        await mia.page.route(f"{MADE_UP}/", lambda route: route.fulfill(body="Thanks"))
        await paste(mia, "javascript:alert(1)")
        await mia.sees("not a new link")
        await paste(mia, f"{MADE_UP}/#CODE")
        await mia.page.wait_for_url(re.compile("~"))
        thief = await PageUser.at(browser, f"{new_link}~{mia.page.url.split('~')[1]}", PHONE)
        await expect(thief.page.get_by_label("Your name")).to_have_value("")
        await mia.page.goto(link)

        for user in users:
            await paste(user, message)
        assert [await hand_at(user, new_link) for user in users] == hands

        # A link that carries Bob's proof does not take Mia's seat from her.
        secret = await bob.page.evaluate("recall('private-secret')")
        name = hashlib.sha256(secret.encode()).hexdigest()[:32]
        proof = hmac.digest(name.encode(), new_link.partition("/#")[0].encode(), "sha256").hex()
        await mia.page.goto("about:blank")
        await mia.page.goto(f"{new_link}~{proof}")
        assert await hand_at(mia, new_link) == hands[0]
        assert not [url for url in requests if re.search("[0-9a-f]{32}", url.partition("#")[0])]
        await browser.close()

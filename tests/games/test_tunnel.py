"""`--tunnel`, through a stand-in made of real nginx. No provider is ever contacted."""

import asyncio
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import psutil
import pytest
from playwright.async_api import async_playwright

from clue_protocol.invite import read_invite
from tests.client.ui.web.chromium import CHROMIUM, PHONE, PageUser, launch
from tests.command import LOOPBACK, run
from tests.games.test_line_mode import follow_hints
from tests.server.net.test_tunnel import CLOUDFLARED
from tests.tunnel import StandInTunnel

ANY_PAGE_PORT = ("--browser-port", "0")


@pytest.fixture
def tunnel(tmp_path, monkeypatch):
    return StandInTunnel(tmp_path, monkeypatch)


def message_in(host):
    """The next message to paste, and its link."""
    host.sees("Paste this")
    first = len(host.lines)
    host.sees("To install it")
    message = "".join(host.lines[first:])
    return message, re.search(r"https://127\S+", message)[0]


@pytest.mark.skipif(not CHROMIUM, reason="chromium is not installed")
async def test_a_browser_and_a_terminal_play_on_when_the_tunnel_comes_back_elsewhere(
    start, tunnel, tmp_path
):
    # Not the loop's own threads, which it would wait for if the test failed in mid-read.
    wait = partial(asyncio.get_running_loop().run_in_executor, ThreadPoolExecutor(3))
    speed = ("--rules", "speed", "--help-level", "full", "--name", "Ann")
    ann = start("host", *LOOPBACK, *speed, "--tunnel", tunnel.command, *ANY_PAGE_PORT)
    message, link = await wait(message_in, ann)

    def as_bob(message):
        home = {**os.environ, "CLUE_HOME": str(tmp_path / "bob")}
        return start("join", message, "--name", "Bob", "--help-level", "full", env=home)

    async with async_playwright() as playwright:
        browser = await launch(playwright)
        options = {"ignore_https_errors": True, "reduced_motion": "reduce"}
        bob = as_bob(message)
        await wait(ann.sees, "Bob has come in through the tunnel")
        mia = await PageUser.at(browser, link, PHONE, **options)
        await mia.sit("Mia")
        await wait(ann.sees, "Mia has come in through the tunnel")
        ann.type("invite")
        assert "(used by Mia)" in await wait(ann.sees, "Link for browsers")
        assert "(used by Bob)" in await wait(ann.sees, "Invite for players anywhere")
        ann.type("start")
        await mia.page.wait_for_selector("body[data-screen=game]")
        await wait(bob.sees, "Your hand")

        tunnel.kill()
        new_message, new_link = await wait(message_in, ann)
        assert new_link != link and read_invite(new_message).code == read_invite(message).code
        assert "join by that" in await wait(bob.sees, "The connection was lost")
        bob.kill()

        doubter = as_bob(str(read_invite(new_message)).partition("#")[0])
        doubter.type("no")
        await wait(doubter.sees, "Did the host themselves send it?")
        assert await wait(doubter.finish) == 1, "without the token, the name is someone else's"
        bob = as_bob(new_message)  # with its fingerprint, it needs no confirming
        await wait(bob.sees, "You are Bob")

        while "Mia is away" not in "".join(ann.lines):
            await wait(ann.line)
        mia = await PageUser.at(browser, new_link, PHONE, **options)
        await mia.page.get_by_label("Your name").fill("Mia")
        for button in ("Ask for a seat", "Yes", "Go on"):
            await mia.press(button)
        ann.type(re.search(r"allow \d+", await wait(ann.sees, "Is this Mia?"))[0])
        await mia.page.wait_for_selector("body[data-screen=game]")

        ann.type("")  # says again what is asked of her, if anything
        *screens, _ = await asyncio.gather(
            wait(follow_hints, ann), wait(follow_hints, bob), mia.play()
        )
        assert all("Fair game" in screen for screen in screens)
        await browser.close()


def test_the_ready_line_names_the_tunnel_and_a_killed_host_ends_it(start, tunnel):
    server = start("serve", *LOOPBACK, "--json", "--tunnel", tunnel.command, *ANY_PAGE_PORT)
    ready = server.next("ready")
    address = ready["browser"].removeprefix("https://")
    pin = read_invite(ready["invite"]).fingerprint
    assert ready["public_invite"] == f"wss://{address}#{pin}" and "public_problem" not in ready
    ann = start("pipe", ready["public_invite"], "--name", "Ann", "--create")
    assert re.fullmatch(rf"wss://{address}/\w+#{pin}", ann.next("seated")["invite"])

    nginx = psutil.Process(tunnel.pid)
    server.kill()
    nginx.wait(60)


def test_a_blocking_script_leaves_a_tunnel_quietly(start, tunnel):
    server = start("serve", *LOOPBACK, "--json", "--tunnel", tunnel.command, *ANY_PAGE_PORT)
    invite = server.next("ready")["public_invite"]
    script = f"""
from clue_client import Refusal, join_blocking, open_table_blocking
with open_table_blocking("{invite}", "Ann") as table:
    print(table.name)
try:
    with join_blocking("{invite}/WRONG", "Bob"):
        pass
except Refusal as refusal:
    print(refusal.code)
"""
    words = [sys.executable, "-W", "default::ResourceWarning", "-c", script]
    done = subprocess.run(words, capture_output=True, text=True)
    assert (done.stdout.split(), done.stderr) == (["Ann", "no_such_table"], "")


def test_nobody_opens_a_table_on_a_hosts_computer_through_the_tunnel(start, tunnel):
    ann = start("host", *LOOPBACK, "--name", "Ann", "--tunnel", tunnel.command, *ANY_PAGE_PORT)
    server = read_invite(message_in(ann)[0]).to("")
    assert server.is_pinned_in_tunnel
    bob = start("pipe", str(server), "--name", "Bob", "--create")
    assert bob.next("error")["code"] == "not_allowed"


def test_with_no_person_to_ask_no_tunnel_is_started(start, tunnel):
    ready = start("serve", *LOOPBACK, "--json", "--internet").next("ready")
    assert ready["public_invite"] is None and "browser" not in ready
    assert "no router was asked" in ready["public_problem"] and tunnel.pid is None


def test_line_mode_asks_before_it_starts_a_tunnel(start, tunnel):
    ann = start("host", *LOOPBACK, "--name", "Ann")
    ann.type("internet")
    ann.sees("no router was asked")
    ann.sees("Type tunnel")
    ann.type("tunnel", "no", "who")
    assert "through localhost.run" in ann.sees("Start a tunnel")
    ann.sees("Ann")
    assert tunnel.pid is None
    ann.type("tunnel", "yes")
    assert read_invite(message_in(ann)[0]).is_pinned_in_tunnel
    nginx = psutil.Process(tunnel.pid)
    assert ann.finish() == 0
    nginx.wait(60)


def test_a_host_is_asked_one_question_and_offered_the_other_provider(start, tunnel, tmp_path):
    (limited := tmp_path / "bin/cloudflared").write_text(f"#!/bin/sh\n{CLOUDFLARED}")
    limited.chmod(0o755)
    ann = start("host", *LOOPBACK, "--name", "Ann", env={**os.environ, "RATE_LIMITED": "1"})
    ann.type("elsewhere")
    ann.sees("use a phone or a browser?")
    assert "for testing, under its terms" in ann.sees("through Cloudflare")
    ann.sees("type tunnel")
    ann.type("tunnel", "yes")
    ann.sees("429 Too Many Requests")
    ann.sees("Type tunnel to try another provider")
    assert tunnel.pid is None
    ann.type("tunnel", "yes")
    ann.sees("through localhost.run")
    ann.sees("The tunnel has an address")
    assert read_invite(message_in(ann)[0]).is_pinned_in_tunnel


def test_a_tunnel_that_cannot_start_is_explained(start, tunnel):
    server = start("serve", *LOOPBACK, "--json", "--tunnel", "no-such-program", *ANY_PAGE_PORT)
    ready = server.next("ready")
    assert ready["public_invite"] is None and "no-such-program" in ready["public_problem"]
    assert "use --tunnel ssh" in ready["public_problem"]
    refused = run("host", "--on", ready["invite"], "--tunnel", "no-such-program")
    assert "to that server instead" in refused.stderr

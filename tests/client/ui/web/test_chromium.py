"""The page in a real browser, at the size of a phone and of a laptop."""

import asyncio
import re
import subprocess
import sys

import pytest
from msgspec.structs import replace
from playwright.async_api import async_playwright, expect

from clue_client import Bot, Rig, RigGame, Say, Start
from clue_protocol.wire.messages import Chat
from tests.client.ui.web.chromium import CHROMIUM, LAPTOP, PHONE, PageUser, launch
from tests.command import LOOPBACK
from tests.games.test_line_mode import follow_hints
from tests.live import KNOWN
from tests.ports import reserved_port

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="chromium is not installed")

# What is in sight and too small to tap, too faint to read, unlabelled, or wider than the screen.
FAULTS = """() => {
  const faults = [], channels = (colour) => colour.match(/[\\d.]+/g).map(Number);
  const inSight = (e) => e.checkVisibility({ visibilityProperty: true }) && !e.closest(".spoken");
  const light = (colour) => channels(colour).slice(0, 3).map((c) => c / 255)
    .map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4))
    .reduce((sum, c, at) => sum + c * [0.2126, 0.7152, 0.0722][at], 0.05);
  const behind = (e) => {
    const colour = getComputedStyle(e).backgroundColor;
    return (channels(colour)[3] ?? 1) === 1 ? colour : behind(e.parentElement);
  };
  for (const e of [...document.querySelectorAll("button, input, summary")].filter(inSight)) {
    const { width, height, right } = e.getBoundingClientRect();
    if (Math.min(width, height) < 43.9) faults.push(`small: ${e.outerHTML}`);
    if (right > innerWidth + 1) faults.push(`off the screen: ${e.outerHTML}`);
    if (!(e.ariaLabel || e.textContent || e.labels?.length)) faults.push(`unnamed: ${e.outerHTML}`);
  }
  for (const e of [...document.querySelectorAll("body *:not(svg *)")].filter(inSight)) {
    if (![...e.childNodes].some((n) => n.nodeType === Node.TEXT_NODE && n.data.trim())) continue;
    const ratio = light(getComputedStyle(e).color) / light(behind(e));
    if (Math.max(ratio, 1 / ratio) < 4.5) faults.push(`faint: ${e.outerHTML}`);
  }
  return faults;
}"""


@pytest.fixture
async def browser():
    async with async_playwright() as playwright:
        browser = await launch(playwright)
        yield browser
        await browser.close()


@pytest.fixture
def guest(browser):
    async def sit(link, name, size, **options):
        user = await PageUser.at(browser, link, size, **{"reduced_motion": "reduce", **options})
        await user.sit(name)
        return user

    return sit


async def play_and_check(user, until=lambda key: False):
    """Checks each kind of step the first time that it comes."""
    checked = set()
    while (key := await user.next_step()) and not until(key):
        if (kind := re.split("[@:]", key)[0]) not in checked:
            checked.add(kind)
            assert await user.page.evaluate(FAULTS) == [], kind
        await user.take(key)


@pytest.mark.timeout(400)
async def test_a_phone_and_a_laptop_beside_a_terminal_through_a_reload_and_a_restart(start, guest):
    flags = ("--name", "Mum", *LOOPBACK, "--browser", "--browser-port", 0)
    ports = ("--port", reserved_port(), "--browser-port", reserved_port())
    host = start("host", *flags, *ports, "--rules", "speed", "--help-level", "full")
    link = await asyncio.to_thread(host.sees, "http://")
    assert "█▀" in "".join(host.lines)
    users = mia, dad = await guest(link, "Mia", PHONE), await guest(link, "Dad", LAPTOP)
    host.type("start")
    for user in users:
        await user.page.wait_for_selector("#hand li")
    hands = [await user.page.inner_text("#hand ul") for user in users]

    await mia.page.reload()
    await dad.page.get_by_label("Your message").fill("half a thou")
    host.kill()
    await dad.sees("The connection was lost")
    host = start("host", *flags)
    host.type("yes")
    assert await asyncio.to_thread(host.sees, "http://") == link
    for user, hand in zip(users, hands, strict=True):
        await expect(user.page.locator("#offline")).to_be_hidden()
        await expect(user.page.locator("#hand ul")).to_have_text(hand, use_inner_text=True)
    await expect(dad.page.get_by_label("Your message")).to_have_value("half a thou")

    host.type("")  # which asks again whatever was asked before the link was shown
    await asyncio.gather(asyncio.to_thread(follow_hints, host), *map(play_and_check, users))
    for user in users:
        await user.sees("Fair game")
        assert await user.page.evaluate(FAULTS) == [] == user.errors
    async with mia.page.expect_download() as download:
        await mia.press("Save this game")
    verify = [sys.executable, "-m", "clue_client", "verify", await (await download.value).path()]
    assert subprocess.run(verify, capture_output=True).returncode == 0


@pytest.mark.timeout(400)
async def test_a_whole_game_on_the_board(live, site, guest):
    [ann] = await live.lobby(1, clue_cards=True)
    link = await site.link(ann)
    users = await guest(link, "Mia", PHONE), await guest(link, "Dad", LAPTOP)
    for user in users:
        assert await user.page.evaluate(FAULTS) == []
    await ann.send(RigGame(Rig(seed=3)))
    await ann.send(Start())
    audit, *_ = await asyncio.gather(ann.play(Bot()), *map(play_and_check, users))
    for user in users:
        await expect(user.page.locator("#verdict")).to_contain_text(audit.code)
        await user.press("Review")
        await user.sees("known")
        assert await user.page.evaluate(FAULTS) == [] == user.errors
    for pane in ("#ask", "#sheet", "#story", "#chat"):
        await expect(users[1].page.locator(pane)).to_be_in_viewport()


async def test_names_and_chat_stay_text_and_an_update_disturbs_nothing(live, site, guest):
    ann = await live.open("<img src=x>")
    mia = await guest(await site.link(ann), '"><b id=evil>', PHONE)
    for line in range(25):
        await ann.send(Say(f"<script>alert({line})</script> {{{{ 7 * 7 }}}}"))
    await mia.press(re.compile("^Chat"))
    await mia.sees("<script>alert(24)</script> {{ 7 * 7 }}")
    lines, field = mia.page.locator("#chat .lines"), mia.page.get_by_label("Your message")
    await expect(mia.page.locator(".unread")).to_have_count(0)
    await lines.evaluate("pane => { pane.scrollTop = 100; }")
    await field.fill("half")

    await live.join(ann, "Bob")
    await ann.send(Say("more"))
    await ann.send(Start())
    await mia.page.wait_for_selector("#tab-sheet")
    await mia.page.keyboard.type(" typed")
    assert await lines.evaluate("pane => pane.scrollTop") == 100
    await mia.page.keyboard.press("Enter")
    while (await ann.next(Chat)).text != "half typed":
        pass
    await expect(field).to_have_value("")
    assert await mia.page.locator("img, #evil, body script").count() == 0 and not mia.errors


async def test_a_laptop_keeps_the_board_in_sight_and_the_chat_at_its_end(live, site, guest):
    ann, _ = await live.lobby(2)
    cat = await guest(await site.link(ann), "Cat", LAPTOP)
    await ann.send(RigGame(replace(KNOWN, first=2, dice=((6, 6),) * 9)))
    await ann.send(Start())
    for number in range(9):
        await ann.send(Say(f"Line {number}"))
    await cat.play(until=lambda key: key.startswith("suggest"))
    for pane in ("#board", "#picker", "#hand ul", "#ask"):
        await expect(cat.page.locator(pane)).to_be_in_viewport(ratio=0.99)
    await cat.page.set_viewport_size({"width": 1280, "height": 500})
    await expect(cat.page.locator("#chat .said").last).to_be_in_viewport()


async def test_taps_calls_and_hiding_on_a_phone(live, site, guest):
    ann, _ = await live.lobby(2)
    cat = await guest(await site.link(ann), "Cat", PHONE, reduced_motion="no-preference")
    page = cat.page
    await page.evaluate(
        """() => {
          window.calls = [];
          navigator.vibrate = () => calls.push("buzz");
          OscillatorNode.prototype.start = () => calls.push("tone");
          OscillatorNode.prototype.stop = () => {};
          Element.prototype.animate = (frames) => calls.push(`walk of ${frames.length}`);
        }"""
    )
    await ann.send(RigGame(replace(KNOWN, first=2, dice=((6, 6),) * 9)))
    await ann.send(Start())
    await cat.play(until=lambda key: key.startswith("roll"))
    assert "Your turn" in await page.title()
    assert await page.evaluate("calls") == ["buzz", "tone", "tone"]
    await expect(page.locator("#announcer")).to_contain_text("Roll the dice")

    # The second of two quick taps lands on the button that has taken the first one's place.
    await page.evaluate(
        """async () => {
          const tap = () => new MouseEvent("click", { bubbles: true, detail: 1 });
          const [first, second] = [tap(), tap()];
          next.dispatchEvent(first);
          const find = (key) => document.querySelector(`[data-do^='${key}']`);
          while (!find("board:hall")) await new Promise(requestAnimationFrame);
          send({ key: find("board:hall").dataset.do });
          while (!find("go@")) await new Promise(requestAnimationFrame);
          next.dispatchEvent(second);
        }"""
    )
    await page.locator("[data-do^='board:lounge']").tap()
    await cat.sees("Walk 12 steps toward the Lounge", "#next")

    await cat.press("Hide my hand")
    await expect(page.locator("#hand li").first).to_have_css("font-size", "0px")
    await expect(page.locator("#sheet table")).to_have_css("display", "none")
    await cat.press("Menu")
    await cat.press("Mute")
    await page.keyboard.press("Escape")
    await cat.take(await cat.next_step())
    assert (await page.evaluate("calls"))[3:] == ["walk of 13"]
    await page.reload()
    await expect(page.locator("body")).to_have_class(re.compile("muted hidden"))


async def test_a_dialog_closed_by_escape_stays_closed_until_it_is_asked_for(live, site, guest):
    mia = await guest(await site.link(await live.open()), "Mia", LAPTOP)
    dialog = mia.page.locator("dialog")
    await mia.press("Menu")
    await expect(dialog).to_be_visible()
    await dialog.evaluate(
        """dialog => {
          const showModal = dialog.showModal.bind(dialog);
          window.openings = 0;
          dialog.showModal = () => { openings += 1; showModal(); };
        }"""
    )
    await mia.page.keyboard.press("Escape")
    await expect(dialog).to_be_empty()
    assert await mia.page.evaluate("openings") == 0
    await mia.press("Menu")
    await expect(dialog).to_be_visible()


@pytest.mark.parametrize("size", [PHONE, LAPTOP], ids=["phone", "laptop"])
async def test_a_servers_first_page_takes_a_tables_code(live, site, browser, size):
    ann = await live.open()
    user = await PageUser.at(browser, await site.link(), size)
    await user.sees("Host a game")
    assert await user.page.evaluate(FAULTS) == []
    await user.page.get_by_label("by its code").fill(ann.invite.rpartition("/")[2].lower())
    await user.press("Join")
    await user.sees("Welcome to Ann's table")
    await user.sit("Mia")
    await user.sees("Ann’s table")
    assert user.errors == []


async def test_a_team_draft_and_its_pane_outlive_a_dead_socket_and_a_reload(live, site, guest):
    ann, _, _ = await live.lobby(3, teams=True)
    mia = await guest(await site.link(ann), "Mia", PHONE)
    page, field = mia.page, mia.page.get_by_label("Your message")
    await mia.press(re.compile("^Chat"))
    await page.get_by_text("To your team").click()
    await page.clock.install()
    await ann.send(Say("Ready?"))
    await mia.sees("Ready?", "#chat")
    await page.evaluate("() => { WebSocket.prototype.send = socket.onmessage = () => {}; }")
    await page.clock.run_for(9500)
    assert await page.locator("#offline").is_visible()

    await field.fill("I hold the Rope")
    await field.press("Enter")
    await page.reload()
    await expect(field).to_have_value("I hold the Rope")
    await expect(page.locator("[value=team]")).to_be_checked()
    await field.press("Enter")
    await mia.sees("Mia, to the team I hold the Rope", "#chat")
    await expect(field).to_have_value("")
    assert mia.errors == []

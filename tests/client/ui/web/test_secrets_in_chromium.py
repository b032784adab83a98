"""In a real browser: who reads a line of chat, and what "Hide my hand" leaves in sight."""

import re

import pytest
from msgspec.structs import replace
from playwright.async_api import expect

from clue_client import (
    Configure,
    EndTurn,
    OptionChanges,
    RigGame,
    Say,
    Show,
    Start,
    Suggest,
)
from clue_protocol.wire.messages import Chat
from tests.client.ui.web.chromium import CHROMIUM, LAPTOP, PHONE
from tests.client.ui.web.test_chromium import FAULTS, browser, guest  # noqa: F401
from tests.live import ENVELOPE, KNOWN, move

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="chromium is not installed")

IN_SIGHT = """() => [...document.querySelectorAll("body *:not(.spoken, .spoken *)")]
  .filter((e) => e.checkVisibility({ visibilityProperty: true }))
  .filter((e) => getComputedStyle(e).fontSize !== "0px")
  .map((e) => [...e.childNodes]
    .filter((n) => n.nodeName === "#text" || (n.nodeName === "BDI" && n.checkVisibility())))
  .map((nodes) => nodes.map((n) => n.textContent).join("")).join(" ")"""


@pytest.fixture
def sit(site, guest):  # noqa: F811
    async def sit(table, size):
        return await guest(await site.link(table), "Cat", size)

    return sit


async def heard(table):
    line = await table.next(Chat)
    return line.text, line.channel


async def test_a_line_goes_to_those_shown_beside_it_or_to_nobody(live, sit):
    ann, bob = await live.lobby(2, teams=True)
    cat = await sit(ann, PHONE)
    await cat.press(re.compile("^Chat"))
    field = cat.page.get_by_label("Your message")
    to_team, to_all = (cat.page.get_by_role("radio", name=to) for to in ("To your team", "To all"))
    await to_team.tap()
    await field.fill("ours")
    await live.join(ann, "Dan")
    await cat.sees("Dan has joined", "#chat")
    assert await cat.page.evaluate(FAULTS) == []
    await field.press("Enter")
    assert await heard(ann) == ("ours", "team")

    await field.fill("it is Plum")
    await ann.send(Configure(OptionChanges(teams=False)))
    await cat.sees("You are in no team now.", "#say")
    await field.press("Enter")
    await expect(to_team).to_be_checked()
    await expect(field).to_have_value("it is Plum")
    assert await cat.page.evaluate(FAULTS) == []

    await field.fill("good luck")
    await to_all.tap()
    await ann.send(Configure(OptionChanges(teams=True)))
    await expect(cat.page.locator("#say")).to_have_attribute("data-opens-on", "all")
    await ann.send(Start())
    await expect(cat.page.locator("#say")).to_have_attribute("data-opens-on", "team")
    await cat.press(re.compile("^Chat"))
    await field.press("Enter")
    assert await heard(bob) == ("good luck", "table")
    await expect(to_team).to_be_checked()
    await cat.page.reload()
    await cat.press(re.compile("^Chat"))
    await expect(to_team).to_be_checked()
    assert cat.errors == []


async def hides(user, *secrets, within="#ask"):
    """Checks that they are on the page and out of sight, and that a tap then shows them."""
    for secret in secrets:
        await expect(user.page.locator(within)).to_contain_text(secret)
        assert secret not in await user.page.evaluate(IN_SIGHT)
    await user.page.locator(f"{within} [data-secret]").first.press("Enter")
    in_sight = await user.page.evaluate(IN_SIGHT)
    assert all(secret in in_sight for secret in secrets)


async def test_hide_my_hand_covers_each_secret_of_a_game_until_it_is_tapped(live, sit):
    ann, bob = await live.lobby(2, rules="speed")
    cat = await sit(ann, LAPTOP)  # every pane is in sight
    for level in ("notes", "full"):
        await cat.press("Your help: next")
        await cat.sees(level, "[aria-label='Your help'] .value")
    await ann.send(RigGame(replace(KNOWN, first=1)))
    await ann.send(Start())
    await cat.press("Hide my hand")
    await cat.press("Got it")
    assert "Revolver" not in await cat.page.evaluate(IN_SIGHT)

    await move(bob, Suggest("white", "rope", "kitchen"))
    await hides(cat, "Show Rope")
    await cat.press("Show Rope")
    await hides(cat, "show Bob the Rope")
    await move(bob, EndTurn())

    await cat.play(until=lambda key: key.startswith("suggest"))
    await hides(cat, "Scarlett with the Candlestick")
    await cat.press("Suggest")
    await move(ann, Show("candlestick"))
    await hides(cat, "Ann shows you the Candlestick", within="#picker")
    await cat.press("Got it")
    await cat.press("End turn")
    for table in (ann, bob):
        await move(table, Suggest(*ENVELOPE))
        await move(table, EndTurn())

    await cat.play(until=lambda key: key.startswith("suggest"))
    await hides(cat, "White with the Wrench in the Study")
    await cat.press("Suggest")
    await cat.press("Got it")
    await hides(cat, "Solved!")
    await cat.press("Hint")
    await hides(cat, "You can be certain", within="#dialog")
    await cat.press("Close")
    await hides(cat, "Solved!")
    await cat.press("Accuse…")
    await cat.press("Rope yours")
    await cat.press("Accuse")
    await cat.press("Yes, accuse")
    await hides(cat, "You alone see the envelope")
    assert cat.errors == []


async def test_a_tap_on_a_cover_only_uncovers_and_a_tap_elsewhere_covers_again(live, sit):
    ann, _ = await live.lobby(2, teams=True)
    cat = await sit(ann, LAPTOP)
    await ann.send(Start())
    await ann.send(Say("we hold it", team=True))
    await cat.press("Hide my hand")
    await hides(cat, "we hold it", within="#chat")
    await cat.page.locator("#sheet .scroller").click()
    in_sight = await cat.page.evaluate(IN_SIGHT)
    assert "Marks and reasons" in in_sight and "we hold it" not in in_sight
    await cat.press("Marks and reasons…")
    await cat.sees("Next card", "#dialog")
    await cat.press("Close")
    assert "Marks and reasons" not in await cat.page.evaluate(IN_SIGHT)

"""What a page still has after it was away: its seat, its marks, and what it has not read."""

import asyncio
import re

import pytest

from clue_client import Abandon, Rematch, Say, Start
from tests.client.ui.web.socket_page import SocketPage
from tests.live import person, until


@pytest.fixture
async def playing(live, site):
    ann, _ = await live.lobby(2)
    cat = await site.seat(ann, "Cat")
    await ann.send(Start())
    await until(ann, lambda view: view.started)
    await cat.until(lambda: cat.screen == "game")
    return ann, cat


def cards(page):
    return page.regions["hand"].partition("</ul>")[0]


async def seat_link(page):
    await page.tap("menu")
    await page.tap("command:transfer")
    await page.sees("scan this with the Camera app")
    await page.tap("say", text=f"The code was sent before line {len(page.updates)}.")
    said = page.regions["chat"]
    await page.until(lambda: page.regions["chat"] != said and "code was" in page.text("chat"))
    return re.search(r"http://\S+", page.text("dialog"))[0]


async def follow(site, link, secret=None):
    """Takes a seat by its link, and returns the page that the link then leads to."""
    page = await SocketPage.open(site.http, link, secret)
    await page.tap("answer")
    path = await page.until(lambda: page.updates[-1].get("go"))
    return await SocketPage.open(site.http, site.url + path, page.secret)


async def test_a_seat_moves_back_to_a_browser_that_still_has_the_table_open(playing, site):
    _, phone = playing
    hand = cards(phone)
    tablet = await follow(site, await seat_link(phone))
    await phone.sees("moved to another device")
    await tablet.until(lambda: tablet.screen == "game")

    link = await seat_link(tablet)
    new_tab = await follow(site, link, phone.secret)
    used_again = await follow(site, link, phone.secret)
    for page in (phone, new_tab, used_again):
        await page.until(lambda page=page: page.screen == "game" and cards(page) == hand)


async def test_only_what_came_while_a_page_was_away_is_unread(playing, site, monkeypatch):
    monkeypatch.setattr("clue_client.hosting.page_server._RELOAD_SECONDS", 0)
    ann, cat = playing
    await ann.send(Say("one"))
    await cat.sees("1 unread", "tabs")
    await cat.send("seen")
    await cat.until(lambda: "unread" not in cat.text("tabs"))
    await cat.socket.close()
    await until(ann, lambda view: person(view, "Cat").away)
    await asyncio.gather(ann.send(Say("two")), ann.send(Say("three")))
    cat = await site.visit(ann, cat.secret)
    await cat.sees("three", "chat")
    assert "2 unread" in cat.text("tabs")


async def test_a_rematch_leaves_a_guest_in_the_review_and_the_lobby_leads_back(playing):
    ann, cat = playing
    await ann.send(Abandon())
    await cat.tap("review")
    await cat.sees("You could not have known yet")
    await ann.send(Rematch())
    await ann.send(Say("Again!"))
    await cat.sees("Again!")
    await cat.tap("review:0")
    await cat.sees("Ann could not have known yet")
    await cat.tap("review:back")
    await cat.tap("lobby@")
    await cat.until(lambda: cat.screen == "lobby")
    await cat.tap("result@")
    await cat.tap("review")
    await cat.sees("You could not have known yet")


@pytest.mark.parametrize("choice", ["play", "watch"])
@pytest.mark.parametrize("deals_again", [False, True])
async def test_whoever_was_away_is_told_how_it_ended(live, site, monkeypatch, choice, deals_again):
    monkeypatch.setattr("clue_client.hosting.page_server._RELOAD_SECONDS", 0)
    ann, _, _ = await live.lobby(3)
    dan = await site.seat(ann, "Dan", choice)
    await ann.send(Start())
    await dan.until(lambda: dan.screen == "game")
    await until(ann, lambda view: view.started)
    await dan.socket.close()
    await until(
        ann,
        lambda view: person(view, "Dan").away if choice == "play" else not view.lobby.watchers,
    )
    for intent in (Abandon(), Rematch(), *[Start()] * deals_again):
        await ann.send(intent)
    await until(ann, lambda view: not deals_again or view.started.attempt == 2)
    dan = await site.visit(ann, dan.secret)
    await dan.sees("Nobody won.")
    await dan.sees("Fair game")


async def test_the_lobby_leads_back_to_the_last_game_after_a_sleep(playing, site, monkeypatch):
    monkeypatch.setattr("clue_client.hosting.page_server._RELOAD_SECONDS", 0)
    ann, cat = playing
    await ann.send(Abandon())
    await cat.sees("Fair game")
    await cat.socket.close()
    await until(ann, lambda view: person(view, "Cat").away)
    await ann.send(Rematch())
    cat = await site.visit(ann, cat.secret)
    await cat.tap("result@")
    await cat.sees("Nobody won.")
    await cat.tap("review")
    await cat.sees("You could not have known yet")
    await cat.tap("review:back")
    await cat.tap("lobby@")
    await ann.send(Start())
    await cat.until(lambda: cat.screen == "game")

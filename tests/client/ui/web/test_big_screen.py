"""The big screen: a watcher with no name, seat or buttons."""

import asyncio

import pytest

from clue_client import Bot, Refusal, Rig, RigGame, Say, Start
from clue_client.actions.dispatch import Dispatcher
from clue_client.actions.offers import offers_by_person
from clue_client.connection.table import join_table
from clue_client.hosting.page import page_for_table
from clue_client.invitations.browser_link import PageRequest, screen_link
from clue_client.storage.network import NetworkSettings
from clue_client.storage.profile import Profile
from clue_client.table import effects
from clue_client.text.people import roll_call
from clue_client.ui.web import big_screen
from clue_client.ui.web.visitor import Visitor, notice
from clue_protocol.invite import read_invite
from clue_protocol.wire.intents import Accuse, EndTurn, Lock, Rematch, Show, Suggest, WantSeat
from clue_protocol.wire.messages import Chat
from tests.client.ui.web.socket_page import SocketPage
from tests.live import KNOWN, until


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(big_screen, "_RETRY_SECONDS", 0.05)
    monkeypatch.setattr("clue_client.hosting.page_server._RELOAD_SECONDS", 0)
    for seconds in ("_SUGGESTING", "_PASSING", "_SHOWING", "_OPENING_A_CARD", "_CHEERING"):
        monkeypatch.setattr(effects, seconds, 0)
    monkeypatch.setattr(effects, "_LOOKING", 0.2)


async def open_screen(site, link, secret=None, **hello):
    return await SocketPage.open(site.http, link, secret, {"is_screen": True, **hello})


async def test_a_screen_follows_an_evening_with_no_touch(live, site):
    ann, bob, cat = await live.lobby(3, rules="speed")
    link = await site.link(ann)
    screen, german = await open_screen(site, link), await open_screen(site, link, languages=["de"])
    await screen.sees("Ann will start the game.")
    assert 'class="qr"' in screen.regions["ask"] and link in screen.text()
    assert "Camera app" in screen.text() and "Bob" in screen.text()
    await german.sees("Kamera")
    await until(ann, lambda view: view.lobby and len(view.lobby.screens) == 2)
    assert (ann.view.lobby.watchers, len(ann.view.lobby.seats)) == ((), 3)

    await ann.send(RigGame(Rig(1, KNOWN.envelope, KNOWN.hands, first=2)))
    await ann.send(Start())
    await screen.sees("Cat's turn.")
    await until(cat, lambda view: view.prompt)
    await cat.send(Suggest("plum", "lead_pipe", "dining_room"))
    await screen.sees("Waiting for Bob to show a card.")
    for words in ("Cat suggests…", "Lead Pipe", "Ann None of them", "Bob Checking…"):
        assert words in screen.text()
    await until(bob, lambda view: view.prompt)
    await bob.send(Show("plum"))
    await screen.sees("Bob Showed a card")
    await screen.sees("Waiting for Cat to end the turn.")

    await asyncio.gather(*(table.play(Bot()) for table in (ann, bob, cat)))
    await screen.sees("1 win")
    assert 'class="envelope"' in screen.regions["ask"]
    await ann.send(Rematch())
    await screen.sees("Ann will start the game.")
    assert "1 win" in screen.text()
    assert not any("data-do" in str(update) for update in screen.updates)


async def test_a_screen_in_a_players_browser_neither_takes_nor_shows_her_seat(live, site):
    [ann] = await live.lobby(1)
    mia = await site.seat(ann, "Mia")
    link = await site.link(ann)
    assert link.replace("/#", "/screen#") in mia.text("stage")
    await ann.send(Start())
    await mia.until(lambda: mia.regions["hand"])
    screen = await open_screen(site, link, mia.secret)
    await screen.until(lambda: 'id="board"' in screen.regions.get("stage", ""))
    assert {name for name, html in screen.regions.items() if html} == {"stage", "ask"}
    assert "yours" not in screen.regions["stage"] and "You" not in screen.text()
    await mia.tap("say", text="Still mine.")
    assert (await ann.next(Chat)).name == "Mia"


async def test_a_lock_keeps_out_a_new_screen_but_not_one_that_comes_back(live, site):
    [ann] = await live.lobby(1)
    link = await site.link(ann)
    first = await open_screen(site, link)
    await first.sees("Ann’s table")
    await until(ann, lambda view: view.lobby and view.lobby.screens)
    await ann.send(Lock())
    await first.socket.close()
    await until(ann, lambda view: view.lobby.locked and not view.lobby.screens)
    again, other = await open_screen(site, link, first.secret), await open_screen(site, link)
    await again.sees("nobody new can join")
    assert link not in again.text()
    await other.sees("Ask its owner to unlock it")
    await ann.send(Lock(False))
    await other.sees("Ann’s table")


async def test_the_owner_sees_each_screen_and_can_send_one_away(live, site, reader):
    [table] = await live.lobby(1)
    ann, link = reader(table), await site.link(table)
    first = await open_screen(site, link)
    await first.sees("Ann’s table")
    second = await open_screen(site, link)
    await ann.until(lambda: ann.model.view.lobby and len(ann.model.view.lobby.screens) == 2)
    assert "The table is on 2 big screens." in roll_call(ann.model.view.lobby)
    listed = [(it.shown_as, len(it.offers)) for it in offers_by_person(ann.model).values()]
    assert listed[1:] == [("Screen 1", 1), ("Screen 2", 1)]
    reply = await Dispatcher(ann.model).run("remove screen 2")
    assert reply.question.startswith("Send Screen 2 away? Anyone with the link")
    reply.carry_out(ann.model)
    await second.sees("has sent this screen away")
    await second.socket.close()
    await (await open_screen(site, link, second.secret)).sees("has sent this screen away")
    await table.send(Lock())
    await first.sees("nobody new can join")


async def test_the_next_turn_is_not_told_while_a_suggestion_is_played_out(live, site, monkeypatch):
    monkeypatch.setattr(effects, "_LINGERING", 3600)
    ann, bob, cat = await live.lobby(3, rules="speed")
    screen = await open_screen(site, await site.link(ann))
    await screen.sees("Ann’s table")
    await ann.send(RigGame(Rig(1, KNOWN.envelope, KNOWN.hands, first=2)))
    await ann.send(Start())
    await screen.sees("Cat's turn.")
    await until(cat, lambda view: view.prompt)
    await cat.send(Suggest("plum", "lead_pipe", "dining_room"))
    await until(bob, lambda view: view.prompt)
    await bob.send(Show("plum"))
    await until(cat, lambda view: view.prompt)
    await cat.send(EndTurn())
    await live.drop(bob)  # the screen hears of this after it hears of the next turn
    await screen.sees("away")
    assert "Cat suggests…" in screen.text() and "turn." not in screen.text()


@pytest.mark.parametrize(("code", "told"), [("", "what follows the #"), ("WRONG", "No table here")])
async def test_a_screen_with_no_right_code_asks_for_one(site, code, told):
    screen = await open_screen(site, f"{await site.link()}#{code}")
    await screen.sees(told)
    assert screen.screen == "big" and "data-joins" in screen.regions["ask"]


async def test_the_referee_lets_a_screen_do_nothing_and_overhear_nothing(live):
    ann = await live.open()
    await ann.send(Say("Before."))
    joining = join_table(Profile.in_memory(), ann.invite, "Bob", wants_seat=True, screen=True)
    async with joining as screen:
        for intent in (Say("Hello."), WantSeat()):
            with pytest.raises(Refusal, match="only watch"):
                await screen.send(intent)
        await ann.send(Say("After."))
        await live.join(ann, "Bob")  # the name is still free
        async for message in screen:
            assert not isinstance(message, Chat)
            if screen.view.lobby and len(screen.view.lobby.seats) == 2:
                break
        assert screen.view.lobby.you is None and not screen.view.lobby.would_play


async def test_a_wrong_accusation_is_staged_and_keeps_the_envelope_shut(live, site):
    ann, *_ = await live.lobby(3, rig=KNOWN, accuse_from="anywhere")
    screen = await open_screen(site, await site.link(ann))
    await screen.sees("Ann’s table")
    await ann.send(Start())
    await until(ann, lambda view: view.prompt)
    await ann.send(Accuse("plum", "lead_pipe", "dining_room"))
    await screen.sees("Wrong! Ann is out of the running.")
    assert not any(f"art-{card}" in screen.regions["ask"] for card in KNOWN.envelope[1:])


async def test_a_screen_comes_back_after_its_host_restarts(live, site):
    ann = await live.open()
    screen = await open_screen(site, await site.link(ann))
    await screen.sees("Ann’s table")
    await live.stop()
    await screen.sees("This screen will come back by itself.")
    await live.start()
    await screen.sees("Ann’s table")


async def test_a_screen_is_not_shown_the_page_of_a_game_against_bots(live, site, tmp_path):
    invite, solo = read_invite((await live.open()).invite), Visitor()
    solo.show(lambda _: notice("Your hand is here."))
    network = NetworkSettings(bind="127.0.0.1")
    request = PageRequest(invite, network, 0, False, Profile(tmp_path / "home"), None)
    async with page_for_table(request, solo) as page:
        screen = await open_screen(site, screen_link(page.urls[0], invite.code))
        await screen.until(lambda: screen.screen)
        assert "Ann’s table" in screen.text()


async def test_no_clock_runs_at_a_table_that_has_only_a_screen(live, site):
    [ann] = await live.game(1, bots=2, rig=Rig(seed=1, first=1), bot_seconds=3600)
    screen = await open_screen(site, await site.link(ann))
    await screen.sees("turn.")
    [table] = live.server.tables.loaded
    assert table._timers._tasks
    await live.drop(ann)
    await screen.sees("away")
    assert not table._timers._tasks

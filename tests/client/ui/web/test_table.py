"""What a player, a watcher and an owner can do on the page, through its socket."""

import asyncio
import json
import re

import aiohttp
import pytest
from msgspec.structs import replace

from clue_client import (
    Abandon,
    AddBot,
    Bot,
    Configure,
    OptionChanges,
    Pause,
    Pick,
    RigGame,
    Say,
    ShareMark,
    Start,
    TeamMark,
)
from clue_protocol.fairness.audit import audit_record
from clue_protocol.wire.messages import Chat
from tests.client.ui.web.socket_page import SocketPage
from tests.command import LOOPBACK, run
from tests.live import KNOWN, person, until


async def without_effects(page):
    await page.tap("menu")
    await page.tap("setting:effects:next")
    await page.tap("close")
    await page.until(lambda: not page.regions["dialog"])


@pytest.fixture
async def known(live, site):
    """Ann and Bob at terminals, and Cat on the page. It is Cat's turn, with the dice at twelve."""
    ann, bob = await live.lobby(2)
    cat = await site.seat(ann, "Cat")
    await ann.send(RigGame(replace(KNOWN, first=2, dice=((6, 6),) * 9)))
    await ann.send(Start())
    await cat.play(until=lambda key: key.startswith("roll"))
    await until(ann, lambda view: view.started)
    return ann, bob, cat


@pytest.mark.parametrize(
    "options",
    [
        {"rules": "speed"},
        {"teams": True, "clue_cards": True},
        {"answers": "all", "spare_cards": "face_up", "dice": 1},
    ],
    ids=lambda options: "-".join(options),
)
async def test_a_whole_game_and_its_record_in_each_mode(live, site, options):
    [ann] = await live.lobby(1, **options)
    mia, watcher = await site.seat(ann, "Mia"), await site.seat(ann, "Wes", "watch")
    await without_effects(mia)
    for _ in range(2):
        await ann.send(AddBot("normal"))
    await ann.send(Start())
    watching = watcher.until(lambda: watcher.screen == "game_over")  # or it misses a heartbeat
    audit, *_ = await asyncio.gather(ann.play(Bot()), mia.play(), watching)
    for page in (mia, watcher):
        await page.sees(audit.code)
        assert "Fair game" in page.text()
        assert "Checked by the host's computer" in page.text()
        assert str(live.settings.data) not in json.dumps(page.updates)
    assert "Mia gave no share" in mia.text()

    await mia.tap("record")
    name, record = await mia.until(lambda: mia.updates[-1].get("download"))
    assert audit_record(record.encode())[0].code == audit.code and audit.code in name
    for key, then in [("review", "known"), ("walkthrough", "Step 1"), ("step:back", "known")]:
        await mia.tap(key)
        await mia.sees(then)
    for key, then in [("review:back", "Proof"), ("replay", "Turn 1 of"), ("replay:last", "!")]:
        await mia.tap(key)
        await mia.sees(then)


async def test_the_lobby_shows_that_a_browser_trusts_the_host(live, site):
    ann = await live.open()
    await (await site.seat(ann, "Mia")).sees("Mia you")
    await until(ann, lambda view: person(view, "Mia"))
    assert not person(ann.view, "Mia").share


async def test_a_tap_counts_once_and_cannot_answer_a_later_prompt(known):
    ann, _, cat = known
    roll = cat.next_step
    for _ in range(3):
        await cat.send(roll)
    await cat.sees("You rolled 12")
    await cat.tap("board:conservatory")
    go = await cat.until(lambda: cat.next_step)
    for key in (roll, go, go, roll):
        await cat.send(key)
    await cat.tap("say", text="done")
    await ann.next(Chat)
    assert [type(event).__name__ for event in ann.view.events[-3:]] == ["Turn", "Rolled", "Moved"]
    assert not any('class="problem"' in json.dumps(u).replace("\\", "") for u in cat.updates)


async def test_a_tap_is_not_lost_while_a_move_waits_for_the_referee(known):
    _, _, cat = known
    for key in (cat.next_step, "menu"):
        await cat.send(key)
    await cat.sees("How to play", "dialog")


async def test_the_path_is_drawn_and_the_cards_say_what_is_known(known):
    _, _, cat = known
    await cat.tap("roll")
    await cat.tap("board:conservatory")
    await cat.sees("Go to the Conservatory")
    assert '<path class="path" d="M' in cat.regions["stage"]
    await cat.tap("go")
    await cat.sees("In the Conservatory")
    assert "Green yours" in cat.text("picker") and "Plum possible" in cat.text("picker")


async def test_an_accusation_needs_its_confirmation(known):
    ann, _, cat = known
    await cat.play(until=lambda key: key.startswith("suggest"))
    await cat.send("confirm")
    await cat.tap("accuse@")
    await cat.tap("accuse:rope")
    await cat.tap("check-accusation")
    await cat.sees("You have seen the Rope!", "dialog")
    await cat.tap("close")
    await cat.until(lambda: not cat.regions["dialog"])
    await cat.send("confirm")
    await cat.tap("say", text="no")
    await ann.next(Chat)
    assert not ann.view.out
    await cat.tap("check-accusation")
    await cat.tap("confirm")
    await until(ann, lambda view: view.out == {2})


async def test_away_and_back_with_the_same_hand_and_marks(known, site):
    ann, _, cat = known
    await cat.tap("card:plum")
    await cat.tap("mark:plum:0:maybe")
    await cat.tap("why:0")
    await cat.sees("Your mark: ?")
    await cat.socket.close()
    await until(ann, lambda view: person(view, "Cat").away)

    again = await site.visit(ann, cat.secret)
    await again.sees("Roll the dice")
    assert "Revolver" in again.text("hand") and '<b class="own">?' in again.regions["sheet"]
    await until(ann, lambda view: not person(view, "Cat").away)
    await (await site.visit(ann)).sees("Your name")


async def test_it_calls_whoever_is_needed(known):
    _, _, cat = known
    assert any(update.get("ring") for update in cat.updates)
    assert any("Your turn" in update.get("title", "") for update in cat.updates)
    assert any("Roll the dice" in " ".join(update.get("announce", ())) for update in cat.updates)


async def test_team_chat_reaches_the_team_alone(live, site):
    ann, bob = await live.lobby(2, teams=True)
    cat = await site.seat(ann, "Cat")
    await cat.tap("say", text="ours", to="team")
    assert (await ann.next(Chat)).channel == "team"
    await ann.send(Say("everyone's"))
    assert (await bob.next(Chat)).text == "everyone's"


async def test_a_line_on_its_way_as_the_team_dissolves_goes_to_nobody(live, site):
    ann, bob = await live.lobby(2, teams=True)
    cat = await site.seat(ann, "Cat")
    await ann.send(Configure(OptionChanges(teams=False)))
    await cat.sees("Options: standard rules", "chat")
    await cat.tap("say", text="ours", to="team")
    await cat.sees("That was not sent. You are in no team now.", "ask")
    await cat.tap("say", text="everyone's", to="all")
    assert (await bob.next(Chat)).text == "everyone's"


async def test_a_team_game_on_the_page(live, site):
    ann, bob, cat = await live.lobby(3, teams=True)
    for table, team in ((ann, 1), (bob, 0), (cat, 0)):
        await table.send(Pick(team=team))
    dan = await site.seat(ann, "Dan")
    await without_effects(dan)
    await ann.send(Start())
    await dan.until(lambda: 'data-opens-on="team"' in dan.regions["chat"])
    await dan.sees("Them", "sheet")
    await until(ann, lambda view: view.started)
    assert ann.view.members[1] == ["Ann", "Dan"]
    await ann.send(ShareMark(ann.view.started.attempt, "plum", 0, "Zq"))
    await dan.sees("Zq", "sheet")
    await dan.tap("card:plum")
    await dan.tap("mark:plum:envelope:maybe")
    assert (await ann.next(TeamMark)).holder == "envelope"
    await ann.send(Abandon())
    await dan.sees("Wins: Bob 0, Cat 0, Ann 0, Dan 0.")
    assert "0 wins" not in dan.text()


async def test_an_owner_runs_the_table(live, site):
    opener = await site.visit()
    await opener.tap("answer", name="Mia")
    link = site.url + await opener.until(lambda: opener.updates[-1].get("go"))
    mia, invite = await SocketPage.open(site.http, link, opener.secret), live.server.local
    bob = await live.join(str(invite.to(link[-12:])), "Bob")
    wes = await live.join(bob, "Wes", watch=True)
    for key in ("add-bot", "remove:Bot 1", "pick:plum", "row:more:Clue cards:next", "start"):
        await mia.tap(key)
    await until(wes, lambda view: view.started)
    assert wes.view.options.clue_cards and wes.view.characters[0] == "plum"
    assert len(wes.view.names) == 2

    await live.drop(bob)
    for key in ("menu", "command:who", "person:Bob", "handover:Bob:to:Wes", "confirm"):
        await mia.tap(key)
    await until(wes, lambda view: view.you == 1)
    for key in ("menu", "command:abandon", "confirm"):
        await mia.tap(key)
    await until(wes, lambda view: view.ended)
    await mia.tap("rematch")
    await until(wes, lambda view: view.lobby.phase == "lobby")


async def test_a_refusal_is_shown_and_leaving_frees_the_seat(live, site):
    ann = await live.open()
    await ann.send(Configure(OptionChanges(bot_seconds=0)))
    page = await site.visit(ann)
    await page.tap("answer", name="x" * 30)
    await page.sees("at most 24 characters")
    await page.sit("Mia")
    await page.tap("say", text="x" * 600)
    await page.sees("500", "ask")
    await until(ann, lambda view: person(view, "Mia"))
    for key in ("menu", "command:quit", "confirm"):
        await page.tap(key)
    await page.sees("Your name")
    await until(ann, lambda view: not person(view, "Mia"))


async def test_a_guests_computer_gives_its_browsers_shares(live, start):
    [ann] = await live.lobby(1)
    flags = ("--name", "Gran", "--bind", "127.0.0.1")
    gran = start("join", ann.invite, *flags, "--browser", "--browser-port", 0)
    link = await asyncio.to_thread(gran.sees, "http://")
    async with aiohttp.ClientSession() as http:
        await (await SocketPage.open(http, link)).sit("Mia")
        await until(ann, lambda view: person(view, "Mia"))
        assert person(ann.view, "Mia").share
        gran.type("quit")
        await asyncio.to_thread(gran.sees, "they are cut off")


async def test_a_typed_command_lets_browsers_in(start):
    mum = start("host", "--name", "Mum", *LOOPBACK)
    mum.type("browser")
    link = await asyncio.to_thread(mum.sees, "http://127.0.0.1:")
    async with aiohttp.ClientSession() as http:
        await (await SocketPage.open(http, link)).sit("Mia")
        await asyncio.to_thread(mum.sees, "has joined")


async def test_a_solo_game_opens_at_its_link(start, clue_home):
    solo = start("play", "--name", "Mia", "--rules", "speed", "--browser", "--browser-port", 0)
    link = await asyncio.to_thread(solo.sees, "http://127.0.0.1:")
    async with aiohttp.ClientSession() as http:
        page = await SocketPage.open(http, link)
        for key in ("menu", "command:abandon", "confirm"):
            await page.tap(key)
        await page.sees("Checked on this computer")
        for key in ("menu", "command:quit", "confirm"):
            await page.tap(key)
        await page.sees("You have left")
    assert solo.finish() == 0 and len([*clue_home.glob("records/*")]) == 1
    assert "Game code:" in "".join(solo.lines) and "Record:" in solo.lines[-1]


def test_a_solo_game_with_nobody_to_answer_its_question_says_so():
    assert run("play", "--name", "Mia").returncode == 0
    again = run("play", "--name", "Mia", "--browser", "--browser-port", 0)
    assert "Go on with" in again.stdout
    assert again.returncode == 1 and "no game was started" in again.stderr


async def test_a_seat_moves_by_its_link_on_a_tap_and_only_once(known, site):
    _, _, cat = known
    await cat.tap("menu")
    await cat.tap("command:transfer")
    await cat.sees("scan this with the Camera app")
    await cat.tap("say", text="The code was sent before this.")
    await cat.sees("before this")
    link = re.search(r"http://\S+", cat.text("dialog"))[0]
    assert (await site.http.get(link)).status == 200

    tablet, late = [await SocketPage.open(site.http, link) for _ in range(2)]
    await tablet.tap("answer")
    path = await tablet.until(lambda: tablet.updates[-1].get("go"))
    await (await SocketPage.open(site.http, site.url + path, tablet.secret)).sees(
        "Revolver", "hand"
    )
    await cat.sees("Your name")
    await late.tap("answer")
    await late.sees("has been used")
    await late.tap("answer")
    assert await late.until(lambda: late.updates[-1].get("go")) == path


async def test_a_latecomer_watches_and_a_namesake_asks_the_owner(known, site):
    ann, _, cat = known
    late = await site.visit(ann)
    await late.tap("answer", name="Dan")
    await late.sees("Watch for now?")
    await late.tap("answer", choice="yes")
    await late.sees("You are watching")
    assert "<li" not in late.regions["hand"]

    await cat.socket.close()
    await until(ann, lambda view: person(view, "Cat").away)
    new = await site.visit(ann)
    await new.tap("answer", name="Cat")
    await new.sees("Is that you")
    await new.tap("answer", choice="yes")
    await new.sees("seat code")
    await new.tap("answer", answer="")
    await until(ann, lambda view: view.lobby.requests)
    await new.tap("stop")
    await new.sees("Your name")
    await until(ann, lambda view: not view.lobby.requests)


async def test_the_menu_turns_answering_for_a_player_on_and_off_again(known):
    ann, _, cat = known
    for is_on, label in ((True, "Answer for me, in"), (False, "Answer for me: turn it off")):
        await cat.tap("menu")
        await cat.sees(label, "dialog")
        await cat.tap("command:autoshow")
        await cat.until(lambda: not cat.regions["dialog"])
        await until(ann, lambda view, is_on=is_on: person(view, "Cat").answered_for == is_on)


async def test_the_menu_offers_a_stand_in_or_the_seat_back_but_never_both(known):
    ann, _, cat = known
    await ann.send(Pause())  # or the stand-in might end the game
    for key in ("menu", "command:resign", "confirm", "menu"):
        await cat.tap(key)
    await cat.until(lambda: cat.key("command:back"))
    assert not cat.key("command:resign")

"""The lobby, and all that can happen round a game."""

import base64

import pytest

from clue_client import Abandon, Pause, Pick, Refusal, Remove, Resume, Rig, Say, Start, Table
from clue_client.ui import own_terminal
from clue_protocol.wire.messages import Chat, DealFailed, Notice
from tests.client.ui.screen.emulator import SMALL


async def test_the_owner_sets_the_table_and_the_others_see_it(screens, live):
    ann, bob = await live.lobby(2)
    owner, guest = screens.at(ann, SMALL), screens.at(bob, SMALL)
    await owner.shows("Start the game", "Bob")
    await guest.shows("Ann will start the game")
    await guest.press("right")
    await owner.shows("Scarlett Bob")
    await owner.press("down", "right", "enter", "down", "right")
    await guest.shows("A bot hard", "Mustard  Ann")
    await owner.press("down", "down", "left")
    await owner.shows("◄ slow game ►")
    await owner.press("left")
    await owner.shows("◄ speed rules ►")
    await owner.press("down", "enter")
    await owner.shows("Who answers")
    assert "Dice" not in owner
    await owner.press("escape", "s")
    await guest.shows("Your hand")
    assert bob.view.options.rules == "speed"


async def test_a_small_lobby_keeps_its_seats_and_shows_no_heading_without_its_invite(screens, live):
    [ann] = await live.lobby(1)
    window = screens.at(ann, (40, 16), language="de")  # in which the heading takes two rows
    await window.shows("Am Tisch", "Ann", "Spiel starten", "Einladung")
    assert "Einladung für" not in window and "clue join" not in window
    await window.resize(SMALL)
    await window.shows("Einladung für", ann.invite)


async def test_one_key_copies_the_invite(screens, live, monkeypatch):
    monkeypatch.setattr(own_terminal, "_COPY_COMMANDS", ())  # never this computer's own clipboard
    [ann] = await live.lobby(1)
    window = screens.at(ann, SMALL)
    await window.shows(ann.invite)
    await window.press("i")
    await window.shows("The invite is copied")
    assert f"\x1b]52;c;{base64.b64encode(ann.invite.encode()).decode()}\x07" in window.written


async def test_a_team_has_a_chat_of_its_own(screens, live):
    ann, bob, cat = await live.lobby(3, teams=True)
    window = screens.at(ann)
    await window.shows("Team 2")
    await window.type("c\tpsst\r")
    await window.shows("Ann (to the team): psst")
    await window.type("c\thello\r")
    assert (await cat.next(Chat)).text == "psst"
    assert (await bob.next(Chat)).text == "hello"


async def test_a_small_screen_shows_new_chat_and_keeps_the_rest_one_key_away(screens):
    window, bob, _ = await screens.known_game(SMALL)
    await bob.send(Say("<b>first</b> <3"))
    await window.shows("Bob: <b>first</b> <3", "c chat (1)")
    await window.press("c")
    assert "Bob: <b>first</b> <3" in window
    await window.press("escape")
    assert "first" not in window
    await window.press("t")
    assert "The envelope is sealed" in window


async def test_wide_characters_keep_the_columns_straight(screens, live):
    [ann] = await live.lobby(1, 1)
    for name in ("山田太郎山田太郎山田太郎", "Zoe\u0308 🙂"):
        await (await live.join(ann, name)).send(Pick("white" if "山" in name else "green"))
    window = screens.at(ann)
    await ann.send(Start())
    await window.shows("Your sheet", "山田")
    assert [window.cell(75, y).data for y in range(1, 5)] == [*map(str, ann.view.hand_sizes)]
    assert [window.cell(window.find("Who")[0] + 1, y).data for y in range(2, 6)] == [*"SMPP"]


async def test_long_names_that_begin_alike_differ_in_the_lobby(screens, live):
    [ann] = await live.lobby(1)
    for name in ("Great-great-Grandma", "Great-great-Grandpa"):
        await live.join(ann, name)
    await screens.at(ann).shows("Great-great-G…ma", "Great-great-G…pa")


async def test_a_pause_an_absence_and_a_stand_in_all_show(screens, live):
    window, bob, _ = await screens.known_game(first=1)
    await window.table.send(Pause())
    await window.shows("The game is paused")
    await window.table.send(Resume())
    await live.drop(bob)
    await window.shows("Bob away", "Waiting for Bob, who is away")
    await window.press("m")
    await window.click(*window.find("Who is here"))
    await window.press("down", "enter")
    await window.shows("Call a stand-in")
    await window.press("down", "enter")
    await window.shows("Bob auto")


async def test_the_owner_sets_the_bots_pace(screens, live):
    [ann] = await live.lobby(1, 2, Rig(seed=1, first=0))
    window = screens.at(ann)
    await ann.send(Start())
    await window.shows("Roll the dice")
    for key, seconds in (("-", 0.5), ("-", 1), ("+", 0.5)):
        await window.press(key)
        await window.until(lambda wanted=seconds: ann.view.lobby.options.bot_seconds == wanted)
    await window.shows("bots now wait 1 s")


async def test_a_lost_connection_shows_until_it_is_back(screens, live):
    window, _, _ = await screens.known_game()
    await window.shows("Roll the dice")
    await live.stop()
    await window.until(lambda: "Roll the dice" not in window)
    assert window.cell(1, 33).bg == "af0000"
    await live.start()
    await window.shows("Roll the dice")
    await window.press("enter")
    await window.shows("You rolled 12")


@pytest.mark.parametrize(
    ("trouble", "title", "flag"),
    [
        (Notice("The referee lied."), "Fairness warning", "WARNING"),
        (DealFailed(("Bob",), "No share came."), "The deal failed", "RIGGED"),
    ],
)
async def test_trouble_with_the_deal_interrupts(screens, monkeypatch, trouble, title, flag):
    read = Table.__anext__

    async def with_trouble_for_chat(table):
        message = await read(table)
        return trouble if isinstance(message, Chat) else message

    monkeypatch.setattr(Table, "__anext__", with_trouble_for_chat)
    window, bob, _ = await screens.known_game(SMALL, first=1, tips_seen=set())
    await window.shows("Tip")  # which must not keep the trouble waiting
    await bob.send(Say("now"))
    said = "no answer" if isinstance(trouble, DealFailed) else trouble.message
    await window.shows(title, said)
    await window.press("enter")
    assert title not in window
    assert flag in window.row(0)


async def test_a_timer_shows_what_is_left(screens):
    window, _, _ = await screens.known_game(options={"turn_seconds": 399})
    await window.shows("Roll the dice. (3", " s left)")


async def test_a_watcher_sees_no_hand_until_the_end(screens, live):
    ann, _, _ = await live.game(3)
    window = screens.at(await live.join(ann, "Eve", watch=True))
    await window.shows("You are watching", "Watching: Eve")
    assert "Your hand" not in window
    await ann.send(Abandon())
    await window.shows("Ann ended the game", "Hands", "✓ Fair game", "Ann can call a rematch")


async def test_being_sent_away_is_raised_once_the_terminal_is_restored(screens, live):
    ann, bob = await live.lobby(2)
    window = screens.at(bob)
    await window.shows("At the table")
    await ann.send(Remove("Bob"))
    with pytest.raises(Refusal):
        await window.running
    assert window.left == [False]
    assert "\x1b[?1049l" in window.written


async def test_ctrl_c_asks_first(screens):
    window, _, _ = await screens.known_game()
    await window.press("ctrl-c")
    assert "Your seat is kept" in window
    await window.press("n")
    assert (window.left, window.running.done()) == ([], False)
    await window.press("ctrl-c", "ctrl-c")
    await window.running
    assert window.left == [False]
    assert "unfinished game is saved" in window.written


async def test_a_host_can_leave_and_keep_serving(screens):
    window, _, _ = await screens.known_game(hosting=True)
    await window.press("q")
    assert "You are the host" in window
    await window.press("down", "enter")
    await window.running
    assert window.left == [True]

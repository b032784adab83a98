"""House rules on the smallest full screen."""

from functools import partial

from clue_client import Rig, Roll, Start
from clue_client.environment import default_profile
from clue_client.launch.launcher import Launcher, StartMenu
from clue_client.launch.settings import LaunchSettings
from clue_client.ui.screen import run_app
from tests.client.ui.screen.emulator import SMALL, with_terminal


async def test_the_lobby_fits_and_sets_the_classic_rules_for_all_to_see(live, screens):
    ann, bob = await live.lobby(2, bots=4)
    owner, guest = screens.at(ann, SMALL), screens.at(bob, SMALL)
    await owner.shows("Start the game", "House rules", "6 (any)    A bot", "Invite", "Chat")
    assert "↓" not in "".join(map(owner.row, range(23)))

    for window in (owner, guest):
        await window.shows("House rules")
        await window.press("up", "enter")
        await window.shows("Classic box", "Spare cards", "Stay and suggest")
    await guest.press("right")
    await owner.press("right")
    await guest.shows("Scarlett", "anywhere", "if called")
    await owner.press("escape")
    await owner.shows("classic …")

    await owner.press("s")
    await guest.shows("Your hand")
    assert "Classic box" not in guest


async def test_the_lobby_offers_to_turn_off_what_clashes(live, screens):
    (ann,) = await live.lobby(1, dice=1, answers="all")
    window = screens.at(ann, SMALL)
    await window.shows("House rules")
    await window.press(*["down"] * 4, "right")
    await window.shows("The speed rules have no dice", 'Turn off "one die"')
    await window.press("down", "enter")
    assert "One or the other" not in window
    assert (ann.view.lobby.options.rules, ann.view.lobby.options.dice) == ("standard", 1)

    await window.press("right")
    await window.shows("One or the other")
    await window.press("enter")
    await window.shows("◄ speed ►", "1 on")
    options = ann.view.lobby.options
    assert (options.rules, options.dice, options.answers) == ("speed", 2, "all")


async def test_a_game_shows_one_die_and_the_spare_cards(live, screens):
    rig = Rig(seed=1, first=0, dice=((5,),))
    ann, *_ = await live.lobby(5, rig=rig, dice=1, spare_cards="face_up")
    window = screens.at(ann, SMALL)
    await ann.send(Start())
    await window.shows("Your hand", "Face up")
    await ann.send(Roll())
    await window.shows("[5]", "You rolled 5")
    assert window.text.count("[5]") == 1
    await window.press("?")
    await window.shows("House rule: You roll one die.")


async def test_the_solo_setup_fits_and_offers_to_turn_off_what_clashes(screens):
    launcher = Launcher(LaunchSettings(default_profile()))
    window = screens.open(with_terminal(partial(run_app, launcher, StartMenu())), SMALL)
    await window.shows("Play against bots")
    await window.press("enter")
    await window.shows("Deal the cards", "House rules")
    await window.press(*["down"] * 5, "right", *["up"] * 6, "enter", "right")
    await window.shows("The speed rules have no dice", 'Turn off "speed rules"?')
    await window.press("y", "escape")
    await window.shows("standard", "classic …")


async def test_a_typed_change_makes_the_same_offer(live, screens):
    (ann,) = await live.lobby(1, rules="speed")
    window = screens.at(ann, SMALL)
    await window.shows("House rules")
    await window.type(":set suggest on stay if called")
    await window.press("enter")
    await window.shows("nobody stays in a room")
    await window.press("y")
    await window.shows("standard", "1 on")

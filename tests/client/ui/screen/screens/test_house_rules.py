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
    await owner.shows("Start the game", "Way to play", "More", "6 (any)    A bot", "Invite", "Chat")
    assert "↓" not in "".join(map(owner.row, range(23)))

    await guest.shows("Way to play")
    await guest.press("up", "enter")
    await guest.shows("Teams", "Stay and suggest")
    assert "Spare cards" not in guest and "Hidden cards" not in guest  # not with six players
    await guest.press("right")
    await owner.press("up", "up", "right")
    await guest.shows("Scarlett", "anywhere", "if called")
    await owner.shows("◄ classic ►")
    assert not ann.view.lobby.options.clue_cards

    await owner.press("s")
    await guest.shows("Your hand")
    assert "Stay and suggest" not in guest


async def test_the_lobby_offers_to_turn_off_what_clashes(live, screens):
    (ann,) = await live.lobby(1, clue_cards=True, answers="all")
    window = screens.at(ann, SMALL)
    await window.shows("Way to play")
    await window.press(*["down"] * 4, "left")
    await window.shows("◄ slow game ►", "Time to move", "1 day")
    await window.press("down", "right")
    await window.shows("◄ 2 days ►", "slow game")
    assert ann.view.lobby.options.move_hours == 48
    await window.press("up", "left")
    await window.shows("The speed rules have no dice", 'Turn off "Clue cards"')
    await window.press("down", "enter")
    assert "One or the other" not in window
    assert (ann.view.lobby.options.rules, ann.view.lobby.options.clue_cards) == ("standard", True)

    await window.press("left")
    await window.shows("One or the other")
    await window.press("enter")
    await window.shows("◄ speed rules ►", "everyone answers …")
    options = ann.view.lobby.options
    assert (options.rules, options.clue_cards, options.answers) == ("speed", False, "all")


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
    await window.shows("Deal the cards", "Way to play")
    await window.press("up", "enter", "right", "escape", "up", "left")
    await window.shows("The speed rules have no dice", 'Turn off "Clue cards"?')
    await window.press("y")
    await window.shows("◄ speed rules ►")
    await window.press("down", "enter")
    await window.shows("Who answers")
    assert not any(label in window for label in ("Dice", "Accuse from", "Timer"))


async def test_a_typed_change_makes_the_same_offer(live, screens):
    (ann,) = await live.lobby(1, rules="speed")
    window = screens.at(ann, SMALL)
    await window.shows("Way to play")
    await window.type(":set suggest on stay if called")
    await window.press("enter")
    await window.shows("nobody stays in a room")
    await window.press("y")
    await window.shows("2023", "1 on")

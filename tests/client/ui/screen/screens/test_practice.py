"""The lesson and puzzles on the full screen."""

from functools import partial

from clue_client import Accuse, Start, Suggest
from clue_client.launch.launcher import Launcher, StartMenu
from clue_client.launch.settings import LaunchSettings
from clue_client.storage.profile import Profile
from clue_client.ui.screen import run_app
from tests.client.ui.screen.emulator import SMALL, with_terminal
from tests.client.ui.screen.screens.test_review_screen import review
from tests.live import ENVELOPE, move


async def test_a_newcomer_is_offered_the_lesson_first_and_only_until_she_has_taken_it(screens):
    profile = Profile.in_memory()
    profile.settings.remember(effects=False)
    launcher = Launcher(LaunchSettings(profile, interactive=True))
    window = screens.open(with_terminal(partial(run_app, launcher, StartMenu())), SMALL)
    for text, keys in (
        ("► Learn to play", "enter"),
        ("Be a detective", "enter"),
        ("Roll the dice", "enter"),
        ("You can walk", "enter"),
        ("Ask a question", "enter"),
        ("Suggest Green", "s g enter w enter"),
        ("Nearly!", "enter up enter"),
        ("Bob shows you a card", "enter"),
        ("Cross out Green", "n down down down down x"),
        ("Well done!", "enter"),
        ("End your turn", "enter"),
        ("Now Ann asks", "enter"),
        ("Show Ann the Dagger", "enter"),
        ("Now Bob asks", "enter"),
        ("Which card did Ann show?", "down down enter"),
        ("You worked it out!", "enter"),
        ("Cross out Peacock", "n down down x"),
        ("It is your turn again", "enter"),
        ("You need not walk", "s"),
        ("Only one suspect", "s p l enter r o enter"),
        ("Nobody could answer!", "enter"),
        ("Accuse: name", "a p l enter r o enter l o enter"),
        ("you can try again", "y"),
        ("You solved it!", "enter"),
        ("How much help", "down enter"),
    ):
        await window.shows(text)
        await window.press(*keys.split())
    await window.shows("► Play against bots")
    assert profile.settings.help_level == "notes"


async def test_the_review_offers_your_game_as_a_puzzle_and_comes_back(screens):
    window, *_ = await screens.known_game(options={"rules": "speed"}, dice=())
    await move(window.table, Suggest(*ENVELOPE))
    await window.shows("Nobody could answer")
    await move(window.table, Accuse(*ENVELOPE))
    await window.shows("Enter review")
    await window.press("enter")
    await window.shows("as a puzzle")
    await window.press("p")
    await window.shows("turn 1 of this game", "You suggested White, Wrench, Study")
    await window.press("enter", "q", "y")
    await window.shows("Answers left")


async def test_a_saved_games_review_offers_it_as_a_puzzle_too(screens):
    window = review(screens, SMALL)
    await window.shows("You could have known on turn 3")
    await window.press("p")
    await window.shows("turn 3 of this game")
    await window.press("enter", "q", "y")
    await window.shows("You could have known on turn 3")


async def test_a_guest_learns_in_the_lobby_and_is_called_back_to_her_seat(screens, live):
    ann, bob, _ = await live.lobby(3)
    window = screens.at(bob)
    await window.shows("At the table")
    await window.press("l")
    await window.shows("Be a detective")
    assert "c chat" not in window.row(-1)
    await window.press("enter", "q", "y")
    await window.shows("At the table")
    await window.press("l")
    await window.shows("Be a detective")
    await ann.send(Start())
    await window.shows("Cat", "Your hand")
    assert "Be a detective" not in window and window.view.you is not None and not window.left

import random
import subprocess
import sys

import pytest

from clue_client.bots import decide, load_bot
from tests.client.bots.games import finished, play, position
from tests.offline import MODES, any_move, make, new_match

every_mode = pytest.mark.parametrize(("seats", "options"), MODES)


@every_mode
@pytest.mark.parametrize("level", ["easy", "normal"])
def test_a_table_of_one_level_ends_in_a_right_accusation_and_no_wrong_one(level, seats, options):
    match = finished(new_match(seats, options), [load_bot(level)() for _ in range(seats)])
    assert match.events[-1].winner is not None
    assert not match.game.out


@every_mode
def test_the_server_gets_the_move_that_a_seated_bot_would_make(seats, options):
    levels = ["hard", "normal", "easy", "normal", "easy", "normal"][:seats]
    match = new_match(seats, options, seed=1)
    for move in play(match, [load_bot(level)() for level in levels]):
        assert decide(position(match, levels[match.game.waiting])) == move


@every_mode
def test_normal_takes_over_from_anyone_at_any_prompt(seats, options):
    match, chance = new_match(seats, options, seed=2), random.Random(seats)
    for _ in range(80):
        its_own = decide(position(match, "normal"))
        make(match, its_own if chance.random() < 0.3 else any_move(match.game.may, chance, 0))
        if match.over:
            break
    for _ in range(3000):
        if not match.over:
            make(match, decide(position(match, "normal")))
    assert match.over
    assert not match.game.out


def test_easy_and_normal_do_without_numpy():
    script = """
import sys
from clue_client.arena import Contest
from clue_client.arena.game import play_game
from clue_client.bots import load_bot
levels = ("easy", "normal")
assert play_game(Contest(levels, 1, 0), [*map(load_bot, levels)], 0).winner is not None
assert "numpy" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)

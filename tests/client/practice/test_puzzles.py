"""Puzzles: each level against the exact count, the day's puzzle, the streak, and your own."""

import json
from dataclasses import replace
from datetime import date, timedelta

import pytest

from clue_client.detective import count_envelopes, deduce, pencil, steps_by_rules
from clue_client.practice.opening import YOU
from clue_client.practice.puzzle import puzzle_from_game
from clue_client.practice.puzzle_maker import daily_puzzle, make_puzzle
from clue_client.practice.streak import streak
from clue_client.review import GameReview
from clue_client.storage.settings import Settings
from clue_protocol.options import Options
from clue_protocol.wire.events import Shown
from tests.command import run
from tests.offline import new_match, played_out


def assert_one_envelope_and_no_spare_line(puzzle):
    assert deduce(puzzle.knowledge).solution == puzzle.envelope
    for at in range(len(puzzle.lines)):
        shorter = replace(puzzle, lines=puzzle.lines[:at] + puzzle.lines[at + 1 :])
        assert count_envelopes(shorter.knowledge) > 1


@pytest.mark.parametrize(
    ("level", "chains"), [("easy", range(4, 6)), ("medium", range(6, 11)), ("hard", range(6, 13))]
)
def test_each_level_holds_against_the_exact_count(level, chains):
    for seed in range(6):
        puzzle = make_puzzle(str(seed), level)
        assert_one_envelope_and_no_spare_line(puzzle)
        assert puzzle.level == level
        assert bool(pencil(puzzle.knowledge).solution) == (level != "hard")
        assert puzzle.proof == steps_by_rules(puzzle.knowledge) and puzzle.chain_length in chains
        assert level == "hard" or not any("counting" in step.text for step in puzzle.proof)
        between_others = [it for it in puzzle.events if isinstance(it, Shown) and it.to != YOU]
        assert between_others and not any(shown.card for shown in between_others)


def test_the_days_puzzle_is_fixed_and_grows_harder_through_the_week():
    monday = date(2027, 1, 4)
    week = [daily_puzzle(monday + timedelta(days)) for days in (0, 2, 6)]
    assert [puzzle.level for puzzle in week] == ["easy", "medium", "hard"]
    # Friends compare their answers, so a change here changes the puzzle under their feet.
    assert [puzzle.envelope for puzzle in week] == [
        ("plum", "candlestick", "lounge"),
        ("white", "wrench", "ballroom"),
        ("peacock", "candlestick", "study"),
    ]


def test_clue_notes_finds_the_envelope_in_the_json_log():
    puzzle = json.loads(run("puzzle", "--seed", "ñ 1", "--level", "hard", "--json").stdout)
    odds = json.loads(run("notes", "--json", input=puzzle["log"]).stdout)["odds"]
    assert puzzle["level"] == "hard"
    assert [card for card in odds if odds[card]["envelope"] == 1] == puzzle["envelope"]


@pytest.mark.parametrize(
    ("days_ago", "expected"), [((), 0), ((0, 1, 3), 2), ((1, 2), 2), ((2, 3), 0)]
)
def test_a_streak_lasts_until_a_whole_day_is_missed(days_ago, expected):
    today = date(2027, 1, 1)
    settings = Settings(puzzle_days={today - timedelta(days) for days in days_ago})
    assert streak(settings, today) == expected


@pytest.mark.parametrize(
    ("seats", "options"), [(2, Options(clue_cards=True)), (4, Options(spare_cards="face_up"))]
)
async def test_a_game_makes_a_puzzle_of_the_turn_when_you_could_have_known(seats, options):
    review = GameReview(played_out(new_match(seats, options, seed=1), 1, moves=500).events)
    await review.count()
    seat = next(seat for seat in range(seats) if review.could_know(seat) is not None)
    puzzle = puzzle_from_game(review, seat)
    assert puzzle.envelope == review.view.envelope
    assert_one_envelope_and_no_spare_line(puzzle)
    assert (puzzle.envelope[0], "envelope") in [c for step in puzzle.proof for c in step.cells]

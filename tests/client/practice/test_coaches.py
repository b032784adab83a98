"""The lesson and a puzzle, as someone types them."""

import io
from dataclasses import replace
from datetime import date, timedelta
from unittest.mock import AsyncMock

import pytest

from clue_client.practice.lesson import Lesson, is_new
from clue_client.practice.puzzle_coach import PuzzleCoach, days_puzzle, own_puzzle
from clue_client.practice.puzzle_maker import daily_puzzle, make_puzzle
from clue_client.review import GameReview
from clue_client.storage.settings import Settings
from clue_client.ui.lines.at_table import LineMode
from clue_client.ui.lines.console import PlainConsole
from clue_protocol.cards import label
from clue_protocol.options import Options
from tests.offline import new_match, played_out

LESSON = (
    *("", "roll", "go lounge", "", "suggest green rope", "", "mark green no", "", "end"),
    *("", "show dagger", "", "3", "", "mark peacock ann yes"),
    *("roll", "stay", "suggest plum rope", "", "accuse plum rope lounge", "yes", "", "2"),
)
# Each is typed just before the right line.
MISTAKES = {
    "go lounge": ["go hall"],
    "suggest green rope": ["suggest plum dagger"],
    "mark green no": ["mark plum no"],
    "3": ["1", "2"],
    "suggest plum rope": ["suggest green rope"],
    "accuse plum rope lounge": ["accuse plum rope hall", "yes"],
}


async def typing(joined, lines):
    """Returns all that line mode prints."""

    async def typed():
        for line in lines:
            yield line.encode()

    output = io.StringIO()
    await LineMode(joined, PlainConsole(typed(), output), ascii_only=False).run()
    return output.getvalue()


async def test_each_mistake_in_the_lesson_gets_another_try_and_it_ends_by_asking_about_help():
    settings = Settings()
    assert is_new(settings)
    lines = [typed for line in LESSON for typed in (*MISTAKES.get(line, ()), line)]
    told = await typing(Lesson(settings).joined, lines)
    assert told.count("Nearly!") == len(MISTAKES) and "You solved it!" in told
    assert settings.help_level == "notes" and not is_new(settings)


async def test_line_mode_comes_back_to_its_lobby_after_the_lesson(live, reader):
    _, bob = await live.lobby(2)
    joined = replace(reader(bob, tips_seen=set()).model.joined, leave=AsyncMock())
    told = await typing(joined, ["learn", *LESSON, "who"])
    assert "New to Clue?" in told and "Ann" in told.split("You are back at the table.")[1]
    assert not is_new(joined.notepad.settings)


async def test_a_character_is_chosen_from_a_list_by_number_or_name():
    async def typed():
        yield b"9"
        yield b"Plum"

    output, choices = io.StringIO(), {"any": "Anyone", "plum": "Professor Plum"}
    assert await PlainConsole(typed(), output).choose("Who?", choices) == "plum"
    assert "2. Professor Plum" in output.getvalue() and "from 1 to 2" in output.getvalue()


async def test_the_lesson_does_not_go_on_by_enter_alone():
    settings = Settings()
    told = await typing(Lesson(settings).joined, [*LESSON[:6], *[""] * 9, "end"])
    assert "Cross out Green" in told and "Well done" not in told and is_new(settings)


async def test_a_puzzle_gives_hints_another_try_a_proof_and_a_line_that_spoils_nothing(
    puzzle_day,
):
    settings = Settings(help_level="full", puzzle_days={puzzle_day - timedelta(1)})
    puzzle = daily_puzzle(puzzle_day, "easy")
    wrong = "accuse green rope hall" if puzzle.envelope[0] != "green" else "accuse plum rope hall"
    lines = ["level full", "notes", "hint", "hint", wrong, "yes"]
    lines += [f"accuse {' '.join(puzzle.envelope)}", "yes", *[""] * 20]
    told = await typing(days_puzzle(settings, puzzle_day, "easy"), lines)
    before, after = told.split("Solved!")
    conclusions = [step.text for step in puzzle.proof if step.grounds]
    assert [text for text in conclusions if text in before] == conclusions[:2]
    assert "%" not in before and "Not quite" in before
    assert all(step.text in after for step in puzzle.proof)
    shared = after.splitlines()[-2]
    assert shared.endswith("Easy puzzle · Solved in 2 tries · 2 hints · Streak: 2 days")
    assert not any(label(card) in shared for card in puzzle.envelope)


async def test_a_hint_skips_what_you_have_marked():
    puzzle = make_puzzle("0", "easy")
    coach = PuzzleCoach(puzzle, Settings(), "Clue")
    first, second, *_ = (step for step in puzzle.proof if step.grounds)
    assert first.cells == ((puzzle.envelope[1], "envelope"),)
    told = await typing(coach.joined, [f"mark {puzzle.envelope[1]} envelope yes", "hint"])
    assert second.text in told and first.text not in told


async def test_neither_giving_up_nor_another_days_puzzle_counts_for_the_streak(puzzle_day):
    settings, today = Settings(), puzzle_day
    assert "The answer" in await typing(days_puzzle(settings, today, "easy"), ["solution", "yes"])
    day = date(2020, 1, 6)
    accuse = f"accuse {' '.join(daily_puzzle(day).envelope)}"
    assert "Solved!" in await typing(days_puzzle(settings, day), [accuse, "yes"])
    assert not settings.puzzle_days


@pytest.mark.parametrize(
    ("options", "seed"), [(Options(move_hours=24), 1), (Options(teams=True), 2)]
)
async def test_a_puzzle_is_solved_alone_and_at_once_however_its_game_was_played(options, seed):
    review = GameReview(played_out(new_match(2, options, seed), seed, moves=500).events)
    await review.count()
    accusation = f"accuse {' '.join(review.view.envelope)}"
    joined = await own_puzzle(Settings(), review, 1)
    told = await typing(joined, ["", "mark rope maybe", accusation, "yes"])
    assert "Solved!" in told
    assert "nobody else is here" not in told and "Your seat is kept" not in told

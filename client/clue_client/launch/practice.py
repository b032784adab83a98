"""The ways to the lesson and to a puzzle. Each is a `WayToTable`, and needs no server."""

from datetime import date

from clue_client.launch.asker import Asker
from clue_client.launch.launcher import Launcher
from clue_client.practice.lesson import Lesson
from clue_client.practice.puzzle import PuzzleLevel
from clue_client.practice.puzzle_coach import PuzzleCoach, days_puzzle
from clue_client.practice.puzzle_maker import make_puzzle
from clue_client.table.joined import JoinedTable
from clue_protocol.phrases import msg
from clue_protocol.text import harmless


async def to_lesson(launcher: Launcher, asker: Asker) -> JoinedTable:
    return Lesson(launcher.settings).joined


async def to_days_puzzle(
    launcher: Launcher, asker: Asker, day: date | None = None, level: PuzzleLevel | None = None
) -> JoinedTable:
    return days_puzzle(launcher.settings, day or date.today(), level)


async def to_seeds_puzzle(
    launcher: Launcher, asker: Asker, seed: str, level: PuzzleLevel
) -> JoinedTable:
    name = msg("Clue, puzzle {seed}", seed=harmless(seed))
    return PuzzleCoach(make_puzzle(seed, level), launcher.settings, name).joined

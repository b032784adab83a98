"""Counts the days in a row on which a person solved the day's puzzle."""

from datetime import date, timedelta
from itertools import count

from clue_client.storage.settings import Settings


def streak(settings: Settings, today: date) -> int:
    """Counts back from today or, while today's puzzle is still unsolved, from yesterday."""
    solved = settings.puzzle_days
    last = today if today in solved else today - timedelta(1)
    return next(days for days in count() if last - timedelta(days) not in solved)

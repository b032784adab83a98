"""Makes puzzles from a seed or a date, the same on every system.

It deals a game and draws suggestions until they settle the envelope, then drops every line that
can be spared. If what is left is not of the level that was asked for, it tries again. With a board,
a turn may pass with no suggestion, so any order of suggestions could have happened.
"""

from collections.abc import Sequence
from datetime import date
from itertools import chain, count
from typing import NamedTuple, cast

from clue_client.detective import Fact, Knowledge, Step, pencil, steps_by_rules
from clue_client.practice.opening import YOU, practice_match
from clue_client.practice.puzzle import (
    LONGEST_EASY_CHAIN,
    Puzzle,
    PuzzleLevel,
    StoryLine,
    leaves_only,
    without_spare,
)
from clue_protocol.cards import KINDS, Triple
from clue_protocol.chance import Chance
from clue_protocol.rules import Setup
from clue_protocol.view import View
from clue_protocol.wire import events as e

_WEEK: tuple[PuzzleLevel, ...] = ("easy", "easy", "medium", "medium", "medium", "hard", "hard")
MOST_LINES: dict[PuzzleLevel, int] = {"easy": 7, "medium": 10, "hard": 9}
CHAINS: dict[PuzzleLevel, range] = {
    "easy": range(4, LONGEST_EASY_CHAIN + 1),  # three steps would name the cards, and no more
    "medium": range(LONGEST_EASY_CHAIN + 1, 11),
    "hard": range(6, 13),
}
# Cards that Ann and Bob show each other. Without them a puzzle would be mere crossing out.
_FEWEST_UNSEEN: dict[PuzzleLevel, int] = {"easy": 1, "medium": 2, "hard": 2}
_DRAWN = 45  # suggestions, before any is dropped


class _Line(NamedTuple):
    events: StoryLine
    facts: tuple[Fact, ...]


def daily_puzzle(day: date, level: PuzzleLevel | None = None) -> Puzzle:
    """Makes a day's puzzle. Without a level, it grows harder from Monday to Sunday."""
    return make_puzzle(day.isoformat(), level or _WEEK[day.weekday()])


def make_puzzle(seed: str, level: PuzzleLevel) -> Puzzle:
    keys = (f"{level}:{attempt}:{seed}".encode(errors="replace") for attempt in count())
    return next(filter(None, (_attempt(key, level) for key in keys)))


def _attempt(key: bytes, level: PuzzleLevel) -> Puzzle | None:
    """Makes the puzzle that a key gives, or returns None if it does not suit the level."""
    match, chance = practice_match(key), Chance(key, "suggestions")
    setup = match.game.setup
    deal = cast(tuple[e.Started, e.Hand], tuple(e.seen_by(YOU, match.events)[:2]))
    dealt = Knowledge.of(View(deal))

    def known(lines: Sequence[_Line]) -> Knowledge:
        return dealt.only(chain(dealt.facts, *(line.facts for line in lines)))

    def yields_to_pencil(lines: Sequence[_Line]) -> bool:
        return bool(pencil(known(lines)).solution)

    def is_enough(lines: Sequence[_Line]) -> bool:
        return leaves_only(setup.envelope, known(lines))

    drawn: list[_Line] = []
    while len(drawn) < _DRAWN:
        if events := _suggestion(setup, chance):
            facts = Knowledge.of(View([*deal, *events])).facts[len(dealt.facts) :]
            drawn.append(_Line(events, facts))
    suffices = is_enough if level == "hard" else yields_to_pencil
    if not suffices(drawn):
        return None
    # Dropping first the lines with no pass, which tell least, leaves a shorter story.
    lines = chance.shuffled(without_spare(sorted(drawn, key=lambda it: len(it.facts)), suffices))
    # The pencil rules must solve every puzzle but a hard one, and no hard one.
    if len(lines) > MOST_LINES[level] or yields_to_pencil(lines) == (level == "hard"):
        return None
    unseen = sum(fact.verb == "answered" for line in lines for fact in line.facts)
    if unseen < _FEWEST_UNSEEN[level] or without_spare(lines, is_enough) != lines:
        return None
    puzzle = Puzzle(deal, tuple(line.events for line in lines), setup.envelope)
    is_explained = steps_by_rules(puzzle.knowledge) and puzzle.chain_length in CHAINS[level]
    if not is_explained or (level != "hard" and any(map(_counts_answers, puzzle.proof))):
        return None
    return puzzle


def _counts_answers(step: Step) -> bool:
    """Tells whether a step counts unseen answers against a hand's size, as no pencil rule does."""
    return bool(step.numbers and step.grounds) and not {*step.cells} <= {*step.grounds}


def _suggestion(setup: Setup, chance: Chance) -> StoryLine | None:
    """Draws a suggestion and its answers, as you see them. Returns None for a dull one."""
    seats = len(setup.hands)
    asker = chance.below(seats)
    # Your own cards come up more often: with them in it, a suggestion tells you more.
    pools = ([*kind, *(c for c in kind if c in setup.hands[YOU])] for kind in KINDS.values())
    cards = cast(Triple, tuple(map(chance.pick, pools)))
    events: list[e.Event] = [e.Suggested(asker, *cards)]
    for seat in ((asker + step) % seats for step in range(1, seats)):
        if held := [card for card in cards if card in setup.hands[seat]]:
            shown = e.Shown(seat, asker, chance.pick(held))
            return None if seat == YOU else (*events, shown.seen_by(YOU))
        events.append(e.Passed(seat))
    gives_much_away = len({*cards} & {*setup.envelope}) > 1
    return None if gives_much_away else tuple(events)

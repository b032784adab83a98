"""Runs a puzzle: its hints, its accusations, the walk through its proof, and the line to share."""

import asyncio
from collections.abc import Iterator, Sequence
from datetime import date
from functools import partial

from clue_client.detective import Fact, Step, fits
from clue_client.practice.coach import SHARED_ACTIONS, BaseCoach
from clue_client.practice.puzzle import Puzzle, PuzzleLevel, puzzle_from_game
from clue_client.practice.puzzle_maker import daily_puzzle
from clue_client.practice.streak import streak
from clue_client.review import GameReview
from clue_client.storage.settings import Settings
from clue_client.table.alerts import Alert
from clue_client.table.coach import Controls
from clue_client.table.joined import JoinedTable
from clue_client.table.sheet.cells import Cell
from clue_client.text.story import the_crime_told
from clue_protocol.errors import Unreadable
from clue_protocol.phrases import joined, msg, plural
from clue_protocol.wire.events import Accused
from clue_protocol.wire.intents import Accuse, GameMove
from clue_protocol.wire.messages import CaughtUp, May

_LEVELS: dict[PuzzleLevel, str] = {
    "easy": msg("Easy puzzle"),
    "medium": msg("Medium puzzle"),
    "hard": msg("Hard puzzle"),
}
_HOW: dict[Controls, str] = {
    "keys": msg("Press n to mark your sheet, h for a hint, and a to accuse."),
    "typing": msg(
        "Type notes to read your sheet, mark rope no to cross a card out, hint for a hint, "
        "and accuse when you know."
    ),
    "taps": msg("Your sheet has the facts, and you can add your own marks."),
}


def days_puzzle(settings: Settings, day: date, level: PuzzleLevel | None = None) -> JoinedTable:
    """Opens a day's puzzle. Only today's counts toward the streak."""
    name = msg("Clue, {day:date}", day=day)
    counts_for = day if day == date.today() else None
    return PuzzleCoach(daily_puzzle(day, level), settings, name, counts_for).joined


async def own_puzzle(settings: Settings, review: GameReview, seat: int) -> JoinedTable:
    """Opens, as a puzzle, the turn at which this seat could have known the answer."""
    await review.count()
    if (turn := review.could_know(seat)) is None:
        raise Unreadable(msg("Your clues never settled the answer, so this game makes no puzzle."))
    puzzle = await asyncio.to_thread(puzzle_from_game, review, seat)
    return PuzzleCoach(puzzle, settings, msg("Clue, turn {turn} of this game", turn=turn)).joined


class PuzzleCoach(BaseCoach):
    """Tells a puzzle's story, and takes accusations until one is right or the person gives up."""

    actions = (*SHARED_ACTIONS, "accuse", "hint", "solution")

    def __init__(
        self, puzzle: Puzzle, settings: Settings, name: str, streak_day: date | None = None
    ) -> None:
        super().__init__(puzzle.deal[0], settings)
        self.title = joined([name, _LEVELS[puzzle.level]], " · ")
        self._puzzle, self._name, self._streak_day = puzzle, name, streak_day
        self._stages = [*_stages(puzzle.proof)]
        self._hinted: set[int] = set()
        self._tries = 0
        self._is_over = False

    def _start(self) -> None:
        self._inbox.put(*self._puzzle.events, CaughtUp())
        self._ask(msg("What is in the envelope? Accuse when you know."), May(accuse=True))
        goal = msg("Only one suspect, one weapon and one room fit this story and your hand.")
        paragraphs = [[self._name], [goal], [self._hand_sizes()], [_HOW[self._controls]]]
        self._say(Alert(_LEVELS[self._puzzle.level], paragraphs))

    def _hand_sizes(self) -> str:
        knowledge = self._puzzle.knowledge
        return joined(
            plural(
                "{name} {name:holds|many=hold} {count} card.",
                "{name} {name:holds|many=hold} {count} cards.",
                size,
                name=name,
            )
            for seat, (name, size) in enumerate(
                zip(knowledge.names, knowledge.splits[0], strict=True)
            )
            if seat != self._you
        )

    def hint(self) -> None:
        """Gives the first stage of the proof that the person has neither marked nor been given."""
        if self._is_over:
            return
        stages = range(len(self._stages))
        unmarked = [at for at in stages if not self._has_marked(self._stages[at][-1])]
        at = next((at for at in unmarked if at not in self._hinted), (unmarked or stages)[0])
        self._hinted.add(at)
        self._say(Alert(msg("Hint"), [[step.text] for step in self._stages[at]]))

    def give_up(self) -> None:
        if not self._is_over:
            self._finish(msg("The answer"), [])

    def _move(self, move: GameMove) -> None:
        if not isinstance(move, Accuse):
            return
        self._tries += 1
        if (move.suspect, move.weapon, move.room) != self._puzzle.envelope:
            again = msg("That does not fit the story. Look again, or ask for a hint.")
            self._say(Alert(msg("Not quite"), [[again]]))
            return
        if day := self._streak_day:
            self._settings.remember(puzzle_days=self._settings.puzzle_days | {day})
        self.closing_lines = [self._line_to_share()]
        self._inbox.put(Accused(self._you, *self._puzzle.envelope, right=True))
        self._finish(msg("Solved!"), self._sharing())

    def _finish(self, title: str, more: list[list[str]]) -> None:
        self._is_over = True
        self._stop_asking()
        told = [[the_crime_told(self._puzzle.envelope)], *more, [msg("Next comes the proof.")]]
        self._say(Alert(title, told, when_dismissed=partial(self._prove, 0)))

    def _prove(self, at: int) -> None:
        """Tells one stage of the proof, and writes its conclusion on the sheet."""
        if at == len(self._stages):
            told = self._sharing() or [[the_crime_told(self._puzzle.envelope)]]
            self._say(Alert(msg("That is the whole proof"), told, when_dismissed=self._inbox.close))
            return
        for cell in self._stages[at][-1].cells:
            self._notepad.mark(*cell, self._true_mark(cell))
        title = msg("The proof: step {step} of {steps}", step=at + 1, steps=len(self._stages))
        told = [[step.text] for step in self._stages[at]]
        self._say(Alert(title, told, when_dismissed=partial(self._prove, at + 1)))

    def _sharing(self) -> list[list[str]]:
        invitation = msg("Here is a line to share, which spoils nothing:")
        return [[invitation], [*self.closing_lines]] if self.closing_lines else []

    def _line_to_share(self) -> str:
        hints = len(self._hinted)
        parts = [
            self.title,
            plural("Solved in {count} try", "Solved in {count} tries", self._tries),
            plural("{count} hint", "{count} hints", hints) if hints else msg("No hints"),
        ]
        if self._streak_day:
            days = streak(self._settings, self._streak_day)
            parts.append(plural("Streak: {count} day", "Streak: {count} days", days))
        return joined(parts, " · ")

    def _has_marked(self, step: Step) -> bool:
        return all(self._notepad.marks.get(cell) == self._true_mark(cell) for cell in step.cells)

    def _true_mark(self, cell: Cell) -> str:
        (card, holder), knowledge = cell, self._puzzle.knowledge
        holds = fits(knowledge.only([*knowledge.facts, Fact("has", holder, (card,))]))
        return "✓" if holds else "×"


def _stages(proof: Sequence[Step]) -> Iterator[list[Step]]:
    """Groups a proof so that each conclusion comes with the facts that are recalled for it."""
    stage: list[Step] = []
    for step in proof:
        stage.append(step)
        if step.grounds or step is proof[-1]:
            yield stage
            stage = []

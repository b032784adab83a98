"""Runs the first lesson: a fixed game by the real rules, in which a mistake gets another try."""

import asyncio
from collections.abc import Callable, Iterable
from functools import partial

from msgspec.structs import replace

from clue_client.practice import lesson_script as script
from clue_client.practice.coach import SHARED_ACTIONS, BaseCoach
from clue_client.practice.opening import YOU, practice_match
from clue_client.storage.settings import HelpLevel, Settings
from clue_client.table.alerts import Alert, AlertChoice
from clue_client.table.sheet.cells import Cell
from clue_protocol.cards import Card, label
from clue_protocol.phrases import joined, msg
from clue_protocol.wire import events as e
from clue_protocol.wire import intents as i
from clue_protocol.wire.messages import CaughtUp, May

_HELP: dict[HelpLevel, str] = {
    "facts": msg("I will work things out myself"),
    "notes": msg("Work things out for me"),
    "full": msg("Work things out, and give me hints too"),
}


def is_new(settings: Settings) -> bool:
    """Tells whether a person has neither finished the lesson nor begun a game."""
    return not (settings.knows_the_game or settings.tips_seen or settings.character)


class Lesson(BaseCoach):
    """Takes a person through the script, and then asks how much help they want."""

    title = msg("Learn to play")
    actions = (
        *SHARED_ACTIONS,
        *("roll", "go", "stay", "suggest", "show", "accuse", "end", "board", "map"),
    )

    def __init__(self, settings: Settings) -> None:
        self._match = practice_match(b"lesson", script.RIG)
        started = self._match.events[0].seen_by(YOU)
        assert isinstance(started, e.Started)
        super().__init__(started, settings)
        self._steps = iter(script.STEPS)
        self._step: script.LessonStep | None = None

    def _start(self) -> None:
        self._inbox.put(*e.seen_by(YOU, self._match.events), CaughtUp())
        self._go_on()

    def _go_on(self) -> None:
        self._stop_asking()
        step = self._step = next(self._steps, None)
        match step:
            case script.Read(title, paragraphs, card):
                told = [[text] for text in paragraphs]
                self._say(Alert(title, told, card, when_dismissed=self._go_on))
            case script.Do(move, instruction, typed):
                how = msg("Type: {command}", command=typed) if self._controls == "typing" else ""
                self._ask(joined([instruction, how]), _only(move, self._match.game.may))
            case script.CrossOut(card) if not self._is_crossed_out(card):
                instruction = msg("Cross out {card} on your sheet.", card=label(card))
                self._ask(
                    joined([instruction, script.how_to_cross_out(card, self._controls)]), May()
                )
            case script.CrossOut():
                self._go_on()
            case script.Quiz():
                self._quiz(step)
            case script.Others(moves):
                self._play(moves)
            case None:
                self._ask_about_help()

    def _move(self, move: i.GameMove) -> None:
        step = self._step
        if isinstance(step, script.Do) and replace(move, prompt=None, n=None) == step.move:
            self._play([step.move])
        elif isinstance(step, script.Do) and _is_like(move, step.move):
            self._correct(step.correction)
        else:
            self._correct(msg("That comes at another time."))

    def _play(self, moves: Iterable[i.GameMove]) -> None:
        for move in moves:
            seat = self._match.game.waiting
            assert seat is not None
            name = self._started.seats[seat].name
            events = e.seen_by(YOU, self._match.enter(e.Played(seat, name, "person", move)))
            self._inbox.put(*(event for event in events if not isinstance(event, e.Ended)))
        self._go_on()

    def _correct(self, correction: str) -> None:
        told = [[text] for text in (correction, self.instruction) if text]
        self._say(Alert(msg("Nearly! Try again"), told))

    def _marked(self, cell: Cell, mark: str) -> None:
        step, card = self._step, cell[0]
        if not isinstance(step, script.CrossOut):
            return
        if self._is_crossed_out(step.card):
            self._go_on()
        elif mark and card != step.card:
            self._notepad.mark(*cell, "")
            self._correct(msg("That was {card}, which is another card.", card=label(card)))

    def _is_crossed_out(self, card: Card) -> bool:
        """Accepts a cross for the envelope, or a tick for the player who holds the card."""
        marks, holder = self._notepad.marks, self._match.game.setup.holder(card)
        assert holder is not None
        return marks.get((card, "envelope")) == "×" or marks.get((card, holder)) == "✓"

    def _quiz(self, quiz: script.Quiz, advice: str = "") -> None:
        def answer(card: Card) -> None:
            if correction := quiz.answers[card]:
                self._quiz(quiz, joined([msg("Nearly!"), correction]))
            else:
                self._go_on()

        # The first choice is the default, so it must not be one of the answers.
        choices = [AlertChoice(msg("Help me"), partial(self._quiz, quiz, quiz.hint))]
        choices += [AlertChoice(label(it), partial(answer, it), card=it) for it in quiz.answers]
        told = [*quiz.paragraphs, advice] if advice else quiz.paragraphs
        self._ask_to_choose(quiz.title, told, choices, partial(self._quiz, quiz))

    def _ask_about_help(self) -> None:
        settings = self._settings
        # The lesson has taught what these two tips say.
        tips = settings.tips_seen | {"goal", "suggesting"}
        settings.remember(knows_the_game=True, tips_seen=tips)
        choices = [
            AlertChoice(text, partial(settings.remember, help_level=level))
            for level, text in _HELP.items()
        ]
        told = [msg("Your sheet always marks what you see. You can change this in any game.")]
        self._ask_to_choose(msg("How much help do you want?"), told, choices, self._inbox.close)

    def _ask_to_choose(
        self,
        title: str,
        paragraphs: Iterable[str],
        choices: Iterable[AlertChoice],
        otherwise: Callable[[], None],
    ) -> None:
        """Asks a question, and calls `otherwise` if it is closed and nothing more is said."""

        def check() -> None:
            if self._alerts[-1] is alert:
                otherwise()

        # A front end dismisses an alert before it takes the choice, so the check must wait.
        dismissed = partial(asyncio.get_running_loop().call_soon, check)
        told = [[text] for text in paragraphs]
        alert = Alert(title, told, when_dismissed=dismissed, choices=tuple(choices))
        self._say(alert)


def _only(move: i.GameMove, may: May) -> May:
    """Narrows the legal moves to the kind that is being taught."""
    return replace(
        may,
        move=may.move if isinstance(move, i.Move) else (),
        passage=(),
        suggest=may.suggest if isinstance(move, i.Suggest) else (),
        accuse=isinstance(move, i.Accuse),
        end_turn=isinstance(move, i.EndTurn),
    )


def _is_like(move: i.GameMove, wanted: i.GameMove) -> bool:
    """Tells whether a move is of the wanted kind. Walking and staying count as one kind."""
    return type(move) is type(wanted) or {type(move), type(wanted)} == {i.Move, i.Stay}

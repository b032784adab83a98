"""A puzzle: your hand, and a short story that leaves exactly one envelope."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Literal, TypeVar

from msgspec.structs import replace

from clue_client.detective import (
    Fact,
    Knowledge,
    Step,
    deduction_steps,
    fits,
    pencil,
    steps_by_rules,
)
from clue_client.review import GameReview
from clue_client.review.hindsight import view_at
from clue_client.text.names import knowledge_of
from clue_protocol.cards import Triple, label
from clue_protocol.view import View
from clue_protocol.wire import events as e

T = TypeVar("T")
PuzzleLevel = Literal["easy", "medium", "hard"]
StoryLine = tuple[e.Event, ...]  # a suggestion and its answers or, in a real game, other news

LONGEST_EASY_CHAIN = 5


@dataclass(frozen=True)
class Puzzle:
    """The deal as one seat saw it, the lines of the story, and the only envelope that fits."""

    deal: tuple[e.Started, e.Hand]
    lines: tuple[StoryLine, ...]
    envelope: Triple

    @property
    def events(self) -> list[e.Event]:
        started, hand = self.deal
        return [replace(started, tokens={}, weapons={}), hand, *chain(*self.lines)]

    @cached_property
    def knowledge(self) -> Knowledge:
        return knowledge_of(View(self.events))

    @cached_property
    def proof(self) -> list[Step]:
        """Returns the steps from the story to the envelope."""
        return steps_by_rules(self.knowledge) or deduction_steps(self.knowledge)

    @property
    def chain_length(self) -> int:
        """Counts the steps of the proof that conclude something, and do not just recall it."""
        return sum(bool(step.grounds) for step in self.proof)

    @property
    def level(self) -> PuzzleLevel:
        if not pencil(self.knowledge).solution:
            return "hard"
        return "easy" if self.chain_length <= LONGEST_EASY_CHAIN else "medium"

    def log(self) -> str:
        """Writes a story of suggestions as a typed log, which `clue notes` reads."""
        view = View(self.events)
        lines = [f"players: {', '.join(view.names)}", f"hand: {', '.join(map(label, view.hand))}"]
        for asked in view.suggestions:
            answer = "nobody" if asked.shown_by is None else f"{view.names[asked.shown_by]} shows"
            answer += f" {label(asked.card)}" if asked.card else ""
            cards = ", ".join(map(label, asked.cards))
            lines.append(f"{view.names[asked.seat]}: {cards} -> {answer}")
        return "".join(f"{line}\n" for line in lines)


def leaves_only(envelope: Triple, knowledge: Knowledge) -> bool:
    """Tells whether no deal with another envelope fits the knowledge."""
    return not fits(knowledge.only([*knowledge.facts, Fact("accused", "envelope", envelope)]))


def without_spare(lines: Iterable[T], is_enough: Callable[[Sequence[T]], bool]) -> list[T]:
    """Drops each line in turn, from the first, if the rest are enough without it."""
    kept, rest = list[T](), [*lines]
    while rest:
        line = rest.pop(0)
        if not is_enough([*kept, *rest]):
            kept.append(line)
    return kept


def puzzle_from_game(review: GameReview, seat: int) -> Puzzle:
    """Makes a puzzle of the turn at which a seat could have known. There must be such a turn."""
    turn, envelope = review.could_know(seat), review.view.envelope
    assert turn is not None and envelope
    started, hand, *play = view_at(review.events, seat, review.turn_ends[turn]).events
    assert isinstance(started, e.Started) and isinstance(hand, e.Hand)
    # A puzzle is solved alone and with no clock, however its game was played.
    options = replace(started.options, teams=False, move_hours=None, turn_seconds=None)
    deal = replace(started, options=options), hand

    def is_enough(lines: Sequence[StoryLine]) -> bool:
        return leaves_only(envelope, Knowledge.of(View([*deal, *chain(*lines)])))

    return Puzzle(deal, tuple(without_spare(_story_lines(play), is_enough)), envelope)


def _story_lines(events: Iterable[e.Event]) -> Iterator[StoryLine]:
    """Groups the events that tell something of the cards, each question with its answers."""
    line: list[e.Event] = []
    for event in events:
        match event:
            case e.Suggested() | e.ClueDrawn() | e.Peeked() | e.Accused():
                yield from [tuple(line)] if line else []
                line = [event]
            case e.Passed() | e.Shown() | e.Revealed():
                line.append(event)
    yield tuple(line)

"""The state of a game. It holds every secret, so it never leaves the referee."""

from collections.abc import Callable, Mapping

from msgspec import Struct, structs

from clue_protocol.board import Place
from clue_protocol.cards import Room, Suspect, Triple, Weapon
from clue_protocol.rules.rule_set import RuleSet
from clue_protocol.rules.setup import Setup
from clue_protocol.wire.events import Event
from clue_protocol.wire.fields import Choice, Dice
from clue_protocol.wire.messages import May

Tell = Callable[[Event], None]
Called = frozenset[Suspect]  # the tokens that a suggestion has brought where they stand


class Rolling(Struct, frozen=True):
    """The step at which the player must roll."""


class Moving(Struct, frozen=True):
    """The step at which the player has rolled, and must move or stay."""

    dice: Dice


class Suggesting(Struct, frozen=True):
    """The step at which the player may suggest."""


class Answering(Struct, frozen=True):
    """The step at which a seat must show one of the suggested cards."""

    seat: int
    cards: Triple


class ClueQuestion(Struct, frozen=True):
    """What a Clue card asks of one seat, and what it does with the answer."""

    seat: int
    values: tuple[Choice, ...]
    then: Callable[..., "GameState"]


class Choosing(Struct, frozen=True):
    """The step at which a Clue card's questions are answered, in order."""

    questions: tuple[ClueQuestion, ...]


class Closing(Struct, frozen=True):
    """The step at which the player accuses or ends the turn."""

    suggested: bool = True


class Over(Struct, frozen=True):
    """The game has ended."""

    winner: int | None


Step = Rolling | Moving | Suggesting | Answering | Choosing | Closing | Over


class GameState(Struct, frozen=True):
    """One position of a game, with every hand and the envelope."""

    rules: RuleSet
    setup: Setup
    characters: tuple[Suspect, ...]
    tokens: Mapping[Suspect, Place]
    weapons: Mapping[Weapon, Room]
    passages: Mapping[Room, tuple[Room, ...]]
    turn: int
    step: Step
    out: frozenset[int] = frozenset()
    rolls: int = 0
    draws: int = 0
    may: May = May()  # for the seat that is waited for
    called: Called = frozenset()
    has_moved: bool = False  # the token of the player whose turn it is, in this turn

    @property
    def waiting(self) -> int | None:
        """The seat that must act. None once the game is over."""
        step = self.step
        if isinstance(step, Answering):
            return step.seat
        if isinstance(step, Choosing):
            return step.questions[0].seat
        return None if isinstance(step, Over) else self.turn

    @property
    def character(self) -> Suspect:
        """The token of the player whose turn it is."""
        return self.characters[self.turn]

    @property
    def place(self) -> Place:
        return self.tokens[self.character]

    @property
    def room(self) -> Room | None:
        place = self.tokens.get(self.character)  # with no board, there are no tokens
        return place if isinstance(place, str) else None

    @property
    def can_accuse_here(self) -> bool:
        return self.rules.accuse_anywhere or self.room is not None

    def round_from(self, seat: int) -> list[int]:
        """Returns every seat in turn order, `seat` first."""
        return [*range(seat, len(self.characters)), *range(seat)]

    def at(self, step: Step) -> "GameState":
        return structs.replace(self, step=step)

"""The decisions of `hard`. What needs numpy is imported only when one of them is made."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, cast

from clue_client.bots import routes
from clue_client.bots.bot import Bot
from clue_client.bots.hard.showing import least_telling
from clue_client.detective import Holder, Sheet
from clue_protocol.board import Place
from clue_protocol.cards import CARDS, KINDS, ROOMS, Card, Room, Triple
from clue_protocol.wire.fields import Choice

if TYPE_CHECKING:
    from clue_client.bots.hard.belief import Belief
    from clue_client.bots.hard.suggesting import SuggestionPlanner


class HardBot(Bot):
    """The `hard` bot. It reads others' play, bluffs, and guesses when a rival is close.

    Override any of the decisions, and the rest are made as `hard` makes them. Where no deal fits
    what it has been told, it plays as `normal`.
    """

    _believed: "tuple[Sheet, Belief | None] | None" = None

    def chance(self, card: Card, holder: Holder = "envelope") -> float:
        """Returns the chance that the holder has the card, going by how others have played."""
        holders = self.sheet.holders
        if card not in CARDS:
            raise ValueError(f"There is no card {card!r}.")
        if holder not in holders:
            raise ValueError(f"There is no holder {holder!r}. This game has {holders}.")
        belief = self._belief
        return float(belief.cells[CARDS.index(card), holders.index(holder)]) if belief else 0.0

    @property
    def best_guess(self) -> tuple[Triple, float]:
        """The likeliest envelope, and the chance that it is the true one."""
        if belief := self._belief:
            return belief.likeliest, belief.chance
        return cast(Triple, tuple(self.sheet.candidates(kind)[0] for kind in KINDS)), 0.0

    def where_to_go(self) -> Place:
        from clue_client.bots.hard.moving import best_place

        # `best_place` measures an empty board, and would wait at a door that stays shut.
        if not (belief := self._belief) or routes.stranded_tokens(self.view):
            return super().where_to_go()
        if belief.sure:
            return routes.nearest(ROOMS, self.view, self.random)
        return best_place(self.view, *self._planner(belief).worth_of_rooms())

    def what_to_suggest(self, rooms: Sequence[Room]) -> Triple:
        if not (belief := self._belief):
            return super().what_to_suggest(rooms)
        return cast(Triple, self._planner(belief).best(rooms, self.random))

    def what_to_show(self, cards: Sequence[Card], to: int) -> Card:
        return least_telling(self.view, cards, to)

    def what_to_accuse(self) -> Triple | None:
        from clue_client.bots.hard.accusing import worth_accusing

        may = self.view.may
        # A guess can wait for the answer to this turn's suggestion.
        last_chance = may.end_turn and not may.suggest
        if self.sheet.solution or not last_chance or not (belief := self._belief):
            return self.sheet.solution
        return belief.likeliest if worth_accusing(belief, self.view) else None

    def what_to_choose(self, values: Sequence[Choice]) -> Choice:
        clue = self.view.clue
        assert clue
        if clue.kind and len(self.sheet.candidates(clue.kind)) > 1 and (belief := self._belief):
            return belief.likeliest[list(KINDS).index(clue.kind)]
        if clue.effect == "all_move" and (belief := self._belief):
            first_visit, _ = self._planner(belief).worth_of_rooms()
            return ROOMS[first_visit.argmax()]
        return super().what_to_choose(values)

    @property
    def _belief(self) -> "Belief | None":
        # There is a new sheet whenever there is new evidence.
        if not self._believed or self._believed[0] is not self.sheet:
            self._believed = self.sheet, self._believe()
        return self._believed[1]

    def _believe(self) -> "Belief | None":
        from clue_client.bots.hard.belief import believe

        return believe(self.view)

    def _planner(self, belief: "Belief") -> "SuggestionPlanner":
        from clue_client.bots.hard.suggesting import SuggestionPlanner

        return SuggestionPlanner(belief, self.view)

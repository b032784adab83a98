"""The class that every bot extends. Unchanged, it is the `normal` bot."""

from collections.abc import Sequence
from functools import cached_property
from random import Random
from typing import cast

from clue_client.bots import routes
from clue_client.bots.naming import safest_to_name
from clue_client.detective import NO_EVIDENCE, Knowledge, RunningPencil, Sheet, deduce
from clue_protocol.board import Place
from clue_protocol.cards import ROOMS, Card, Kind, Room, Triple
from clue_protocol.view import View
from clue_protocol.wire.fields import Choice
from clue_protocol.wire.intents import Accuse, Choose, EndTurn, GameMove, Roll, Show, Suggest
from clue_protocol.wire.messages import Message, Prompt


class Bot:
    """A player. Override any of the decisions, and the rest are made as `normal` makes them."""

    view: View
    """The table as this seat sees it."""

    random: Random
    """Draw from this, and the same seed gives the same game."""

    __pencil: RunningPencil | None = None

    @cached_property
    def sheet(self) -> Sheet:
        """This seat's notes, up to date."""
        if not (self.__pencil and self.__pencil.follows(self.view)):
            self.__pencil = self._new_pencil()
        return self.__pencil.sheet(self.view)

    @cached_property
    def exact_sheet(self) -> Sheet:
        """All that follows for certain, with `odds` and `deals`. It is slower than `sheet`."""
        return deduce(Knowledge.of(self.view))

    # The decisions.

    def where_to_go(self) -> Place:
        """Returns a room to head for, a square in reach, or `self.view.place` to stay."""
        view, rooms = self.view, self._rooms_to_visit()
        if (here := view.room) and not view.may_suggest_on_stay:
            # If this is the only room of interest, the way to suggest in it is out and back.
            elsewhere = [room for room in ROOMS if room != here]
            rooms = [room for room in rooms if room != here] or elsewhere
        return routes.nearest(rooms, view, self.random)

    def what_to_suggest(self, rooms: Sequence[Room]) -> Triple:
        """Returns a suspect, a weapon and one of `rooms`, which on the board is your room."""
        room = self.random.choice([r for r in self.sheet.candidates("room") if r in rooms] or rooms)
        return cast(Triple, (self._any_candidate("suspect"), self._any_candidate("weapon"), room))

    def what_to_show(self, cards: Sequence[Card], to: int) -> Card:
        """Returns which of `cards` to show to the seat `to`."""
        return self.random.choice([c for c in cards if to in self.view.has_seen[c]] or cards)

    def what_to_accuse(self) -> Triple | None:
        """Returns an accusation, or None to play on. It is called whenever you may accuse."""
        return self.sheet.solution

    def what_to_choose(self, values: Sequence[Choice]) -> Choice:
        """Returns one of `values`, in answer to the Clue card in `self.view.clue`."""
        clue, you = self.view.clue, self.view.you
        assert clue and you is not None
        cards = [value for value in values if not isinstance(value, int)]
        match clue.effect:
            case "name_card" if clue.kind:
                candidates = self.sheet.candidates(clue.kind)
                if len(candidates) > 1:
                    return self.random.choice(candidates)
                # To name the answer would tell the whole table.
                others = [card for card in cards if card not in candidates]
                return safest_to_name(self.view, self.sheet, others)
            case "all_move" | "new_passage":
                return self.random.choice(self._rooms_to_visit())
            case "all_show_left":
                return self.what_to_show(cards, (you + 1) % len(self.view.hand_sizes))
        if cards:
            return max(cards, key=lambda card: len(self.view.has_seen[card]))
        return self.random.choice(values)

    def observe(self, message: Message) -> None:
        """Receives each message, prompts too, once the view has taken it in."""

    # What `BotDriver` calls: `sit`, then `tell` and `answer` as the game goes, then `close`.

    def sit(self, seed: int) -> None:
        """Begins a game."""
        self.view, self.random, self.__seed = View(), Random(seed), str(seed)

    def tell(self, message: Message) -> None:
        """Takes in one of this seat's messages."""
        self.view.apply(message)
        if type(message) not in NO_EVIDENCE:
            vars(self).pop("sheet", None)
            vars(self).pop("exact_sheet", None)
        self.observe(message)

    def answer(self, prompt: Prompt) -> GameMove:
        """Returns the move to make, put together from the decisions."""
        if self.view.prompt is not prompt:
            self.view.apply(prompt)
        # Seeded afresh, so that a bot that joins late moves as if it had sat there all along.
        self.random.seed(f"{self.__seed}:{len(self.view.events)}")
        may = prompt.may
        if may.show:
            return Show(self.what_to_show(may.show, self.view.suggestions[-1].seat))
        if may.choose:
            return Choose(self.what_to_choose(may.choose))
        if may.accuse and (accusation := self.what_to_accuse()):
            return Accuse(*accusation)
        if may.roll:
            return Roll()
        if may.stay:
            return routes.step_toward(self.where_to_go(), self.view, self.random)
        if may.suggest:
            return Suggest(*self.what_to_suggest(may.suggest))
        return EndTurn()

    def close(self) -> None:
        """Leaves the game, finished or not."""

    def _new_pencil(self) -> RunningPencil:
        return RunningPencil(self.view)

    def _any_candidate(self, kind: Kind) -> Card:
        return self.random.choice(self.sheet.candidates(kind))

    def _rooms_to_visit(self) -> Sequence[Room]:
        """Returns the rooms that may be the answer, or have a card that we have yet to see."""
        view = self.view
        if self.sheet.solution:
            return ROOMS  # any will do to accuse from
        possible = cast("list[Room]", [*self.sheet.candidates("room")])
        # Asking again about a room that nobody could show would tell us nothing, for ever.
        asked_in_vain = {
            asked.cards[2]
            for asked in view.suggestions
            if asked.shown_by is None and asked.seat == view.you
        }
        unseen = [room for room, card in view.room_cards.items() if card is None]
        return [room for room in possible if room not in asked_in_vain] + unseen or possible

"""The rivals that `hard` is measured against.

`Sly` and `Brazen` keep pencil notes. The others count the deals, as `hard` does, each in a `Style`.
Any of them can play in the arena: `clue simulate --players scripts/bench/rivals.py:Swapper,…`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import TypeVar, cast

import numpy as np

from clue_client import CARDS, ROOMS, SUSPECTS, WEAPONS, Bot, Card, HardBot, Place, Room, Triple
from clue_client.bots.hard.belief import Belief
from clue_client.bots.hard.card_numbers import IN_KIND, Floats, named_in
from clue_client.bots.hard.moving import best_place
from clue_client.detective import Knowledge, weighted_odds
from clue_protocol.cards import KIND_OF

_Number = TypeVar("_Number", int, float)


class Sly(Bot):
    """Slips one card of its own into half of its suggestions."""

    def what_to_suggest(self, rooms: Sequence[Room]) -> Triple:
        cards = super().what_to_suggest(rooms)
        free = (*SUSPECTS, *WEAPONS, *(() if self.view.room else rooms))
        own = [card for card in self.view.hand if card in free]
        if not own or self.random.random() < 0.5:
            return cards
        bluff = self.random.choice(own)
        return cast(Triple, tuple(bluff if KIND_OF[c] == KIND_OF[bluff] else c for c in cards))


class Brazen(Bot):
    """Makes each card that it names one of its own half the time."""

    def what_to_suggest(self, rooms: Sequence[Room]) -> Triple:
        cards = list(super().what_to_suggest(rooms))
        for place, kind in enumerate((SUSPECTS, WEAPONS, rooms)):
            own = [card for card in self.view.hand if card in kind]
            if own and self.random.random() < 0.5:
                cards[place] = self.random.choice(own)
        return cast(Triple, tuple(cards))


@dataclass(frozen=True)
class Style:
    """How a rival differs from `hard`. A field left as None is `hard`'s own way."""

    # A deal's weight is multiplied by this for each card that a player named and holds.
    trust: float | None = None
    # Names the likeliest cards, and swaps this many of the surest for its own, turn by turn.
    swaps: tuple[int, ...] | None = None
    # Or bluffs as `hard` does, but by these two limits, whoever the rivals are.
    bluff_below: tuple[float, float] | None = None
    # The odds at which it accuses, turn by turn.
    accuses_at: tuple[float, ...] | None = None
    # What it adds to the worth of a room of its own, to mislead those who watch it walk.
    own_room: float = 0


class Rival(HardBot):
    """Plays by its `style`."""

    style = Style()

    def _believe(self) -> Belief | None:
        view, trust = self.view, self.style.trust
        if trust is None:
            return super()._believe()
        chosen = IN_KIND[:, : 2 if view.tokens else 3].sum(axis=1)

        def weigh(hands: list[Floats]) -> list[Floats]:
            by_seat = ([s for s in view.suggestions if s.seat == n] for n in range(len(hands)))
            named = (named_in(asked).sum(axis=0).clip(max=3) * chosen for asked in by_seat)
            own = (each @ cards for each, cards in zip(hands, named, strict=True))
            return [trust ** (count - count.min()) for count in own]

        odds = weighted_odds(Knowledge.of(view), weigh)
        rivals = (seat for seat in range(len(view.names)) if seat != view.you)
        return Belief(*odds, dict.fromkeys(rivals, 1.0)) if odds else None

    def where_to_go(self) -> Place:
        belief = self._belief
        if not self.style.own_room or not belief or belief.sure:
            return super().where_to_go()
        extra = self.style.own_room * np.array([room in self.view.hand for room in ROOMS])
        first, second = self._planner(belief).worth_of_rooms()
        return best_place(self.view, first + extra, second + extra)

    def what_to_suggest(self, rooms: Sequence[Room]) -> Triple:
        style, belief = self.style, self._belief
        if style.swaps is not None:
            return self._swapped(rooms, _at(style.swaps, self._asked))
        if style.bluff_below and belief and self._asked:
            planner = self._planner(belief)
            return cast(Triple, planner.bluffing(rooms, self.random, style.bluff_below))
        return super().what_to_suggest(rooms)

    def what_to_accuse(self) -> Triple | None:
        may, odds = self.view.may, self.style.accuses_at
        if odds is None or self.sheet.solution or may.suggest or not may.end_turn:
            return super().what_to_accuse()
        cards, chance = self.best_guess
        return cards if chance >= _at(odds, max(0, self._asked - 1)) else None

    @property
    def _asked(self) -> int:
        return sum(asked.seat == self.view.you for asked in self.view.suggestions)

    def _swapped(self, rooms: Sequence[Room], swaps: int) -> Triple:
        assert self._belief
        inside = dict(zip(CARDS, self._belief.cells[:, -1].round(9), strict=True))
        kinds: list[Sequence[Card]] = [SUSPECTS, WEAPONS, rooms]
        kinds = [self.random.sample(kind, len(kind)) for kind in kinds]
        cards = [max(kind, key=inside.__getitem__) for kind in kinds]
        own = [[card for card in kind if card in self.view.hand] for kind in kinds]
        free = [place for place, kind in enumerate(kinds) if own[place] and len(kind) > 1]
        surest = sorted(free, key=lambda place: -inside[cards[place]])
        # It never swaps the last card that it has doubts about.
        doubts = [place for place in range(3) if 0 < inside[cards[place]] < 1]
        for place in surest[:swaps]:
            if doubts != [place]:
                cards[place] = own[place][0]
                doubts = [other for other in doubts if other != place]
        return cast(Triple, tuple(cards))


def _at(by_turn: Sequence[_Number], turn: int) -> _Number:
    """The last value stands for every later turn."""
    return by_turn[min(turn, len(by_turn) - 1)]


_HASTY = (0.99, 0.9, 0.7, 0.5)


class Swapper(Rival):
    """Trusts that players seldom name their own cards, and always names one of its own."""

    style = Style(trust=0.15, swaps=(1,), accuses_at=_HASTY)


class Honest(Rival):
    """`Swapper` without the swap."""

    style = replace(Swapper.style, swaps=(0,))


class Sceptic(Rival):
    """`Swapper`, but every deal that fits counts alike."""

    style = replace(Swapper.style, trust=1)


class Reader(Rival):
    """`Swapper`, but it reads the table as `hard` does."""

    style = replace(Swapper.style, trust=None)


class Doubler(Rival):
    """Reads as `hard` does, opens with two cards of its own, and goes on with one."""

    style = Style(swaps=(2, 1), accuses_at=(0.42,))


class Gambler(Rival):
    """`hard`, but it bluffs more, walks to its own rooms, and accuses at 30%."""

    style = Style(bluff_below=(1, 0.7), accuses_at=(0.3,), own_room=0.1)


LEAGUE = (Honest, Swapper, Sceptic, Reader, Doubler, Gambler)


def any_style(random: Random) -> Style:
    """Draws a style to try, in the search for a best response."""
    odds = sorted((round(random.uniform(0.2, 0.7), 2) for _ in range(4)), reverse=True)
    swaps = tuple(random.choices((0, 1, 2), (1, 3, 2), k=3))
    limits = round(random.uniform(0.6, 1.3), 2), round(random.uniform(0.2, 0.9), 2)
    by_swaps = random.random() < 0.5
    return Style(
        trust=random.choice((None, None, None, 0.5)),
        swaps=swaps if by_swaps else None,
        bluff_below=None if by_swaps else limits,
        accuses_at=random.choice((None, tuple(odds), tuple(odds))),
        own_room=random.choice((0, 0.1, 0.25)),
    )

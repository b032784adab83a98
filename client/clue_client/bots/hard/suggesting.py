"""Chooses a suggestion, and values a visit to each room. Information is in nats.

With three or more players the most telling card of a kind is its likeliest. Naming those won more
games than a search for the triple with the least expected entropy. But whoever names only cards
that they lack gives their hand away, so the least telling kinds are asked with cards of our own.
"""

from collections.abc import Iterable, Sequence
from math import inf, log
from random import Random

import numpy as np

from clue_client.bots.hard.belief import Belief
from clue_client.bots.hard.card_numbers import NUMBER, SPANS, Floats
from clue_protocol.cards import KIND_OF, ROOMS, SUSPECTS, WEAPONS, Card, Room
from clue_protocol.view import View

# We bluff in a kind, by naming a card of our own, if it would tell less than this share of what the
# best kind would. The two limits are for the first bluff in a suggestion and for the second. Pencil
# players read less into a suggestion than players who count, so they are bluffed less.
_BLUFF_BELOW = np.array([0.7, 0.42])
_BLUFF_BELOW_AMONG_MANY = np.array([0.35, 0.35])  # four or more: fewer turns, so each must tell
_BLUFF_BELOW_IF_READ = np.array([0.95, 0.62])
_WAVERS = 0.08  # the scale of the noise in those limits, so that no bluff can be foreseen
_EACH_CARD_HELD = 0.25  # a bluff in a kind that we hold many of says less about which they are
_KEEP_ROOM = 0.6  # there are more rooms to get through
_LIKELY = 0.38  # of two cards that tell as much, the likelier may end the game
_NAMED_BY_US = 0.05  # asking about it again gives little more away
_NAMED_BY_A_RIVAL = -0.07  # its answer would help them as much as us
_WORTH_ASKING = 0.02
_ROOM = 2  # a room is harder to come back to than a suspect or a weapon is to name
_LOOK = 4.5  # a card in a room is always seen, and the rival learns nothing from it
_NOTHING = 1e-6  # what a card that we can place has to tell, with rounding
_TINY = 1e-9


class SuggestionPlanner:
    """Values each suggestion and room by what it would tell about the envelope."""

    def __init__(self, belief: Belief, view: View) -> None:
        assert view.you is not None
        seats = len(view.hand_sizes)
        self._view, self._cells, self._counting = view, belief.cells, belief.counting
        self._answerers = belief.cells[:, (view.you + np.arange(1, seats)) % seats]
        # What it would say about the envelope to learn whether a rival holds each card.
        inside, unheld = belief.cells[:, -1], 1 - self._answerers.sum(axis=1)
        self._telling = _entropy(inside) - unheld * _entropy(inside / (unheld + _TINY))

    def best(self, rooms: Sequence[Room], random: Random) -> tuple[Card, ...]:
        """Returns the suggestion to make, with as much bluff as these rivals call for."""
        view = self._view
        many = len(view.hand_sizes) > 3
        if not (many or any(asked.seat == view.you for asked in view.suggestions)):
            return self.blind(rooms, random)
        read = np.mean([*self._counting.values()])
        unread = _BLUFF_BELOW_AMONG_MANY if many else _BLUFF_BELOW
        return self.bluffing(rooms, random, unread * (1 - read) + _BLUFF_BELOW_IF_READ * read)

    def blind(self, rooms: Sequence[Room], random: Random) -> tuple[Card, ...]:
        """Draws cards with no regard to our hand. At first, any three tell about as much."""
        kinds = (SUSPECTS, WEAPONS, rooms)
        hidden = [[c for c in kind if c not in self._view.face_up] or kind for kind in kinds]
        cards = tuple(random.choice(kind) for kind in hidden)
        if self._tells_nothing(cards):
            return self.bluffing(rooms, random, _BLUFF_BELOW_IF_READ)
        return cards

    def bluffing(
        self, rooms: Sequence[Room], random: Random, limits: Iterable[float]
    ) -> tuple[Card, ...]:
        """Returns the most telling cards, with our own for each limit that a kind falls below."""
        kinds: tuple[Sequence[Card], ...] = (SUSPECTS, WEAPONS, rooms)
        cards = [max(random.sample(kind, len(kind)), key=self._promise) for kind in kinds]
        telling = self._telling[[NUMBER[card] for card in cards]].clip(min=_TINY)
        telling /= telling.max()
        own = [self._unanswerable(kind, random) for kind in kinds]

        def worth_asking(place: int) -> float:
            if cards[place] == own[place]:
                return -inf  # we stand in a room of our own, which is one bluff already
            held = sum(card in kinds[place] for card in self._view.hand)
            keep = _KEEP_ROOM if KIND_OF[cards[place]] == "room" else 0
            return float(telling[place] + keep - _EACH_CARD_HELD * held)

        bluffs = sorted((place for place, card in enumerate(own) if card), key=worth_asking)
        for place, limit in zip(bluffs, limits, strict=False):
            luck = random.uniform(_TINY, 1 - _TINY)
            if telling[place] < limit + _WAVERS * log(luck / (1 - luck)):
                was, cards[place] = cards[place], own[place] or cards[place]
                if self._tells_nothing(cards):
                    cards[place] = was
        return tuple(cards)

    def worth_of_rooms(self) -> tuple[Floats, Floats]:
        """Returns the worth of a first visit to each room, and of staying on for a second."""
        *others, rooms = SPANS
        holds = self._answerers[rooms]
        # Whoever holds the room may show it, and then nobody after them is asked, unless all are.
        gets_through = 1 - (holds if self._view.options.answers == "all" else holds.cumsum(axis=1))
        anywhere = np.zeros(len(ROOMS))
        for span in others:
            card = span.start + self._telling[span].argmax()
            holder = self._answerers[card] / (self._answerers[card].sum() + _TINY)
            anywhere += self._telling[card] * gets_through @ holder
        here = _ROOM * self._telling[rooms]
        return anywhere + here + _LOOK * self._looks(), anywhere + here / 2

    def _promise(self, card: Card) -> float:
        view, telling = self._view, self._telling[NUMBER[card]]
        promise = telling + _LIKELY * self._cells[NUMBER[card], -1]
        if telling > _WORTH_ASKING:
            named_by = {asked.seat for asked in view.suggestions if card in asked.cards}
            if view.you in named_by:
                promise += _NAMED_BY_US
            if named_by - {view.you}:
                promise += _NAMED_BY_A_RIVAL
        return round(float(promise), 9)

    def _tells_nothing(self, cards: Iterable[Card]) -> bool:
        return all(self._telling[NUMBER[card]] < _NOTHING for card in cards)

    def _unanswerable(self, kind: Sequence[Card], random: Random) -> Card | None:
        """Returns our least secret card of a kind, to force an answer about the other kinds."""
        view = self._view
        answered = {
            card
            for asked in view.suggestions
            if view.you in dict(asked.shows)
            for card in asked.cards
        }
        own = [card for card in kind if card in view.hand]
        random.shuffle(own)
        least_secret = max(own, key=lambda c: (len(view.has_seen[c]), c in answered), default=None)
        return least_secret or next((card for card in kind if card in view.face_up), None)

    def _looks(self) -> Floats:
        """Returns, by room, how much the card that lies there would tell."""
        cards = self._view.room_cards
        unseen = np.array([room in cards and cards[room] is None for room in ROOMS], float)
        if not unseen.any():
            return unseen
        lies = self._cells[:, len(self._view.hand_sizes)].copy()
        lies[[NUMBER[card] for card in cards.values() if card]] = 0
        ruled_out = -np.log((1 - self._cells[:, -1]).clip(min=_TINY))
        looks: Floats = unseen * (lies @ ruled_out) / lies.sum()
        return looks


def _entropy(chance: Floats) -> Floats:
    chance = chance.clip(_TINY, 1 - _TINY)
    entropy: Floats = -chance * np.log(chance) - (1 - chance) * np.log1p(-chance)
    return entropy

"""Weighs each hand by how well it explains the play. No sheet ever shows these guesses.

Each constant multiplies the weight of a deal. They were tuned to give the true envelope the best
odds in games against plain, bluffing and counting rivals.
"""

from math import frexp

import numpy as np

from clue_client.bots.hard.bluffing import read_habits
from clue_client.bots.hard.card_numbers import IN_KIND, NUMBER, Floats, named_in
from clue_protocol.board import STARTS, Place, distances
from clue_protocol.cards import CARDS, KINDS, ROOMS, Piece
from clue_protocol.view import View
from clue_protocol.wire.events import Accused, Moved

# For the player's own hand: a pencil player's, and that of one who counts.
_WALKED_TO_OWN_ROOM = np.array([[0.05], [0.37]])
_PASSED_OVER_OWN_ROOM = np.array([[3.8], [1.4]])
_WANDERS = 0.09  # the share of players who ask in any room that they come to
# For the card that a player was shown.
_NAMED_IT_AGAIN = 0.01
_LEFT_THAT_ROOM = 4.6
# For the envelope. Nobody is ever shown its cards, so they go on naming them.
_NAMED = {3: 1.66, 4: 1.4, 5: 1.3}  # by the number of players
_NAMED_AT_OTHER_TABLES = 1.25
_NAMED_WHOLE_AND_DID_NOT_ACCUSE = 0.1
_IN_A_WRONG_ACCUSATION = 4  # which is seldom wrong in more than one card
_PASSED_OVER = 0.18
_ALL_WANDER = 0.075

_FLOOR = 1e-5  # people do anything


def likelihoods(view: View, hands: list[Floats]) -> tuple[list[Floats], dict[int, float]]:
    """Returns how well each holder's hands explain the play, and each rival's odds of counting."""
    seats = len(view.hand_sizes)
    rivals = [seat for seat in range(seats) if seat != view.you]
    asked = {seat: [each for each in view.suggestions if each.seat == seat] for seat in rivals}
    named, passed = {seat: named_in(asked[seat]) for seat in rivals}, passed_over(view)
    walking = {seat: _walking(view, named[seat], passed[seat], hands[seat]) for seat in rivals}
    habits = read_habits(view, {seat: hands[seat] for seat in rivals}, walking)

    weights = [np.ones(len(each)) for each in hands]
    for seat, chances in zip(rivals, habits.weights, strict=True):
        weights[seat] *= chances
        cards = named[seat]
        for turn, suggestion in enumerate(asked[seat]):
            for holder, _ in suggestion.shows:
                if holder in rivals:
                    weights[holder] *= _showing(cards[turn:], passed[seat], hands[holder])
                    _rescale(weights[holder])
            if len(suggestion.passed) == len(rivals) > 1:
                whole = hands[-1] @ cards[turn] == len(KINDS)
                weights[-1][whole] *= _NAMED_WHOLE_AND_DID_NOT_ACCUSE
                _rescale(weights[-1])
        # A first suggestion is blind, and a card that is named for ever is only a habit.
        times = hands[-1] @ cards[1:].sum(axis=0).clip(max=4)
        weights[-1] *= _NAMED.get(seats, _NAMED_AT_OTHER_TABLES) ** times
    if view.out:
        weights[-1] *= _IN_A_WRONG_ACCUSATION ** hands[-1][:, _accused(view)].sum(axis=1)
    if view.tokens and not view.room_cards:  # with cards in rooms, players pass rooms by
        weights[-1] *= _ALL_WANDER + _PASSED_OVER ** (hands[-1] @ passed[rivals].sum(axis=0))
    counting = dict(zip(rivals, habits.counting.tolist(), strict=True))
    return [(weight / weight.max()).clip(min=_FLOOR) for weight in weights], counting


def passed_over(view: View) -> Floats:
    """Returns, by seat and card, 1 for a room that was left or passed, and not entered since."""
    rooms = np.zeros((len(view.characters), len(CARDS)))
    seats: dict[Piece, int] = {character: seat for seat, character in enumerate(view.characters)}
    places: list[Place] = [STARTS[character] for character in view.characters]
    for event in view.events:
        if not isinstance(event, Moved) or (seat := seats.get(event.piece)) is None:
            continue
        steps, places[seat] = distances(places[seat]), event.to
        if event.how in ("walk", "passage"):
            walked = steps[event.to] if event.how == "walk" else 1
            rooms[seat, [NUMBER[room] for room in ROOMS if steps[room] < walked]] = 1
            if isinstance(event.to, str):
                rooms[seat, NUMBER[event.to]] = 0
    return rooms


def _rescale(weight: Floats) -> None:
    """Brings the greatest back near 1, or a long game's many small factors would leave only zeros.

    A power of two changes no ratio, even by rounding.
    """
    _, exponent = frexp(weight.max())
    weight *= 2.0**-exponent


def _accused(view: View) -> list[int]:
    return [NUMBER[card] for e in view.events if isinstance(e, Accused) for card in e.cards]


def _walking(view: View, named: Floats, passed: Floats, hands: Floats) -> Floats:
    """Weighs each hand by the rooms walked to, for a pencil player and for one who counts.

    Each of the two rows has a mean of 1.
    """
    if not view.tokens:
        return np.ones((2, 1))
    visits = named.sum(axis=0) * IN_KIND[:, 2]
    never_tried = passed * (visits == 0)
    visits[[NUMBER[room] for room in view.room_cards]] -= 1  # one visit was to see its card
    walked = np.exp(np.log(_WALKED_TO_OWN_ROOM) * (hands @ visits.clip(0, 2)))
    chances: Floats = _WANDERS + (1 - _WANDERS) * walked
    chances *= np.exp(np.log(_PASSED_OVER_OWN_ROOM) * (hands @ never_tried))
    chances /= chances.mean(axis=1, keepdims=True)
    return chances


def _showing(named: Floats, passed: Floats, hands: Floats) -> Floats:
    """Weighs each hand that may have answered the first suggestion, by what it could show."""
    cards, later = named[0], named[1:].any(axis=0)
    if_shown = np.where(later, _NAMED_IT_AGAIN, _LEFT_THAT_ROOM**passed)
    chances: Floats = hands @ (cards * if_shown) / (hands @ cards)
    return chances

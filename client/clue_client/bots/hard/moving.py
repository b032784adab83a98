"""Chooses where to end a move, by what a place offers now and leaves in reach next turn."""

import numpy as np

from clue_client.bots.hard.card_numbers import Floats
from clue_protocol.board import SQUARES, Place, distances
from clue_protocol.cards import ROOMS
from clue_protocol.view import View

_ROLLS = np.arange(1, 13)
_ODDS = {1: (_ROLLS <= 6) / 6, 2: (6 - abs(_ROLLS - 7)) / 36}  # by the number of dice
_STEPS = {place: [distances(room)[place] for room in ROOMS] for place in (*ROOMS, *SQUARES)}

_NEXT_TURN = 0.65  # what a visit is worth next turn, as a share of one now
_EACH_TURN_MORE = 0.5  # the same, for each turn after that


def best_place(view: View, first_visit: Floats, second_visit: Floats) -> Place:
    """Returns the best place in reach. The arrays say what a visit to each room is worth."""
    assert view.place
    places = [view.place, *view.may.passage, *view.may.move]
    steps = np.array([_STEPS[place] for place in places])
    now, then = np.zeros(len(places)), np.tile(first_visit, (len(places), 1))
    for row, place in enumerate(places):
        if isinstance(place, str):
            room = ROOMS.index(place)
            now[row], then[row, room] = first_visit[room], second_visit[room]
            if view.options.suggest_on_stay == "if_called":
                then[row, room] = 0
            if place == view.place and not view.may_suggest_on_stay:
                now[row] = -np.inf  # or it would wait here for ever, for a better roll
            steps[row, [ROOMS.index(end) for end in view.passages.get(place, ())]] = 0
    short = (steps[..., None] - _ROLLS).clip(min=0)
    delay = np.where(short, 0.8 + short / 10, 0)  # in turns, by place, room and next roll
    onward = (then[..., None] * _EACH_TURN_MORE**delay).max(axis=1) @ _ODDS[view.options.dice]
    return places[np.argmax(now + _NEXT_TURN * onward)]

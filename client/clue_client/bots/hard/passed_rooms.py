"""Finds the rooms that each player walked past, and so probably does not suspect."""

import numpy as np

from clue_client.bots.hard.card_numbers import NUMBER, Floats
from clue_protocol.board import STARTS, Place, distances
from clue_protocol.cards import CARDS, ROOMS, Piece
from clue_protocol.view import View
from clue_protocol.wire.events import Moved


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

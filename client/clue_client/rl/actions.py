"""Numbers every move of every mode. Trained models depend on the order, so only append."""

import numpy as np
from numpy.typing import NDArray

from clue_client.arena.stepping import moves_in
from clue_protocol.board import SQUARES
from clue_protocol.cards import CARDS, ROOMS
from clue_protocol.wire.fields import MOST_SEATS
from clue_protocol.wire.intents import GameMove, bare
from clue_protocol.wire.messages import May

_EVERYTHING = May(
    roll=True,
    move=(*ROOMS, *sorted(SQUARES)),
    passage=ROOMS,
    stay=True,
    suggest=ROOMS,
    show=CARDS,
    choose=(*CARDS, *range(MOST_SEATS)),
    accuse=True,
    end_turn=True,
)
ACTIONS: tuple[GameMove, ...] = tuple(moves_in(_EVERYTHING))
_NUMBERS = {move: number for number, move in enumerate(ACTIONS)}


def action_of(move: GameMove) -> int:
    """Returns the move's place in `ACTIONS`. A suggestion must name its room."""
    try:
        return _NUMBERS[bare(move)]
    except KeyError:
        raise ValueError(f"{move!r} is no action. A suggestion must name its room.") from None


def mask_of(may: May) -> NDArray[np.int8]:
    mask = np.zeros(len(ACTIONS), np.int8)
    mask[[_NUMBERS[move] for move in moves_in(may)]] = 1
    return mask

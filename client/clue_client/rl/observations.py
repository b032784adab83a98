"""Turns a seat's view into numbers. It is given nothing else, so it can hold no secret.

With seats counted from the observer's, an observation holds in order:

1. For each seat, the rooms, the face-up cards and the envelope: the pencil's ticks and crosses.
2. For each seat: how often it named each card, how often it answered unseen to each, which of the
   observer's cards it has seen, its accusation, its character, whether it has the turn, is waited
   for or is out, and the size of its hand.
3. This turn's suggestion, Clue card and roll.
4. For each room: whether it has a card that the observer has not seen, and its passages.
5. For each token: its room or square, and whether a suggestion called it there.
"""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from clue_client.detective import Holder, Knowledge, Sheet, pencil
from clue_client.rl.actions import mask_of
from clue_protocol.board import GRID, Place
from clue_protocol.cards import CARDS, KINDS, ROOMS, SUSPECTS
from clue_protocol.view import View
from clue_protocol.wire.events import Accused, Effect, Suggested, Turn

_MOST_COUNTED = 4
_LARGEST_HAND = 7
_LARGEST_ROLL = 12


def observation_of(view: View) -> dict[str, NDArray[Any]]:
    """Returns the environment's observation for a seat. A model can use it at a live table."""
    if view.you is None:
        raise ValueError("An observation needs the view of a seat, in a game that has begun.")
    numbers = np.fromiter(_numbers(view, view.you), np.float32)
    return {"observation": numbers, "action_mask": mask_of(view.may)}


def _numbers(view: View, you: int) -> Iterator[float]:
    """Yields the observation. Seats are counted from ours, so that one model can play in any."""
    seats = [*range(you, len(view.characters)), *range(you)]
    sheet = pencil(Knowledge.of(view))
    holders: list[Holder] = [*seats, "rooms", "face_up", "envelope"]
    for holder in holders:
        marks = [sheet.holds(card, holder) for card in CARDS]
        yield from (mark is True for mark in marks)
        yield from (mark is False for mark in marks)
    for seat in seats:
        yield from _player(view, sheet, seat)
    yield from _this_turn(view)
    for room in ROOMS:
        yield room in view.room_cards and view.room_cards[room] is None
        yield from _flags(ROOMS, view.passages.get(room, ()))
    for suspect in SUSPECTS:
        yield from _place(view.tokens.get(suspect))
        yield suspect in view.called


def _player(view: View, sheet: Sheet, seat: int) -> Iterator[float]:
    named = Counter(card for it in view.suggestions if it.seat == seat for card in it.cards)
    accusations = [it for it in view.events if isinstance(it, Accused) and it.seat == seat]
    yield from (min(1, named[card] / _MOST_COUNTED) for card in CARDS)
    yield from (min(1, len(sheet.numbers(card, seat)) / _MOST_COUNTED) for card in CARDS)
    yield from (seat in view.has_seen.get(card, ()) for card in CARDS)
    yield from _flags(CARDS, accusations[0].cards if accusations else ())
    yield from _flags(SUSPECTS, [view.characters[seat]])
    yield from (seat == view.turn, seat == view.waiting, seat in view.out)
    yield view.hand_sizes[seat] / _LARGEST_HAND


def _this_turn(view: View) -> Iterator[float]:
    latest = next((it for it in reversed(view.events) if isinstance(it, Turn | Suggested)), None)
    yield from _flags(CARDS, latest.cards if isinstance(latest, Suggested) else ())
    yield from _flags(get_args(Effect), [view.clue and view.clue.effect])
    yield from _flags(KINDS, [view.clue and view.clue.kind])
    yield sum(view.dice or ()) / _LARGEST_ROLL


def _place(place: Place | None) -> Iterator[float]:
    yield from _flags(ROOMS, [place])
    row, column = place if isinstance(place, tuple) else (-1, -1)
    yield from ((row + 1) / len(GRID), (column + 1) / len(GRID[0]))


def _flags(every: Iterable[object], present: Container[object]) -> list[bool]:
    return [thing in present for thing in every]

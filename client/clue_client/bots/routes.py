"""Finds the way to a room, over as many turns as it takes."""

from collections.abc import Mapping, Sequence
from random import Random

from clue_protocol.board import Place, distances, toward, walks
from clue_protocol.cards import ROOMS, Room
from clue_protocol.view import View
from clue_protocol.wire.intents import Move, Passage, Stay

_MEAN_ROLL = {1: 4, 2: 7}  # by the number of dice. A passage takes a turn, so it costs these steps.
_NO_WAY = 999


def nearest(rooms: Sequence[Room], view: View, random: Random) -> Room:
    """Returns the room that is fewest steps away, preferring those in reach now."""
    may = view.may
    in_reach = {view.place, *may.move, *may.passage}
    rooms = [room for room in rooms if room in in_reach] or rooms
    ways = _ways(view)
    steps = {room: ways[room][0] for room in rooms}
    fewest = min(steps.values())
    return random.choice([room for room in steps if steps[room] == fewest])


def step_toward(goal: Place, view: View, random: Random) -> Move | Passage | Stay:
    """Returns the move that makes this turn's part of the way to `goal`."""
    here, may = view.place, view.may
    assert here
    if goal == here:
        return Stay()
    if goal not in ROOMS or goal in may.move:
        return Move(goal)  # whether a square is in reach is for the referee to say
    room = goal if goal in may.passage else _ways(view)[goal][1]
    if room in may.passage:
        return Passage(room)
    if step := toward(room, here, may.move, view.tokens.values()):
        return Move(step)
    # Two tokens that wait for each other in a corridor would wait for ever.
    return Move(random.choice(may.move)) if may.move and not view.room else Stay()


def _ways(view: View) -> Mapping[Room, tuple[int, Room]]:
    """Returns each room's distance, on foot or by one passage, and the first room on that way."""
    start, stuck = view.place, stranded_tokens(view)
    assert start
    a_turn = _MEAN_ROLL[view.options.dice]
    away = _steps_from(start, stuck)
    ways = {room: (away[room], room) for room in ROOMS}
    for near, ends in view.passages.items():
        for far in ends:
            beyond = _steps_from(far, stuck)
            for room in ROOMS:
                if (steps := away[near] + a_turn + beyond[room]) < ways[room][0]:
                    ways[room] = steps, far if near == start else near
    return ways


def stranded_tokens(view: View) -> list[Place]:
    """Returns the squares of those who accused wrongly in a corridor, and will not move again."""
    places = (view.tokens[view.characters[seat]] for seat in view.out)
    return [place for place in places if not isinstance(place, str)]


def _steps_from(start: Place, stuck: Sequence[Place]) -> Mapping[Place, int]:
    if stuck:
        return {**dict.fromkeys(ROOMS, _NO_WAY), start: 0, **walks(start, stuck)}
    return distances(start)

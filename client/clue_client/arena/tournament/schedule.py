"""Chooses who sits where in each game, so that seats, neighbours and opponents even out.

A perfect design exists only for some numbers of bots and games, so this searches for a near one.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import combinations
from random import Random

from clue_client.arena.contest import balanced_seatings

Seating = tuple[int, ...]  # the player in each seat

_SWAPS_A_GAME = 200
_MOST_SWAPS = 15_000
_SEATING_PASSES = 3


def schedule(
    players: Collection[int], seats: int, games: int, played: Sequence[Seating], random: Random
) -> list[Seating]:
    """Returns the games to add to those `played`, so that every player has had at least `games`."""
    tables = _share_out_games(players, seats, games, played, random)
    _even_out_opponents(tables, played, len(players), random)
    return _even_out_seats(tables, played)


def _share_out_games(
    players: Collection[int], seats: int, games: int, played: Sequence[Seating], random: Random
) -> list[set[int]]:
    """Fills each table with those who have had the fewest games."""
    had, tables = Counter(player for seating in played for player in seating), []
    while min(had[player] for player in players) < games:
        queue = sorted(random.sample(sorted(players), len(players)), key=had.__getitem__)
        tables.append(set(queue[:seats]))
        had.update(tables[-1])
    return tables


def _even_out_opponents(
    tables: list[set[int]], played: Sequence[Seating], reach: int, random: Random
) -> None:
    """Swaps players between tables wherever that leaves the pairs' meetings no less even.

    Only tables within `reach` of each other swap, so a tournament that is cut short is still even.
    """
    met = Counter(pair for table in (*played, *tables) for pair in _pairs(table))
    for _ in range(min(_SWAPS_A_GAME * len(tables), _MOST_SWAPS)):
        at = random.randrange(len(tables))
        here, there = tables[at], random.choice(tables[max(0, at - reach) : at + reach])
        if here == there:
            continue
        swap = {random.choice(sorted(here - there)), random.choice(sorted(there - here))}
        change = Counter([*_pairs(here ^ swap), *_pairs(there ^ swap)])
        change.subtract([*_pairs(here), *_pairs(there)])
        if sum((met[pair] + by) ** 2 - met[pair] ** 2 for pair, by in change.items()) <= 0:
            met.update(change)
            here ^= swap
            there ^= swap


def _pairs(table: Iterable[int]) -> Iterator[tuple[int, int]]:
    return combinations(sorted(table), 2)


def _even_out_seats(tables: list[set[int]], played: Sequence[Seating]) -> list[Seating]:
    """Seats each table where its players have sat least, and then again in view of the others."""
    used = Counter(place for seating in played for place in _places(seating))
    seatings: list[Seating] = [() for _ in tables]
    for _ in range(_SEATING_PASSES):
        for at, table in enumerate(map(sorted, tables)):
            used.subtract(_places(seatings[at]))
            orders = (tuple(table[it] for it in order) for order in balanced_seatings(len(table)))
            seatings[at] = min(orders, key=lambda order: sum(used[it] for it in _places(order)))
            used.update(_places(seatings[at]))
    return seatings


def _places(seating: Seating) -> Iterator[tuple[int, str, int]]:
    for seat, player in enumerate(seating):
        yield player, "sits in", seat
        yield player, "follows", seating[seat - 1]

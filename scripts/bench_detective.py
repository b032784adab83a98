"""Times the detective: over games between `normal` bots, at its worst, and at Master Detective.

python scripts/bench_detective.py [GAMES]
"""

import random
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator

from clue_client.arena import Contest, Result
from clue_client.arena.game import play_game
from clue_client.bots import load_bot
from clue_client.detective import Fact, Knowledge, best_suggestions, dealt, deduce, pencil, why
from clue_client.logbook.grammar.box import deck_of
from clue_client.logbook.grammar.deal import every_split
from clue_protocol.boxes import BOXES
from clue_protocol.cards import CARDS, ROOMS
from clue_protocol.fairness.record import read_record
from clue_protocol.view import View
from clue_protocol.wire.events import Turn, seen_by

SEATS = range(2, 7)
MASTER_DETECTIVE = deck_of(BOXES["master detective"])
MASTER_SUGGESTIONS = 30
TARGET_MEDIAN, TARGET_SLOWEST = 300, 2000  # ms, where everyone answers, as the box has it


def positions(seats: int, games: int) -> Iterator[Knowledge]:
    """What each player knows as each of their turns begins."""
    contest = Contest(("normal",) * seats, games, seed=1, records=True)
    for game in range(games):
        result = play_game(contest, [load_bot("normal")] * seats, game)
        assert isinstance(result, Result) and result.record
        events = read_record(result.record)
        for seat in range(seats):
            view = View()
            for event in seen_by(seat, events):
                view.apply(event)
                if event == Turn(seat):
                    yield Knowledge.of(view)


def opening(seats: int, watching: bool = False, sizes_known: bool = True) -> Knowledge:
    """The slowest position to count: the smallest hand, and no other card placed."""
    splits = every_split(seats)
    hand = CARDS[::3][: splits[-1][0]]
    return Knowledge(
        names=tuple("ABCDEF"[:seats]),
        you=None if watching else 0,
        splits=splits[-1:] if sizes_known else splits,
        facts=() if watching else dealt(0, hand),
    )


def master_positions(seats: int, seed: int, everyone_answers: bool) -> Iterator[Knowledge]:
    """What the first player knows after each random suggestion. Odd games leave out the sizes."""
    chance, deck = random.Random(seed), MASTER_DETECTIVE
    envelope = [chance.choice(cards) for cards in deck.kinds.values()]
    rest = [card for card in deck.cards if card not in envelope]
    chance.shuffle(rest)
    hands = [tuple(rest[seat::seats]) for seat in range(seats)]
    splits = every_split(seats, len(rest)) if seed % 2 else (tuple(map(len, hands)),)
    facts = [*dealt(0, hands[0], deck=deck)]
    for turn in range(MASTER_SUGGESTIONS):
        cards = tuple(chance.choice(cards) for cards in deck.kinds.values())
        for seat in ((turn + step) % seats for step in range(1, seats)):
            held = [card for card in cards if card in hands[seat]]
            if held and turn % seats == 0:
                facts.append(Fact("showed", seat, (chance.choice(held),), turn + 1))
            else:
                facts.append(Fact("answered" if held else "passed", seat, cards, turn + 1))
            if held and not everyone_answers:
                break
        yield Knowledge(tuple("ABCDEFGHIJ"[:seats]), 0, splits, tuple(facts), deck=deck)


def milliseconds(work: Callable[..., object], *arguments: object) -> float:
    began = time.process_time()
    work(*arguments)
    return (time.process_time() - began) * 1000


def in_games(seats: int, games: int) -> dict[str, list[float]]:
    chance, times = random.Random(seats), defaultdict(list)
    for knowledge in positions(seats, games):
        times["pencil"].append(milliseconds(pencil, knowledge))
        times["deduce"].append(milliseconds(deduce, knowledge))
        times["why"].append(milliseconds(why, knowledge, chance.choice(CARDS)))
        times["hints"].append(milliseconds(best_suggestions, knowledge, ROOMS))
    return times


def master_detective(games: int) -> bool:
    """Prints the times, and returns whether they meet the targets."""
    met = True
    for everyone_answers, played in ((True, max(2, games // 5)), (False, 1)):
        who = "everyone answers" if everyone_answers else "only the first answers"
        print(f"deduce at Master Detective, {who}, games a size: {played}, in ms: median / slowest")
        for seats in (3, 4, 6, 8, 10):
            times = [
                milliseconds(deduce, knowledge)
                for seed in range(played)
                for knowledge in master_positions(seats, seed, everyone_answers)
            ]
            median, slowest = statistics.median(times), max(times)
            print(f"{seats} players: {median:.0f} / {slowest:.0f}", flush=True)
            if everyone_answers and (median > TARGET_MEDIAN or slowest > TARGET_SLOWEST):
                met = False
    return met


def classic(games: int) -> None:
    deduce(opening(3))  # imports numpy
    print(f"{games} games a size, in ms: median / slowest")
    for seats in SEATS:
        times = in_games(seats, games)
        cells = [f"{job} {statistics.median(t):.2f} / {max(t):.1f}" for job, t in times.items()]
        print(f"{seats} players, {len(times['deduce'])} positions:", ", ".join(cells))
    print("deduce before the first turn, in ms: median of 5")
    for seats in SEATS:
        cases = {
            "a player": opening(seats),
            "without sizes": opening(seats, sizes_known=False),
            "a watcher": opening(seats, watching=True),
            "a watcher without sizes": opening(seats, watching=True, sizes_known=False),
        }
        cells = [
            f"{who} {statistics.median(milliseconds(deduce, knowledge) for _ in range(5)):.1f}"
            for who, knowledge in cases.items()
        ]
        print(f"{seats} players:", ", ".join(cells))


def main(games: int = 20) -> None:
    classic(games)
    if not master_detective(games):
        sys.exit(f"Master Detective missed {TARGET_MEDIAN} / {TARGET_SLOWEST} ms.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

"""The benchmark of the detective."""

import random
from collections import defaultdict
from collections.abc import Iterator

from measuring import cpu_milliseconds, sample_records, spread

from clue_client.detective import Fact, Knowledge, best_suggestions, dealt, deduce, why
from clue_client.logbook.grammar.box import deck_of
from clue_client.logbook.grammar.deal import every_split
from clue_protocol.boxes import BOXES
from clue_protocol.cards import CARDS, ROOMS
from clue_protocol.fairness.record import read_record
from clue_protocol.view import View
from clue_protocol.wire.events import Turn, seen_by

SEATS = (2, 4, 6)
MASTER_DETECTIVE = deck_of(BOXES["master detective"])
MASTER_SUGGESTIONS = 30


def positions(seats: int, games: int) -> Iterator[Knowledge]:
    """Yields what each player knows as each of their turns begins."""
    for events in map(read_record, sample_records(seats, games)):
        for seat in range(seats):
            view = View()
            for event in seen_by(seat, events):
                view.apply(event)
                if event == Turn(seat):
                    yield Knowledge.of(view)


def worst_opening(seats: int) -> Knowledge:
    """Returns the slowest position to count: a watcher's at the start, with no sizes of hands."""
    return Knowledge(
        tuple("ABCDEF"[:seats]), None, every_split(seats, 14 if seats == 2 else 18), ()
    )


def master_positions(seats: int, seed: int, everyone_answers: bool) -> Iterator[Knowledge]:
    """Yields what the first player knows after each random suggestion. Odd seeds omit the sizes."""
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


def in_games(seats: int, games: int) -> dict[str, list[float]]:
    chance, times = random.Random(seats), defaultdict(list)
    for knowledge in positions(seats, games):
        times["deduce"].append(cpu_milliseconds(deduce, knowledge))
        times["why"].append(cpu_milliseconds(why, knowledge, chance.choice(CARDS)))
        times["hints"].append(cpu_milliseconds(best_suggestions, knowledge, ROOMS))
    return times


def detective(games: int = 10) -> None:
    """Times the detective in games of `normal` bots, at its worst, and at Master Detective."""
    deduce(worst_opening(2))  # imports numpy
    for seats in SEATS:
        for job, times in in_games(seats, games).items():
            print(f"{seats} players, {job}: {spread(times)}")
    worst = max(cpu_milliseconds(deduce, worst_opening(seats)) for seats in range(2, 7))
    print(f"the slowest count, for a watcher who knows no sizes of hands: {worst:.0f} ms")
    for everyone_answers, played in ((True, 4), (False, 1)):
        who = "everyone answers" if everyone_answers else "only the first answers"
        for seats in (3, 6, 10):
            times = [
                cpu_milliseconds(deduce, knowledge)
                for seed in range(played)
                for knowledge in master_positions(seats, seed, everyone_answers)
            ]
            print(f"Master Detective, {seats} players, {who}: {spread(times)}")

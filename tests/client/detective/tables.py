"""Positions for the detective's tests, and a counter too simple to be wrong."""

import random
from itertools import combinations

from clue_client.detective import Fact, Knowledge
from clue_client.logbook.grammar.deal import every_split
from clue_protocol.cards import CARDS, KINDS
from tests.client.logbook.reading import read_log
from tests.offline import NAMES

WORKED_ROUND = """\
players: You, Left, Across, Right
hand: Mustard, Rope, Wrench, Hall, Kitchen
You: Plum, Dagger, Library -> Across shows Dagger
Across: Green, Rope, Ballroom -> Right shows
Left: Green, Lead Pipe, Hall -> You shows Hall
"""
SIX = "players: A, B, C, D, E, F\nhand: Scarlett, Candlestick, Ballroom\n"


def logged(text):
    return read_log(text.encode())


def is_true(fact, deal):
    """`deal` maps each card to its holder."""
    held = [deal[card] == fact.holder for card in fact.cards]
    match fact.verb:
        case "has" | "showed" | "revealed":
            return all(held)
        case "lacks" | "passed":
            return not any(held)
        case "answered":
            return any(held)
        case "accused":
            return not all(held)
        case "unclaimed":
            return all(deal[card] in ("rooms", "envelope") for card in fact.cards)


def every_deal(knowledge):
    """Deals the cards that no "has" places in every way, and keeps the deals that fit."""
    known = {card: f.holder for f in knowledge.facts if f.verb == "has" for card in f.cards}

    def fill(deal, hands):
        if not hands:
            yield deal
            return
        (holder, cards, size), *others = hands
        missing = size - sum(deal.get(card) == holder for card in cards)
        free = [card for card in cards if card not in deal]
        for chosen in combinations(free, missing) if missing >= 0 else ():
            yield from fill(deal | dict.fromkeys(chosen, holder), others)

    for sizes in knowledge.sizes:
        hands = [("envelope", cards, 1) for cards in knowledge.deck.kinds.values()]
        cards = knowledge.deck.cards
        hands += [(h, cards, size) for h, size in zip(knowledge.holders, sizes, strict=False)]
        for deal in fill(known, hands):
            if all(is_true(fact, deal) for fact in reversed(knowledge.facts)):
                yield deal


def position(seats, seed, hidden=7, clues=8, lies=0):
    """A random deal with all but a few cards known, some true clues, and perhaps false ones."""
    chance = random.Random(seed)
    splits = every_split(seats, 14 if seats == 2 else 18)
    sizes = chance.choice(splits)
    table = Knowledge(tuple(NAMES[:seats]), 0, chance.choice([splits, (sizes,)]))
    deal = {chance.choice(cards): "envelope" for cards in KINDS.values()}
    places = [seat for seat in range(seats) for _ in range(sizes[seat])]
    places += ["rooms"] * 4 * (seats == 2)
    chance.shuffle(places)
    deal |= zip([card for card in CARDS if card not in deal], places, strict=True)
    unknown = chance.sample(CARDS, hidden)

    def clue(truth):
        while True:
            likely = [[c for c in kind if c in unknown] or kind for kind in KINDS.values()]
            cards, seat = tuple(map(chance.choice, likely)), chance.randrange(seats)
            fact = chance.choice(
                [
                    *[Fact("answered", seat, cards, chance.randint(1, 99))] * 5,
                    Fact("passed", seat, cards, chance.randint(1, 99)),
                    Fact("accused", "envelope", cards),
                    Fact("unclaimed", "envelope", (chance.choice(cards),)),
                ]
            )
            if is_true(fact, deal) == truth:
                return fact

    known = [Fact("has", deal[card], (card,)) for card in CARDS if card not in unknown]
    return table.only([*known, *map(clue, [True] * clues + [False] * lies)])

"""Recommends a suggestion to make, and a card to show."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from math import log2, prod
from typing import NamedTuple, cast

from clue_client.detective.exact import deduce
from clue_client.detective.knowledge import Knowledge
from clue_client.detective.sheet import Sheet
from clue_protocol.cards import ROOMS, Card, Triple
from clue_protocol.view import View

Answer = tuple[int, Card | None] | None  # who shows and, if it is news, what; or nobody


class Hint(NamedTuple):
    """A suggestion to make, and how much its answer should tell."""

    cards: Triple
    bits: float  # what the answer should tell you about the envelope: a bit halves the doubt

    def should_leave(self, answers: int) -> int:
        """Estimates how many of the possible envelopes, `answers`, this suggestion will leave."""
        return max(1, round(answers / 2**self.bits))


def best_suggestions(
    knowledge: Knowledge, rooms: Iterable[Card], sheet: Sheet | None = None
) -> list[Hint]:
    """Returns the best suggestion in each room, best first. A watcher gets none.

    The score is an estimate: it takes each card's exact odds, but treats the three cards as
    independent. Pass `sheet` if the deals have been counted already.
    """
    if knowledge.you is None:
        return []
    sheet = sheet or deduce(knowledge)

    def best_in(room: Card) -> Hint:
        kinds = knowledge.deck.kinds
        triples = cast(Iterable[Triple], product(kinds["suspect"], kinds["weapon"], [room]))
        return max((rate_suggestion(knowledge, cards, sheet) for cards in triples), key=_worth)

    return sorted(map(best_in, dict.fromkeys(rooms)), key=_worth, reverse=True)


def rate_suggestion(knowledge: Knowledge, cards: Triple, sheet: Sheet) -> Hint:
    """Scores one suggestion of a player's, as `best_suggestions` does."""
    assert knowledge.you is not None
    seats = len(knowledge.names)
    answerers = [(knowledge.you + step) % seats for step in range(1, seats)]
    bits = _bits_if_everyone_answers if knowledge.everyone_answers else _bits
    return Hint(cards, bits(sheet, cards, answerers))


def best_show(knowledge: Knowledge | View, cards: Sequence[Card], to: int | None) -> Card:
    """Returns the card that gives least away to the seat `to`, or with None to the whole table.

    That is one that they have seen; else the one most others have; and rooms, hard to reach, last.
    """
    has_seen = (Knowledge.of(knowledge) if isinstance(knowledge, View) else knowledge).has_seen

    def secrecy(card: Card) -> tuple[bool, int, bool]:
        witnesses = [seat for seen, seat in has_seen if seen == card]
        return to not in witnesses, -len(witnesses), card in ROOMS

    return min(cards, key=secrecy)


def _worth(hint: Hint) -> float:
    return round(hint.bits, 9)  # so that equal hints keep the order of the cards


def _bits(sheet: Sheet, cards: Triple, answerers: list[int]) -> float:
    """Returns the mutual information of the answer and which of the cards are in the envelope."""
    inside = [sheet.odds(card, "envelope") or 0.0 for card in cards]
    held = {seat: [sheet.odds(card, seat) or 0.0 for card in cards] for seat in answerers}
    overall: dict[Answer, float] = defaultdict(float)
    noise = 0.0  # the entropy of the answer, once it is known which cards are in the envelope
    for case in product((True, False), repeat=len(cards)):
        chances = [odds if is_in else 1 - odds for odds, is_in in zip(inside, case, strict=True)]
        if not (chance := prod(chances)):
            continue
        given = {
            seat: [0 if case[n] else odds / chances[n] for n, odds in enumerate(row)]
            for seat, row in held.items()
        }
        for answer, share in _answers(sheet, cards, given):
            overall[answer] += chance * share
            noise += chance * _surprise(share)
    return max(0.0, sum(map(_surprise, overall.values())) - noise)


def _bits_if_everyone_answers(sheet: Sheet, cards: Triple, answerers: list[int]) -> float:
    """Sums each card's mutual information of being shown and being in the envelope."""
    shown = [0.0] * len(cards)
    for seat in answerers:
        here = [sheet.odds(card, seat) or 0.0 for card in cards]
        if any(sheet.holds(card, seat) for card in cards):
            continue  # they will show the one that you know of
        for n, odds in enumerate(here):
            # With one of the other two cards, they show this half the time; with both, a third.
            a, b = here[n - 1], here[n - 2]
            shown[n] += odds * (1 - (a + b) / 2 + a * b / 3)
    bits = 0.0
    for card, seen in zip(cards, shown, strict=True):
        outside = 1 - (sheet.odds(card, "envelope") or 0.0)
        if outside:
            bits += _doubt(seen) - outside * _doubt(seen / outside)
    return max(0.0, bits)


def _doubt(chance: float) -> float:
    """Returns the entropy, in bits, of an event that has this chance."""
    return _surprise(chance) + _surprise(1 - chance)


def _answers(
    sheet: Sheet, cards: Triple, held: dict[int, list[float]]
) -> Iterator[tuple[Answer, float]]:
    """Yields each possible answer with its chance.

    A player is taken to show a card that you know of if they can, and otherwise any that they hold.
    """
    later = [1.0] * len(cards)  # the chance that nobody asked so far has the card
    for seat, here in held.items():
        if any(sheet.holds(card, seat) for card in cards):
            yield (seat, None), prod(later)
            return
        later = [chance - odds for chance, odds in zip(later, here, strict=True)]
        for n, card in enumerate(cards):
            # With one of the other two cards, they show this half the time; with both, a third.
            a, b, not_a, not_b = here[n - 1], here[n - 2], later[n - 1], later[n - 2]
            yield (seat, card), here[n] * (not_a * not_b + (a * not_b + not_a * b) / 2 + a * b / 3)
    yield None, prod(later)


def _surprise(share: float) -> float:
    """Returns one outcome's term of an entropy, in bits."""
    return -share * log2(share) if share > 0 else 0.0

"""Checks a rig, which fixes a game's cards and dice, and completes one that fixes only some.

A rig is completed before the deal, so `ended.rig` is always one that version 1 can audit.
"""

from itertools import chain

from msgspec.structs import replace

from clue_protocol.cards import CARDS, KINDS, Card, Triple, in_order
from clue_protocol.chance import Chance
from clue_protocol.errors import Refusal
from clue_protocol.options import Options
from clue_protocol.rules.rule_set import RuleSet, rule_set
from clue_protocol.text import counted
from clue_protocol.wire.fields import Rig


def check_rig(rig: Rig, seats: int, rules: RuleSet) -> None:
    """Refuses a rig that is incomplete, or does not fit this game."""
    if rig.first is not None and rig.first >= seats:
        raise Refusal("bad_options", f"The rig starts with seat {rig.first}, which is empty.")
    if any(len(roll) != rules.dice for roll in rig.dice):
        numbers = counted(rules.dice, "number")
        raise Refusal("bad_options", f"Each of the rig's rolls needs {numbers} in this game.")
    if not all(rig.envelope or ()):
        raise Refusal("bad_options", "The rig's envelope lacks a card.")
    if rig.hands is None:
        return
    if sorted(map(len, rig.hands)) != (sizes := _hand_sizes(rules, seats)):
        reason = f"The rig needs {seats} hands, of sizes {sizes} in any order."
        raise Refusal("bad_options", reason)
    _envelope(rig, _free_cards(rig))  # each refuses what cannot be dealt


def completed_rig(rig: Rig, key: bytes, seats: int, options: Options) -> Rig:
    """Fills the rig's open places with cards drawn from its seed or, with none, from `key`."""
    sizes = _hand_sizes(rule_set(options, seats), seats)
    whole_hands = rig.hands is None or sorted(map(len, rig.hands)) == sizes
    if whole_hands and all(rig.envelope or ()):
        return rig
    chance = Chance(key if rig.seed is None else str(rig.seed).encode(), "rig")
    pack = chance.shuffled(_free_cards(rig))
    envelope = _envelope(rig, pack)
    if rig.hands is None:
        return replace(rig, envelope=envelope)
    hands = [*rig.hands, *[()] * (seats - len(rig.hands))]
    # Chance decides who gets the larger hands, after those that need one.
    order = sorted(chance.shuffled(range(len(hands))), key=lambda seat: len(hands[seat]) > sizes[0])
    if len(hands) > seats or any(len(hands[s]) > n for s, n in zip(order, sizes, strict=True)):
        raise Refusal("bad_options", f"The rig needs {seats} hands, of at most {sizes} cards.")
    pack = chance.shuffled(card for card in pack if card not in envelope)
    for seat, size in zip(order, sizes, strict=True):
        hands[seat] = in_order(
            [*hands[seat], *(pack.pop() for _ in range(size - len(hands[seat])))]
        )
    return replace(rig, envelope=envelope, hands=tuple(hands))


def _hand_sizes(rules: RuleSet, seats: int) -> list[int]:
    return sorted(len(range(place, rules.hand_cards, seats)) for place in range(seats))


def _free_cards(rig: Rig) -> list[Card]:
    """Returns the cards that the rig does not place. Refuses a rig that places one twice."""
    given = [*chain(*rig.hands or ()), *filter(None, rig.envelope or ())]
    if len(set(given)) != len(given):
        raise Refusal("bad_options", "The rig uses a card twice.")
    return [card for card in CARDS if card not in given]


def _envelope(rig: Rig, pack: list[Card]) -> Triple:
    """Returns the rig's envelope, filled from the top of the pack. Refuses if it cannot be."""
    cards = tuple(
        fixed or next((card for card in pack if card in kind), None)
        for fixed, kind in zip(rig.envelope or (None,) * 3, KINDS.values(), strict=True)
    )
    if not all(cards):
        reason = "The rig's hands must leave a suspect, a weapon and a room for the envelope."
        raise Refusal("bad_options", reason)
    return cards  # type: ignore[return-value]

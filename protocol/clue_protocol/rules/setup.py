"""Deals a game from its seed."""

from typing import cast

from msgspec import Struct

from clue_protocol.cards import (
    CARDS,
    ROOMS,
    SUSPECTS,
    WEAPONS,
    Card,
    Room,
    Triple,
    Weapon,
    in_order,
)
from clue_protocol.chance import Chance, derive
from clue_protocol.options import Options
from clue_protocol.rules.deck import DECK, ClueCard
from clue_protocol.rules.rig import check_rig
from clue_protocol.rules.rule_set import rule_set
from clue_protocol.wire.fields import Dice, Rig


class Setup(Struct, frozen=True):
    """All that a seed decides: the envelope, the hands, the deck and the dice."""

    envelope: Triple
    hands: tuple[tuple[Card, ...], ...]
    room_cards: dict[Room, Card]
    weapons: dict[Weapon, Room]
    first: int | None  # the seat that starts; None if that is Scarlett, or the next after her
    deck: tuple[ClueCard, ...]
    dice_key: bytes
    salt_key: bytes
    loaded_dice: tuple[Dice, ...] = ()
    face_up: tuple[Card, ...] = ()
    one_die: bool = False

    def dice(self, roll: int) -> Dice:
        """Returns the dice of the game's roll with this number, counted from 0."""
        if roll < len(self.loaded_dice):
            return self.loaded_dice[roll]
        chance = Chance(self.dice_key, f"roll:{roll}")
        return (chance.die(),) if self.one_die else (chance.die(), chance.die())

    def salt(self, secret: str) -> str:
        return derive(self.salt_key, secret).hex()

    def holder(self, card: Card) -> int | None:
        return next((seat for seat, hand in enumerate(self.hands) if card in hand), None)


def deal(seed: bytes, seats: int, options: Options, rig: Rig | None = None) -> Setup:
    rules, rig = rule_set(options, seats), rig or Rig()
    check_rig(rig, seats, rules)
    given = [card for hand in rig.hands or () for card in hand]

    pick = Chance(seed, "envelope").pick
    envelope = cast("Triple | None", rig.envelope) or (
        pick([suspect for suspect in SUSPECTS if suspect not in given]),
        pick([weapon for weapon in WEAPONS if weapon not in given]),
        pick([room for room in ROOMS if room not in given]),
    )
    placed = {*envelope, *given}
    pack = Chance(seed, "cards").shuffled([card for card in CARDS if card not in placed])
    rooms: list[Room] = []
    if rules.cards_in_rooms:
        rooms = Chance(seed, "card_rooms").shuffled(rules.hiding_rooms)[: rules.cards_in_rooms]
    room_cards = dict(zip(sorted(rooms), pack, strict=False))
    spare_from = len(pack) - rules.face_up_cards
    pack, face_up = pack[len(rooms) : spare_from], pack[spare_from:]
    # Each seat's place in the dealing is random, and so is who gets the larger hands.
    places = Chance(seed, "dealing").shuffled(range(seats))
    hands = rig.hands or [pack[place::seats] for place in places]
    weapon_rooms = Chance(seed, "weapons").shuffled(ROOMS)
    first = rig.first
    if first is None and not rules.scarlett_starts:
        first = highest_roller(Chance(seed, "first"), seats)

    return Setup(
        envelope=envelope,
        hands=tuple(in_order(hand) for hand in hands),
        room_cards=room_cards,
        weapons=dict(zip(WEAPONS, weapon_rooms, strict=False)) if rules.board else {},
        first=first,
        deck=tuple(Chance(seed, "deck").shuffled(DECK)) if rules.clue_cards else (),
        dice_key=derive(seed, "dice"),
        salt_key=derive(seed, "salts"),
        loaded_dice=rig.dice,
        face_up=in_order(face_up),
        one_die=rules.dice == 1,
    )


def highest_roller(chance: Chance, seats: int) -> int:
    tied = list(range(seats))
    while len(tied) > 1:
        rolls = [chance.die() for _ in tied]
        tied = [seat for seat, roll in zip(tied, rolls, strict=True) if roll == max(rolls)]
    return tied[0]

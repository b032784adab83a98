"""The 21 cards. Their order here is the order of every list, sheet and hash."""

from collections.abc import Iterable
from typing import Literal, get_args

from clue_protocol.phrases import CardName

Suspect = Literal["scarlett", "mustard", "peacock", "plum", "green", "white"]
Weapon = Literal["candlestick", "dagger", "lead_pipe", "revolver", "rope", "wrench"]
Room = Literal[
    "ballroom",
    "billiard_room",
    "conservatory",
    "dining_room",
    "hall",
    "kitchen",
    "library",
    "lounge",
    "study",
]
Card = Literal[Suspect, Weapon, Room]
Piece = Literal[Suspect, Weapon]
Kind = Literal["suspect", "weapon", "room"]
Triple = tuple[Suspect, Weapon, Room]

SUSPECTS: tuple[Suspect, ...] = get_args(Suspect)
WEAPONS: tuple[Weapon, ...] = get_args(Weapon)
ROOMS: tuple[Room, ...] = get_args(Room)
CARDS: tuple[Card, ...] = (*SUSPECTS, *WEAPONS, *ROOMS)
KINDS: dict[Kind, tuple[Card, ...]] = {"suspect": SUSPECTS, "weapon": WEAPONS, "room": ROOMS}
KIND_OF: dict[Card, Kind] = {card: kind for kind, cards in KINDS.items() for card in cards}

_TITLES: dict[Card, str] = {
    "scarlett": "Miss",
    "mustard": "Colonel",
    "peacock": "Solicitor",
    "plum": "Professor",
    "green": "Mayor",
    "white": "Chef",
}


def _names_of(card: Card) -> dict[str, CardName]:
    name = card.replace("_", " ").title()
    forms = {
        "name": name,
        "full": f"{_TITLES[card]} {name}" if card in _TITLES else name,
        "the": name if card in SUSPECTS else f"the {name}",
    }
    names = {form: CardName(text) for form, text in forms.items()}
    for form, phrase in names.items():
        phrase.card, phrase.form, phrase.forms = card, form, forms
    return names


_NAMES = {card: _names_of(card) for card in CARDS}


def label(card: Card) -> str:
    """Returns the card's name as on a sheet, such as Plum or Lead Pipe."""
    return _NAMES[card]["name"]


def full_name(card: Card) -> str:
    """Returns the name as on the card, such as Professor Plum or Lead Pipe."""
    return _NAMES[card]["full"]


def the(card: Card) -> str:
    """Returns the card's name as in a sentence, such as Plum or the Lead Pipe."""
    return _NAMES[card]["the"]


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    return tuple(sorted(cards, key=CARDS.index))

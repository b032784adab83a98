"""What each seat is called on a screen. Scripts and records keep the names in `View.names`."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache

from clue_client.detective import Knowledge
from clue_protocol.cards import SUSPECTS, Suspect, label
from clue_protocol.text import name_key
from clue_protocol.view import View
from clue_protocol.wire.fields import Side
from clue_protocol.wire.messages import Lobby


def seat_names(view: View) -> tuple[str, ...]:
    """Returns each seat's name: a person's own, or for one of the server's bots its character's."""
    return names_of_sides(view.started.seats if view.started else (), tuple(view.names))


def name_in_lobby(lobby: Lobby, name: str) -> str:
    """Returns the name to show for anyone at the table. A bot has no character until the deal."""
    for chair in lobby.seats:
        if chair.name == name and all(person.bot for person in chair.members):
            if chair.character:
                return _bots_name(name, chair.character, [other.name for other in lobby.seats])
            if not lobby.options.teams:  # where it may yet share a seat, and so keep its name
                return "A bot"
    return name


def _bots_name(name: str, character: Suspect, seats: Iterable[str]) -> str:
    """Returns a bot's character as its name, unless one of the seats is already called that."""
    is_taken = name_key(label(character)) in map(name_key, seats)
    return name if is_taken else label(character)


def token_text(view: View, suspect: Suspect) -> str:
    """Returns two columns' worth of the name of a token's player, unlike any other token's."""
    return _tokens(tuple(view.characters), seat_names(view), view.you)[suspect]


def knowledge_of(view: View) -> Knowledge:
    """Returns the seat's knowledge, with the names that the detective's reasons should use."""
    return replace(Knowledge.of(view), names=seat_names(view))


@lru_cache(maxsize=64)
def names_of_sides(sides: tuple[Side, ...], names: tuple[str, ...]) -> tuple[str, ...]:
    """Returns the seats' names to show, given the sides as dealt and their present players."""

    def shown(side: Side, name: str) -> str:
        only_bots = name == side.name and all(member.bot for member in side.members)
        return _bots_name(name, side.character, names) if only_bots else name

    return tuple(map(shown, sides, names))


@lru_cache(maxsize=64)
def _tokens(
    characters: tuple[Suspect, ...], names: tuple[str, ...], you: int | None
) -> Mapping[Suspect, str]:
    tokens = {suspect: label(suspect)[:2] for suspect in SUSPECTS}
    played = dict(zip(characters, names, strict=True))
    if you is not None:
        tokens[characters[you]] = played[characters[you]] = "Me"
    for character, name in played.items():
        others = {text for suspect, text in tokens.items() if suspect != character}
        free = (text for text in _initials(name) if text not in others)
        tokens[character] = next(free, tokens[character])
    return tokens


def _initials(name: str) -> Iterator[str]:
    letters = [letter for letter in name if letter.isalnum()]
    wide = [letter for letter in letters if unicodedata.east_asian_width(letter) in "WF"]
    narrow = [letter for letter in letters if letter not in wide]
    yield from wide
    yield from (narrow[0] + letter for letter in narrow[1:])
    yield from (f"{letter} " for letter in narrow[:1])

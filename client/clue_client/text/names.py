"""What each seat is called on a screen. Scripts and records keep the names in `View.names`."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import replace
from functools import lru_cache, partial
from itertools import accumulate

from clue_client.detective import Knowledge
from clue_protocol.cards import SUSPECTS, Suspect, full_name, label
from clue_protocol.phrases import Translate, derived, joined, msg, msg_in
from clue_protocol.text import name_key
from clue_protocol.view import View
from clue_protocol.wire.fields import Side
from clue_protocol.wire.messages import Lobby

LEARNER = "You"  # the name of the seat in a practice game, where nobody is asked for one
SCREEN = msg_in("the name of a big screen, in one word", "Screen")
_ME = msg_in("token, two letters", "Me")


def seat_names(view: View) -> tuple[str, ...]:
    """Returns each seat's name: a person's own, or for one of the server's bots its character's."""
    return names_of_sides(view.started.seats if view.started else (), tuple(view.names))


def name_in_lobby(lobby: Lobby, name: str) -> str:
    """Returns the name to show for anyone at the table. A bot has no character until the deal."""
    if name in lobby.screens:
        number = str(lobby.screens.index(name) + 1) if len(lobby.screens) > 1 else ""
        return joined([SCREEN, number])
    for chair in lobby.seats:
        if not any(person.bot and person.name == name for person in chair.members):
            continue
        if not chair.character or (lobby.options.teams and lobby.phase == "lobby"):
            return msg("A bot")
        if chair.name == name:
            return _bots_name(chair.character, [other.name for other in lobby.seats])
        return msg("{character}'s bot", character=label(chair.character))  # one of a team
    return name


def _bots_name(character: Suspect, seats: Iterable[str]) -> str:
    """Returns a bot's character as its name: in full, if a person has taken the short one."""
    is_taken = name_key(label(character)) in map(name_key, seats)
    return full_name(character) if is_taken else label(character)


def token_label(view: View, suspect: Suspect) -> str:
    """Returns a token's label: two columns of its player's name, unlike every other label."""
    characters, names = tuple(view.characters), seat_names(view)
    return derived(lambda translate: _tokens(characters, names, translate)[suspect])


def own_name(view: View) -> list[str]:
    """Returns a list of the reader's own seat's name, which is empty for a watcher.

    It is shortened together with the other names, so that none of those comes to look like it.
    """
    return [] if view.you is None else [seat_names(view)[view.you]]


def short_names(names: Sequence[str], most: int) -> list[str]:
    """Returns the names in at most `most` columns each. Those that are shortened still differ."""

    def short_name(at: int, translate: Translate) -> str:
        return _short_names(tuple(map(translate, names)), most)[at]

    return [derived(partial(short_name, at)) for at in range(len(names))]


@lru_cache(maxsize=64)
def _short_names(names: tuple[str, ...], most: int) -> list[str]:
    """Shortens names. Those that look alike keep more of their ending, or else get a number."""
    shown = [_shortened(name, most, 0) for name in names]
    for ending in (*range(2, most - 1), 1):  # "Gr…ma" and "Gr…pa"
        shown = [
            _shortened(name, most, ending) if shown.count(short) > 1 else short
            for name, short in zip(names, shown, strict=True)
        ]
    return [
        f"{_start_of(name, most - 2)}…{number}"
        if shown.count(short) > 1 and short != name
        else short
        for number, (name, short) in enumerate(zip(names, shown, strict=True), 1)
    ]


def _shortened(name: str, most: int, ending: int) -> str:
    if _start_of(name, most) == name:
        return name
    end = _start_of(name[::-1], ending)[::-1]
    return f"{_start_of(name, most - 1 - ending).rstrip()}…{end.lstrip()}"


def _start_of(text: str, columns: int) -> str:
    """Returns as much of the text as fits in so many columns."""
    widths = accumulate(2 if unicodedata.east_asian_width(one) in "WF" else 1 for one in text)
    return text[: sum(width <= columns for width in widths)]


def knowledge_of(view: View) -> Knowledge:
    """Returns the seat's knowledge, with the names that the detective's reasons should use."""
    return replace(Knowledge.of(view), names=seat_names(view))


@lru_cache(maxsize=64)
def names_of_sides(sides: tuple[Side, ...], names: tuple[str, ...]) -> tuple[str, ...]:
    """Returns the seats' names to show, given the sides as dealt and their present players."""

    def shown(side: Side, name: str) -> str:
        only_bots = name == side.name and all(member.bot for member in side.members)
        if only_bots:
            return _bots_name(side.character, names)
        if len(side.members) == 1:
            return name
        # As several names, so that a verb can agree with a team.
        bots = {member.name for member in side.members if member.bot}
        return joined((msg("a bot") if it in bots else it for it in name.split(" & ")), " & ")

    return tuple(map(shown, sides, names))


@lru_cache(maxsize=64)
def _tokens(
    characters: tuple[Suspect, ...], names: tuple[str, ...], translate: Translate
) -> Mapping[Suspect, str]:
    tokens = {suspect: translate(label(suspect))[:2] for suspect in SUSPECTS}
    people = {translate(name) for name in names} - {translate(label(it)) for it in SUSPECTS}
    for character, name in zip(characters, names, strict=True):
        others = {text for suspect, text in tokens.items() if suspect != character}
        wanted = [translate(_ME)] if name == LEARNER else _initials(translate(name), people)
        free = (text for text in wanted if text not in others)
        tokens[character] = next(free, tokens[character])
    return tokens


def _initials(name: str, people: Set[str]) -> Iterator[str]:
    """Yields the two-column labels that a name could have, the best first."""
    letters = [letter for letter in name if letter.isalnum()]
    wide = [letter for letter in letters if unicodedata.east_asian_width(letter) in "WF"]
    narrow = [letter for letter in letters if letter not in wide]
    telling = [letter for letter in _letters_that_differ(name, people) if letter in narrow]
    yield from wide
    yield from (narrow[0] + letter for letter in (*telling, *narrow[1:]))
    yield from (f"{letter} " for letter in narrow[:1])


def _letters_that_differ(name: str, people: Set[str]) -> list[str]:
    """Lists the letters that tell a person's name from those that begin alike: "m" in Grandma."""
    alike = [other for other in people - {name} if other[:2] == name[:2]]
    if name not in people or not alike:
        return []
    shared = {place for other in alike for place in enumerate(other)}
    return [letter for at, letter in enumerate(name) if (at, letter) not in shared]

"""Finds the player that a typed name means."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from clue_protocol.cards import SUSPECTS, Card
from clue_protocol.errors import Ambiguous, Unreadable
from clue_protocol.phrases import msg
from clue_protocol.spelling import read_card
from clue_protocol.text import harmless, listed, name_key, quoted

YOURSELF = ("i", "me", "you", "myself")

_RESERVED = ("envelope", "rooms", "face_up", "nobody")
_LONGEST = 40
_MOST = 10
_LONGEST_TITLE = len("Professor. ")


class Players:
    """The names round the table, in turn order."""

    def __init__(self, names: Sequence[str]) -> None:
        if not 2 <= len(names) <= _MOST:
            raise Unreadable(
                msg(
                    "A log is for 2 to {most} players, not {number}. Part them by commas.",
                    most=_MOST,
                    number=len(names),
                )
            )
        self.names = tuple(harmless(unicodedata.normalize("NFC", name)) for name in names)
        self.you = 0
        # The most characters that could be typed for a player.
        self.longest = max(map(len, (*names, *YOURSELF))) + _LONGEST_TITLE + 2
        self._exact = [name_key(name) for name in names]
        self._loose = [_loosely(name) for name in names]
        for seat, (name, key) in enumerate(zip(names, self._exact, strict=True)):
            if not 0 < len(key) <= _LONGEST or key in _RESERVED or re.search("[:→]", name):
                raise Unreadable(
                    msg("A player cannot be called {name}. Choose another name.", name=quoted(name))
                )
            if key in self._exact[:seat]:
                raise Unreadable(
                    msg("Two players are called {name}. Tell them apart.", name=quoted(name))
                )

    def after(self, seat: int) -> list[int]:
        """Lists the other seats in turn order, from the next one on."""
        return [*range(seat + 1, len(self.names)), *range(seat)]

    def seat(self, typed: str) -> int:
        if (seat := self.named(typed)) is not None:
            return seat
        if len(seats := self.fitting(typed)) != 1:
            raise self.refusal(typed)
        return seats[0]

    def fitting(self, typed: str) -> list[int]:
        """Lists the seats whose names begin so, or who are named after the same character."""
        loose, character = _loosely(typed), character_named(typed)
        return [
            seat
            for seat, name in enumerate(self._loose)
            if loose
            and (name.startswith(loose) or (character and character == character_named(name)))
        ]

    def refusal(self, typed: str) -> Unreadable:
        """Makes the error for a name that fits several players, or none."""
        if seats := self.fitting(typed):
            names = listed((self.names[seat] for seat in seats), "or")
            return Ambiguous(
                msg("{typed} could be {names}.", typed=quoted(typed.strip()), names=names)
            )
        return Unreadable(
            msg(
                "No player is called {typed}. The players are {names}.",
                typed=quoted(typed.strip()),
                names=listed(self.names),
            )
        )

    def named(self, typed: str) -> int | None:
        """Returns the seat whose whole name this is."""
        if (key := _exactly(typed)) in self._exact:
            return self._exact.index(key)
        if (loose := _loosely(typed)) and self._loose.count(loose) == 1:
            return self._loose.index(loose)
        return self.you if loose in YOURSELF else None


_exactly = lru_cache(maxsize=4096)(name_key)


@lru_cache(maxsize=4096)
def _loosely(name: str) -> str:
    """Drops a name's accents and stops, which people type only some of the time."""
    letters = unicodedata.normalize("NFKD", name_key(name).replace(".", " ").replace("’", "'"))
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())


@lru_cache(maxsize=4096)
def character_named(name: str) -> Card | None:
    """Returns the suspect that a whole word names. "Pe" may be Pete as well as Peacock."""
    with suppress(Unreadable):
        card = read_card(name)
        return card if card in SUSPECTS and card[:7] in name.casefold() else None
    return None

"""The versions of the rules: which exist, and which one a game needs.

A stored game is its seed and its moves, so any change in what they lead to needs a new version.
So does a new event, or a new field of one: an older client hashes only the fields that it knows,
and would call the game unfair.

A game has the lowest version that its options need. The rules read only the options, so a stored
game is always replayed by the rules under which it was played.

1. The 2023 game.
2. House rules. A Clue card's `text` is empty, so that no sentence is hashed.
3. Slow games (`move_hours`). Whoever is absent at the deal gives no share of the seed.
"""

from clue_protocol.errors import Refusal
from clue_protocol.options import Options, needed_version
from clue_protocol.wire.fields import Side, Terms

NEWEST_VERSION = 3


def is_newer(version: object) -> bool:
    """Returns whether this is the number of a version that came after this program."""
    return type(version) is int and version > NEWEST_VERSION


def new_terms(
    table: str,
    attempt: int,
    seats: tuple[Side, ...],
    options: Options,
    referee_key: str,
    rigged: bool = False,
) -> Terms:
    """Returns the terms of a game, at the lowest version that can express them."""
    return Terms(needed_version(options), table, attempt, seats, options, referee_key, rigged)


def check_version(terms: Terms) -> None:
    """Refuses terms that claim any other version than their own."""
    if terms.rules_version != (needed := needed_version(terms.options)):
        raise Refusal(
            "bad_options",
            f"Its terms are those of rules version {needed}, and claim {terms.rules_version}.",
        )

"""The versions of the rules: which exist, and which one a game needs.

A stored game is its seed and its moves, so any change in what they lead to needs a new version.
It is switched on by a field of the terms that is not at its default, which is how the rules, the
audit, the store and replay all come to play a game by its own version.

So does a new event, or a new field of one. A client hashes only what it knows, and would call a
game false that hashed anything more under a version that it knows.

1. The 2023 game.
2. House rules. A Clue card's `text` is empty, so that no sentence is hashed.
"""

from functools import cache, lru_cache
from typing import get_type_hints

from msgspec import Struct, structs

from clue_protocol.errors import Refusal
from clue_protocol.options import Options, needed_version
from clue_protocol.wire.fields import Side, Since, Terms

NEWEST_VERSION = 2


def is_newer(version: object) -> bool:
    """Whether this is the number of a version that came after this clue."""
    return type(version) is int and version > NEWEST_VERSION


def version_for(value: object) -> int:
    """The lowest version that can express these terms, or this part of them."""
    if value is None or type(value) in (str, int, bool):  # most of them, so first
        return 1
    if isinstance(value, Options):
        return _version_for_options(value)
    if isinstance(value, Side):
        return _version_for_side(value)
    if isinstance(value, tuple):
        return max(map(version_for, value), default=1)
    return _version_for_fields(value) if isinstance(value, Struct) else 1


def _version_for_fields(value: Struct) -> int:
    later = _later_fields(type(value))
    changed = [version for name, default, version in later if getattr(value, name) != default]
    return max([version_for(structs.astuple(value)), *changed])


# The arena deals game after game with the same options and sides.
_version_for_options = lru_cache(maxsize=64)(needed_version)
_version_for_side = lru_cache(maxsize=64)(_version_for_fields)


@cache
def _later_fields(kind: type[Struct]) -> list[tuple[str, object, int]]:
    """The name, default and version of each field that is marked `Since`."""
    hints = get_type_hints(kind, include_extras=True)
    return [
        (field.name, field.default, mark.version)
        for field in structs.fields(kind)
        for mark in getattr(hints[field.name], "__metadata__", ())
        if isinstance(mark, Since)
    ]


def new_terms(
    table: str,
    attempt: int,
    seats: tuple[Side, ...],
    options: Options,
    referee_key: str,
    rigged: bool = False,
) -> Terms:
    """The terms of a game, at the lowest version that can express them."""
    terms = Terms(1, table, attempt, seats, options, referee_key, rigged)
    return structs.replace(terms, rules_version=version_for(terms))


def check_version(terms: Terms) -> None:
    """Refuses terms that claim any other version than their own."""
    if terms.rules_version != (needed := version_for(terms)):
        raise Refusal(
            "bad_options",
            f"Its terms are those of rules version {needed}, and claim {terms.rules_version}.",
        )

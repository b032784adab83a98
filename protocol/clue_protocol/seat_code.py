"""Seat codes: the short secret that moves a player's seat to another device."""

import re

SEAT_CODE_LENGTH = 8  # 40 bits are enough: a code lasts minutes, at 30 guesses a minute
SEAT_CODE_MINUTES = 5

_HALF = SEAT_CODE_LENGTH // 2
_TYPED = re.compile(rf"\s*([a-z0-9]{{{_HALF}}})[-\s]?([a-z0-9]{{{_HALF}}})\s*", re.I | re.ASCII)


def read_seat_code(typed: str) -> str | None:
    """Returns a typed code in the form that is sent, or None if it cannot be a code."""
    found = _TYPED.fullmatch(typed)
    return (found[1] + found[2]).upper() if found else None


def written(code: str) -> str:
    """Returns the code as people see it, and as it ends a seat's link: ABCD-EFGH."""
    return f"{code[:_HALF]}-{code[_HALF:]}"

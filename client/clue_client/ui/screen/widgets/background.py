"""Asks a terminal for its background colour, and picks the answer out from among the keys.

Nothing waits for the answer, so a terminal that gives none costs no time.
"""

import re
from collections import deque
from itertools import islice

from prompt_toolkit.key_binding import KeyPress

QUERY = "\x1b]11;?\x1b\\"
_OPENING = "\x1b]11;"
_ENDINGS = ("\x07", "\x1b\\")
_LONGEST = 64
_COLOUR = re.compile(r"rgba?:([0-9a-f]{2})\w*/([0-9a-f]{2})\w*/([0-9a-f]{2})", re.IGNORECASE)
_DARK_BELOW = 64  # of 255


class Background:
    """Reads a terminal's answer to `QUERY`, and remembers whether it is dark."""

    def __init__(self, is_dark: bool) -> None:
        self.is_dark = is_dark
        self._answer = ""  # while it is arriving

    def takes(self, key: KeyPress, following: deque[KeyPress]) -> bool:
        """Consumes the key if it is part of the answer, and returns whether it was."""
        ahead = "".join(later.data for later in islice(following, len(_OPENING) - 1))
        if not self._answer and key.data + ahead != _OPENING:
            return False
        self._answer += key.data
        if self._answer.endswith(_ENDINGS) or len(self._answer) > _LONGEST:
            if colour := _COLOUR.search(self._answer):
                red, green, blue = (int(part, 16) for part in colour.groups())
                self.is_dark = 0.2 * red + 0.7 * green + 0.1 * blue < _DARK_BELOW
            self._answer = ""
        return True

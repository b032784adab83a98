"""How much time and memory `clue notes` may spend on counting the deals."""

from math import inf
from typing import NamedTuple


class CountLimits(NamedTuple):
    """A count is given up once it passes either of these."""

    seconds: float
    megabytes: float = 300

    @property
    def refusal(self) -> str:
        return (
            f"Counting the deals needs more than {self.seconds:g} seconds or {self.megabytes:g} MB."
            " Run with --no-limit to count them anyway."
        )

    @property
    def pencil_notice(self) -> str:
        return f"This is the pencil sheet, with no odds. {self.refusal}"


AT_THE_PROMPT = CountLimits(seconds=2)
FOR_A_FILE = CountLimits(seconds=10)
NO_LIMITS = CountLimits(inf, inf)

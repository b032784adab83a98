"""The `hard` bot. Most of these modules need numpy, and are imported when it first thinks.

Its constants were tuned for the three-player game, by simultaneous perturbation on paired deals.
That ran on a compiled model of the game, which is not in this repository.
"""

from clue_client.bots.hard.player import HardBot

__all__ = ["HardBot"]

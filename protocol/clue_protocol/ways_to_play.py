"""The named ways to play, each of which sets a few options at once.

To add one, add a row to `WAYS_TO_PLAY`. The lobby, the setup of a game against bots and the
command `way` all follow from it. A table stores only its options, from which its way is read.
"""

from collections.abc import Mapping
from typing import NamedTuple

from clue_protocol.options import OPTIONS, OptionChanges, Options
from clue_protocol.phrases import msg

SLOW_HOURS = 24  # for each move of a slow game, unless the table chooses otherwise


class WayToPlay(NamedTuple):
    """A name for a few options that go together."""

    name: str  # as it is typed
    label: str
    help: str
    settings: Mapping[str, object]  # the options that differ from their defaults
    adjustable: str | None = None  # one of them that may have any value but its default

    def fits(self, options: Options) -> bool:
        """Says whether a table with these options is played this way."""
        return all(
            getattr(options, name) != OPTIONS[name].default
            if name == self.adjustable
            else getattr(options, name) == value
            for name, value in self.settings.items()
        )

    @property
    def changes(self) -> OptionChanges:
        """Returns the changes that set this way's options, and undo those of every other way."""
        undone = {name: OPTIONS[name].default for way in WAYS_TO_PLAY for name in way.settings}
        return OptionChanges(**{**undone, **self.settings})


WAYS_TO_PLAY = (
    WayToPlay(
        "2023", "2023", msg("The rules of the 2023 box: two dice, and accuse from a room."), {}
    ),
    WayToPlay(
        "classic",
        msg("classic"),
        msg("The rules of the older boxes: one die, Scarlett starts, accuse anywhere."),
        {name: option.classic for name, option in OPTIONS.items() if option.classic is not None},
    ),
    WayToPlay(
        "speed",
        msg("speed rules"),
        msg("No board or dice: a ten-minute game for three to six."),
        {"rules": "speed"},
    ),
    WayToPlay(
        "slow",
        msg("slow game"),
        msg("Play over days: each of you moves when you can, and nobody has to wait up."),
        {"move_hours": SLOW_HOURS},
        adjustable="move_hours",
    ),
)


def way_of(options: Options) -> WayToPlay:
    """Returns the last way that fits. The first way has no settings, so it always does."""
    return next(way for way in reversed(WAYS_TO_PLAY) if way.fits(options))

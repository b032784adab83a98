"""What a table's owner can set."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType, structs

Rules = Literal["standard", "speed"]
RoomCards = Literal["random", "corners"]
Help = Literal["manual", "notes", "full"]
Level = Literal["easy", "normal", "hard"]
_A_DAY = 86_400
Seconds = Annotated[int, Meta(ge=0, le=_A_DAY)] | Annotated[float, Meta(ge=0, le=_A_DAY)]


class Options(Struct, frozen=True):
    rules: Rules = "standard"
    clue_cards: bool = False
    room_cards: RoomCards = "random"
    teams: bool = False
    turn_seconds: Seconds | None = None
    bot_seconds: Seconds = 1
    max_help: Help = "full"


class OptionChanges(Struct, frozen=True, forbid_unknown_fields=True):
    """Some of the options. Those left out stay as they are."""

    rules: Rules | UnsetType = UNSET
    clue_cards: bool | UnsetType = UNSET
    room_cards: RoomCards | UnsetType = UNSET
    teams: bool | UnsetType = UNSET
    turn_seconds: Seconds | UnsetType | None = UNSET
    bot_seconds: Seconds | UnsetType = UNSET
    max_help: Help | UnsetType = UNSET

    def applied_to(self, options: Options) -> Options:
        given = {key: value for key, value in structs.asdict(self).items() if value is not UNSET}
        new = structs.replace(options, **given)
        return structs.replace(
            new,
            turn_seconds=_tidy(new.turn_seconds or 0) or None,
            bot_seconds=_tidy(new.bot_seconds),
        )


def _tidy(seconds: float) -> float:
    """Options are hashed, so a number must have one spelling in every language's JSON."""
    seconds = round(seconds, 3)
    return int(seconds) if seconds == int(seconds) else seconds

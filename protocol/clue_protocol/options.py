"""The options that a table's owner can set, each declared once.

To add one, add a field at the end of `_Declarations`. `Options`, `OptionChanges`, the schema, the
flags, the menus, `set`, the sentence that describes a table and the LAN listing all follow from it.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import reduce
from operator import or_
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    Generic,
    Literal,
    Never,
    TypeVar,
    get_args,
    get_origin,
)

from msgspec import UNSET, Meta, Struct, UnsetType, defstruct, field, structs

from clue_protocol.cards import label
from clue_protocol.phrases import msg, msg_in, plural

Rules = Literal["standard", "speed"]
RoomCards = Literal["random", "corners"]
Help = Literal["manual", "notes", "full"]
SpareCards = Literal["dealt", "face_up"]
Answers = Literal["first", "all"]
FirstTurn = Literal["roll", "scarlett"]
AccuseFrom = Literal["room", "anywhere"]
SuggestOnStay = Literal["always", "if_called"]
Level = Literal["easy", "normal", "hard"]
SOLO_BOT_SECONDS = 0.5  # a bot's pause when one person plays alone against bots
MOST_SECONDS = 86_400
Seconds = (
    Annotated[int, Meta(ge=0, le=MOST_SECONDS)] | Annotated[float, Meta(ge=0, le=MOST_SECONDS)]
)
MOST_HOURS = 168
Hours = Annotated[int, Meta(ge=1, le=MOST_HOURS)]

_HELP_NAMES = {
    "manual": msg_in("option", "manual"),
    "notes": msg_in("option", "notes"),
    "full": msg_in("option", "full"),
}

# What a field holds when it is left out: nothing in `Options`, and `UNSET` in `OptionChanges`.
Absent = TypeVar("Absent")


@dataclass(frozen=True)
class Option:
    """All that is known of one option, apart from what it does to a game."""

    default: Any
    label: str
    help: str
    # For a table's description, when not at the default. A function is given the value.
    phrase: str | Callable[[Any], str] = ""
    always_described: bool = False  # at the default too
    menu: Mapping[Any, str] | None = None  # values that a menu offers, if not simply `choices`
    menu_before: str | None = None  # the option that it comes before, if not in declared order
    rules_version: int = 1  # the lowest in which it can differ from its default
    classic: Any = None  # its value in the older boxes, if `--classic` sets it
    mid_game: bool = False  # whether it may change during a game
    listed: bool = True  # whether a LAN listing carries it
    solo: bool = True  # whether the setup of a game against bots offers it
    house_rule: bool = False  # whether menus keep it on the page of house rules
    name: str = ""  # this and `type` are copied from its field in `_Declarations`
    type: Any = None

    @property
    def choices(self) -> dict[Any, str]:
        """Each value, and the word that people type for it. Empty for a length of time."""
        if self.type is bool:
            return {True: "on", False: "off"}
        if get_origin(self.type) is Literal:
            return {value: str(value) for value in get_args(self.type)}
        return {}

    def value_in(self, options: "Options") -> Any:
        return getattr(options, self.name)

    def described(self, value: Any) -> str:
        """Returns the words for this value in a table's description."""
        return self.phrase if isinstance(self.phrase, str) else self.phrase(value)


# Typed as returning `Any`, so that mypy accepts an `Option` as the default of any field.
_declare: Callable[..., Any] = Option


class _Declarations(Struct, Generic[Absent], frozen=True):
    # Programs pass these by position too, so their order never changes.
    rules: Rules | Absent = _declare(
        default="standard",
        label=msg("Rules"),
        help=msg("The speed rules have no board or dice: a ten-minute game for three to six."),
        phrase=lambda rules: msg("speed rules") if rules == "speed" else msg("standard rules"),
        menu={"standard": msg_in("option", "standard"), "speed": msg_in("option", "speed")},
        always_described=True,
    )
    clue_cards: bool | Absent = _declare(
        default=False,
        label=msg("Clue cards"),
        help=msg("Roll a magnifying glass (a 1) and draw a card that shakes the game up."),
        phrase=msg_in("in a list of rules", "Clue cards"),
    )
    room_cards: RoomCards | Absent = _declare(
        default="random",
        label=msg("Hidden cards"),
        help=msg(
            "With two players or teams, four cards lie in rooms. Corners make a quicker game."
        ),
        phrase=msg("cards in the corner rooms"),
        menu={"random": msg_in("option", "any rooms"), "corners": msg_in("option", "corners")},
    )
    teams: bool | Absent = _declare(
        default=False,
        label=msg("Teams"),
        help=msg("Two teams. Each shares a token, a hand and a chat of its own."),
        phrase=msg("teams"),
        menu_before="room_cards",
    )
    turn_seconds: Seconds | Absent | None = _declare(
        default=None,
        label=msg("Timer"),
        help=msg("When the time for a move runs out, a stand-in makes it."),
        phrase=lambda seconds: msg("{seconds:g} seconds to move", seconds=seconds),
        menu={
            None: msg_in("option", "off"),
            30: msg_in("option", "30 s"),
            60: msg_in("option", "1 min"),
            120: msg_in("option", "2 min"),
            300: msg_in("option", "5 min"),
        },
        mid_game=True,
        listed=False,
        solo=False,
    )
    bot_seconds: Seconds | Absent = _declare(
        default=1,
        label=msg("Bots' pace"),
        help=msg("How long a bot pauses before each move."),
        menu={
            3: msg_in("option", "slow"),
            2: msg_in("option", "gentle"),
            1: msg_in("option", "steady"),
            0.5: msg_in("option", "brisk"),
            0: msg_in("option", "instant"),
        },
        menu_before="turn_seconds",
        mid_game=True,
        listed=False,
    )
    max_help: Help | Absent = _declare(
        default="full",
        label=msg("Most help"),
        help=msg(
            "Manual: a blank sheet. Notes: marked for you. Full: all deductions, odds and hints."
        ),
        phrase=lambda level: msg("help up to {level}", level=_HELP_NAMES[level]),
        menu=_HELP_NAMES,
        listed=False,
        solo=False,
    )
    spare_cards: SpareCards | Absent = _declare(
        default="dealt",
        label=msg("Spare cards"),
        help=msg("Face up: four or five players get equal hands, and all see the cards left over."),
        phrase=msg("spare cards face up"),
        menu={"dealt": msg_in("option", "dealt"), "face_up": msg_in("option", "face up")},
        rules_version=2,
        house_rule=True,
    )
    answers: Answers | Absent = _declare(
        default="first",
        label=msg("Who answers"),
        help=msg("The first player who can shows a card, or else everyone who can."),
        phrase=msg("everyone answers"),
        menu={"first": msg_in("option", "the first"), "all": msg_in("option", "everyone")},
        rules_version=2,
        house_rule=True,
    )
    dice: Literal[2, 1] | Absent = _declare(
        default=2,
        label=msg("Dice"),
        help=msg("Roll two dice, or one as in the classic box, for a slower walk."),
        phrase=msg("one die"),
        rules_version=2,
        classic=1,
        house_rule=True,
    )
    first_turn: FirstTurn | Absent = _declare(
        default="roll",
        label=msg("First turn"),
        help=msg(
            "The highest roll starts, or Scarlett (without her: Mustard, White, Green, Peacock)."
        ),
        phrase=msg("Scarlett starts"),
        menu={"roll": msg_in("option", "highest roll"), "scarlett": label("scarlett")},
        rules_version=2,
        classic="scarlett",
        house_rule=True,
    )
    accuse_from: AccuseFrom | Absent = _declare(
        default="room",
        label=msg("Accuse from"),
        help=msg("Accuse only in a room, or from a corridor too."),
        phrase=msg("accuse from anywhere"),
        menu={"room": msg_in("option", "a room"), "anywhere": msg_in("option", "anywhere")},
        rules_version=2,
        classic="anywhere",
        house_rule=True,
    )
    suggest_on_stay: SuggestOnStay | Absent = _declare(
        default="always",
        label=msg("Stay and suggest"),
        help=msg(
            "If called: you may stay and suggest only in a room that a suggestion brought you to."
        ),
        phrase=msg("stay and suggest only if called"),
        menu={"always": msg_in("option", "always"), "if_called": msg_in("option", "if called")},
        rules_version=2,
        classic="if_called",
        house_rule=True,
    )
    move_hours: Hours | Absent | None = _declare(
        default=None,
        label=msg("Time to move"),
        help=msg("In a slow game you play when you can, and each move may take this many hours."),
        phrase=lambda hours: plural("{count} hour to move", "{count} hours to move", hours),
        menu={
            1: msg_in("option", "1 hour"),
            4: msg_in("option", "4 hours"),
            12: msg_in("option", "12 hours"),
            24: msg_in("option", "1 day"),
            48: msg_in("option", "2 days"),
            72: msg_in("option", "3 days"),
            MOST_HOURS: msg_in("option", "1 week"),
        },
        rules_version=3,
        solo=False,
    )


def _declared_options() -> dict[str, Option]:
    options = {}
    for declared in structs.fields(_Declarations):
        parts = [part for part in get_args(declared.type) if not isinstance(part, TypeVar)]
        whole = reduce(or_, parts)
        options[declared.name] = replace(declared.default, name=declared.name, type=whole)
    return options


def _in_menu_order(options: Mapping[str, Option]) -> tuple[Option, ...]:
    ordered: list[Option] = []
    for option in options.values():
        place = ordered.index(options[option.menu_before]) if option.menu_before else len(ordered)
        ordered.insert(place, option)
    return tuple(ordered)


OPTIONS: Mapping[str, Option] = _declared_options()
MENU_ORDER = _in_menu_order(OPTIONS)
_LATER_OPTIONS = [option for option in OPTIONS.values() if option.rules_version > 1]


def _options_field(option: Option) -> tuple[str, Any, Any]:
    """Returns a field that is always encoded if version 1 had it, and else only if changed."""
    about = Meta(description=str(option.help), extra_json_schema={"default": option.default})
    # `omit_defaults` leaves out a plain default, but never one that comes from a factory.
    always = field(default_factory=lambda: option.default)
    default = always if option.rules_version == 1 else option.default
    return option.name, Annotated[option.type, about], default


def _changes_field(option: Option) -> tuple[str, Any, Any]:
    return (
        option.name,
        Annotated[option.type | UnsetType, Meta(description=str(option.help))],
        UNSET,
    )


class _OptionsBase(Struct, frozen=True, omit_defaults=True):
    def __post_init__(self) -> None:
        # `omit_defaults` knows a default by identity, and equal options must have equal bytes.
        for option in _LATER_OPTIONS:
            if getattr(self, option.name) == option.default:
                structs.force_setattr(self, option.name, option.default)

    @property
    def is_slow(self) -> bool:
        """Says whether the table plays over days, so that being away from it is normal."""
        return getattr(self, "move_hours") is not None  # noqa: B009 (the subclass has the field)


class _ChangesBase(Struct, frozen=True, forbid_unknown_fields=True):
    def applied_to(self, options: "Options") -> "Options":
        given = {key: value for key, value in structs.asdict(self).items() if value is not UNSET}
        values = {name: _tidy(value) for name, value in (structs.asdict(options) | given).items()}
        values["turn_seconds"] = values["turn_seconds"] or None  # no time at all means no timer
        return Options(**values)


if TYPE_CHECKING:

    class Options(_Declarations[Never], _OptionsBase, frozen=True): ...

    class OptionChanges(_Declarations[UnsetType], _ChangesBase, frozen=True): ...

else:
    Options = defstruct(
        "Options",
        map(_options_field, OPTIONS.values()),
        bases=(_OptionsBase,),
        module=__name__,
        namespace={"__doc__": "A table's options."},
    )
    OptionChanges = defstruct(
        "OptionChanges",
        map(_changes_field, OPTIONS.values()),
        bases=(_ChangesBase,),
        module=__name__,
        namespace={"__doc__": "Some of the options. Those left out stay as they are."},
    )


def _tidy(value: Any) -> Any:
    """Rounds a number to one that every language's JSON spells alike, as options are hashed."""
    if not isinstance(value, float):
        return value
    rounded = round(value, 3)
    return int(rounded) if rounded.is_integer() else rounded


def needed_version(options: Options) -> int:
    """Returns the lowest version of the rules that can express these options."""
    changed = (option for option in _LATER_OPTIONS if option.value_in(options) != option.default)
    return max((option.rules_version for option in changed), default=1)

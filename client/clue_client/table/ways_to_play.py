"""The short form of a table's options: a named way to play, and all the others under "More"."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from clue_client.table.options import Change, always_clashes, option_row
from clue_client.table.rows import Row, choice_row
from clue_protocol.options import MENU_ORDER, OPTIONS, Option, Options
from clue_protocol.phrases import derived, joined, msg
from clue_protocol.ways_to_play import WAYS_TO_PLAY, way_of
from clue_protocol.wire.fields import MOST_SEATS

WAYS = {way.name: way for way in WAYS_TO_PLAY}
# The way to play chooses between the standard and the speed rules, and makes a game slow.
_UNDER_MORE = [option for option in MENU_ORDER if option.name not in ("rules", "move_hours")]
_LONGEST_SUMMARY = 22  # characters, beside the row's label


class Circumstances(NamedTuple):
    """What decides which options apply to a table."""

    options: Options
    seats: int
    has_bots: bool
    is_solo: bool = False  # a game against bots, so nobody else will come


def game_rows(setup: Callable[[], Circumstances], change: Change | None) -> list[Row]:
    """Returns the rows of the way to play, and "More". Without `change`, they only show values."""

    def page() -> list[Row]:
        now = setup()
        return [option_row(it, now.options, change) for it in _UNDER_MORE if _applies(it, now)]

    options = setup().options
    extras = _extra_rules(options)
    about = msg("Teams, Clue cards, house rules and the pace.")
    if extras:
        about = msg("At this table: {rules}.", rules=joined(extras, ", "))
    more = Row(msg("More"), value=_summary(extras), about=about, name="more", page=page)
    adjustable = way_of(options).adjustable
    own = [option_row(OPTIONS[adjustable], options, change)] if adjustable else []
    return [_way_row(setup(), change), *own, more]


def _way_row(setup: Circumstances, change: Change | None) -> Row:
    way, label = way_of(setup.options), msg("Way to play")
    if not change:
        return Row(label, value=way.label, about=way.help, name="way")
    labels = {
        it.name: it.label
        for it in WAYS_TO_PLAY
        if not setup.is_solo or all(OPTIONS[name].solo for name in it.settings)
    }
    row = choice_row(label, way.name, labels, lambda name: change(WAYS[name].changes), way.help)
    return row._replace(name="way")


def _extra_rules(options: Options) -> list[str]:
    """Returns a phrase for each rule in force that the name of the way to play does not tell."""
    told = way_of(options).settings
    return [
        option.described(option.value_in(options))
        for option in MENU_ORDER
        if option.phrase and option.name not in told
        if option.value_in(options) != option.default
    ]


def _summary(phrases: Sequence[str]) -> str:
    whole, count = joined(phrases, ", "), msg("{count} on", count=len(phrases))
    return derived(lambda t: t(whole if len(t(whole)) <= _LONGEST_SUMMARY else count))


def _applies(option: Option, setup: Circumstances) -> bool:
    """Says whether an option can matter at this table, now or once more people have come.

    One that is set always applies, so that it can be turned off.
    """
    options = setup.options
    if option.value_in(options) != option.default:
        return True
    if (setup.is_solo and not option.solo) or always_clashes(option, options):
        return False
    fewest = 2 if options.teams else setup.seats
    most = fewest if options.teams or setup.is_solo else MOST_SEATS
    match option.name:
        case "room_cards":
            return fewest <= 2
        case "spare_cards":  # only four or five players leave any cards over
            return fewest <= 5 and most >= 4
        case "answers":
            return most > 2
        case "bot_seconds":
            return setup.has_bots
    return True

"""A table's options as rows of a form, and the offer to settle a clash between them."""

from collections.abc import Callable
from typing import Any, NamedTuple, get_args

from msgspec.structs import replace

from clue_client.storage.settings import HelpLevel
from clue_client.table.rows import ON_OFF, Row, choice_row
from clue_protocol.options import MENU_ORDER, OPTIONS, Level, Option, OptionChanges, Options
from clue_protocol.rules import clash_in, in_the_way
from clue_protocol.text import listed

Change = Callable[[OptionChanges], object]

CLASH_TITLE = "One or the other"
BOT_LEVELS: dict[Level, str] = {level: level for level in get_args(Level)}
HELP: dict[HelpLevel, str] = {level: level for level in get_args(HelpLevel)}
ABOUT_HELP = "Manual: blank. Facts: what you saw. Notes: conclusions too. Full: odds and hints."
_HOUSE_RULES = [option for option in MENU_ORDER if option.house_rule]
_CLASSIC = [option for option in _HOUSE_RULES if option.classic is not None]
_ON_FIRST_PAGE = [option for option in MENU_ORDER if not option.house_rule]


def _menu(option: Option) -> dict[Any, str]:
    if option.menu:
        return dict(option.menu)
    return ON_OFF if option.type is bool else option.choices


PACES: dict[float, str] = _menu(OPTIONS["bot_seconds"])


def _row(option: Option, options: Options, change: Change | None) -> Row:
    """Returns an option's row. Without `change`, it only shows the value."""

    def set_to(value: Any) -> None:
        if change:
            change(OptionChanges(**{option.name: value}))

    row = choice_row(option.label, option.value_in(options), _menu(option), set_to, option.help)
    return row if change else row._replace(cycle=None)


def option_rows(options: Options, change: Change | None) -> list[Row]:
    """Returns a row for each option but the house rules, which have a page of their own."""
    return [_row(option, options, change) for option in _ON_FIRST_PAGE]


def solo_rows(options: Options, change: Change) -> list[Row]:
    """Returns the rows that the setup of a game against bots offers."""
    return [_row(option, options, change) for option in _ON_FIRST_PAGE if option.solo]


def house_rules_row(options: Callable[[], Options], change: Change | None) -> Row:
    """Returns the row that sums up the house rules, and opens a page that follows `options`."""

    def page() -> list[Row]:
        now = options()
        rows = [_row(option, now, change) for option in _HOUSE_RULES]
        return [_classic_row(now, change), *rows]

    now = options()
    in_force = [option for option in _HOUSE_RULES if option.value_in(now) != option.default]
    value = "classic" if in_force == _CLASSIC else f"{len(in_force)} on" if in_force else "none"
    about = "Spare cards face up, everyone answers, or the rules of the classic box."
    if in_force:
        about = f"At this table: {', '.join(option.phrase for option in in_force)}."
    return Row("House rules", value=value, about=about, name="house_rules", page=page)


def _classic_row(options: Options, change: Change | None) -> Row:
    def set_to(on: bool) -> None:
        if change:
            values = {option.name: option.classic if on else option.default for option in _CLASSIC}
            change(OptionChanges(**values))

    is_on = all(option.value_in(options) == option.classic for option in _CLASSIC)
    about = "Sets the last four of these at once, as in the classic box."
    row = choice_row("Classic box", is_on, ON_OFF, set_to, about)
    return row if change else row._replace(cycle=None)


def mid_game_rows(options: Options, change: Change) -> list[Row]:
    """Returns a row for each option that may change during a game."""
    return [_row(option, options, change) for option in MENU_ORDER if option.mid_game]


class OptionClash(NamedTuple):
    """Why a change cannot be made as it is, and how it can."""

    question: str  # the reason, and the offer
    changes: OptionChanges  # for a yes: the change, with the others turned off


def option_clash(options: Options, changes: OptionChanges) -> OptionClash | None:
    """Returns the clash that a change causes, if turning other options off would settle it."""
    others = [OPTIONS[name] for name in in_the_way(options, changes)]
    reason = clash_in(changes.applied_to(options))
    if not (others and reason):
        return None
    phrases = (f'"{option.phrase.format(option.value_in(options))}"' for option in others)
    with_defaults = replace(changes, **{option.name: option.default for option in others})
    return OptionClash(f"{reason} Turn off {listed(phrases)}?", with_defaults)

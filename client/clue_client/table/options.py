"""A table's options as rows of a form, and the offer to settle a clash between them."""

from collections.abc import Callable
from typing import Any, NamedTuple, get_args

from msgspec.structs import replace

from clue_client.storage.settings import HelpLevel
from clue_client.table.rows import ON_OFF, Row, choice_row
from clue_client.text.keywords import keyword
from clue_protocol.options import MENU_ORDER, OPTIONS, Level, Option, OptionChanges, Options
from clue_protocol.phrases import joined, msg
from clue_protocol.rules import clash_in, in_the_way
from clue_protocol.text import listed

Change = Callable[[OptionChanges], object]

CLASH_TITLE = msg("One or the other")
BOT_LEVELS: dict[Level, str] = {level: keyword(level) for level in get_args(Level)}
HELP: dict[HelpLevel, str] = {level: keyword(level) for level in get_args(HelpLevel)}
ABOUT_HELP: dict[HelpLevel, str] = {
    "manual": msg("Your sheet starts blank, and you mark it yourself."),
    "facts": msg("Your sheet marks what you see, and you work out the rest."),
    "notes": msg("Your sheet marks what you see, and works things out for you."),
    "full": msg("Your sheet works everything out, and you can ask for hints."),
}


def _menu(option: Option) -> dict[Any, str]:
    if option.menu:
        return dict(option.menu)
    return (
        ON_OFF
        if option.type is bool
        else {it: keyword(word) for it, word in option.choices.items()}
    )


PACES: dict[float, str] = _menu(OPTIONS["bot_seconds"])


def option_row(option: Option, options: Options, change: Change | None) -> Row:
    """Returns an option's row. Without `change`, it only shows the value."""

    def set_to(value: Any) -> None:
        if change:
            change(OptionChanges(**{option.name: value}))

    row = choice_row(option.label, option.value_in(options), _menu(option), set_to, option.help)
    return row if change else row._replace(cycle=None)


def mid_game_rows(options: Options, change: Change) -> list[Row]:
    """Returns a row for each option that may change during a game."""
    changeable = (it for it in MENU_ORDER if it.mid_game and not always_clashes(it, options))
    return [option_row(option, options, change) for option in changeable]


def always_clashes(option: Option, options: Options) -> bool:
    """Says whether each value of this option but its default clashes with the other options."""
    others = (value for value in _menu(option) if value != option.default)
    return all(clash_in(replace(options, **{option.name: value})) for value in others)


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
    phrases = (
        msg('"{text}"', text=option.described(option.value_in(options))) for option in others
    )
    with_defaults = replace(changes, **{option.name: option.default for option in others})
    offer = msg("Turn off {rules}?", rules=listed(phrases))
    return OptionClash(joined([reason, offer]), with_defaults)

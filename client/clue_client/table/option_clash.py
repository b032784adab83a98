"""A change of options that clashes with others, and the offer to turn those off."""

from typing import NamedTuple

from msgspec.structs import replace

from clue_protocol.options import OPTIONS, OptionChanges, Options
from clue_protocol.rules import clash_in, in_the_way
from clue_protocol.text import listed

CLASH_TITLE = "One or the other"


class OptionClash(NamedTuple):
    """Why a change cannot be made as it is, and how it can."""

    question: str  # the reason, and the offer
    changes: OptionChanges  # for a yes: the change, with the others turned off


def option_clash(options: Options, changes: OptionChanges) -> OptionClash | None:
    """None if nothing clashes, or if turning other options off would not help."""
    others = [OPTIONS[name] for name in in_the_way(options, changes)]
    reason = clash_in(changes.applied_to(options))
    if not (others and reason):
        return None
    phrases = (f'"{option.phrase.format(option.value_in(options))}"' for option in others)
    with_defaults = replace(changes, **{option.name: option.default for option in others})
    return OptionClash(f"{reason} Turn off {listed(phrases)}?", with_defaults)

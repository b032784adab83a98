"""A table's options, as people type them."""

from collections.abc import Iterable

import msgspec

from clue_client.text.keywords import keyword, keywords
from clue_protocol.errors import Unreadable
from clue_protocol.options import MOST_HOURS, MOST_SECONDS, OPTIONS, OptionChanges
from clue_protocol.phrases import joined, msg
from clue_protocol.text import listed, quoted

# The words that can be typed as each option's value. An option in seconds has none.
VALUES = {keyword(name): keywords(option.choices.values()) for name, option in OPTIONS.items()}
VALUES["move_hours"] = [str(hours) for hours in OPTIONS["move_hours"].menu or ()]
# Words for on and off, as msgspec reads them.
_WORDS = {"on": "true", "yes": "true", "off": "0", "no": "0", "none": "0", "null": "0"}


def read_options(pairs: Iterable[str]) -> OptionChanges:
    """Reads changes to the options from KEY=VALUE pairs."""
    given = {}
    for pair in pairs:
        key, equals, value = pair.lower().partition("=")
        if not equals:
            raise Unreadable(
                msg("Give an option and its value, as KEY=VALUE, not {typed}.", typed=quoted(pair))
            )
        key, value = key.strip().replace("-", "_"), value.strip()
        if key not in VALUES:
            raise Unreadable(
                msg(
                    "There is no option {typed}. There are: {options}.",
                    typed=quoted(key),
                    options=joined(VALUES, ", "),
                )
            )
        given[key] = value if value in OPTIONS[key].choices else _WORDS.get(value, value)
        if given[key] == "0" and OPTIONS[key].default is None:
            given[key] = "null"
        try:
            msgspec.convert(given, OptionChanges, strict=False)
        except ValueError:
            raise Unreadable(_wrong_value(key, value)) from None
    return msgspec.convert(given, OptionChanges, strict=False)


def _wrong_value(name: str, value: str) -> str:
    option, typed = keyword(name), quoted(value)
    if name == "move_hours":
        return msg(
            "The option {option} takes a whole number of hours, from 1 to {most}, not {typed}.",
            option=option,
            most=MOST_HOURS,
            typed=typed,
        )
    if values := listed(VALUES[name], "or"):
        return msg(
            "The option {option} takes {values}, not {typed}.",
            option=option,
            values=values,
            typed=typed,
        )
    return msg(
        "The option {option} takes a number of seconds, from 0 to {most}, not {typed}.",
        option=option,
        most=MOST_SECONDS,
        typed=typed,
    )

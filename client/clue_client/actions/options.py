"""A table's options, as people type them."""

from collections.abc import Iterable

import msgspec

from clue_protocol.errors import Unreadable
from clue_protocol.options import MOST_SECONDS, OPTIONS, OptionChanges
from clue_protocol.text import quoted

# The words for each option's values. A number of seconds has none.
VALUES = {name: tuple(option.choices.values()) for name, option in OPTIONS.items()}
_WORDS = {"on": "true", "yes": "true", "off": "0", "no": "0", "none": "0", "null": "0"}


def read_options(pairs: Iterable[str]) -> OptionChanges:
    """From KEY=VALUE pairs."""
    given = {}
    for pair in pairs:
        key, equals, value = pair.lower().partition("=")
        if not equals:
            raise Unreadable(f"Give an option and its value, as KEY=VALUE, not {quoted(pair)}.")
        key, value = key.strip().replace("-", "_"), value.strip()
        if key not in VALUES:
            raise Unreadable(f"There is no option {quoted(key)}. There are: {', '.join(VALUES)}.")
        given[key] = value if value in OPTIONS[key].choices else _WORDS.get(value, value)
        try:
            msgspec.convert(given, OptionChanges, strict=False)
        except ValueError:
            takes = " or ".join(VALUES[key]) or f"a number of seconds, from 0 to {MOST_SECONDS}"
            raise Unreadable(f"The option {key} takes {takes}, not {quoted(value)}.") from None
    return msgspec.convert(given, OptionChanges, strict=False)

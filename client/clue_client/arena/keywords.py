"""Reads a table's options from a Python program's keyword arguments."""

from collections.abc import Mapping

import msgspec

from clue_protocol.errors import Refusal
from clue_protocol.options import OPTIONS, OptionChanges, Options
from clue_protocol.rules import check_options

_CLASSIC = {name: it.classic for name, it in OPTIONS.items() if it.classic is not None}


def options_from(keywords: Mapping[str, object]) -> Options:
    """Returns the checked options. `classic=True` does what the flag `--classic` does."""
    given = dict(keywords)
    if given.pop("classic", False):
        given = _CLASSIC | given
    if unknown := [name for name in given if name not in OPTIONS]:
        known = ", ".join(OPTIONS)
        raise Refusal("bad_options", f"There is no option {unknown[0]!r}. There are: {known}.")
    try:
        options = msgspec.convert(given, OptionChanges).applied_to(Options())
    except msgspec.ValidationError as error:
        cause = str(error).replace("`$.", "`").replace("enum value", "value")
        raise Refusal("bad_options", f"An option is wrong: {cause}.") from None
    check_options(options)
    return options

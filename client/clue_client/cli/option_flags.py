"""The flags that set a table's options, one for each that is declared.

They are made only when their command is run or explained, so `clue --help` imports no protocol.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

import click

from clue_client.cli.flags import ServerFlag
from clue_client.cli.player_command import Flag, PlayerCommand, flag, write_flags
from clue_protocol.phrases import msg

if TYPE_CHECKING:
    from clue_protocol.options import Option, OptionChanges

# Decorates a `TableCommand`. The flags of the options come just before this one.
table = flag("--option", "options", multiple=True, metavar="KEY=VALUE", help=msg("Set any option."))


class TableCommand(click.Command):
    """A command whose function gets all the option flags as `options`, an `OptionChanges`."""

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        params = super().get_params(ctx)
        place = [param.name for param in params].index("options")
        return [*params[:place], *self._flags, *params[place:]]

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """Lists the command's own flags first, then the game's, and last a server's."""
        params = self.get_params(ctx)
        game = [param for param in params if param in self._flags or param.name == "options"]
        server = [param for param in params if isinstance(param, ServerFlag)]
        own = [param for param in params if param not in (*game, *server)]
        write_flags(ctx, formatter, msg("Options"), own)
        write_flags(ctx, formatter, msg("The game"), game)
        write_flags(ctx, formatter, msg("The server"), server)

    def invoke(self, ctx: click.Context) -> Any:
        given = {str(it.name): ctx.params.pop(str(it.name)) for it in self._flags}
        ctx.params["options"] = _changes(given, ctx.params["options"])
        return super().invoke(ctx)

    @cached_property
    def _flags(self) -> list[click.Option]:
        from clue_protocol.options import OPTIONS

        flags = [_flag(option) for option in OPTIONS.values()]
        if classic := ", ".join(_classic_pairs()):
            about = msg("The rules of the older boxes: {options}.", options=classic)
            flags.append(Flag(["--classic"], is_flag=True, help=about))
        return flags


class PlayerTableCommand(TableCommand, PlayerCommand):
    """A `TableCommand` whose help is in the reader's language."""


def _flag(option: "Option") -> click.Option:
    name = f"--{option.name.replace('_', '-')}"
    if option.type is bool:
        return Flag([name], is_flag=True, help=option.help)
    if option.choices:
        return Flag([name], type=click.Choice(option.choices.values()), help=option.help)
    return Flag([name], metavar="N", help=option.help)


def _classic_pairs() -> Iterator[str]:
    from clue_protocol.options import OPTIONS

    for option in OPTIONS.values():
        if option.classic is not None:
            yield f"{option.name}={option.choices[option.classic]}"


def _changes(flags: dict[str, Any], pairs: tuple[str, ...]) -> "OptionChanges":
    """Merges the flags. An option's own overrides `--classic`, and `--option` overrides both."""
    from clue_client.actions.options import read_options
    from clue_protocol.options import Options
    from clue_protocol.rules import check_options

    classic = _classic_pairs() if flags.pop("classic", False) else ()
    flagged = (f"{name}={value}" for name, value in flags.items() if value)
    changes = read_options([*classic, *flagged, *pairs])
    check_options(changes.applied_to(Options()))
    return changes


def made_slow(changes: "OptionChanges") -> "OptionChanges":
    """Returns the changes with the usual hours of a slow game, unless they name their own."""
    from msgspec.structs import replace

    from clue_protocol.options import Options
    from clue_protocol.rules import check_options
    from clue_protocol.ways_to_play import SLOW_HOURS

    changes = replace(changes, move_hours=changes.move_hours or SLOW_HOURS)
    check_options(changes.applied_to(Options()))
    return changes

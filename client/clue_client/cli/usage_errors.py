"""Words a mistake on the command line as a phrase, since click's own sentences are only English."""

from collections.abc import Iterable, Sequence
from typing import IO, Any

import click

from clue_protocol.phrases import Translate, joined, msg


class TranslatedUsageError(click.UsageError):
    """A usage error that is printed as click prints one, but in the reader's language."""

    def __init__(self, message: str, ctx: click.Context, translate: Translate) -> None:
        super().__init__(message, ctx)
        self._lines = [
            ctx.get_usage(),
            translate(msg("Try '{command} --help' for help.", command=ctx.command_path)),
            "",
            translate(msg("Error: {message}", message=message)),
        ]

    def show(self, file: IO[Any] | None = None) -> None:
        click.echo(without_escapes("\n".join(self._lines)), file, err=True)


def without_escapes(text: str) -> str:
    from clue_protocol.text import harmless

    return "\n".join(map(harmless, text.split("\n")))


def no_such_command(typed: str, commands: Iterable[str]) -> str:
    from difflib import get_close_matches

    problem = msg("There is no command {command}.", command=typed)
    return joined([problem, _did_you_mean(get_close_matches(typed, commands))])


def _did_you_mean(names: Sequence[str] | None) -> str:
    from clue_protocol.text import listed

    return msg("Did you mean {names}?", names=listed(names, "or")) if names else ""


def reworded(error: click.UsageError, ctx: click.Context) -> str:
    """Returns a phrase for the error, or else its own message, which may already be one."""
    from clue_protocol.text import listed

    match error:
        case click.NoSuchOption(option_name=name, possibilities=similar):
            return joined([msg("There is no flag {flag}.", flag=name), _did_you_mean(similar)])
        case click.BadOptionUsage(option_name=name):
            options = (it for it in ctx.command.get_params(ctx) if isinstance(it, click.Option))
            if any(name in option.opts and option.is_flag for option in options):
                return msg("{flag} takes no value.", flag=name)
            return msg("{flag} needs a value.", flag=name)
        case click.MissingParameter(param=click.Argument() as argument):
            return msg("{argument} is missing.", argument=argument.human_readable_name)
        case click.BadParameter(param=click.Option(opts=[name, *_], type=kind)):
            match kind:
                case click.Choice(choices=choices):
                    either = listed([*map(str, choices)], "or")
                    return msg("{flag} takes {choices}.", flag=name, choices=either)
                case click.IntRange(min=least, max=most):
                    return msg(
                        "{flag} takes a number from {least} to {most}.",
                        flag=name,
                        least=least,
                        most=most,
                    )
                case click.DateTime():
                    return msg("{flag} takes a date, such as 2030-12-24.", flag=name)
                case click.Path(dir_okay=False):
                    return msg("{flag} takes a file that exists, and that you can read.", flag=name)
                case click.Path():
                    return msg("{flag} takes a folder that you can read.", flag=name)
    return error.format_message()

"""The commands for players and hosts, whose help and usage errors are in the reader's language."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from functools import partial
from typing import Any

import click

from clue_client.cli.usage_errors import TranslatedUsageError, reworded
from clue_client.text.catalogues import ENGLISH
from clue_protocol.phrases import Translate, msg


class Flag(click.Option):
    """An option whose help stays a phrase. click's own tidies it into plain English."""

    def __init__(self, *names: Any, help: str | None = None, **settings: Any) -> None:
        super().__init__(*names, **settings)
        self.help = help


flag = partial(click.option, cls=Flag)


class PlayerCommand(click.Command):
    """A command whose `help`, and that of its flags, are phrases."""

    allow_extra_args = True  # so that `parse_args` refuses them, and not click, in English

    def format_usage(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        pieces = " ".join(self.collect_usage_pieces(ctx))
        formatter.write_usage(ctx.command_path, pieces, f"{translated(msg('Usage:'))} ")

    def format_help_text(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write_paragraph()
        with formatter.indentation():
            formatter.write_text(translated(self.help or ""))

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        write_flags(ctx, formatter, msg("Options"), self.get_params(ctx))

    def get_help_option(self, ctx: click.Context) -> click.Option | None:
        if option := super().get_help_option(ctx):
            option.help = msg("Show this message and exit.")
        return option

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _translated_errors(ctx):
            self._read_language(ctx, args)
            extra = super().parse_args(ctx, args)
            if extra and not (isinstance(self, click.Group) or ctx.resilient_parsing):
                raise click.UsageError(
                    msg("This command does not take {words}.", words=" ".join(extra))
                )
            return extra

    def _read_language(self, ctx: click.Context, args: list[str]) -> None:
        """Applies --language first, so that help and errors follow it wherever it was typed."""
        lenient = click.Context(self, ctx, resilient_parsing=True, ignore_unknown_options=True)
        given, _, _ = self.make_parser(lenient).parse_args([*args])
        for param in self.params:
            if param.name == "language":
                param.handle_parse_result(ctx, given, [])

    def invoke(self, ctx: click.Context) -> Any:
        with _translated_errors(ctx):
            return super().invoke(ctx)


def translated(text: str) -> str:
    """Returns the text in the language of the person who ran the command."""
    return translator()(text)


def translator() -> Translate:
    """Returns their translator. Finding it reads a file, so a list of texts asks only once."""
    from clue_client.environment import reading_language

    if (language := reading_language()) == ENGLISH:
        return str  # with no need to import the translators
    from clue_client.text.translator import translator_for

    return translator_for(language)


def write_flags(
    ctx: click.Context,
    formatter: click.HelpFormatter,
    title: str,
    params: Iterable[click.Parameter],
) -> None:
    """Writes one section of a command's help, which is translated only for a `PlayerCommand`."""
    translate = translator() if isinstance(ctx.command, PlayerCommand) else str
    options = [copy(param) for param in params if isinstance(param, click.Option)]
    for option in options:
        option.help = translate(option.help or "")
    if records := [record for option in options if (record := option.get_help_record(ctx))]:
        with formatter.section(translate(title)):
            formatter.write_dl(records)


@contextmanager
def _translated_errors(ctx: click.Context) -> Iterator[None]:
    try:
        yield
    except click.UsageError as error:
        if error.ctx not in (None, ctx):  # a subcommand's, which words its own
            raise
        raise TranslatedUsageError(reworded(error, ctx), ctx, translated) from None

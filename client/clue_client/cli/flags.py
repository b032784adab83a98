"""Flags that several commands share."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import click

from clue_client.cli.player_command import Flag, flag
from clue_client.text.catalogues import PSEUDO, languages
from clue_protocol.phrases import msg

F = TypeVar("F", bound=Callable[..., Any])
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


class ServerFlag(Flag):
    """A flag that few hosts need, which `clue host --help` lists apart."""


def _together(*flags: Callable[[F], F]) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for add_flag in reversed(flags):
            command = add_flag(command)
        return command

    return decorate


def network(command: F) -> F:
    option = partial(click.option, cls=ServerFlag)
    return _together(
        option("--bind", metavar="ADDRESS", help=msg("Listen on this address only.")),
        option(
            "--port",
            type=click.IntRange(0, 65535),
            metavar="N",
            help=msg("Default 7654; 0 picks a free one."),
        ),
        option(
            "--data",
            type=click.Path(file_okay=False, path_type=Path),
            metavar="DIR",
            help=msg("Keep keys and tables here."),
        ),
        option("--new-keys", is_flag=True, help=msg("Replace lost keys, and give up their games.")),
        option("--no-announce", is_flag=True, help=msg("List no table on the network.")),
        flag("--internet", is_flag=True, help=msg("Ask the router to let friends elsewhere in.")),
        flag(
            "--tunnel",
            metavar="cloudflared|ssh|COMMAND",
            help=msg("Let them in, browsers too, by a tunnel."),
        ),
        option(
            "--public-address", metavar="HOST[:PORT]", help=msg("Where friends elsewhere connect.")
        ),
        option(
            "--cert", type=_FILE, help=msg("A certificate from an authority, for wss:// invites.")
        ),
        option("--key", type=_FILE, help=msg("That certificate's key.")),
        option("--plain", is_flag=True, help=msg("No TLS: a proxy in front does it.")),
        option(
            "--trusted-proxy",
            "proxies",
            multiple=True,
            metavar="ADDRESS",
            help=msg("Believe this proxy's X-Forwarded-For."),
        ),
        option(
            "--password-file",
            type=_FILE,
            help=msg("Opening a table takes the password in this file (or in CLUE_PASSWORD)."),
        ),
        option(
            "--notify-host",
            "notify_hosts",
            multiple=True,
            metavar="HOST[:PORT]",
            help=msg("Turn alerts may also go to this ntfy server."),
        ),
        option("--allow-rigged", is_flag=True, help=msg("Let owners fix the deal, for tests.")),
        option("--limit", "limits", multiple=True, metavar="NAME=N", help=msg("Change a limit.")),
    )(command)


def _remember_language(_context: click.Context, _flag: click.Parameter, code: str | None) -> None:
    if code is None:
        return
    from clue_client.environment import default_profile
    from clue_protocol.text import listed

    known = {language.lower(): language for language in (*languages(), PSEUDO)}
    if (code := known.get(code.lower())) is None:
        choices = listed(languages(), "or")
        raise click.UsageError(msg("{flag} takes {choices}.", flag="--language", choices=choices))
    default_profile().settings.remember(language=code)
    if (profile := default_profile()).language != code:
        raise click.UsageError(
            msg("The language cannot be saved in {folder}.", folder=str(profile.path))
        )


def language(command: F) -> F:
    """Adds --language. It is saved in the profile, so the command itself is not given it."""
    return flag(
        "--language",
        metavar="|".join(languages()),
        expose_value=False,
        callback=_remember_language,
        help=msg("The language that you read. It is remembered."),
    )(command)


def drawing(command: F) -> F:
    return _together(
        language,
        flag("--text", is_flag=True, help=msg("Line by line, not full screen.")),
        flag("--ascii", "ascii_only", is_flag=True, help=msg("Draw with ASCII only.")),
    )(command)


def screen(command: F) -> F:
    return _together(
        flag("--name", help=msg("Your name at the table.")),
        drawing,
        flag(
            "--help-level",
            type=click.Choice(["manual", "facts", "notes", "full"]),
            help=msg("How much your sheet does for you. At facts, it marks only what you saw."),
        ),
    )(command)


def browser(does: str) -> Callable[[F], F]:
    return _together(
        flag("--browser", is_flag=True, help=does),
        flag(
            "--browser-port",
            type=click.IntRange(0, 65535),
            metavar="N",
            help=msg("The page's port. Default 7655; 0 picks a free one."),
        ),
    )

"""Flags that several commands share."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import click

from clue_client.text.catalogues import PSEUDO, languages

F = TypeVar("F", bound=Callable[..., Any])
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


class ServerFlag(click.Option):
    """A flag that few hosts need, which `clue host --help` lists apart."""


def _together(*flags: Callable[[F], F]) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for flag in reversed(flags):
            command = flag(command)
        return command

    return decorate


def network(command: F) -> F:
    option = partial(click.option, cls=ServerFlag)
    return _together(
        option("--bind", metavar="ADDRESS", help="Listen on this address only."),
        option(
            "--port",
            type=click.IntRange(0, 65535),
            metavar="N",
            help="Default 7654; 0 picks a free one.",
        ),
        option(
            "--data",
            type=click.Path(file_okay=False, path_type=Path),
            metavar="DIR",
            help="Keep keys and tables here.",
        ),
        option("--new-keys", is_flag=True, help="Replace lost keys, and give up their games."),
        option("--no-announce", is_flag=True, help="List no table on the network."),
        click.option(
            "--internet", is_flag=True, help="Ask the router to let friends elsewhere in."
        ),
        click.option(
            "--tunnel",
            metavar="cloudflared|ssh|COMMAND",
            help="Let them in, browsers too, by a tunnel.",
        ),
        option("--public-address", metavar="HOST[:PORT]", help="Where friends elsewhere connect."),
        option("--cert", type=_FILE, help="A certificate from an authority, for wss:// invites."),
        option("--key", type=_FILE, help="That certificate's key."),
        option("--plain", is_flag=True, help="No TLS: a proxy in front does it."),
        option(
            "--trusted-proxy",
            "proxies",
            multiple=True,
            metavar="ADDRESS",
            help="Believe this proxy's X-Forwarded-For.",
        ),
        option(
            "--password-file",
            type=_FILE,
            help="Opening a table takes the password in this file (or in CLUE_PASSWORD).",
        ),
        option("--allow-rigged", is_flag=True, help="Let owners fix the deal, for tests."),
        option("--limit", "limits", multiple=True, metavar="NAME=N", help="Change a limit."),
    )(command)


def _remember_language(context: click.Context, flag: click.Parameter, code: str | None) -> None:
    if code is None:
        return
    from clue_client.environment import default_profile

    if (code := code.lower()) != PSEUDO:
        code = click.Choice(languages(), case_sensitive=False).convert(code, flag, context)
    default_profile().settings.remember(language=code)
    if (profile := default_profile()).language != code:
        raise click.BadParameter(f"It cannot be saved in {profile.path}.")


def language(command: F) -> F:
    """Adds --language. It is saved in the profile, so the command itself is not given it."""
    return click.option(
        "--language",
        metavar="|".join(languages()),
        expose_value=False,
        callback=_remember_language,
        help="The language that you read. It is remembered.",
    )(command)


def drawing(command: F) -> F:
    return _together(
        language,
        click.option("--text", is_flag=True, help="Line by line, not full screen."),
        click.option("--ascii", "ascii_only", is_flag=True, help="Draw with ASCII only."),
    )(command)


def screen(command: F) -> F:
    option = click.option
    return _together(
        option("--name", help="Your name at the table."),
        drawing,
        option(
            "--help-level",
            type=click.Choice(["manual", "facts", "notes", "full"]),
            help="How much your sheet does for you. At facts, it marks only what you saw.",
        ),
    )(command)


def browser(does: str) -> Callable[[F], F]:
    return _together(
        click.option("--browser", is_flag=True, help=does),
        click.option(
            "--browser-port",
            type=click.IntRange(0, 65535),
            metavar="N",
            help="The page's port. Default 7655; 0 picks a free one.",
        ),
    )

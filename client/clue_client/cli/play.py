"""The commands that start a front end: `clue`, `clue play`, `clue host` and `clue join`."""

from functools import partial
from typing import TYPE_CHECKING, Any

import click

from clue_client.cli import flags, option_flags
from clue_client.cli.player_command import PlayerCommand, flag
from clue_protocol.phrases import msg

if TYPE_CHECKING:
    from clue_client.launch.launcher import WayToTable
    from clue_protocol.options import OptionChanges


@click.command(cls=option_flags.PlayerTableCommand)
@flag(
    "--players",
    type=click.IntRange(2, 12),
    metavar="N",
    help=msg("You and N - 1 bots: 2 to 6, or in teams up to 12. Default 4."),
)
@flag(
    "--level",
    type=click.Choice(["easy", "normal", "hard"]),
    default="normal",
    help=msg("How well the bots play."),
)
@flag("--character", metavar="NAME", help=msg("Who you play, or any. It is remembered."))
@option_flags.table
@flags.screen
@flags.browser(msg("Play in your browser, not in the terminal."))
def play(players: int | None, level: Any, options: "OptionChanges", **given: Any) -> None:
    from clue_client.launch.launcher import Launcher

    players = players or (2 if options.room_cards == "corners" and not options.teams else 4)
    run_alone(given, partial(Launcher.play, players=players, level=level, options=options))


def run_alone(given: dict[str, Any], entry: "WayToTable") -> None:
    """Runs a table with no other person at it, in the terminal or with --browser on a page."""
    from clue_client.cli.settings import launch_settings
    from clue_client.hosting.front_end import run_front_end

    settings = launch_settings(given)
    if settings.browser:
        from clue_client.hosting.solo_page import run_in_browser  # aiohttp is slow to import

        run_in_browser(settings, entry)
    else:
        run_front_end(settings, entry)


@click.command(cls=option_flags.PlayerTableCommand)
@flag(
    "--on",
    cls=flags.ServerFlag,
    metavar="INVITE",
    help=msg("Open the table on this running server instead."),
)
@flag("--new", is_flag=True, help=msg("Open another table, and do not offer your last."))
@flag("--slow", is_flag=True, help=msg("Play over days, with a day for each move."))
@option_flags.table
@flags.screen
@flags.browser(msg("Let phones and other browsers in, by a link and a QR code."))
@flags.network
def host(options: "OptionChanges", new: bool, slow: bool, **given: Any) -> None:
    from clue_client.cli.settings import launch_settings
    from clue_client.hosting.front_end import run_front_end
    from clue_client.launch.launcher import Launcher

    if slow:
        options = option_flags.made_slow(options)
    run_front_end(launch_settings(given), partial(Launcher.host, options=options, new=new))


@click.command(cls=PlayerCommand)
@click.argument("invite", nargs=-1)
@flag("--watch", is_flag=True, help=msg("Take no seat."))
@flags.screen
@flags.browser(msg("Let your household's phones in, through this computer."))
@flag("--bind", metavar="ADDRESS", help=msg("Serve their page on this address only."))
def join(invite: tuple[str, ...], watch: bool, **given: Any) -> None:
    from clue_client.cli.settings import launch_settings
    from clue_client.hosting.front_end import run_front_end
    from clue_client.launch.launcher import Launcher, TableList
    from clue_protocol.invite import read_invite

    if invite:  # a shell splits one that was pasted with spaces in it
        way = partial(Launcher.join, invite=read_invite(" ".join(invite)), watch=watch)
        run_front_end(launch_settings(given), way)
    else:
        run_front_end(launch_settings(given), TableList(watch))


def start_screen(**given: Any) -> None:
    """Opens the start screen, as `clue` does with no command."""
    from clue_client.cli.settings import launch_settings
    from clue_client.hosting.front_end import run_front_end
    from clue_client.launch.launcher import StartMenu

    run_front_end(launch_settings(given), StartMenu())

"""The flags that `clue simulate` and `clue tournament` share."""

import click

seed = click.option("--seed", type=int, metavar="S", help="The same seed gives the same games.")
as_json = click.option(
    "--json", "as_json", is_flag=True, help="Print one JSON object, not a table."
)
move_seconds = click.option(
    "--move-seconds",
    type=click.FloatRange(min=0, min_open=True),
    default=5,
    show_default=True,
    metavar="S",
    help="A bot that takes longer over one move forfeits the game.",
)

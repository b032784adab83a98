"""Past games and the standings that follow from them, as numbers and as lines of text."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from clue_client.storage.causes import cause_of
from clue_client.storage.past_games import PastGame
from clue_client.storage.records import Records
from clue_client.text.keywords import keyword
from clue_client.text.names import names_of_sides
from clue_protocol.errors import ClueError
from clue_protocol.fairness.audit import audit_record
from clue_protocol.phrases import joined, msg, plural
from clue_protocol.text import name_key
from clue_protocol.wire.events import Event
from clue_protocol.wire.messages import Audit

NO_GAMES = msg("No games yet. Each one that you finish will be listed here.")


@dataclass
class PlayerStanding:
    """One person's results. A team's win counts for each of its members."""

    name: str
    played: int = 0
    won: int = 0
    streak: int = 0  # wins in a row, up to their latest game
    best_streak: int = 0


def standings(games: Sequence[PastGame]) -> list[PlayerStanding]:
    """Ranks the players by their wins, from games that are listed newest first."""
    table: dict[str, PlayerStanding] = {}
    for game in reversed(games):
        for seat, members in enumerate(game.seats):
            for name in members:
                standing = table.setdefault(name_key(name), PlayerStanding(name))
                standing.name = name  # as they last spelt it
                standing.played += 1
                if seat == game.winning_seat:
                    standing.won += 1
                    standing.streak += 1
                    standing.best_streak = max(standing.best_streak, standing.streak)
                else:
                    standing.streak = 0
    return sorted(table.values(), key=lambda it: (-it.won, it.played, it.name))


def peoples_standings(games: Sequence[PastGame]) -> list[PlayerStanding]:
    """Ranks the players without the server's bots, whose characters change between games."""
    members = [member for game in games for side in game.dealt for member in side.members]
    bots = {it.name for it in members if it.bot} - {it.name for it in members if not it.bot}
    return [standing for standing in standings(games) if standing.name not in bots]


def names_as_shown(game: PastGame) -> list[str]:
    """Returns each seat's name, as it was on the screen at the end of that game."""
    return [*names_of_sides(game.dealt, tuple(game.players))]


def describe_result(game: PastGame) -> str:
    """Returns a result such as "Mia won in 23 turns"."""
    if game.winning_seat is None:
        return plural("Nobody won in {count} turn", "Nobody won in {count} turns", game.turns)
    name = names_as_shown(game)[game.winning_seat]
    return plural(
        "{name} won in {count} turn", "{name} won in {count} turns", game.turns, name=name
    )


def players_and_levels(game: PastGame) -> str:
    """Names the players, and each bot's level, as in "Mia, Plum (hard)"."""
    players = zip(names_as_shown(game), game.bot_levels, strict=True)
    named = (
        joined([name, " (", keyword(level), ")"], "") if level else name for name, level in players
    )
    return joined(named, ", ")


def describe_game(game: PastGame) -> str:
    told = msg(
        "{result}: {players}", result=describe_result(game), players=players_and_levels(game)
    )
    return joined([str(game.date), told], "  ")


def describe_standing(standing: PlayerStanding) -> str:
    """Returns a standing such as "3 wins in 5 games, the last 2 in a row"."""
    games = plural("{count} game", "{count} games", standing.played)
    parts = [plural("{count} win in {games}", "{count} wins in {games}", standing.won, games=games)]
    if standing.streak > 1:
        parts.append(msg("the last {wins} in a row", wins=standing.streak))
    if standing.best_streak > max(standing.streak, 1):
        parts.append(msg("best streak {wins}", wins=standing.best_streak))
    return joined(parts, ", ")


def history_lines(games: Sequence[PastGame], about: Callable[[PastGame], str]) -> list[str]:
    """Lists the games, each with what `about` says of it, and then the standings.

    The newest game comes last, so that it stays in sight.
    """
    if not games:
        return [NO_GAMES]
    numbered = [
        joined([str(number), describe_game(game), about(game)], ". ")
        for number, game in enumerate(games, 1)
    ]
    ranked = [
        msg("{name}: {counts}", name=it.name, counts=describe_standing(it))
        for it in peoples_standings(games)
    ]
    return [*reversed(numbered), "", msg("Standings"), *ranked]


def replayable(record: bytes) -> tuple[Audit, list[Event]]:
    """Returns a record's verdict and events. Raises `ClueError` unless it passes its audit."""
    audit, events = audit_record(record)
    if not audit.ok:
        raise ClueError(joined([msg("This record cannot be replayed."), audit.summary]))
    return audit, events


def open_game(records: Records, game: PastGame) -> tuple[Audit, list[Event]]:
    """Returns a listed game's verdict and events, for a replay."""
    try:
        return replayable(records.read(game.file_name))
    except OSError as error:
        raise ClueError(
            msg(
                "Cannot read {file}: {cause}.",
                file=game.path or game.file_name,
                cause=cause_of(error),
            )
        ) from None

"""The list of past games in line mode."""

from clue_client.review.past_games import history_lines, open_game
from clue_client.storage.past_games import past_games
from clue_client.storage.records import Records
from clue_client.ui.lines.console import Console
from clue_client.ui.lines.replay import retell
from clue_protocol.errors import ClueError


async def list_past_games(records: Records, console: Console) -> None:
    """Tells the games and the standings. A person at a terminal can then replay any of them."""
    games = past_games(records)
    by_number = {str(number): game for number, game in enumerate(games, 1)}
    console.say(history_lines(games))
    while games and console.interactive:
        answer = await console.ask("A game's number to replay it, or Enter to leave:")
        if not answer:
            return
        if game := by_number.get(answer.rstrip(".")):
            try:
                audit, events = open_game(records, game)
            except ClueError as error:
                console.say([str(error)])
            else:
                await retell(events, audit, None, console)

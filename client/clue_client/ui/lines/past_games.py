"""The list of past games in line mode."""

import asyncio

from clue_client.practice.progress import Progress
from clue_client.review.past_games import open_game
from clue_client.storage.profile import Profile
from clue_client.ui.lines.console import Console, index_of_number
from clue_client.ui.lines.replay import retell
from clue_protocol.errors import ClueError
from clue_protocol.phrases import msg


async def list_past_games(profile: Profile, console: Console) -> None:
    """Tells the games and the standings. A person at a terminal can then replay any of them."""
    progress = Progress(profile)
    games = progress.games
    console.say(await asyncio.to_thread(progress.lines))
    while games and console.interactive:
        answer = await console.ask(msg("A game's number to replay it, or Enter to leave:"))
        if not answer:
            return
        if (chosen := index_of_number(answer, len(games))) is not None:
            try:
                audit, events = open_game(profile.records, games[chosen])
            except ClueError as error:
                console.say([str(error)])
            else:
                await retell(events, audit, None, console)

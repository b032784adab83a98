"""The benchmark of a very long game.

The seats make random moves, and never accuse: three beside a bot, and two at a server.

- A bot's figure is what a server's event loop spends on one move of a stand-in or a bot, around
  move 10,000 and around move 100. `hard` is left out, as it thinks in another process.
- A client's figure is what one client spends on each move of the game, after move 8,000 and
  around move 100. The server is in another process. The long game takes turns with new ones.
"""

import time
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from random import Random
from statistics import median

from measuring import compare
from servers import running

from clue_client import Start, Table
from clue_client.actions.offers import offers
from clue_client.connection.table import create_table, join_table, seat_of
from clue_client.hosting.bot_pool import bot_pool
from clue_client.storage.profile import Profile
from clue_client.table.joined import JoinedTable
from clue_client.table.model import TableModel
from clue_client.table.sheet.notepad import Notepad
from clue_client.table.situation import situation
from clue_protocol.bot import Think
from clue_protocol.cards import SUSPECTS, WEAPONS
from clue_protocol.options import Level
from clue_protocol.wire.intents import EndTurn, GameMove, Move, Roll, Show, Stay, Suggest
from clue_protocol.wire.messages import May, Prompt, Waiting
from clue_server.tables.positions import Positions
from tests.offline import make, new_match

EARLY, LATE_FOR_A_BOT, LATE_FOR_A_CLIENT = 100, 10_000, 8_000
WINDOW = 100  # moves that are timed together
ROUNDS = 5


def random_move(may: May, chance: Random) -> GameMove:
    if may.show:
        return Show(chance.choice(may.show))
    if may.roll:
        return Roll()
    if may.stay:
        rooms = [place for place in may.move if isinstance(place, str)]
        return Move(chance.choice(rooms or may.move)) if may.move else Stay()
    if may.suggest:
        return Suggest(chance.choice(SUSPECTS), chance.choice(WEAPONS), chance.choice(may.suggest))
    return EndTurn()


def report(what: str, pairs: list[tuple[float, float]]) -> None:
    late, early = (1e6 * median(seconds) for seconds in zip(*pairs, strict=True))
    compare(what, late, early, "us")


async def bot_seconds(think: Think, level: Level, around: int, seed: int) -> tuple[float, float]:
    """Returns the CPU seconds of a bot's first turn, which reads the game, and of a later move."""
    match = new_match(3, seed=seed)
    chance, positions = Random(seed), Positions()
    first_turn, later, has_walked = 0.0, [], False
    for number in range(around + WINDOW // 2):
        if number >= around - WINDOW // 2 and match.game.waiting == 0:
            began = time.thread_time()
            await think(positions.now(match, 0, level))
            seconds = time.thread_time() - began
            if has_walked:
                later.append(seconds)
            else:  # a roll needs no notes, so it writes them up only when it must choose a way
                first_turn, has_walked = first_turn + seconds, match.prompt.may.stay
        make(match, random_move(match.prompt.may, chance))
    return first_turn, sum(later) / len(later)


async def bots() -> None:
    levels: tuple[Level, ...] = ("normal", "easy")
    with bot_pool() as think:
        for level in levels:
            await bot_seconds(think, level, EARLY, ROUNDS)  # fills the board's caches
            firsts, laters = [], []
            for seed in range(ROUNDS):
                late = await bot_seconds(think, level, LATE_FOR_A_BOT, seed)
                early = await bot_seconds(think, level, EARLY, seed)
                firsts.append((late[0], early[0]))
                laters.append((late[1], early[1]))
            report(f"{level}: a move", laters)
            report(f"{level}: its first turn, on taking the seat", firsts)


def draw_nothing(model: TableModel) -> None:
    pass


def draw_the_sheet(model: TableModel) -> None:
    situation(model)
    offers(model)
    model.new_marks.cells(model.sheet)


class Player:
    """One client. With no `draw` it is the library's alone, and its model is left behind."""

    def __init__(self, table: Table, profile: Profile) -> None:
        async def leave(keep_serving: bool) -> None:
            raise NotImplementedError

        notepad = Notepad(table.view, seat_of(table), profile.settings)
        self.table = table
        self._model = TableModel(JoinedTable(table, notepad, leave), gives_tips=False)
        self._messages = (update.message async for update in self._model.updates())

    async def read_a_move(self, draw: Callable[[TableModel], None] | None) -> None:
        async for message in self._messages if draw else self.table:
            is_for_another = isinstance(message, Waiting) and message.seat != self.table.view.you
            if is_for_another or isinstance(message, Prompt):
                break
        if draw:
            draw(self._model)


async def play(
    players: list[Player], moves: int, draw: Callable[[TableModel], None] | None, chance: Random
) -> float:
    """Makes random moves, and returns one client's CPU seconds for each."""
    began = time.process_time()
    for _ in range(moves):
        table = next(player.table for player in players if player.table.view.prompt)
        await table.send(random_move(table.view.may, chance))
        for player in players:
            await player.read_a_move(draw)
    return (time.process_time() - began) / moves / len(players)


@asynccontextmanager
async def new_game(server: str) -> AsyncIterator[list[Player]]:
    async with AsyncExitStack() as seated:
        profile = Profile.in_memory()
        ann = await seated.enter_async_context(create_table(profile, server, "Ann"))
        bob = await seated.enter_async_context(join_table(profile, ann.invite, "Bob"))
        players = [Player(ann, profile), Player(bob, profile)]
        await ann.send(Start())
        for player in players:
            await player.read_a_move(draw_nothing)
        yield players


async def client() -> None:
    kinds = {  # the library's is last, since a model cannot catch up after it
        "the table model": draw_nothing,
        "the same, asked for its sheet and offers": draw_the_sheet,
        "the library's client": None,
    }
    chance = Random(0)
    with running("--limit=intents_per_second=1000000") as server:
        async with new_game(server.invite) as old_game:
            await play(old_game, LATE_FOR_A_CLIENT, draw_nothing, chance)
            for what, draw in kinds.items():
                pairs = []
                for _ in range(ROUNDS):
                    late = await play(old_game, WINDOW, draw, chance)
                    async with new_game(server.invite) as short_game:
                        await play(short_game, EARLY - WINDOW // 2, draw, chance)
                        pairs.append((late, await play(short_game, WINDOW, draw, chance)))
                report(what, pairs)


async def long_game() -> None:
    """Compares the CPU time of a move late in a very long game with that of an early one."""
    await bots()
    await client()

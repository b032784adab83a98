"""A contest's settings, and the result of each of its games."""

import hashlib
from typing import ClassVar

from msgspec import Struct

from clue_client.arena.seating import BotMaker
from clue_client.bots import bot_name, load_bot
from clue_protocol.cards import SUSPECTS
from clue_protocol.chance import derive
from clue_protocol.errors import Unreadable
from clue_protocol.hashes import RefereeKey, table_id
from clue_protocol.match import Match
from clue_protocol.options import Options
from clue_protocol.rules import check_options, check_seats
from clue_protocol.rules.versions import new_terms
from clue_protocol.wire.fields import Member, Rig, Side

# The step between the seeds of a contest's games. It is large, so that runs with nearby seeds share
# no game. It leaves 1 when divided by any size of table, so each game turns the seats by one.
_SEED_STEP = 1_000_000_021

# Orders round the table in which each player follows each other one equally often. Up to four
# players these are all the orders; for five, a step of each length; for six, Walecki's cycles.
_ORDERS = {
    2: "01",
    3: "012 021",
    4: "0123 0321 0132 0231 0213 0312",
    5: "01234 04321 02413 03142",
    6: "501423 532410 512034 543021 523140 504132 534201 510243 540312 521304",
}


def balanced_seatings(size: int) -> tuple[tuple[int, ...], ...]:
    """Lists seatings in which each player has each seat, and follows each other, equally often."""
    orders = [tuple(map(int, order)) for order in _ORDERS[size].split()]
    return tuple(order[turn:] + order[:turn] for order in orders for turn in range(size))


class Contest(Struct, frozen=True):
    """A run of games. A player is a position in `bots`, and has a different seat each game."""

    bots: tuple[str, ...]
    games: int
    seed: int
    options: Options = Options()
    most_turns: int = 1000
    move_seconds: float = 5
    records: bool = False
    balanced: bool = False

    seconds_to_load: ClassVar[float] = 60

    def __post_init__(self) -> None:
        check_options(self.options)
        check_seats(self.options, len(self.bots))

    @property
    def games_a_deal(self) -> int:
        return len(balanced_seatings(len(self.bots))) if self.balanced else 1

    def seed_of(self, game: int) -> int:
        """Returns the seed of a game's deal. A contest with this seed begins with that deal."""
        return self.seed + game // self.games_a_deal * _SEED_STEP

    def deal_seed(self, game: int, retries: int) -> int:
        """Returns the seed to deal from. After a forfeit, a contest plays the same deal again."""
        return self.seed_of(game)

    def load(self, player: int) -> BotMaker:
        """Returns what seats a player for one game. Raises `Unreadable` if it cannot be loaded."""
        return load_bot(self.bots[player])

    def not_loaded(self, game: int, player: int, reason: str) -> "Forfeit":
        """Ends the contest, since every game needs every bot."""
        raise Unreadable(reason)

    def seating(self, game: int) -> list[int]:
        """Returns the player in each seat."""
        size = len(self.bots)
        if self.balanced:
            return list(balanced_seatings(size)[game % self.games_a_deal])
        return [(seat - self.seed_of(game)) % size for seat in range(size)]

    def record_name(self, game: int) -> str | None:
        """Returns the file name of a game's record, if they are kept. Files count from 1."""
        number = str(game + 1).zfill(len(str(self.games)))
        return f"game-{self.seed}-{number}.jsonl" if self.records else None

    def forfeit(self, game: int, player: int, reason: str) -> "Forfeit":
        return Forfeit(game, self.seed_of(game), player, reason, self.record_name(game))

    def name(self, player: int) -> str:
        return f"{bot_name(self.bots[player])} {player + 1}"

    def match(self, game: int, retries: int = 0) -> Match:
        seed = self.deal_seed(game, retries)
        secret = hashlib.sha256(f"clue-arena:{seed}".encode()).digest()
        key = RefereeKey(derive(secret, "key"))
        sides = tuple(
            Side(name, character, (Member(name),))
            for name, character in zip(map(self.name, self.seating(game)), SUSPECTS, strict=False)
        )
        # A deal depends on who sits where, so only a rig can repeat it in another seating.
        rig = Rig(seed=derive(secret, "rig").hex()) if self.balanced else None
        table = table_id(f"arena:{seed}")
        terms = new_terms(table, 1, sides, self.options, key.public, rigged=self.balanced)
        return Match(terms, [derive(secret, "share").hex()], key.sign, rig)


class Forfeit(Struct, frozen=True, order=True):
    """A game that a bot lost by crashing, hanging or making an illegal move."""

    game: int
    seed: int
    player: int
    reason: str
    record: str | None = None


class Result(Struct, frozen=True):
    """The outcome of one game. Its lists are by player, of those who sat in it."""

    game: int
    winner: int | None
    accused_wrongly: list[bool]
    turns: list[int]
    moves: list[int]
    seconds: list[float]
    forfeits: tuple[Forfeit, ...]
    capped: bool
    record: bytes | None

from clue_client.bots import decide
from clue_client.hosting import bot_pool
from clue_protocol.bot import Position
from clue_protocol.options import Options
from clue_protocol.wire.events import seen_by
from tests.offline import new_match


async def test_hard_thinks_in_another_process(monkeypatch):
    match = new_match(3, Options(rules="speed"))
    position = Position("hard", 1, seen_by(match.game.waiting, match.events), match.prompt)
    monkeypatch.setattr(bot_pool, "decide", None)  # in this process only
    with bot_pool.bot_pool() as think:
        assert await think(position) == decide(position)

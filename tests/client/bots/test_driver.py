import asyncio

import pytest

from clue_client.arena import Contest
from clue_client.arena.game import play_game
from clue_client.bots import Bot, BotDriver, BotFailed, decide, levels
from clue_protocol.match import Match
from clue_protocol.options import Options
from clue_protocol.wire.events import Event, seen_by
from clue_protocol.wire.messages import Prompt, Waiting
from tests.client.bots.games import position, speed_game
from tests.live import KNOWN


class Diarist(Bot):
    def __init__(self):
        self.diary, self.closings = [], 0

    def observe(self, message):
        if isinstance(message, Event | Waiting | Prompt):  # a live table has a lobby and chat too
            self.diary.append(message)

    def close(self):
        self.closings += 1


def all_that_its_seat_is_sent(view):
    """By playing the finished game again."""
    match, sent = Match.reopened(view.started, view.ended), []
    events = match.events
    for entry in view.ended.moves:
        sent += [*seen_by(view.you, events), Waiting(match.game.waiting)]
        if match.game.waiting == view.you:
            sent.append(match.prompt)
        events = match.enter(entry)
    return [*sent, *seen_by(view.you, events)]


def test_a_bot_in_the_arena_observes_all_that_its_seat_is_sent():
    bot = Diarist()
    contest = Contest(("a", "b", "c"), games=1, seed=7, options=Options(rules="speed"))
    play_game(contest, [lambda: bot, Bot, Bot], 0)
    assert bot.diary == all_that_its_seat_is_sent(bot.view)
    assert bot.closings == 1


async def test_so_does_a_bot_at_a_live_table(live):
    tables = await live.game(2, bots=1, rig=KNOWN, rules="speed")
    bots = [Diarist(), Diarist()]
    await asyncio.gather(*(table.play(bot) for table, bot in zip(tables, bots, strict=True)))
    for bot in bots:
        assert bot.diary == all_that_its_seat_is_sent(bot.view)
        assert bot.closings == 1


def test_a_servers_bot_is_told_the_game_so_far_and_its_prompt(monkeypatch):
    bot, match = Diarist(), speed_game("plum rope lounge lounge")
    monkeypatch.setitem(levels.LEVELS, "normal", lambda: bot)
    decide(position(match, "normal"))
    assert bot.diary == [*seen_by(0, match.events), Waiting(0), match.prompt]


def test_an_answer_that_is_no_move_is_the_bots_failure():
    class Mute(Bot):
        def answer(self, prompt):
            return None

    driver, match = BotDriver(Mute()), speed_game()
    driver.sit(0)
    driver.catch_up(seen_by(0, match.events), 0, match.prompt)
    with pytest.raises(BotFailed, match="not a move"):
        driver.move()

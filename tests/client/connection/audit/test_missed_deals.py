"""A slow table deals without whoever is absent. Her client excuses that, and nothing more."""

import pytest

from clue_client import Abandon, Audit, Configure, Notice, OptionChanges, Rematch, Start, Started
from clue_client.connection.table import seat_of
from clue_client.storage.memos import Drew
from clue_protocol.wire.messages import CaughtUp
from clue_server.referee import seating, seed_exchange
from tests.live import caught_up, play_out, read_up_to, until

MISSED = "Fair game, as far as can be checked: you were not there for the deal."
IGNORED = "Your share of the seed was ignored"


async def go_home(live, table):
    """Closes a client, and waits until the server knows: a slow table tells nobody."""
    served = live.server.tables._loaded[table.invite[-12:]]
    guest = served.referee.state.named(table.name).id
    await table.settled()
    await live.drop(table)
    await served.depart(guest, served._here.get(guest, object()))


async def come_back(live, owner, name="Bob"):
    """Returns the client, and the warnings and verdicts with which it caught up."""
    table = await live.join(owner, name)
    return table, [told for told in await caught_up(table) if isinstance(told, Notice | Audit)]


async def deal(owner):
    await owner.send(Start())
    await owner.next(Started)


def leave_out_bob(monkeypatch):
    """Makes the referee deal as if Bob were absent."""

    def sides(state, here):
        return seating.sides(state.changing(state.named("Bob"), share=False), here)

    monkeypatch.setattr(seed_exchange, "sides", sides)


async def test_a_game_that_was_dealt_without_a_player_is_fair_to_her_with_that_limit(live):
    ann, bob = await live.lobby(2, bots=1, rules="speed", move_hours=24)
    await go_home(live, bob)
    await deal(ann)
    bob, said = await come_back(live, ann)
    assert said == []
    anns, bobs = await play_out([ann, bob])
    assert anns.headline == "Fair game: the deal and every move were checked."
    assert (bobs.verdict, bobs.headline, bobs.code) == ("fair", MISSED, anns.code)
    assert any("could not check that nobody chose" in note for note in bobs.notes)
    assert not any("became a slow game" in note for note in bobs.notes)


async def test_a_player_can_miss_whole_games_and_come_only_after_the_end(live):
    ann, bob = await live.lobby(2, move_hours=24)
    await go_home(live, bob)
    for _ in range(2):
        await deal(ann)
        await ann.send(Abandon())
        await ann.send(Rematch())
    await deal(ann)
    await ann.send(Abandon())
    _, verdicts = await come_back(live, ann)  # a table keeps its last two games
    assert [(it.verdict, it.headline) for it in verdicts] == [("fair", MISSED)] * 2


async def test_a_player_hears_the_end_of_one_game_and_has_a_seat_in_the_rematch(live):
    ann, bob = await live.game(2, move_hours=24)
    await go_home(live, bob)
    await ann.send(Abandon())
    await ann.send(Rematch())
    await deal(ann)
    bob, [first] = await come_back(live, ann)
    assert first.headline == "Fair game: the deal and every move were checked."
    assert seat_of(bob).unfinished
    await ann.send(Abandon())
    assert (await bob.next(Audit)).headline == MISSED


async def test_a_player_is_told_if_the_table_became_slow_while_she_was_gone(live):
    ann, bob = await live.lobby(2, move_hours=24)
    await ann.send(Configure(OptionChanges(move_hours=None)))
    await until(bob, lambda view: view.lobby and not view.lobby.options.is_slow)
    await go_home(live, bob)
    await ann.send(Configure(OptionChanges(move_hours=24)))
    await deal(ann)
    bob, [warning] = await come_back(live, ann)
    assert "became a slow game" in warning.message
    await go_home(live, bob)
    bob, said = await come_back(live, ann)
    assert said == []
    await ann.send(Abandon())
    verdict = await bob.next(Audit)
    assert verdict.ok and warning.message in verdict.notes


async def test_leaving_out_a_player_who_is_here_is_a_lie_even_after_she_restarts(live, monkeypatch):
    leave_out_bob(monkeypatch)
    ann, bob = await live.lobby(2, move_hours=24)
    await bob.next(CaughtUp)
    await deal(ann)
    assert IGNORED in (await read_up_to(bob, Notice))[-1].message
    await go_home(live, bob)
    await ann.send(Abandon())
    _, [*_, verdict] = await come_back(live, ann)
    assert verdict.verdict == "false" and IGNORED in verdict.summary


@pytest.mark.parametrize("move_hours", [24, None])
async def test_absence_excuses_no_share_that_was_asked_for_or_is_missing_from_a_live_game(
    live, monkeypatch, move_hours
):
    leave_out_bob(monkeypatch)
    ann, bob = await live.lobby(2, move_hours=move_hours)
    await go_home(live, bob)
    await deal(ann)
    if move_hours:
        seat_of(bob).add(Drew(ann.view.started.terms, "00" * 32))
    await ann.send(Abandon())
    _, [*_, verdict] = await come_back(live, ann)
    assert verdict.verdict == "false" and IGNORED in verdict.summary

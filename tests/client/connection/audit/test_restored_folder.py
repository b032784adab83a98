"""A seat file that lacks a move is an old copy, or the move is forged. Only some cases are both."""

import pytest

from clue_client import Abandon, Audit, Notice, Prompt, Rematch, Rig, Roll, Start, Stay, Waiting
from clue_client.connection.table import seat_of
from clue_client.storage.memos import Heard, Sent
from clue_protocol.wire import codec
from clue_protocol.wire.events import HandedOver
from tests.client.connection.audit.test_missed import cut_off
from tests.live import caught_up, move, until

ANN_FIRST = Rig(seed=5, first=0, dice=((2, 2),) * 8)


async def turn(table):
    await move(table, Roll())
    await move(table, Stay())


def served(live, table):
    return live.server.tables._loaded[table.invite[-12:]]


async def forge(live, table, *intents):
    """The referee makes moves in this player's name."""
    at = served(live, table)
    guest = at.referee.state.named(table.name)
    for intent in intents:
        await at._submit(lambda intent=intent: at.referee.decide(guest, intent, at._here))


async def restart(live, table, restoring=None):
    await live.drop(table)
    if restoring:
        seat_of(table).path.write_bytes(restoring)
    return await live.join(table, table.name)


async def verdict(ann):
    await ann.send(Abandon())
    return await ann.next(Audit)


def names_both_causes(audit):
    causes = ("restored from an old copy", "the referee forged")
    return audit.verdict == "not_verified" and all(it in audit.summary for it in causes)


@pytest.mark.parametrize("in_a_frame", [2, codec.MOST_IN_FRAME])
@pytest.mark.parametrize("restarts", [0, 1])
async def test_an_old_copy_is_not_verified(live, monkeypatch, restarts, in_a_frame):
    ann, bob = await live.game(2, rig=ANN_FIRST)
    await turn(ann), await turn(bob)
    copy = seat_of(ann).path.read_bytes()
    await turn(ann), await turn(bob)
    monkeypatch.setattr(codec, "MOST_IN_FRAME", in_a_frame)
    ann = await restart(live, ann, copy)
    await turn(ann)
    for _ in range(restarts):
        ann = await restart(live, ann)
    assert names_both_causes(await verdict(ann))
    assert (await bob.next(Audit)).ok


async def test_so_is_one_whose_later_moves_name_no_prompt(live):
    ann, bob = await live.game(2, rig=ANN_FIRST)
    copy = seat_of(ann).path.read_bytes()
    await move(ann, Roll())
    await move(ann, Stay())
    await turn(bob)
    await move(ann, Roll())
    ann = await restart(live, ann, copy)
    await ann.send(Stay())
    assert names_both_causes(await verdict(ann))


async def test_so_is_one_from_before_the_end_and_the_next_game_is_clean(live):
    ann, _ = await live.game(2, rig=ANN_FIRST)
    copy = seat_of(ann).path.read_bytes()
    await verdict(ann)
    ann = await restart(live, ann, copy)
    assert names_both_causes(await ann.next(Audit))
    await ann.send(Rematch())
    await ann.send(Start())
    await ann.next(Waiting)
    audit = await verdict(ann)
    assert audit.ok and not audit.discarded


@pytest.mark.parametrize("copied_after", [b"joined", b"drew"])
async def test_so_is_one_from_before_the_deal(live, copied_after):
    ann, _ = await live.game(2, rig=ANN_FIRST)
    await turn(ann)
    whole = seat_of(ann).path.read_bytes()
    ann = await restart(live, ann, whole[: whole.index(b"\n", whole.index(copied_after))])
    assert not any(isinstance(message, Notice) for message in await caught_up(ann))
    assert names_both_causes(await verdict(ann))


async def test_a_deal_without_the_share_that_the_file_holds_is_not_fair(live):
    ann, _ = await live.game(2, rig=ANN_FIRST)
    whole = seat_of(ann).path.read_bytes()
    up_to_share = whole[: whole.index(b"\n", whole.index(b"drew"))]
    ann = await restart(live, ann, up_to_share[:-66] + b"0" * 64 + b'"}')
    assert "share of the seed was ignored" in (await verdict(ann)).summary


@pytest.mark.parametrize("then", ["reconnects", "restarts", "is killed"])
async def test_a_client_that_was_running_through_the_restore_forgets_nothing(live, then):
    ann, bob = await live.game(2, rig=ANN_FIRST)
    copy = seat_of(ann).path.read_bytes()
    await turn(ann), await turn(bob)
    seat_of(ann).path.write_bytes(copy)
    await turn(ann)
    if then == "restarts":
        ann = await restart(live, ann)
    elif then == "is killed":
        ann = await restart(live, ann, restoring=seat_of(ann).path.read_bytes())
    else:
        async with cut_off(live, ann):
            pass
    assert (await verdict(ann)).ok


async def test_a_restart_that_lost_nothing_is_fair(live):
    ann, bob = await live.game(2, rig=ANN_FIRST)
    await turn(ann)
    await live.drop(ann)
    await turn(bob)
    ann = await live.join(ann, "Ann")
    await turn(ann)
    assert (await verdict(ann)).ok


async def test_a_move_forged_while_the_client_was_closed_reads_the_same_as_an_old_copy(live):
    ann, _ = await live.game(2, rig=ANN_FIRST)
    await live.drop(ann)
    await forge(live, ann, Roll())
    assert names_both_causes(await verdict(await live.join(ann, "Ann")))


@pytest.mark.parametrize("restarts", [0, 1])
@pytest.mark.parametrize("connected", [True, False])
async def test_a_move_forged_while_the_client_ran_is_not_fair(live, connected, restarts):
    ann, _ = await live.game(2, rig=ANN_FIRST)
    ann = await restart(live, ann)
    await caught_up(ann)
    if connected:
        await forge(live, ann, Roll())
    else:
        async with cut_off(live, ann):
            await forge(live, ann, Roll())
    await until(ann, lambda view: view.dice)
    for _ in range(restarts):
        ann = await restart(live, ann)
    assert "never sent" in (await verdict(ann)).summary


@pytest.mark.parametrize("forged", ["before", "after"])
async def test_a_move_in_the_gap_excuses_none_outside_it(live, forged):
    ann, _ = await live.game(2, rig=ANN_FIRST)
    if forged == "before":
        await forge(live, ann, Roll())
        await until(ann, lambda view: view.dice)
    await live.drop(ann)
    await forge(live, ann, Stay() if forged == "before" else Roll())
    ann = await live.join(ann, "Ann")
    await caught_up(ann)
    if forged == "after":
        await forge(live, ann, Stay())
    assert "never sent" in (await verdict(ann)).summary


async def test_a_move_in_place_of_the_last_that_the_file_holds_is_not_fair(live):
    ann, _ = await live.game(2, rig=ANN_FIRST)
    await move(ann, Roll())
    prompt = await ann.next(Prompt)
    await live.drop(ann)
    seat_of(ann).add(Sent(1, Roll(prompt=prompt.id)))
    await forge(live, ann, Stay())
    assert "never sent" in (await verdict(await live.join(ann, "Ann"))).summary


async def test_a_gap_does_not_hide_a_game_that_is_told_a_second_way(live):
    ann, _ = await live.game(2, rig=ANN_FIRST)
    await live.drop(ann)
    seat_of(ann).add(Heard(1, 0, 2, "0" * 64))
    await forge(live, ann, Roll())
    assert "told this game differently" in (await verdict(await live.join(ann, "Ann"))).summary


@pytest.mark.parametrize("forged_afterwards", [False, True])
async def test_a_client_that_takes_the_seat_over_was_running_from_then_on(live, forged_afterwards):
    ann, _ = await live.game(2, rig=ANN_FIRST)
    await live.drop(ann)
    seat_of(ann).begin_take_over(seat_of(ann).token)
    table = served(live, ann)
    referee = table.referee
    await forge(live, ann, Roll())
    await table._submit(lambda: referee.enter(referee.state, HandedOver(0, "Ann", "Ann")))
    if forged_afterwards:
        await forge(live, ann, Stay())
    audit = await verdict(await live.join(ann, "Ann"))
    assert audit.verdict == ("false" if forged_afterwards else "not_verified")


async def test_a_copy_from_the_game_before_leaves_this_one_not_verified(live):
    ann, _ = await live.game(2, rig=ANN_FIRST)
    copy = seat_of(ann).path.read_bytes()
    await verdict(ann)
    await ann.send(Rematch())
    await ann.send(Start())
    await ann.next(Waiting)
    ann = await restart(live, ann, copy)
    await caught_up(ann)
    assert names_both_causes(await verdict(ann))

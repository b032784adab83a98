"""A seat changes hands: who may have it, what they are shown, and what every verdict says."""

from pathlib import Path

import pytest

from clue_client import (
    Abandon,
    Accuse,
    AddBot,
    Audit,
    Configure,
    HandOver,
    Leave,
    Lock,
    OptionChanges,
    Rematch,
    Rig,
    Roll,
    Start,
    Started,
    Suggest,
    Waiting,
)
from clue_protocol.fairness.audit import audit_record
from clue_protocol.wire.events import HandedOver
from clue_protocol.wire.messages import Link
from tests.live import KNOWN, caught_up, move, person, play_out, refused, until
from tests.server.tables.test_absence import gone

FIRST = Rig(seed=5, first=1)


async def handed_over(live):
    """Ann, who owns the table, has given Bob's seat to Cat."""
    ann, bob = await live.game(2, rig=FIRST)
    await move(bob, Roll())
    cat = await live.join(ann, "Cat", watch=True)
    with refused("not_allowed"):
        await ann.send(HandOver("Bob", "Cat"))
    await gone(live, bob, ann)
    await ann.send(HandOver("Bob", "Cat"))
    return ann, bob, cat


async def test_every_verdict_names_a_hand_over_and_a_live_one_its_owner(live):
    ann, bob, cat = await handed_over(live)
    late = await live.join(ann, "Dan", watch=True)
    theirs, ours, unseen = await play_out([cat, ann, late])
    assert (cat.view.you, cat.view.hand, ann.view.names) == (1, bob.view.hand, ["Ann", "Cat"])
    assert theirs.ok and ours.ok and theirs.code == ours.code
    recorded, _ = audit_record(Path(ours.record).read_bytes())
    for verdict in (theirs, ours, unseen, recorded):
        assert "Bob's place handed to Cat" in verdict.summary
        assert "Bob's place was handed to Cat." in verdict.notes
        assert ("to Cat by Ann:" in verdict.summary) == (verdict in (theirs, ours))
    assert "could not check" in theirs.notes[-1] and "could not" not in "".join(ours.notes)


async def test_who_made_a_hand_over_is_remembered_through_a_restart(live):
    ann, _, cat = await handed_over(live)
    await cat.next(HandedOver)
    await live.drop(cat)
    await ann.send(Abandon())
    cat = await live.join(ann, "Cat")
    assert "to Cat by Ann:" in (await cat.next(Audit)).summary


async def test_a_seat_that_has_seen_the_envelope_goes_to_a_stand_in_and_nobody_else(live):
    bob_first = Rig(seed=1, envelope=KNOWN.envelope, hands=KNOWN.hands, first=1)
    ann, bob, cat = await live.game(3, rig=bob_first, rules="speed")
    await move(bob, Suggest("plum", "dagger", "hall"))
    await move(bob, Accuse("plum", "rope", "hall"))
    await bob.send(Leave())
    window = await live.join(ann, "Ann too", watch=True)
    with refused("not_allowed") as refusal:
        await ann.send(HandOver("Bob", "Ann too"))
    assert "has seen the envelope" in str(refusal.value)
    assert all(verdict.ok for verdict in await play_out([ann, cat, window]))
    assert ann.view.audit.stand_ins[1] and window.view.you is None


@pytest.mark.parametrize("waited", [False, True])
async def test_no_seat_is_handed_over_just_after_a_restart(live, waited):
    ann, bob = await live.game(2)
    await live.drop(bob)
    await live.stop()
    await live.start({"return_seconds": 0.001} if waited else None)
    while not (await ann.next(Link)).connected:
        pass
    await live.join(ann, "Cat", watch=True)
    if waited:
        await ann.send(HandOver("Bob", "Cat"))
        return
    with refused("not_now") as refusal:
        await ann.send(HandOver("Bob", "Cat"))
    assert "Bob may still be reconnecting" in str(refusal.value)


async def test_whoever_lost_a_seat_is_told_and_may_watch_but_gets_no_other(live):
    ann, _, cat = await handed_over(live)
    with refused("removed") as refusal:
        await live.join(ann, "Bob")
    assert "handed your seat to Cat" in str(refusal.value)
    bob = await live.join(ann, "Bob", watch=True)
    await bob.send(Leave())
    stranger = await live.raw(ann)
    await stranger.send(type="hello", name="Bob", watch=True)
    assert (await stranger.next("error"))["code"] == "name_taken"

    bob = await live.join(ann, "Bob", watch=True)
    assert "notice" not in [type(message).__name__.lower() for message in await caught_up(bob)]
    await ann.next(HandedOver)
    await gone(live, cat, ann)
    with refused("not_allowed"):
        await ann.send(HandOver("Cat", "Bob"))
    cat = await live.join(ann, "Cat")
    verdicts = await play_out([ann, cat, bob])
    assert all(verdict.ok for verdict in verdicts) and bob.view.hand == ()


async def test_whoever_lost_a_seat_can_reconnect_while_the_rematch_is_dealt(live):
    ann, _, _ = await handed_over(live)
    await ann.send(Abandon())
    await ann.send(Rematch())
    await live.drop(await live.join(ann, "Bob"))
    await ann.send(Start())
    bob = await live.join(ann, "Bob")
    await until(bob, lambda view: view.started and view.started.attempt == 2)
    assert bob.view.names[bob.view.you] == "Bob"


async def test_whoever_lost_a_seat_can_play_the_rematch(live):
    ann, _, cat = await handed_over(live)
    await ann.send(Abandon())
    await ann.send(Rematch())
    bob = await live.join(ann, "Bob")
    await ann.send(Start())
    for table in (ann, bob, cat):
        assert (await table.next(Audit)).ok
    await ann.next(Started)
    await ann.send(Abandon())
    assert all([(await table.next(Audit)).ok for table in (ann, bob, cat)])
    assert len(ann.view.names) == 3


async def test_an_heir_gives_a_share_of_their_own_and_has_only_their_own_wins(live):
    (ann,) = await live.lobby(1, rig=Rig(first=1, envelope=KNOWN.envelope), rules="speed")
    script = await live.raw(ann, name="Bob", share=False)
    await ann.send(AddBot("easy"))
    await ann.send(Start())
    await script.next("prompt")
    answer = dict(zip(("suspect", "weapon", "room"), KNOWN.envelope, strict=True))
    await script.send(type="suggest", **answer)
    await script.send(type="accuse", **answer)
    await ann.next(Audit)
    assert person(ann.view, "Bob").wins == 1
    for intent in (Rematch(), Configure(OptionChanges(bot_seconds=10)), Start()):
        await ann.send(intent)
    await ann.next(Started)
    script.socket.transport.abort()
    await until(ann, lambda view: person(view, "Bob").away)
    cat = await live.join(ann, "Cat", watch=True)
    for intent in (HandOver("Bob", "Cat"), Abandon(), Rematch(), Start()):
        await ann.send(intent)
    assert (await cat.next(Audit)).ok
    await cat.next(Started)
    assert person(cat.view, "Cat").wins == 0
    await cat.next(Waiting)
    await ann.send(Abandon())
    assert (await cat.next(Audit)).ok


async def test_a_watcher_cannot_sit_down_at_a_locked_table(live):
    ann = await live.open()
    await live.join(ann, "Bob", watch=True)
    await ann.send(Lock(True))
    with refused("table_locked"):
        await live.join(ann, "Bob")
    await live.join(ann, "Bob", watch=True)
    await ann.send(Lock(False))
    await live.join(ann, "Bob")
    await until(ann, lambda view: person(view, "Bob"))

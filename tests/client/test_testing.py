"""The pytest plugin, as the author of a client's tests uses it."""

import pytest

from clue_client import (
    Abandon,
    Accuse,
    Audit,
    Bot,
    CaughtUp,
    Chat,
    Envelope,
    Hand,
    Link,
    Prompt,
    Rig,
    Say,
    Seated,
    Show,
    Start,
    Suggest,
    Suggested,
)


def test_a_wrong_test_fails_instead_of_hanging(clue_server):
    assert clue_server.timeout
    clue_server.timeout = 0.05
    ann, bob = clue_server.seat("Ann", "Bob", bots=1, rig=Rig(first=0))
    for table in (ann, bob):
        assert (len(table.view.lobby.seats), table.view.lobby.rigged) == (3, True)
        assert table.next(Seated, timeout=60).name == table.name  # nothing was read for it
    ann.send(Start())
    ann.next(Prompt, timeout=60)
    with pytest.raises(TimeoutError, match=r"Ann got no Prompt in 0.05 s. The game waits for Ann"):
        ann.next(Prompt)
    with pytest.raises(TimeoutError):
        next(ann)
    with pytest.raises(TimeoutError):
        bob.play(Bot())

    bob.expect_no(Prompt, seconds=0.05)
    ann.expect_no(seconds=0)
    bob.send(Say("hello"))
    with pytest.raises(AssertionError, match=r"Ann was sent Chat\(name='Bob'"):
        ann.expect_no(Chat, seconds=60)


def test_a_partly_rigged_game_outlasts_a_cut_link_and_a_restart(clue_server):
    rig = Rig(envelope=(None, "rope", None), hands=((), ("plum", "hall")), first=0)
    ann, bob = clue_server.seat("Ann", "Bob", bots=1, rules="speed", rig=rig)
    ann.send(Start())
    assert {"plum", "hall"} < set(bob.next(Hand).cards)
    ann.next(Prompt)
    with clue_server.offline(bob):
        assert not bob.next(Link).connected
        ann.send(Suggest("plum", "rope", "hall"))
        bob.expect_no(seconds=1)  # longer than it waits to reconnect
    assert bob.next(Suggested).suspect == "plum"
    bob.next(CaughtUp)
    clue_server.cut(bob)
    assert [bob.next(Link).connected, bob.next(Link).connected] == [False, True]

    clue_server.restart()
    assert [ann.next(Link).connected, ann.next(Link).connected] == [False, True]
    bob.send(Show("plum"))
    ann.next(Prompt)
    ann.send(Accuse("plum", "rope", "hall"))
    assert ann.next(Envelope).cards[1] == "rope"
    ann.send(Abandon())
    assert ann.next(Audit).verdict == bob.next(Audit).verdict == "rigged"


def test_play_plays_every_seat_to_the_end(clue_server):
    tables = clue_server.seat("Ann", "Bob", bots=1, rules="speed")
    audits = clue_server.play(tables)
    assert [audit.ok for audit in audits] == [True, True] and tables[1].view.ended


def test_playing_one_seat_at_a_time_fails_with_what_to_do_instead(clue_server):
    ann, _ = clue_server.seat("Ann", "Bob")
    ann.send(Start())
    ann.timeout = 0.2
    with pytest.raises(TimeoutError, match=r"clue_server\.play\(tables\)"):
        ann.play(Bot())

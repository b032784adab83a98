"""What team-mates share, and what stays each person's or each team's own."""

from itertools import product

import pytest
from msgspec.structs import replace

from clue_client import (
    Abandon,
    Audit,
    Chat,
    HandOver,
    Link,
    Rematch,
    Rig,
    Say,
    Start,
)
from clue_client.connection import team_marks
from clue_client.connection.table import seat_of
from clue_client.review.ending import Ending
from clue_client.table.sheet.cells import column_heading
from clue_client.ui.lines.narration import narrate
from clue_protocol.cards import CARDS
from clue_protocol.wire.codec import pack
from clue_protocol.wire.intents import ShareMark
from clue_protocol.wire.messages import CaughtUp, Lobby, TeamMark, Waiting
from tests.client.conftest import Reader
from tests.live import ENVELOPE, caught_up, read_up_to, refused


@pytest.fixture
async def teams(live):
    """The readers of Ann and Cat, who play against Bob and Dan."""
    tables = await live.lobby(4, teams=True, rig=Rig(seed=1, first=0, envelope=ENVELOPE))
    ann, bob, cat, dan = readers = [*map(Reader, tables)]
    await ann.table.send(Start())
    for reader in readers:
        await reader.next(Waiting)
    return ann, bob, cat, dan


async def mark(reader, *mark):
    reader.model.notepad.mark(*mark)
    await reader.table.settled()


def marks_among(messages):
    return [(m.card, m.holder, m.mark) for m in messages if isinstance(m, TeamMark)]


async def test_a_mark_reaches_the_team_and_nobody_else_is_sent_a_byte(live, teams):
    ann, bob, cat, dan = teams
    await live.drop(dan.table)
    hello = {"name": "Dan", "token": seat_of(dan.table).token}
    watcher = await live.raw(ann.table, name="Wat", watch=True)
    rival = await live.raw(ann.table, **hello)
    await mark(ann, "rope", 1, "✓")
    update = await cat.next(TeamMark)
    assert cat.model.sheet.marks == ann.model.sheet.marks == {("rope", 1): "✓"}
    assert [*narrate(cat.model, update)] == ["Your team marked Rope with Bob & Dan: yes."]
    await bob.table.send(Say("done"))
    await rival.next("chat"), await watcher.next("chat")
    assert [message["type"] for message in rival.read[-2:]] == ["caught_up", "chat"]
    back = await live.raw(ann.table, **hello)
    latecomer = await live.raw(ann.table, name="Late", watch=True)
    for outsider in (watcher, back, latecomer):
        assert "team_mark" not in {message["type"] for message in outsider.read}


async def test_marks_and_rubbings_out_outlast_an_absence_and_a_restart(live, teams):
    ann, _, cat, _ = teams
    await mark(cat, "hall", "envelope", "?")
    await live.drop(cat.table)
    await mark(ann, "hall", "envelope", "")
    await mark(ann, "rope", 1, "×")
    await live.stop()
    await ann.next(Link)
    ann.model.notepad.mark("plum", 1, "?")  # with no connection
    await live.start()
    await ann.table.settled()
    cat = Reader(await live.join(ann.table, "Cat"))
    await cat.next(CaughtUp)
    both = {("rope", 1): "×", ("plum", 1): "?"}
    assert cat.model.notepad.marks == ann.model.notepad.marks == both


async def test_quick_marks_in_one_cell_never_flicker_and_end_the_same_for_both(teams):
    ann, _, cat, _ = teams
    for _ in range(3):
        ann.model.notepad.cycle_mark("rope", 1)
    await ann.table.settled()
    assert [getattr(memo, "mark", None) for memo in seat_of(ann.table).memos[-4:]] == [None, *"✓×?"]
    ann.model.notepad.mark("rope", 1, "A")
    cat.model.notepad.mark("rope", 1, "C")
    for reader in (ann, cat, ann):
        await reader.table.send(Say("done"))
    assert ann.model.notepad.marks == cat.model.notepad.marks


async def test_the_marks_go_with_a_seat_and_end_with_the_game(live, teams):
    ann, _, cat, _ = teams
    await live.drop(cat.table)
    await mark(ann, "rope", 1, "✓")
    heir = await live.join(ann.table, "Eve", watch=True)
    await caught_up(heir)
    await ann.until(lambda: ann.model.view.lobby.seats[0].members[1].away)
    await ann.table.send(HandOver("Cat", "Eve"))
    assert (await heir.next(TeamMark)).card == "rope"
    replaced = await live.raw(ann.table, name="Cat", token=seat_of(cat.table).token, watch=True)
    await mark(ann, "hall", 1, "✓")
    for intent in (Abandon(), Rematch(), Start()):
        await ann.table.send(intent)
    await replaced.next("ended")
    assert "team_mark" not in {message["type"] for message in replaced.read}
    again = await live.raw(ann.table, name="Eve", token=seat_of(heir).token)
    assert "team_mark" not in {message["type"] for message in again.read}


async def test_marks_are_bounded_and_of_one_size(live, teams, monkeypatch):
    ann, _, cat, _ = teams
    monkeypatch.setattr(team_marks, "_MOST_NOTED", 3)
    for text in "abcd\x1b":
        await ann.table.send(ShareMark(1, "rope", 1, text))
    await cat.table.send(Say("done"))
    assert len(marks_among(await read_up_to(cat.table, Chat))) == 3
    back = await live.raw(ann.table, name="Cat", token=seat_of(cat.table).token)
    assert [m["mark"] for m in back.read if m["type"] == "team_mark"] == ["\ufffd"]
    for code, intent in (
        ("malformed", ShareMark(1, "rope", 1, "long")),
        ("malformed", ShareMark(1, "rope", 2, "?")),
        ("malformed", ShareMark(1, "rope", "attic", "?")),
        ("stale", ShareMark(2, "rope", 1, "?")),
    ):
        with refused(code):
            await ann.table.send(intent)
    with refused("watching"):
        await (await live.join(ann.table, "Wat", watch=True)).send(ShareMark(1, "rope", 1, "?"))
    most, cells = 2**53 - 1, [*product(CARDS, (0, "envelope"), ("", "🔍🔍🔍"))]
    assert {len(pack(TeamMark(most, *cell))) for cell in cells} == {128}
    assert {len(pack(ShareMark(most, *cell, n=most, prompt=most))) for cell in cells} == {128}


async def test_without_teams_a_mark_stays_at_home(known_game):
    ann, _, _ = await known_game()
    await mark(ann, "rope", 1, "?")
    await ann.table.send(Say("done"))
    await ann.next(Chat)
    assert not any(update.refusal for update in ann.updates) and not ann.model.chat.to_team
    with refused("not_allowed"):
        await ann.table.send(ShareMark(1, "rope", 1, "?"))


async def test_chat_goes_to_the_team_and_each_person_keeps_their_own_wins(live, teams):
    ann, *_ = teams
    view = ann.model.view
    assert ann.model.chat.to_team
    assert [column_heading(view, seat) for seat in (0, 1)] == ["You", "Them"]
    watcher = await live.join(ann.table, "Wat", watch=True)
    await caught_up(watcher)
    assert [column_heading(watcher.view, seat) for seat in (0, 1)] == ["Team 1", "Team 2"]
    await ann.table.send(Abandon())
    await ann.next(Audit)
    lobby = view.lobby
    ours, theirs = lobby.seats
    winner = replace(ours, members=(ours.members[0], replace(ours.members[1], wins=2)))
    view.lobby = replace(lobby, seats=(winner, theirs))
    ending = Ending(ann.model.view, ann.model.ended)
    assert ending.wins(0) is None
    assert ending.team_scores == "Wins: Ann 0, Cat 2, Bob 0, Dan 0."
    await ann.table.send(Rematch())
    await ann.next(Lobby)
    assert ann.model.chat.to_team

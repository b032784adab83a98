"""What a client makes of a server that says things which it does not know."""

from pathlib import Path

import msgpack
import pytest
from msgspec import to_builtins
from msgspec.structs import replace

from clue_client import Audit, Link, Notice, Rig, Roll, Unreachable, join
from clue_protocol.errors import Misbehaved
from clue_protocol.fairness.audit import audit as judge
from clue_protocol.fairness.audit import audit_record
from clue_protocol.fairness.record import write_record
from clue_protocol.fairness.witness import RETOLD, Opened, Witness
from clue_protocol.received import receive_frame
from clue_protocol.wire.events import Abandoned, seen_by
from clue_server.net import listener
from tests.client.connection.impostor import impostor
from tests.live import read_up_to
from tests.offline import make, new_match

SEATED = [{"type": "seated", "invite": "clue://", "name": "Zed"}, {"type": "caught_up"}]
WEATHER = {"type": "weather", "fog": True}


@pytest.fixture(autouse=True)
def no_jitter(monkeypatch):
    monkeypatch.setattr("clue_client.connection.link.RETRY_BETWEEN", (0, 0))


def watched():
    """A short game as a watcher is sent it: started, turn, abandoned and ended."""
    match = new_match()
    match.enter(Abandoned(None))
    return to_builtins(seen_by(None, match.events))


async def audit_of(folder, *connections):
    """Each connection is sent one frame, and all but the last are then cut."""
    frames, hellos = list(connections), []

    async def serve(connection):
        hellos.append(msgpack.unpackb(await connection.recv()))
        await connection.send(msgpack.packb([*SEATED, *frames.pop(0)]))
        if not frames:
            await connection.wait_closed()

    async with impostor(folder, serve) as invite, join(invite, "Zed", watch=True) as zed:
        return await zed.next(Audit), hellos


@pytest.mark.parametrize("at", [0, 1, -1])
async def test_an_unknown_field_in_an_event_is_not_verified(tmp_path, at):
    audit, _ = await audit_of(tmp_path, added(watched(), at, bell=1))
    assert audit.verdict == "not_verified" and 'a field "bell"' in audit.summary
    assert not audit_record(Path(audit.record).read_bytes())[0].ok


async def test_an_unknown_message_that_is_no_event_changes_nothing(tmp_path):
    started, *rest = watched()
    audit, _ = await audit_of(tmp_path, [started, WEATHER, *rest])
    assert audit.verdict == "fair"


async def test_an_unknown_field_does_not_excuse_a_swapped_envelope(tmp_path):
    *rest, ended = watched()
    audit, _ = await audit_of(tmp_path, [*rest, {**ended, "bell": 1, "salt": "0" * 64}])
    assert audit.summary.startswith("NOT FAIR: The envelope was swapped")


def test_a_huge_unknown_field_is_refused():
    with pytest.raises(Misbehaved):
        receive_frame(msgpack.packb([{"type": "turn", "seat": 0, "bell": [[]] * 100_000}]))


async def test_a_newer_protocol_met_while_reconnecting_ends_the_retrying(live, monkeypatch):
    ann = await live.open()
    monkeypatch.setattr(listener, "SUBPROTOCOL", "clue.v2")
    monkeypatch.setattr(listener, "PROTOCOL_VERSION", 2)
    await live.restart()
    assert not (await ann.next(Link)).connected
    with pytest.raises(Unreachable, match=r"speaks protocol 2.*Upgrade your clue"):
        await ann.next(Link)


def with_a_loaded_roll():
    match = new_match(rig=Rig(first=0, dice=((2, 2),)))
    make(match, Roll())
    match.enter(Abandoned(None))
    story = to_builtins(seen_by(None, match.events))
    return [{**event, "dice": [6, 6]} if event["type"] == "rolled" else event for event in story]


def added(story, at, **fields):
    story[at] |= fields
    return story


@pytest.mark.parametrize(
    "cover",
    [
        lambda story: added(story, 0, bell=1),
        lambda story: added(story, 0, options={**story[0]["options"], "weather": "fog"}),
        lambda story: added(story, 2, bell=1),
        lambda story: added(story, -1, bell=1),
        lambda story: added([*story[:2], WEATHER, *story[2:]], -1, game_hash="0" * 64),
    ],
    ids=["started", "options", "the roll", "ended", "an event"],
)
async def test_nothing_unknown_excuses_a_loaded_roll(tmp_path, cover):
    audit, _ = await audit_of(tmp_path, cover(with_a_loaded_roll()))
    assert audit.summary.startswith("NOT FAIR: A roll was loaded")
    assert audit_record(Path(audit.record).read_bytes())[0].summary == audit.summary


def test_newer_rules_cannot_be_claimed_after_the_deal():
    match = new_match()
    match.enter(Abandoned(None))
    started, *rest = seen_by(0, match.events)
    witness = Witness("Ann", Opened(started.terms, started.commitments))
    verdict, _ = judge([replace(started, rules_version=99), *rest], witness)
    assert "not the deal that you joined" in verdict.summary


async def test_a_lie_that_was_found_stands_though_the_game_is_never_opened(tmp_path):
    started, turn, *_ = watched()
    sent_away = {"type": "error", "code": "removed", "message": "Go.", "intent": "hello"}
    first, second = [started, turn], [started, {**turn, "seat": int(not turn["seat"])}, sent_away]
    audit, _ = await audit_of(tmp_path, first, second)
    assert audit.problems == (RETOLD,)


def test_one_seat_s_view_of_an_honest_game_is_not_called_unfair():
    match = new_match()
    match.enter(Abandoned(None))
    for seat in (0, None):
        verdict, _ = audit_record(write_record(seen_by(seat, match.events)))
        assert verdict.verdict == "not_verified" and "one client was told" in verdict.summary


@pytest.mark.parametrize("change", [{"bell": 1}, {"rules_version": 99}])
async def test_a_start_that_is_not_understood_gets_one_warning_to_upgrade(tmp_path, change):
    async def serve(connection):
        await connection.recv()
        await connection.send(msgpack.packb([*SEATED, *added(watched(), 0, **change)]))
        await connection.wait_closed()

    async with impostor(tmp_path, serve) as invite, join(invite, "Zed", watch=True) as zed:
        (notice,) = [it for it in await read_up_to(zed, Audit) if isinstance(it, Notice)]
    assert notice.message.endswith("Upgrade clue.")

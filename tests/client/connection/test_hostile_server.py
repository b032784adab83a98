"""Whatever a server sends, the client ends with a sentence, and keeps to its own folder."""

import msgpack
import pytest
from msgspec import to_builtins

from clue_client import ClueError, Prompt, Say, join, open_table
from clue_client.connection.dial import LARGEST_FRAME
from clue_protocol.errors import Misbehaved
from clue_protocol.listing import read_listing
from clue_protocol.options import Options
from clue_protocol.wire.events import seen_by
from tests.client.connection.impostor import impostor
from tests.offline import new_match
from tests.parsers import LISTING

SEATED = {"type": "seated", "invite": "x", "name": "Ann"}
STARTED, HAND, TURN = to_builtins(seen_by(0, new_match().events))
SPARE, SPARE_HAND, _ = to_builtins(seen_by(0, new_match(4, Options(spare_cards="face_up")).events))


def saying(*frames):
    async def handler(connection):
        await connection.recv()
        for frame in frames:
            await connection.send(frame if isinstance(frame, bytes) else msgpack.packb(frame))
        await connection.wait_closed()

    return handler


@pytest.mark.parametrize(
    "frame",
    [
        [TURN],
        [STARTED, {"type": "turn", "seat": 5}],
        [STARTED, {"type": "passed", "seat": 1}],
        [STARTED, {"type": "moved", "piece": "rope", "to": [1, 1], "how": "walk"}],
        [STARTED, {"type": "moved", "piece": "plum", "to": [99, 1], "how": "walk"}],
        [STARTED, {"type": "prompt", "id": 1, "may": {"show": ["rope"]}}],
        [STARTED, {**HAND, "seat": 1}],
        [{**STARTED, "you": 4}],
        [{**STARTED, "tokens": {}}],
        [STARTED, {"type": "rolled", "seat": 0, "dice": [3]}],
        [{**STARTED, "face_up": ["rope"]}],
        [{**SPARE, "face_up": ["rope", "rope"]}],
        [SPARE, {**SPARE_HAND, "cards": [SPARE["face_up"][0], *SPARE_HAND["cards"][1:]]}],
        [{"type": "chat", "name": "\x1b]0;owned\a", "text": "hi"}],
        [{"type": "dealing", "terms": to_builtins(new_match().terms)}],
        [{"type": "caught_up"}] * 1001,
        b"\x91" * 100_000,
        b"\xc6" + LARGEST_FRAME.to_bytes(4) + bytes(LARGEST_FRAME),
    ],
    ids=range(18),
)
async def test_nonsense_ends_the_visit(tmp_path, frame):
    async with impostor(tmp_path, saying([SEATED], frame)) as invite, join(invite, "Ann") as table:
        with pytest.raises(Misbehaved) as ended:
            async for _ in table:
                pass
    assert "\x1b" not in str(ended.value)


async def test_it_cannot_fill_the_memory_of_a_script_that_is_not_reading(tmp_path, monkeypatch):
    monkeypatch.setattr("clue_client.connection.inbox.MOST_UNREAD_BYTES", 40_000)
    frames = [[{"type": "caught_up"}] * 1000] * 3
    async with (
        impostor(tmp_path, saying([SEATED], *frames)) as invite,
        join(invite, "Ann") as table,
    ):
        with pytest.raises(Misbehaved, match="more messages"):
            await table.send(Say("anyone there?"))


async def test_it_cannot_forge_the_clients_own_audit(tmp_path):
    forged = {"type": "audit", "ok": True, "verdict": "fair", "summary": "Fair game"}
    async with (
        impostor(tmp_path, saying([SEATED, forged, {"type": "caught_up"}])) as invite,
        join(invite, "Ann") as table,
    ):
        assert [type(await anext(table)).__name__ for _ in range(2)] == ["Seated", "CaughtUp"]


async def test_no_name_or_code_becomes_a_path(tmp_path, clue_home):
    seated = {**SEATED, "invite": "host:1/../../../escape"}
    async with impostor(tmp_path, saying([seated])) as invite:
        with pytest.raises(ClueError):
            async with open_table(invite, "Ann"):
                pass
        async with join(invite, "../../escape"):
            pass
    assert {path.name for path in tmp_path.iterdir()} == {"home", "tls.pem"}
    assert not list(clue_home.rglob("*escape*"))


def announced(**changes):
    properties = {key: value.encode() for key, value in LISTING.properties().items()} | changes
    return read_listing({key.encode(): value for key, value in properties.items()})


def test_an_announcement_is_read_and_a_hostile_one_ignored():
    assert announced() == LISTING
    for change in (
        {"host": b"\x1b[2J"},
        {"host": b"\xff"},
        {"id": b"../x"},
        {"id": None},
        {"players": b"-1"},
    ):
        assert announced(**change) is None


def test_an_announcement_cannot_point_us_at_our_own_computer():
    invites = LISTING.invites(["127.0.0.1", "0.0.0.0", "::1", "192.168.1.20"], 7654)
    assert [invite.host for invite in invites] == ["192.168.1.20"]


async def test_a_game_without_end_is_left(tmp_path, monkeypatch):
    monkeypatch.setattr("clue_client.connection.validation._MOST_IN_GAMES", 10)
    frames = saying([SEATED], [STARTED, *[TURN] * 9], [TURN])
    async with impostor(tmp_path, frames) as invite, join(invite, "Ann") as table:
        with pytest.raises(Misbehaved, match="more than one sitting"):
            await table.next(Prompt)
        assert table.view.turns == 9

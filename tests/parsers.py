"""All that we parse, each as a function of bytes that raises nothing, with inputs to start from.

test_parsers.py runs these briefly, and scripts/fuzz.py for as long as it is told.
"""

import asyncio
from contextlib import suppress
from functools import cache
from types import SimpleNamespace

import msgspec
from zeroconf import ServiceInfo

from clue_client.actions.catalogue import ACTIONS
from clue_client.actions.dispatch import Dispatcher
from clue_client.connection.discovery import Found
from clue_client.connection.validation import Validator
from clue_client.detective import Knowledge, pencil
from clue_client.logbook import read_log
from clue_client.storage.profile import Profile
from clue_client.table.joined import JoinedTable
from clue_client.table.model import TableModel
from clue_client.table.sheet.notepad import Notepad
from clue_client.text import position, story, tables
from clue_protocol.errors import Misbehaved, Refusal, Unreadable
from clue_protocol.fairness.audit import audit, audit_record
from clue_protocol.fairness.record import write_record
from clue_protocol.fairness.witness import Witness
from clue_protocol.invite import Invite, read_invite
from clue_protocol.listing import SERVICE, Listing, read_listing, read_server_listing
from clue_protocol.options import OptionChanges, Options
from clue_protocol.text import harmless
from clue_protocol.view import View
from clue_protocol.wire import codec, intents
from clue_protocol.wire.events import Ended, seen_by
from clue_protocol.wire.fields import Rig
from clue_protocol.wire.messages import Prompt
from tests.live import KNOWN
from tests.offline import make, new_match, played_out

GAME = played_out(new_match(2, Options(clue_cards=True)), moves=12)
ROLLED = new_match(3, rig=Rig(first=0))
make(ROLLED, intents.Roll())
LISTING = Listing("CODE", "A" * 26, "Ann", 1, 6, "lobby", Options(clue_cards=True))


def assert_harmless(*lines):
    assert all(harmless(line) == line for line in lines), lines


def client_frame(data):
    sent = None
    try:
        sent = codec.unpack(data)
        codec.pack(codec.read_intent(sent))
    except Refusal as refusal:
        assert codec.read_frame(codec.frame([codec.pack(codec.error_for(refusal, sent))]))


def server_frame(data):
    view = View()
    guard = Validator(view)
    with suppress(Misbehaved):
        for message in codec.read_frame(data):
            guard.check(message)
            view.apply(message)
            assert_harmless(*story.sentences(message, view))
            if isinstance(message, Prompt):
                assert_harmless(position.your_move(view, ["roll"]))
            if isinstance(message, Ended):
                audit(view.events, Witness("Zed"))
    if view.started:
        pencil(Knowledge.of(view))


def invite(data):
    try:
        read = read_invite(data.decode(errors="surrogateescape"))
    except Unreadable as error:
        assert_harmless(str(error))
    else:
        assert read_invite(str(read)) == read and read.reach


def record(data):
    with suppress(Unreadable):
        verdict, events = audit_record(data)
        assert_harmless(verdict.summary)
        assert not verdict.ok or events == GAME.events


def typed_log(data):
    with suppress(Unreadable):
        read_log(data)


@cache
def _desk():
    view = View([*seen_by(0, ROLLED.events), ROLLED.prompt])
    profile = Profile.in_memory()
    seat = profile.seats.open(Invite("host", 1), "Ann")
    table = SimpleNamespace(view=view, name="Ann", _session=SimpleNamespace(seat=seat))
    model = TableModel(JoinedTable(table, Notepad(view, seat, profile.settings), None))
    return Dispatcher(model), asyncio.Runner(loop_factory=asyncio.new_event_loop)


def typed_command(data):
    desk, runner = _desk()
    reply = runner.run(desk.run(data.decode(errors="replace")))
    assert_harmless(*reply.lines)


def announcement(data):
    service = ServiceInfo(SERVICE, f"table.{SERVICE}", properties=data)
    if listing := read_listing(service.properties):
        assert_harmless(tables.describe_found(Found(listing, listing.invites(["10.0.0.1"], 1))))
    if server := read_server_listing(service.properties):
        assert_harmless(*map(str, server.invites(["10.0.0.1"], 1)))


_INTENTS = [
    *(entry.intent for entry in GAME.entries),
    intents.Hello("Ann", "t" * 32),
    intents.Say("hello"),
    intents.Configure(OptionChanges(rules="speed", turn_seconds=1.5)),
    intents.RigGame(KNOWN),
]
_LOG = b"""players: You, Left, Across, Right  # in turn order
sizes: 5, 5, 4, 4
hand: Mustard, Rope, Wrench, Hall, Kitchen
You: Plum, Dagger, Library -> Across shows Dagger
Right: White, Revolver, Study -> nobody
Left accuses Plum, Revolver, Study -> wrong
Across has Lounge
"""
_COMMANDS = "go 7 12|go dining|suggest plum rope|set turn_seconds 30|mark rope bob yes|why rope bob"

PARSERS = {
    client_frame: [codec.pack(intent) for intent in _INTENTS],
    server_frame: [
        msgspec.msgpack.encode(seen_by(0, GAME.events)),
        msgspec.msgpack.encode([*seen_by(0, ROLLED.events), ROLLED.prompt]),
    ],
    invite: [b"clue://" + b"A" * 26 + b"@[::1]:7654/CODE", b"wss://clue.example/C", b"host:1/C"],
    record: [write_record(GAME.events)],
    typed_log: [_LOG],
    typed_command: [line.encode() for line in (*ACTIONS, *_COMMANDS.split("|"))],
    announcement: [ServiceInfo(SERVICE, f"table.{SERVICE}", properties=LISTING.properties()).text],
}

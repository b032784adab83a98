"""All that we parse, each as a function of bytes that raises nothing, with inputs to start from.

test_parsers.py runs these briefly, and scripts/fuzz.py for as long as it is told.
"""

import asyncio
from contextlib import suppress
from functools import cache
from io import BytesIO
from types import SimpleNamespace
from urllib.parse import urlsplit

import msgspec
from aiohttp import WSMsgType
from zeroconf import ServiceInfo

from clue_client.actions.catalogue import ACTIONS
from clue_client.actions.dispatch import Dispatcher
from clue_client.arena.tournament.bot_process import BotProcess
from clue_client.bots import BotFailed
from clue_client.connection.discovery import Found
from clue_client.connection.validation import Validator
from clue_client.detective import Knowledge, pencil
from clue_client.invitations.pasted_code import read_pasted_code
from clue_client.logbook.interpreter import Interpreter, wrapped
from clue_client.logbook.logbook import Logbook
from clue_client.storage.profile import Profile
from clue_client.table.joined import JoinedTable
from clue_client.table.model import TableModel
from clue_client.table.sheet.notepad import Notepad
from clue_client.text import position, story, tables
from clue_client.text.catalogues import ENGLISH, best_language, languages
from clue_client.text.translator import translator_for
from clue_client.ui.web import noise
from clue_client.ui.web.encrypted_socket import EncryptedSocket
from clue_client.ui.web.page_socket import PageSocket
from clue_protocol.cards import full_name, label
from clue_protocol.errors import Misbehaved, Refusal, Unreadable
from clue_protocol.fairness.audit import audit, audit_record
from clue_protocol.fairness.record import write_record
from clue_protocol.fairness.witness import Witness
from clue_protocol.invite import Invite, read_invite
from clue_protocol.listing import SERVICE, Listing, read_listing, read_server_listing
from clue_protocol.options import OptionChanges, Options
from clue_protocol.phrases import joined, msg, plural
from clue_protocol.text import harmless, listed
from clue_protocol.view import View
from clue_protocol.wire import codec, intents
from clue_protocol.wire.events import Ended, seen_by
from clue_protocol.wire.fields import Rig
from clue_protocol.wire.messages import Error, Prompt
from clue_server.turn_alerts.services import read_endpoint
from tests.client.logbook.reading import read_log
from tests.live import KNOWN
from tests.offline import make, new_match, played_out

GAME = played_out(new_match(2, Options(clue_cards=True)), moves=12)
ROLLED = new_match(3, rig=Rig(first=0))
make(ROLLED, intents.Roll())
LISTING = Listing("CODE", "A" * 26, "Ann", 1, 6, "lobby", Options(clue_cards=True))


def assert_harmless(*lines):
    assert all(harmless(line) == line for line in lines), lines


def _language_and_text(data):
    """Reads input such as b"de warum Seil". Any other beginning stands for English."""
    translate = translator_for(data[:2].decode() if data[:2].isalpha() else ENGLISH)
    return translate, data[3:].decode(errors="replace")


@cache
def _runner():
    return asyncio.Runner(loop_factory=asyncio.new_event_loop)


def _run(coroutine):
    return _runner().run(coroutine)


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


def typed_notes(data):
    translate, typed = _language_and_text(data)
    logbook = Logbook.new(Profile.in_memory())
    logbook.add("players: Ann, Bob, Cat", "hand: Plum, Green, Rope, Dagger, Hall, Study")
    reply = Interpreter(logbook, counts=False, translate=translate).take(typed)
    assert_harmless(*wrapped(reply, 80))
    assert not logbook.bad_line


@cache
def _desk():
    view = View([*seen_by(0, ROLLED.events), ROLLED.prompt])
    profile = Profile.in_memory()
    seat = profile.seats.open(Invite("host", 1), "Ann")
    table = SimpleNamespace(view=view, name="Ann", _session=SimpleNamespace(seat=seat))
    return Dispatcher(TableModel(JoinedTable(table, Notepad(view, seat, profile.settings), None)))


def typed_command(data):
    translate, typed = _language_and_text(data)
    _desk().model.notepad.settings.remember(language=translate.language)
    assert_harmless(*map(translate, _run(_desk().run(typed)).lines))


def refusal(data):
    try:
        packed = codec.pack(msgspec.json.decode(data, type=Error))
    except (ValueError, RecursionError, OverflowError):  # no server could send it
        return
    with suppress(Misbehaved):
        (read,) = codec.read_frame(codec.frame([packed]))
        assert_harmless(*(translator_for(language)(read.text) for language in languages()))


def _socket_with(frame):
    """Returns a stand-in for a WebSocket on which this binary frame has arrived."""

    async def receive():
        return SimpleNamespace(type=WSMsgType.BINARY, data=frame)

    async def send_bytes(reply):
        assert len(reply) == noise.KEY_BYTES + noise.TAG_BYTES

    return SimpleNamespace(receive=receive, send_bytes=send_bytes)


def _page_sending(frame):
    ciphers = noise.CipherState(_KEY), noise.CipherState(_KEY)
    return PageSocket(EncryptedSocket(_socket_with(frame), *ciphers))


def _encrypted(plaintext):
    return noise.CipherState(_KEY).encrypt(plaintext)


def page_handshake(data):
    with suppress(ConnectionError):
        _run(EncryptedSocket.accept(_socket_with(data)))
        assert len(data) == noise.KEY_BYTES


def page_frame(data):
    assert bool(_run(_page_sending(data).next_tap())) == (data == _encrypted(_TAP))


def page_hello(data):
    if hello := _run(_page_sending(_encrypted(data)).hello()):
        assert best_language(hello.languages) in languages() and hello.time_zone
        assert_harmless(*filter(None, read_pasted_code(hello.link)))


def page_tap(data):
    if tap := _run(_page_sending(_encrypted(data)).next_tap()):
        assert all(text.encode().decode() == text for text in (tap.key, *tap.values.values()))


def alert_address(data):
    own_hosts = [("ntfy.example", None), ("::1", 8080)]
    with suppress(Refusal):
        endpoint = read_endpoint(data.decode(errors="replace"), own_hosts)
        parts = urlsplit(endpoint.url)
        services = [("ntfy.sh", None), ("discord.com", None), ("hooks.slack.com", None)]
        assert (parts.hostname, parts.port) in (*own_hosts, *services)
        assert read_endpoint(endpoint.url, own_hosts) == endpoint


def bot_reply(data):
    bot = BotProcess.__new__(BotProcess)  # with no process behind it
    bot._news, bot._end = [], lambda: None
    bot._process = SimpleNamespace(stdin=BytesIO(), stdout=BytesIO(data))
    try:
        move = bot.move()
    except BotFailed as failure:
        assert_harmless(str(failure))
    else:
        assert codec.read_intent(codec.unpack(codec.pack(move))) == move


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
_TYPED = [
    *(
        f"{language} {translator_for(language)(action.word_to_type)}"
        for language in languages()
        for action in ACTIONS.values()
    ),
    *(f"en {line}" for line in _COMMANDS.split("|")),
    *(
        f"{language} {ask(ACTIONS[word].word_to_type)} {ask(label('plum'))}, {ask(label('rope'))}"
        for language, ask in zip(languages(), map(translator_for, languages()), strict=True)
        for word in ("suggest", "accuse", "mark", "why")
    ),
]
_NOTES = [
    "en Ann: white gun lounge -> Bob passes, Cat shows gun\nnothing\nwhy gun\nundo\nsheet",
    "en Bob has gun or wrench\nedit 4 Cat has gun\ndelete 4\nlog\nBob accuses wh re lo wrong\nwins",
    "en Ann: white gun lounge -> nobody\nann white gun lounge nobody\nyes\nhint lounge\nhelp",
    "de Ich: White, Rope, Hall -> niemand\nBob hat Wrench oder Lounge\nwarum Rope\nzurück",
    "es Ann: White, Rope, Hall -> nadie\nBob tiene Wrench o Lounge\nayuda",
    "fr Ann: White, Rope, Hall -> personne\nBob accuse White Wrench Lounge faux\naide",
]
_PICKED = msg(
    "{name} has picked {character}. Pick another.", name="Ann", character=full_name("plum")
)
_HOURS_LEFT = plural(
    "You have {count} hour left to move, {name}.",
    "You have {count} hours left to move, {name}.",
    2,
    name="Ann",
)
_REFUSALS = [
    _PICKED,
    joined([_PICKED, _HOURS_LEFT]),
    msg("{typed} could be {cards}.", typed="l", cards=listed([label("lounge"), "x"], "or")),
    msg("A command can have at most {most:,} characters.", most=5000),
]
_KEY = bytes(range(noise.KEY_BYTES))
_TAP = b'{"key": "answer", "values": {"name": "Zo\\u00eb", "choice": "play"}}  '
_HELLO = {
    "secret": "a" * 48,
    "link": "ABCDEFGH/abcd-efgh",
    "languages": ["pt-BR", "de-AT", "en"],
    "zone": "Europe/Paris",
    "utc_offset": 60,
    "proof": "b" * 64,
}
_REPLIES = [*({"move": entry.intent} for entry in GAME.entries), {"failure": "It crashed."}]

PARSERS = {
    client_frame: [codec.pack(intent) for intent in _INTENTS],
    server_frame: [
        msgspec.msgpack.encode(seen_by(0, GAME.events)),
        msgspec.msgpack.encode([*seen_by(0, ROLLED.events), ROLLED.prompt]),
    ],
    invite: [b"clue://" + b"A" * 26 + b"@[::1]:7654/CODE", b"wss://clue.example/C", b"host:1/C"],
    record: [write_record(GAME.events)],
    typed_log: [_LOG],
    typed_notes: [lines.encode() for lines in _NOTES],
    typed_command: [line.encode() for line in _TYPED],
    refusal: [msgspec.json.encode(Error("not_allowed", text)) for text in _REFUSALS],
    page_handshake: [_KEY, bytes(noise.KEY_BYTES)],
    page_frame: [_encrypted(_TAP)],
    page_hello: [msgspec.json.encode(_HELLO)],
    page_tap: [_TAP],
    alert_address: [
        b"https://ntfy.sh/topic",
        b"https://ptb.discord.com:443/api/v10/webhooks/1/a-b?wait=true",
        b"https://hooks.slack.com/services/T/B/x",
        b"http://ntfy.example/topic/",
        b"http://[::1]:8080/topic",
    ],
    bot_reply: [len(it).to_bytes(4) + it for it in map(msgspec.msgpack.encode, _REPLIES)],
    announcement: [ServiceInfo(SERVICE, f"table.{SERVICE}", properties=LISTING.properties()).text],
}

"""Turns intents and messages into bytes and back.

A client's frame is one intent, and a server's is a list of messages.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated, Any, get_args

import msgpack
import msgspec
from msgspec import Meta, Raw, Struct

from clue_protocol.errors import Misbehaved, Refusal
from clue_protocol.phrases import as_plain_text
from clue_protocol.text import harmless, quoted
from clue_protocol.wire.events import Envelope, Hand, Peeked, Shown
from clue_protocol.wire.intents import Choose, GameMove, Intent, ShareMark, Show
from clue_protocol.wire.messages import Error, FromServer, Prompt, TeamMark

PROTOCOL_VERSION = 1
SUBPROTOCOL = f"clue.v{PROTOCOL_VERSION}"
TLS_SUBPROTOCOL = "clue.tls"  # of a WebSocket that carries a pinned connection through a tunnel
VERSION_HEADER = "Clue-Protocol"
FINAL_CLOSE = 4000  # the close code after which a client must not reconnect
CLOSED_BY_HOST = 4001  # the close code of a server stopped on purpose; its reason names the host
MOST_IN_FRAME = 1000
NESTING = 8

_INTENTS: dict[str, type[Intent]] = {t.__struct_config__.tag: t for t in get_args(Intent)}
_MESSAGE_TYPES = {t.__struct_config__.tag for t in get_args(FromServer)}
# TLS hides bytes but not lengths, so whatever can carry a secret card has one size.
_PADDED: dict[type, int] = {
    Shown: 64,
    Show: 96,
    Choose: 96,
    ShareMark: 128,
    TeamMark: 128,
    Peeked: 160,
    Envelope: 192,
    Hand: 224,
}
_PADDED_PROMPT = 192


class _Typed(Struct):
    type: str


_encode = msgspec.msgpack.Encoder(enc_hook=as_plain_text).encode
_decode_frame = msgspec.msgpack.Decoder(Annotated[list[Raw], Meta(max_length=MOST_IN_FRAME)]).decode
_decode_type = msgspec.msgpack.Decoder(_Typed).decode
_decode_message = msgspec.msgpack.Decoder(FromServer).decode


def pack(message: FromServer | Intent) -> bytes:
    """Encodes a message or an intent, padded to a fixed size if it can carry a secret."""
    packed = _encode(message)
    size = _PADDED.get(type(message))
    if isinstance(message, Prompt) and (message.may.show or message.may.choose):
        size = _PADDED_PROMPT
    if size is None:
        return packed
    # Adds one to the size of the map, and appends the key `pad` with spaces that fill the rest.
    # The key and the header of its text take 6 bytes.
    spaces = size - len(packed) - 6
    return b"%c%b\xa3pad\xd9%c%b" % (packed[0] + 1, packed[1:], spaces, b" " * spaces)


def frame(packed: Sequence[bytes]) -> bytes:
    """Joins packed messages into a frame, so that each is packed once for all its readers."""
    # 0xdc begins a MessagePack array whose length takes two bytes.
    return b"\xdc%b%b" % (len(packed).to_bytes(2), b"".join(packed))


def read_frame(data: bytes | str) -> list[FromServer]:
    """Decodes a server's frame, and leaves out any message of an unknown type."""
    with reading_server():
        return [message for _, message in split_frame(data) if message is not None]


def split_frame(data: bytes | str) -> Iterator[tuple[Raw, FromServer | None]]:
    """Yields each message's bytes, with the message itself if its type is known."""
    if isinstance(data, str):
        raise Misbehaved("The server sent text, where the protocol has only binary frames.")
    for raw in _decode_frame(data):
        yield raw, _decode_message(raw) if _decode_type(raw).type in _MESSAGE_TYPES else None


@contextmanager
def reading_server() -> Iterator[None]:
    """Turns a failure to decode into `Misbehaved`."""
    try:
        yield
    except (ValueError, TypeError, OverflowError, RecursionError) as error:
        cause = harmless(str(error)[:200])
        raise Misbehaved(f"The server sent a message that cannot be read: {cause}") from None


def _no_extensions(code: int, data: bytes) -> None:
    raise ValueError("extension types are not part of the protocol")


def unpack(data: bytes | str, nesting: int = NESTING) -> object:
    """Decodes a client's frame into plain values. Raises `Refusal`."""
    if isinstance(data, str):
        raise Refusal("malformed", "Send MessagePack in a binary frame, not text.")
    try:
        value = msgpack.unpackb(data, ext_hook=_no_extensions)
    except (ValueError, TypeError, OverflowError):
        raise Refusal("malformed", "That frame is not plain MessagePack.") from None
    check_nesting(value, nesting)
    return value


def check_nesting(value: object, nesting: int = NESTING) -> None:
    level = [value]
    for _ in range(nesting + 1):
        nested = [it for it in level if isinstance(it, dict | list)]
        if not nested:
            return
        level = [item for it in nested for item in (it.values() if isinstance(it, dict) else it)]
    raise Refusal("malformed", f"An intent can be nested at most {nesting} levels deep.")


def read_intent(value: object) -> Intent:
    """Turns a map from MessagePack or JSON into an intent. Raises `Refusal`."""
    kind = value.get("type") if isinstance(value, dict) else None
    if not isinstance(kind, str):
        raise Refusal("malformed", 'An intent is a map with a "type".')
    if kind not in _INTENTS:
        raise Refusal("unknown_type", f"There is no intent of type {quoted(kind)}.")
    try:
        return msgspec.convert(value, _INTENTS[kind])
    except ValueError as error:
        cause = re.sub(r"`\$\.?", "`", harmless(str(error)[:200])).replace("enum value", "value")
        raise Refusal("malformed", f"That {kind} is malformed: {cause}.") from None


def reread(move: GameMove) -> GameMove:
    """Checks a local move's types as a server would, since the rules trust them."""
    try:
        plain = msgspec.to_builtins(move)
    except TypeError:
        raise Refusal("malformed", "That move holds something that cannot be sent.") from None
    return read_intent(plain)  # type: ignore[return-value]


def error_for(refusal: Refusal, sent: Any = None) -> Error:
    """Returns the `error` for a refusal, with the `type` and `n` of what was sent, if any."""
    kind, n = (sent.get("type"), sent.get("n")) if isinstance(sent, dict) else (None, None)
    return Error(
        refusal.code,
        refusal.message,
        intent=harmless(kind[:100]) if kind and isinstance(kind, str) else None,
        n=n if type(n) is int and 0 <= n < 2**53 else None,
    )

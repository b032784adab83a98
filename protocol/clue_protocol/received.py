"""Decodes a server's frame, and notices any field of an event that decoding dropped."""

from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from clue_protocol.phrases import msg
from clue_protocol.text import quoted
from clue_protocol.wire import codec
from clue_protocol.wire.events import Event
from clue_protocol.wire.messages import FromServer

_MOST_UNKNOWN_BYTES = 64 * 1024  # in one message: unpacked, they can take ninety times as much


class Received(NamedTuple):
    """A server's message, with words for the first unknown field in it if it is an event."""

    message: FromServer
    unknown: str | None = None


def receive_frame(data: bytes | str) -> list[Received]:
    """Decodes the messages of a known type in a frame. Raises `Misbehaved` for nonsense."""
    with codec.reading_server():
        frame = codec.split_frame(data)
        return [Received(it, _dropped(raw, it)) for raw, it in frame if it is not None]


def _dropped(raw: msgspec.Raw, message: FromServer) -> str | None:
    if not isinstance(message, Event) or bytes(raw) == (known := codec.pack(message)):
        return None
    if len(raw) > len(known) + _MOST_UNKNOWN_BYTES:
        raise ValueError("too much of it is unknown")
    fields = msgspec.msgpack.decode(raw)
    fields.pop("pad", None)
    return unknown_field(fields, message)


def unknown_field(sent: Any, decoded: object) -> str | None:
    """Names the first field, at any depth, that was dropped in decoding a plain value."""
    if isinstance(decoded, Struct):
        names = decoded.__struct_fields__
        for key in sent:
            if key not in names and key != decoded.__struct_config__.tag_field:
                return msg("a field {key}", key=quoted(str(key)))
        parts = [(sent[name], getattr(decoded, name)) for name in names if name in sent]
    elif isinstance(decoded, tuple | list):
        parts = list(zip(sent, decoded, strict=True))
    elif isinstance(decoded, dict):
        parts = list(zip(sent.values(), decoded.values(), strict=False))
    else:
        return None
    return next(filter(None, (unknown_field(*part) for part in parts)), None)

"""Copies messages, so that nothing a bot does to one reaches the referee or another bot."""

from typing import TypeVar

import msgspec
from msgspec.structs import replace

from clue_protocol.wire.events import Ended, Entry, Played, Started
from clue_protocol.wire.messages import Lobby, Message, Prompt

M = TypeVar("M", bound=Message)


def own_copy(message: M) -> M:
    """Returns an equal message that shares no map and no struct with this one."""
    if isinstance(message, Prompt):
        return replace(message, may=replace(message.may))
    if isinstance(message, Ended):  # too long to decode for each bot
        rig, moves = message.rig and replace(message.rig), tuple(map(_own_entry, message.moves))
        return replace(message, room_cards=dict(message.room_cards), rig=rig, moves=moves)
    if isinstance(message, Started | Lobby):
        copy: M = msgspec.msgpack.decode(msgspec.msgpack.encode(message), type=type(message))
        return copy
    return replace(message)


def _own_entry(entry: Entry) -> Entry:
    if isinstance(entry, Played):
        return Played(entry.seat, entry.by, entry.agent, replace(entry.intent))
    return replace(entry)

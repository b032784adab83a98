"""Reads and writes a game's record: JSON Lines, a header and then every event, unhidden."""

import json
from collections.abc import Sequence
from typing import Any, get_args

import msgspec

from clue_protocol.decoding import decode_text
from clue_protocol.errors import ClueError, Unreadable
from clue_protocol.hashes import canonical
from clue_protocol.phrases import msg
from clue_protocol.received import unknown_field
from clue_protocol.rules.versions import is_newer
from clue_protocol.text import harmless, quoted
from clue_protocol.wire.events import Event

RECORD_FORMAT = "clue-record"
RECORD_VERSIONS = (1, 2)
NEWER_RULES = msg("newer rules")
LARGEST_RECORD = 32 * 1024 * 1024
_EVENT_TYPES = {kind.__struct_config__.tag for kind in get_args(Event)}


class Altered(ClueError):
    """A record that was edited or cut short after it was written."""


class NotUnderstood(ClueError):
    """A game with something in it that this version does not know. The text says what."""


class NewerRecord(Unreadable):
    """A record in a format that a later release writes."""


def write_record(events: Sequence[Event]) -> bytes:
    lines = [msgspec.json.encode(event) for event in events]
    version = _version_for(json.loads(lines[0])) if lines else None
    header = msgspec.json.encode({"format": RECORD_FORMAT, "version": version or 1})
    return b"".join(line + b"\n" for line in (header, *lines))


def _version_for(started: object) -> int | None:
    """Returns the version of record that a game needs, or None if this is not a game's start.

    A reader of version 1 would call a game of later rules unfair, so those have version 2.
    """
    rules_version = started.get("rules_version") if isinstance(started, dict) else None
    if type(rules_version) is not int:
        return None
    return 2 if rules_version > 1 else 1


def read_record(data: bytes) -> list[Event]:
    """Returns a record's events. Line ends, spacing and key order make no difference."""
    events, unknown = read_known_part(data)
    if unknown:
        raise NotUnderstood(unknown)
    return events


def read_known_part(data: bytes) -> tuple[list[Event], str | None]:
    """Returns a record's events, and words for the first unknown thing that was left out."""
    if len(data) > LARGEST_RECORD:
        raise Unreadable(
            msg("A record has at most {most} MiB, and this has more.", most=LARGEST_RECORD // 2**20)
        )
    values = _values(decode_text(data).replace("\r\n", "\n").replace("\r", "\n"))
    header = values[0][1] if values else None
    if not isinstance(header, dict) or header.get("format") != RECORD_FORMAT:
        raise Unreadable(
            msg('This is not a record: its first line must say "format": "clue-record".')
        )
    version = header.get("version")
    if type(version) is int and version > RECORD_VERSIONS[-1]:
        raise NewerRecord(
            msg("This record has version {version}. Upgrade clue to read it.", version=version)
        )
    if type(version) is not int or version < 1:
        raise Unreadable(msg("This record's first line gives no version that exists."))
    if header.keys() != {"format", "version"}:
        raise Altered(msg("Something was added to the record's first line."))
    # Before decoding, as newer rules may give an old field a new shape.
    started = values[1][1] if len(values) > 1 else None
    if isinstance(started, dict) and is_newer(started.get("rules_version")):
        raise NotUnderstood(NEWER_RULES)
    if _version_for(started) not in (None, version):
        raise Altered(msg("The version in the record's first line is not that of its game."))
    lines = [_event(line, value) for line, value in values[1:]]
    events = [event for event, _ in lines if event]
    return events, next((unknown for _, unknown in lines if unknown), None)


def _no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(dict(pairs)) != len(pairs):
        raise Altered(msg("A key is given twice, so the record says two things at once."))
    return dict(pairs)


def _values(text: str) -> list[tuple[int, Any]]:
    """Returns each JSON value with its line's number. An editor may spread one over several."""
    decoder = json.JSONDecoder(object_pairs_hook=_no_repeats)
    values: list[tuple[int, Any]] = []
    start = end = 0
    line = 1
    while True:
        previous, start = start, end
        while start < len(text) and text[start].isspace():
            start += 1
        if start == len(text):
            return values
        line += text.count("\n", previous, start)
        try:
            value, end = decoder.raw_decode(text, start)
        except (ValueError, RecursionError):
            if values and "\n" not in text[start:].rstrip():
                raise Altered(
                    msg("The record is cut short or damaged, in its last line ({line}).", line=line)
                ) from None
            raise Unreadable(msg("Line {line} is not JSON.", line=line)) from None
        values.append((line, value))


def _event(line: int, value: object) -> tuple[Event | None, str | None]:
    """Returns what is known of a line, and words for what is not."""
    kind = value.get("type") if isinstance(value, dict) else None
    if isinstance(kind, str) and kind not in _EVENT_TYPES:
        return None, msg("an event {kind}", kind=quoted(kind))
    try:
        event: Event = msgspec.convert(value, Event)
        unchanged = canonical(event) == canonical(value)
    except (ValueError, RecursionError) as error:
        raise Altered(
            msg(
                "Line {line} is no event of a game: {cause}.",
                line=line,
                cause=harmless(str(error)[:200]),
            )
        ) from None
    if unchanged:
        return event, None
    if unknown := unknown_field(value, event):
        return event, unknown
    raise Altered(msg("Line {line} has had a field added or taken away.", line=line))

import json

import pytest

from clue_protocol.errors import Unreadable
from clue_protocol.fairness.audit import audit_record
from clue_protocol.fairness.record import LARGEST_RECORD, NotUnderstood, read_record, write_record
from clue_protocol.options import Options
from tests.offline import new_match, played_out

RECORD = write_record(played_out(new_match(2, Options(clue_cards=True)), moves=25).events)
LINES = RECORD.decode().splitlines()
VALUES = [json.loads(line) for line in LINES]


def verdict(values):
    return audit_record("\n".join(map(json.dumps, values)).encode())[0]


@pytest.mark.parametrize(
    "saved",
    [
        RECORD.replace(b"\n", b"\r\n"),
        RECORD.replace(b"\n", b"\r"),
        b"\xef\xbb\xbf" + RECORD,
        RECORD.decode().encode("utf-16"),
        b"\n \n" + RECORD.replace(b"\n", b" \n\n"),
        RECORD.rstrip(),
        "\n".join(json.dumps(value, sort_keys=True, indent=2) for value in VALUES).encode(),
    ],
    ids=["crlf", "cr", "bom", "utf-16", "blank lines", "no last break", "reformatted"],
)
def test_a_record_that_has_been_through_an_editor_still_holds(saved):
    assert audit_record(saved)[0] == audit_record(RECORD)[0]
    assert audit_record(saved)[0].verdict == "fair"


def altered(value):
    """Every way to change one thing in it."""
    match value:
        case dict():
            yield {**value, "extra": 1}
            for key, item in value.items():
                yield {k: v for k, v in value.items() if k != key}
                yield from ({**value, key: other} for other in altered(item))
        case list():
            yield value[:-1] if value else [0]
            for at, item in enumerate(value):
                yield from ([*value[:at], other, *value[at + 1 :]] for other in altered(item))
        case bool():
            yield from (not value, int(value))
        case int():
            yield value ^ 1
        case str():
            yield (
                "01"[value[0] == "0"] + value[1:]
                if len(value) > 60
                else "hall"
                if value != "hall"
                else "rope"
            )
        case None:
            yield 1


def test_any_one_change_fails():
    changes = [(at, line) for at in range(1, len(VALUES)) for line in altered(VALUES[at])]
    assert len(changes) > 800
    for at, line in changes:
        assert not verdict([*VALUES[:at], line, *VALUES[at + 1 :]]).ok, line


def test_any_line_dropped_doubled_or_swapped_fails():
    for at in range(1, len(VALUES)):
        before, (line, *after) = VALUES[:at], VALUES[at:]
        assert not verdict([*before, *after]).ok
        assert not verdict([*before, line, line, *after]).ok
        assert not after or not verdict([*before, after[0], line, *after[1:]]).ok


@pytest.mark.parametrize("kept", [len(LINES[0]) + 1, 500, len(RECORD) // 2, len(RECORD) - 3])
def test_a_record_cut_short_fails(kept):
    assert not audit_record(RECORD[:kept])[0].ok


def test_a_game_that_was_never_opened_is_not_verified():
    assert verdict(VALUES[:-1]).verdict == "not_verified"


def test_a_key_given_twice_and_a_changed_header_fail():
    assert not audit_record(RECORD.replace(b'"winner":', b'"winner":1,"winner":'))[0].ok
    assert not verdict([{**VALUES[0], "winner": "Ann"}, *VALUES[1:]]).ok


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a record"),
        (b"Dear Ann,\n" + RECORD, "Line 1 is not JSON"),
        (RECORD.replace(b'"version":1', b'"version":3', 1), "version 3. Upgrade"),
        (b"\x81\x8d\x00", "not plain text"),
        (b"[" * 100_000, "not JSON"),
        (b" " * (LARGEST_RECORD + 1), "at most 32 MiB"),
    ],
    ids=range(6),
)
def test_what_cannot_be_read_gets_the_cause(data, cause):
    with pytest.raises(Unreadable, match=cause):
        audit_record(data)


@pytest.mark.parametrize(("options", "version"), [(Options(), 1), (Options(dice=1), 2)])
def test_a_record_has_the_lowest_version_that_can_hold_its_game(options, version):
    record = write_record(played_out(new_match(3, options), moves=5).events)
    assert record.startswith(b'{"format":"clue-record","version":%d}\n' % version)
    assert audit_record(record)[0].ok
    other = record.replace(b'"version":%d' % version, b'"version":%d' % (3 - version), 1)
    assert "not that of its game" in audit_record(other)[0].summary


@pytest.mark.parametrize("version", [0, "1", None])
def test_a_version_that_never_existed_is_refused(version):
    with pytest.raises(Unreadable, match="no version that exists"):
        verdict([{**VALUES[0], "version": version}, *VALUES[1:]])


@pytest.mark.parametrize(
    ("values", "unknown"),
    [
        ([VALUES[0], {**VALUES[1], "rules_version": 99, "seats": 0}], "newer rules"),
        ([*VALUES[:3], {"type": "weather"}, *VALUES[3:]], 'an event "weather"'),
        ([*VALUES[:-1], {**VALUES[-1], "bell": 1}], 'a field "bell"'),
    ],
)
def test_a_record_with_something_unknown_is_neither_fair_nor_read_in_part(values, unknown):
    data = "\n".join(map(json.dumps, values)).encode()
    audit, events = audit_record(data)
    assert audit.verdict == "not_verified" and unknown in audit.summary and not events
    with pytest.raises(NotUnderstood, match=unknown):
        read_record(data)


def test_a_record_reads_back_as_it_was_written():
    assert write_record(read_record(RECORD)) == RECORD


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ({"type": "turn"}, "Line 4 is no event of a game"),
        ({"type": "shown", "seat": 0, "to": 1}, "Line 4 has had a field added or taken away"),
    ],
)
def test_a_line_that_no_referee_wrote_is_named(line, cause):
    assert cause in verdict([*VALUES[:3], line, *VALUES[3:]]).summary

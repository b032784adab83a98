import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest

import clue_protocol
from clue_protocol.hashes import canonical
from clue_protocol.listing import Listing, listed_options
from clue_protocol.options import OptionChanges, Options, needed_version

RELEASED = ("speed", True, "corners", True, 30, 0.5, "notes")


def test_the_released_options_keep_their_order_and_bytes():
    assert canonical(Options()) == (
        b'{"bot_seconds":1,"clue_cards":false,"max_help":"full","room_cards":"random",'
        b'"rules":"standard","teams":false,"turn_seconds":null}'
    )
    options = OptionChanges(*RELEASED).applied_to(Options())
    assert options == Options(*RELEASED)
    assert msgspec.json.encode(options) == (
        b'{"rules":"speed","clue_cards":true,"room_cards":"corners","teams":true,'
        b'"turn_seconds":30,"bot_seconds":0.5,"max_help":"notes"}'
    )
    assert needed_version(options) == 1
    assert msgspec.json.encode(OptionChanges(teams=False)) == b'{"teams":false}'


@pytest.mark.parametrize(
    ("given", "kept"), [(0, b"null"), (0.0001, b"null"), (30.0, b"30"), (0.12345, b"0.123")]
)
def test_a_time_has_one_spelling(given, kept):
    options = OptionChanges(turn_seconds=given).applied_to(Options(turn_seconds=5))
    assert msgspec.json.encode(options.turn_seconds) == kept


def test_a_listing_has_the_keys_that_the_release_requires():
    options = listed_options(Options(teams=True, turn_seconds=30))
    properties = Listing("CODE", "A" * 26, "Ann", 1, 6, "lobby", options).properties()
    assert options == Options(teams=True)
    assert list(properties.items())[6:] == [
        ("rules", "standard"),
        ("clue_cards", "False"),
        ("room_cards", "random"),
        ("teams", "True"),
    ]


ADDED = """
    candles: Literal[300, 1] | Absent = _declare(
        default=300,
        label="Candles",
        help="How many are lit.",
        phrase=lambda candles: f"{candles} candle",
        rules_version=99,
        classic=1,
    )
"""
PROBE = """
import json
from click.testing import CliRunner
from clue_client.cli.commands import clue
from clue_client.actions.options import VALUES, read_options
from clue_client.table.options import mid_game_rows
from clue_client.table.ways_to_play import Circumstances, game_rows
from clue_client.text.story import describe_options
from clue_protocol.hashes import canonical
from clue_protocol.listing import Listing, listed_options, read_listing
from clue_protocol.options import Options, needed_version
from clue_protocol.wire.schema import json_schema

def more(is_solo):
    return game_rows(lambda: Circumstances(one, 4, True, is_solo), print)[-1].page()

def flagged(*flags):
    command = clue.get_command(None, "simulate")
    command.callback = lambda options, **others: options.candles
    return command.main(["--players", "a,b", *flags], standalone_mode=False)

one = read_options(["candles=1"]).applied_to(Options())
listing = Listing("CODE", "A" * 26, "Ann", 1, 6, "lobby", listed_options(one))
heard = read_listing({k.encode(): v.encode() for k, v in listing.properties().items()})
print(json.dumps({
    "set": one.candles,
    "completion": VALUES["candles"],
    "help": [
        "--candles [300|1]" in CliRunner().invoke(clue, [command, "--help"]).output
        for command in ("play", "host", "simulate")
    ],
    "flags": [flagged("--candles=1"), flagged("--classic"), flagged("--classic", "--candles=300")],
    "rows": [
        "Candles" in [row.label for row in rows]
        for rows in (more(False), more(True), mid_game_rows(one, print))
    ],
    "sentences": [describe_options(Options()), describe_options(one)],
    "listing": heard.options.candles,
    "schema": [json_schema()["$defs"][name]["properties"]["candles"]["enum"]
               for name in ("Options", "OptionChanges")],
    "versions": [needed_version(Options()), needed_version(one)],
    "hashed": [b"candles" in canonical(each) for each in (Options(candles=int("300")), one)],
}))
"""


def test_a_new_option_needs_only_its_declaration(tmp_path):
    copy = shutil.copytree(Path(clue_protocol.__file__).parent, tmp_path / "clue_protocol")
    source, end = (copy / "options.py").read_text("utf-8"), "\n\ndef _declared_options"
    (copy / "options.py").write_text(source.replace(end, ADDED + end), "utf-8")
    found = subprocess.check_output(
        [sys.executable, "-c", PROBE], env={**os.environ, "PYTHONPATH": str(tmp_path)}
    )
    assert json.loads(found) == {
        "set": 1,
        "completion": ["300", "1"],
        "help": [True, True, True],
        "flags": [1, 1, 300],
        "rows": [True, True, False],
        "sentences": ["standard rules", "standard rules, 1 candle"],
        "listing": 1,
        "schema": [[1, 300], [1, 300]],
        "versions": [1, 99],
        "hashed": [False, True],
    }


def test_the_list_of_commands_imports_no_declarations():
    script = (
        "import sys; from clue_client.cli.commands import clue; "
        "clue(['--help'], standalone_mode=False); "
        "assert 'msgspec' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)

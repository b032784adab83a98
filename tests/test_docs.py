"""The manual is held to the code, and its examples are run."""

import json
import re
import shlex
import subprocess
import sys
import tomllib
from dataclasses import asdict
from typing import get_args

import pytest

import clue_client
from clue_client.actions.catalogue import ACTIONS
from clue_protocol.errors import ErrorCode
from clue_protocol.options import Options
from clue_server.limits import Limits
from tests.command import LOOPBACK, ROOT, run

EXAMPLES = ROOT / "scripts/examples"


def page(name):
    [path] = ROOT.glob(f"docs/*/{name}.md")
    return path.read_text("utf-8")


def rows(name, *headings):
    """The second cell of each row under these headings, by the word in its first."""
    sections = [part for part in page(name).split("\n## ") if part.startswith(headings)]
    return dict(re.findall(r"^\| `(\w+)` \|(.*?)\|", "".join(sections), re.M))


@pytest.mark.parametrize(
    ("union", "headings"), [("Intent", ["Intents"]), ("Message", ["Messages", "Events"])]
)
def test_the_protocol_page_has_every_type_and_field_of_the_schema(union, headings):
    parts = json.loads(run("schema").stdout)["$defs"]
    implied = {"type", "prompt", "n"} if union == "Intent" else {"type"}
    schema = {
        kind: set(parts[reference.rpartition("/")[2]]["properties"]) - implied
        for kind, reference in parts[union]["discriminator"]["mapping"].items()
    }
    written = {
        kind: set(re.findall(r"`(\w+)`", cell))
        for kind, cell in rows("protocol", *headings).items()
    }
    assert written == schema


def test_every_error_limit_and_option_is_in_the_manual():
    codes = re.findall(r"^\| (`.*?`) \|", page("protocol").partition("\n## Errors")[2], re.M)
    assert sorted(re.findall(r"\w+", " ".join(codes))) == sorted(get_args(ErrorCode))
    assert {name: float(n) for name, n in rows("limits", "Limits").items()} == asdict(Limits())
    assert set(rows("rules", "Options")) == set(Options.__struct_fields__)


def test_the_typed_commands_that_the_manual_shows_exist():
    section = page("terminal").partition("## Typed commands")[2].partition("## Completing")[0]
    shown = set(re.findall("`([a-z]+)", section)) - {"clue"}
    assert shown and shown <= set(ACTIONS)


@pytest.mark.parametrize(
    "path", [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))], ids=lambda p: p.name
)
def test_links_lead_somewhere(path):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", path.read_text("utf-8")):
        there = path.parent / target if target else path
        assert there.exists(), target
        if anchor:
            headings = re.findall("^#+ (.*)", there.read_text("utf-8"), re.M)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


def test_the_architecture_lists_the_layers_of_the_import_contracts():
    tools = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]
    layers = [
        set(layer.split(" | ")) - {"__main__"}
        for contract in tools["importlinter"]["contracts"]
        for layer in contract.get("layers", ())
    ]
    lines = re.findall("^- (`.*?`): ", page("architecture"), re.M)
    listed = [set(re.findall(r"`(\w+)", line)) for line in lines]
    assert sorted(map(sorted, listed)) == sorted(map(sorted, layers))


async def test_the_public_names_that_the_manual_lists_exist(live):
    table, _ = await live.game(2)
    manual = page("scripting") + page("bots")
    things = {"Table": table, "View": table.view, "Sheet": table.sheet, "Game": clue_client.Game}
    for owner, thing in things.items():
        listed = re.search(rf"^\| of a `{owner}` .*?\n\n", manual, re.M | re.S)
        first_cells = " ".join(re.findall(r"^\| (`.*?) \|", listed[0], re.M))
        names = set(re.findall(r"`([a-z_]+)[`(]", first_cells))
        assert names and names <= set(dir(thing))
    assert all(hasattr(clue_client, name) for name in clue_client.__all__)


def test_the_python_in_the_manual_is_the_examples():
    sources = [path.read_text() for path in EXAMPLES.glob("*.py")]
    blocks = re.findall("```python\n(.*?)```", page("scripting") + page("bots"), re.S)
    assert blocks and all(any(block in source for source in sources) for block in blocks)


@pytest.mark.parametrize("line", re.findall("^clue (simulate .*)", page("scripting"), re.M))
def test_the_example_bots_play_in_the_arena(line):
    result = json.loads(run(*shlex.split(line), "--seed", 1, "--json", cwd=EXAMPLES).stdout)
    assert sum(result["wins"]) == result["games"] == 100 and result["wins"][0] > 10


def python(*arguments):
    return subprocess.Popen(
        [sys.executable, *arguments], cwd=EXAMPLES, stdout=subprocess.PIPE, text=True
    )


def test_the_search_bot_beats_normal():
    line = re.search("^clue (simulate .*search_bot.*)", page("bots"), re.M)[1]
    result = json.loads(run(*shlex.split(line), "--games", "36", "--json", cwd=EXAMPLES).stdout)
    assert not result["forfeits"] and result["wins"][0] > max(result["wins"][1:])


def test_the_learning_example_plays_a_game():
    rewards = python("learning.py").communicate()[0].split()[1::2]
    assert sorted(rewards) in (["-1", "-1", "-1"], ["-1", "-1", "1"])


def test_the_examples_play_at_a_live_table(start):
    server = start("serve", *LOOPBACK, "--json").next("ready")["invite"]
    assert "Fair game" in python("own_table.py", server).communicate()[0]

    owner = start("pipe", server, "--name", "Ann", "--create", "--watch")
    invite = owner.next("seated")["invite"]
    line = re.search("^clue (bot .*)", page("scripting"), re.M)[1].replace("INVITE", invite)
    bot, bare = start(*shlex.split(line), cwd=EXAMPLES), python("bare_client.py", invite)
    while len(owner.next("lobby")["seats"]) < 2:
        pass
    owner.send(type="start")
    assert "won! Fair game" in bot.sees("Fair game")
    assert bare.communicate()[0].split()[2:] == owner.next("ended")["envelope"]


def test_the_fixture_example_passes():
    assert (
        "1 passed"
        in python("-m", "pytest", "-p", "no:cacheprovider", "test_with_a_server.py").communicate()[
            0
        ]
    )

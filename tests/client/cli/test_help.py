"""The order of a command's help."""

import re

from click.testing import CliRunner

from clue_client.cli import clue


def test_a_hosts_flags_come_first_and_a_servers_apart():
    text = CliRunner().invoke(clue, ["host", "--help"]).output
    sections = re.split("\nThe game:|\nThe server:", text)
    own, game, server = (set(re.findall(r"^  (--[\w-]+)", it, re.MULTILINE)) for it in sections)
    assert own >= {"--new", "--name", "--browser", "--internet", "--tunnel"}
    assert game >= {"--teams", "--classic", "--option"}
    assert server >= {"--on", "--bind", "--cert", "--trusted-proxy", "--limit"}

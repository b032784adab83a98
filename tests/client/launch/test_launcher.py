"""The ways to a table, with no front end."""

import pytest

from clue_client import ClueError, OptionChanges
from clue_client.connection import discovery
from clue_client.launch.launcher import Launcher
from clue_client.launch.settings import LaunchSettings
from clue_client.storage.profile import Profile
from clue_protocol.invite import read_invite
from tests.command import LOOPBACK, run
from tests.live import caught_up
from tests.ports import reserved_port


class NoQuestions:
    """An asker that fails if it is used."""


async def test_a_client_that_can_start_no_server_opens_a_table_and_joins_one(live, clue_home):
    server = await live.start(password="sesame")
    ann = LaunchSettings(Profile.in_memory(), "Ann", server=server.local, password="sesame")
    bob = LaunchSettings(Profile.in_memory(), "Bob")
    async with Launcher(ann) as host, Launcher(bob) as guest:
        opened = await host.host(NoQuestions(), OptionChanges(rules="speed"))
        joined = await guest.join(NoQuestions(), opened.invites[0])
        await caught_up(joined.table)
        lobby = joined.table.view.lobby
        assert (lobby.owner_name, lobby.options.rules) == ("Ann", "speed")
        with pytest.raises(ClueError, match="cannot start a server"):
            await guest.play(NoQuestions(), 3, "easy", OptionChanges())
    assert not clue_home.exists()


async def test_nothing_looks_at_the_lan_unless_the_settings_allow_it(monkeypatch):
    monkeypatch.setattr(discovery, "browsing", lambda changed: pytest.fail("It looked."))
    async with Launcher(LaunchSettings(Profile.in_memory())).browsing(print):
        pass


def test_a_hosted_table_is_resumed_with_its_settings(start, tmp_path):
    (tmp_path / "password").write_text("sesame")
    flags = ("--password-file", tmp_path / "password", "--limit", "name_length=4")
    old = start("host", "--text", "--name", "Ann", *LOOPBACK, "--port", reserved_port(), *flags)
    invite = old.sees("clue join").split()[-1]
    old.kill()

    new = start("host", "--text", *LOOPBACK, "--limit", "name_length=5")
    new.sees("Go on with Ann's own table")
    new.type("yes")
    assert new.sees("clue join").split()[-1] == invite
    server = read_invite(invite).to("")
    assert "password" in run("pipe", server, "--name", "Bob", "--create").stderr
    assert run("pipe", invite, "--name", "Bobby").returncode == 0
    assert "5" in run("pipe", invite, "--name", "Robert").stderr

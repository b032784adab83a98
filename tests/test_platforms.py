"""What Windows and macOS do differently. scripts/wine.py runs these where most of them bite."""

import asyncio
import logging
import os
import ssl
import sys
from asyncio import proactor_events
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
import truststore
from prompt_toolkit.input import DummyInput
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from clue_client.connection import dial
from clue_client.hosting import bot_pool
from clue_client.storage.folder import DiskFolder
from clue_client.ui.surrogates import join_surrogates
from clue_protocol import flush
from clue_protocol.invite import Invite
from tests.command import LOOPBACK, run

windows_only = pytest.mark.skipif(sys.platform != "win32", reason="only Windows has .cmd files")


def test_three_windows_save_and_read_one_record_at_once(tmp_path):
    def save_often(folder):
        for _ in range(60):
            folder.write("game.jsonl", b"whole")
            assert folder.read("game.jsonl") == b"whole"

    with ThreadPoolExecutor(3) as windows:
        list(windows.map(save_often, [DiskFolder(tmp_path) for _ in range(3)]))
    assert os.listdir(tmp_path) == ["game.jsonl"]


def test_the_halves_of_an_emoji_are_joined_whether_typed_or_pasted():
    high, low = "\ud83d", "\udd2a"
    reads = [
        [KeyPress(high), KeyPress(low), KeyPress("a"), KeyPress(high)],
        [KeyPress(low), KeyPress(Keys.BracketedPaste, f"b{high}{low}"), KeyPress(low)],
    ]
    keyboard = DummyInput()
    keyboard.read_keys = lambda: reads.pop(0)
    join_surrogates(keyboard)
    typed = [press.data for _ in range(2) for press in keyboard.read_keys()]
    assert typed == ["🔪", "a", "🔪", "b🔪", "\ufffd"]


def test_hint_and_a_hard_bot_work_while_a_pipe_is_being_read(start):
    host = start("host", "--text", *LOOPBACK, "--name", "Ann", "--help-level", "full")
    # Ann starts, and one die reaches no room, so nobody can win before a bot has rolled.
    host.type("pick scarlett", "set first_turn scarlett", "set dice 1")
    host.type("set bot_seconds 0", "bot hard", "bot hard", "start")
    host.sees("Your hand")
    host.type("hint")
    host.sees("should leave")
    host.type("resign", "yes")
    host.sees("You rolled")
    host.sees(" rolled ")


@pytest.mark.parametrize(("encoding", "tick"), [("", "✓"), ("cp1252", "YES")])
def test_a_piped_sheet_keeps_its_ticks_and_crosses(start, monkeypatch, encoding, tick):
    monkeypatch.setenv("PYTHONIOENCODING", encoding)
    player = start("play", "--text", "--name", "Ann")
    player.sees("Your hand")
    player.type("notes grid")
    assert "?" not in player.sees(tick, "  ?")


@windows_only
def test_a_bot_in_a_batch_file_is_started_by_its_bare_name(tmp_path, monkeypatch):
    folder = tmp_path / "my bots"
    folder.mkdir()
    (folder / "mybot.cmd").write_text(f'@echo %1> "{tmp_path / "said"}"\n')
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")
    run("simulate", "--players", "exec:mybot hello,easy", "--games", 1)
    assert (tmp_path / "said").read_text().strip() == "hello"


def test_a_mac_is_asked_to_flush_its_drives_cache(tmp_path, monkeypatch):
    fcntl = Mock(F_FULLFSYNC=51)
    monkeypatch.setitem(sys.modules, "fcntl", fcntl)
    monkeypatch.setattr(flush, "sys", SimpleNamespace(platform="darwin"))
    DiskFolder(tmp_path).write("seat", b"token")
    DiskFolder(tmp_path).append("seat", b"move", durable=True)
    assert [call.args[1] for call in fcntl.fcntl.call_args_list] == [51, 51]


async def test_sqlite_asks_a_mac_for_the_same(live):
    database = (await live.start()).context.store._db
    assert database.execute("PRAGMA fullfsync").fetchone() == (1,)


async def test_the_system_judges_a_certificate_and_refuses_a_self_made_one(live, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE", raising=False)
    monkeypatch.delenv("SSL_CERT_DIR", raising=False)
    monkeypatch.setattr(dial, "_tls", dial._tls.__wrapped__)
    context = dial._tls(authorities=True)
    assert type(context) is truststore.SSLContext
    assert (context.verify_mode, context.check_hostname) == (ssl.CERT_REQUIRED, True)
    with pytest.raises(dial.Unreachable, match="does not accept"):
        await dial.dial(Invite("127.0.0.1", (await live.start()).port, authorities=True))


@pytest.mark.parametrize(("error", "logged"), [(ConnectionResetError, False), (KeyError, True)])
async def test_a_reset_in_the_windows_event_loop_logs_no_traceback(live, caplog, error, logged):
    await live.open()
    loop, socket = asyncio.get_running_loop(), Mock()
    socket.shutdown = _raiser(error)
    transport = proactor_events._ProactorBasePipeTransport(loop, socket, Mock())
    transport.close()
    await asyncio.sleep(0)
    transport._sock = None
    assert any(record.levelno == logging.ERROR for record in caplog.records) == logged


def _raiser(error):
    """Raises with no frame of its own, as a socket's method does."""
    failed = asyncio.get_running_loop().create_future()
    failed.set_exception(error())
    return partial(next, map(asyncio.Future.result, [failed]))


def test_a_computer_with_many_cores_gets_a_pool_that_windows_allows(monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 128)
    with bot_pool._start_pool() as pool:
        assert pool._max_workers == 61

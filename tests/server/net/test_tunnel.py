"""A tunnel's process. The programs are stand-ins, alone on the PATH, and no address is dialled."""

import asyncio
import os
import re
import shlex
import shutil
import subprocess
import sys
import time
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

from clue_protocol.errors import ClueError
from clue_server.net.tunnel import supervisor
from clue_server.net.tunnel.providers import choose_provider
from tests.server.net import cloudflared

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-ins are shell scripts")

PIN = "A" * 26
REAL_SSH = shutil.which("ssh")
CLOUDFLARED = f'exec {shlex.join([sys.executable, "-I", cloudflared.__file__])} "$0.origin" "$@"'
SSH = """
[ -f "$3" ] || { echo "Can't open user config file $3"; exit 255; }  # as Git's does, on Windows
echo 'To manage custom domains go to https://admin.localhost.run/'
echo 'a1.lhr.life tunneled with tls termination, https://a1.lhr.life'
read _ <"$0.go"
echo 'b2.lhr.life tunneled with tls termination, https://b2.lhr.life'
read _
"""


@pytest.fixture(autouse=True)
def install(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(supervisor, "RESTART_SECONDS", (0,))
    monkeypatch.setattr(supervisor, "RETRY_SECONDS", 0)

    def install(name, script):
        (program := tmp_path / name).write_text(f'#!/bin/sh\necho "$@" >"$0.words"\n{script}')
        program.chmod(0o755)
        return program

    return install


async def answers(invite):
    pass


@asynccontextmanager
async def running(provider, check=answers):
    reports = asyncio.Queue()
    tunnel = supervisor.TunnelSupervisor(provider, 4321, PIN, check, reports.put_nowait)
    task = asyncio.create_task(tunnel.run())
    task.add_done_callback(lambda _: task.cancelled() or reports.put_nowait(task.exception()))

    async def next_report():
        return str(await reports.get())

    yield next_report
    task.cancel()
    await asyncio.wait([task])


def test_cloudflared_is_chosen_before_ssh(install):
    with pytest.raises(ClueError, match="neither is installed"):
        choose_provider(None)
    install("ssh", "")
    assert choose_provider(None).name == "localhost.run"
    install("cloudflared", "")
    assert choose_provider(None).name == "Cloudflare"


@pytest.mark.parametrize(
    ("choice", "cause"), [("ssh", 'no program "ssh"'), ("a 'b", "quote"), (" ", "takes")]
)
def test_a_bad_choice_is_explained(choice, cause):
    with pytest.raises(ClueError, match=cause):
        choose_provider(choice)


async def test_cloudflareds_address_is_found_among_its_links(install, tmp_path):
    install("cloudflared", CLOUDFLARED)
    async with running(replace(choose_provider("cloudflared"), settling_seconds=0)) as next_report:
        assert await next_report() == f"wss://one-two.trycloudflare.com:443#{PIN}"
    assert "--url http://127.0.0.1:4321" in (tmp_path / "cloudflared.words").read_text()


@pytest.mark.parametrize(
    ("config", "variables"),
    [
        ("ingress:\n  - service: http://localhost:8123\n", {}),
        ("hello-world: true\n", {}),
        ("", {"TUNNEL_HELLO_WORLD": "true"}),
        ("", {"TUNNEL_BASTION": "true"}),
        ("", {"TUNNEL_NAME": "home"}),
    ],
)
async def test_cloudflared_publishes_our_port_whatever_its_user_has_set(
    install, tmp_path, monkeypatch, config, variables
):
    (tmp_path / ".cloudflared").mkdir()
    (tmp_path / ".cloudflared/config.yml").write_text(config)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    install("cloudflared", CLOUDFLARED)
    async with running(replace(choose_provider("cloudflared"), settling_seconds=0)) as next_report:
        await next_report()
    assert (tmp_path / "cloudflared.origin").read_text() == "http://127.0.0.1:4321"


@pytest.mark.parametrize(("registers", "exists"), [(1, 4.5), (1, 8), (12, 13)])
async def test_no_resolver_is_asked_for_cloudflareds_name_before_it_exists(
    install, tmp_path, monkeypatch, registers, exists
):
    second = 0.02  # the times are from when the name is printed, and run 50 times as fast
    monkeypatch.setenv("REGISTERS_AFTER", str(registers * second))
    monkeypatch.setattr(supervisor, "OPENING_SECONDS", -1)
    install("cloudflared", CLOUDFLARED)
    registered, misses = tmp_path / "cloudflared.origin.registered", set()

    async def resolve_and_remember_misses(invite):
        age = time.time() - float(registered.read_text()) if registered.exists() else -1
        if invite.host in misses or age < (exists - registers) * second:
            misses.add(invite.host)
            raise ClueError(f"No computer is called {invite.host}.")

    real = choose_provider("cloudflared")
    provider = replace(real, settling_seconds=real.settling_seconds * second)
    async with running(provider, resolve_and_remember_misses) as next_report:
        assert await next_report() == f"wss://one-two.trycloudflare.com:443#{PIN}"


async def test_cloudflared_opens_where_udp_is_blocked(install, monkeypatch):
    monkeypatch.setenv("UDP_BLOCKED", "1")
    install("cloudflared", CLOUDFLARED)
    async with running(replace(choose_provider("cloudflared"), settling_seconds=0)) as next_report:
        assert "one-two.trycloudflare.com" in await next_report()


async def test_cloudflareds_rate_limit_is_quoted(install, monkeypatch):
    monkeypatch.setenv("RATE_LIMITED", "1")
    install("cloudflared", CLOUDFLARED)
    async with running(choose_provider("cloudflared")) as next_report:
        assert "429 Too Many Requests" in await next_report()


async def test_a_command_of_ones_own_keeps_its_variables(install, monkeypatch):
    monkeypatch.setenv("TUNNEL_NAME", "home")
    install("mine", "echo https://$TUNNEL_NAME.test; read _")
    async with running(choose_provider("mine")) as next_report:
        assert await next_report() == f"wss://home.test:443#{PIN}"


@pytest.mark.skipif(not REAL_SSH, reason="ssh is not installed")
def test_ssh_reads_no_config_file_and_forwards_only_our_port(install):
    install("ssh", "")
    _, *words = choose_provider("ssh").command_for(4321)
    # With -G it prints the settings that it would use, and connects to nothing.
    said = subprocess.run([REAL_SSH, "-G", "-v", *words], capture_output=True, text=True)
    [config] = re.findall(r"Reading configuration data (.+)", said.stderr)
    assert Path(config).is_file() and not Path(config).read_text()
    forwards = re.findall(r"^(?:remote|local|dynamic)forward .*", said.stdout, re.MULTILINE)
    assert forwards == ["remoteforward 80 [127.0.0.1]:4321"]
    assert {"forwardagent no", "forwardx11 no"} <= set(said.stdout.splitlines())


async def test_localhost_run_may_change_its_address(install, tmp_path):
    os.mkfifo(go := tmp_path / "ssh.go")
    install("ssh", SSH)
    async with running(choose_provider("ssh")) as next_report:
        assert await next_report() == f"wss://a1.lhr.life:443#{PIN}"
        go.write_text("\n")
        assert await next_report() == f"wss://b2.lhr.life:443#{PIN}"
    assert "-R 80:127.0.0.1:4321 nokey@localhost.run" in (tmp_path / "ssh.words").read_text()


async def test_a_commands_first_address_is_shown_only_once_it_answers(install):
    install("mine", r"printf '\033[1mhttps://p%s.test:8/\n' $1; echo https://docs.test; read _")
    tried = []

    async def answers_at_last(invite):
        tried.append(str(invite))
        if len(tried) < 3:
            raise ClueError("Not yet.")

    async with running(choose_provider("mine {port}"), answers_at_last) as next_report:
        assert [await next_report()] * 3 == tried == [f"wss://p4321.test:8#{PIN}"] * 3


async def test_a_tunnel_that_never_works_is_given_up_with_its_last_words(install):
    install("mine", r"printf 'Permission denied\007\n'")
    tunnel = supervisor.TunnelSupervisor(choose_provider("mine"), 1, PIN, answers, print)
    with pytest.raises(ClueError, match='It said "Permission denied\ufffd"'):
        await tunnel.run()


async def test_one_that_falls_silent_is_ended_with_all_that_it_started(
    install, tmp_path, monkeypatch
):
    monkeypatch.setattr(supervisor, "CHECK_SECONDS", 0)
    monkeypatch.setattr(supervisor, "SILENCE_SECONDS", -1)
    install("mine", "trap '' TERM; /bin/sleep 100 & echo https://p$!.test; wait")
    children = {}

    async def answers_once(invite):
        if invite in children:
            raise ClueError("Nothing answers.")
        children[invite] = psutil.Process(int(invite.host[1:].removesuffix(".test")))

    async with running(choose_provider("mine"), answers_once) as next_report:
        first = await next_report()
        assert "Nothing answers. Starting it again." in await next_report()
        assert first != await next_report()
    # A killed process closes its output a moment before it ends, so its end has to be waited for.
    ended, alive = await asyncio.to_thread(psutil.wait_procs, children.values(), 60)
    assert len(ended) >= 2 and not alive


async def test_a_tunnel_whose_guard_was_killed_is_still_ended(install, monkeypatch):
    monkeypatch.setattr(supervisor, "_ENDING_SECONDS", 0.1)
    install("mine", "echo https://p$$.test; exec /bin/sleep 100")
    async with running(choose_provider("mine")) as next_report:
        tunnel = psutil.Process(int((await next_report()).split(".")[0].removeprefix("wss://p")))
        tunnel.parent().kill()
    await asyncio.to_thread(tunnel.wait, 60)

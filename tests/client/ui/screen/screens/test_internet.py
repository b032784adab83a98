"""The lobby's key for friends elsewhere, in the real command, with a stand-in for ssh."""

import base64
import re
import sys

import pytest

from clue_protocol.invite import read_invite
from tests.client.ui.screen.emulator import SMALL
from tests.client.ui.screen.process import Process
from tests.command import LOOPBACK
from tests.tunnel import StandInTunnel


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a pseudo-terminal")
async def test_one_question_leads_to_the_tunnel_and_a_key_copies_the_message(tmp_path, monkeypatch):
    tunnel = StandInTunnel(tmp_path, monkeypatch)
    window = await Process(SMALL).start("host", "--name", "Ann", *LOOPBACK)
    try:
        await window.shows("o elsewhere")
        window.press("o")
        await window.shows("use a phone", "localhost.run", "install")
        await window.shows("No: ask my router")
        assert tunnel.pid is None
        window.press("down")
        window.press("enter")
        await window.shows("The tunnel is open", "https://127.0.0.1:", "not used yet")
        window.press("i")
        await window.shows("is copied")
        message = base64.b64decode(re.search("\x1b]52;c;(.*?)\x07", window.written)[1]).decode()
        invite = read_invite(message)
        assert invite.authorities and f"{invite.https_url}/#{invite.code}" in message
        assert "uv tool install" in message
    finally:
        await window.close()

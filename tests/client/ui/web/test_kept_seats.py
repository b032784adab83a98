"""A browser's seat lasts as long as its table does, and comes back with a backup."""

import asyncio
import os
import shutil
import sys
import time

import pytest

from clue_client import Abandon, Notice, Rig, RigGame, Start
from clue_client.environment import default_profile
from clue_client.hosting.page import page_for_server, page_for_table
from clue_client.invitations.browser_link import PageRequest
from clue_client.storage.network import NetworkSettings
from clue_protocol.invite import read_invite
from clue_server.store.backup import back_up
from tests.live import play_out


def make_long_unused(browsers):
    long_ago = time.time() - 181 * 86_400
    for profile in browsers.iterdir():
        os.utime(profile, (long_ago, long_ago))


def names_in(browsers):
    seats = b"".join(path.read_bytes() for path in browsers.glob("*/seats/*.jsonl"))
    return [name for name in ("Mia", "Zoe") if f'"name":"{name}"'.encode() in seats]


async def test_a_long_unused_seat_is_kept_while_the_server_has_its_table(live, site):
    kept, gone = await live.open(), await live.open()
    await site.seat(kept, "Mia"), await site.seat(gone, "Zoe")
    await site.stop()
    await live.server.context.store.delete([read_invite(gone.invite).code])
    make_long_unused(live.settings.data / "browsers")
    async with page_for_server(live.server, live.settings, 0):
        assert names_in(live.settings.data / "browsers") == ["Mia"]


async def test_a_hosts_page_keeps_the_seats_at_the_hosts_other_tables(live, site, clue_home):
    last_year, tonight, strangers = await live.open(), await live.open(), await live.raw()
    await strangers.send(type="hello", name="Sam", create=True)
    strangers.invite = (await strangers.next("seated"))["invite"]
    await site.seat(last_year, "Mia"), await site.seat(strangers, "Zoe")
    await site.stop()
    browsers = shutil.move(live.settings.data / "browsers", clue_home / "browsers")
    make_long_unused(browsers)
    network = NetworkSettings(bind="127.0.0.1")
    request = PageRequest(read_invite(tonight.invite), network, 0, False, default_profile(), None)
    async with page_for_table(request):
        assert names_in(browsers) == ["Mia"]


async def restore_during_a_game(live, site, copy, goes_further=False):
    """Returns Ann, and the secret of Mia's browser, which had rolled when the backup was made."""
    (ann,) = await live.lobby(1)
    mia = await site.seat(ann, "Mia")
    await ann.send(RigGame(Rig(seed=5, first=1, dice=((2, 2),))))
    await ann.send(Start())
    await mia.play(until=lambda key: key.startswith("roll"))
    await mia.send(mia.next_step)
    await mia.sees("rolled 4")
    back_up(live.settings.data, copy)
    if goes_further:
        await ann.send(Abandon())
    await site.stop(), await live.stop()
    shutil.rmtree(live.settings.data)
    shutil.copytree(copy, live.settings.data)
    await live.start(), await site.start()
    return ann, mia.secret


async def test_after_a_restore_a_browser_has_its_seat_and_a_verdict(live, site, tmp_path):
    ann, secret = await restore_during_a_game(live, site, tmp_path / "copy")
    mia = await site.visit(ann, secret)
    await mia.sees("rolled 4")
    (verdict,), _ = await asyncio.gather(play_out([ann]), mia.play())
    assert verdict.ok
    await mia.sees("check out")


async def test_a_browser_is_shown_that_its_game_was_voided(live, site, tmp_path):
    ann, secret = await restore_during_a_game(live, site, tmp_path / "copy", goes_further=True)
    await ann.next(Notice)
    await (await site.visit(ann, secret)).sees("restored from a backup", "ask")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permissions")
async def test_the_seats_in_a_backup_are_private_and_have_no_locks(live, site, tmp_path):
    await site.seat(await live.open(), "Mia")
    back_up(live.settings.data, tmp_path / "copy")
    assert names_in(tmp_path / "copy" / "browsers") == ["Mia"]
    copied = [*(tmp_path / "copy").rglob("*")]
    assert not [path for path in copied if path.stat().st_mode & 0o077 or "lock" in path.name]

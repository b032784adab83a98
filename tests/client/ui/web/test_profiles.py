"""The browsers' profiles: moving one to a new secret, and deleting those long unused."""

import os
import time

from clue_client.ui.web.profiles import BrowserProfiles


def store(profiles, secret, name):
    profiles.of(secret).settings.remember(name=name)


def test_a_profile_moves_to_its_new_secret(tmp_path):
    profiles = BrowserProfiles(tmp_path)
    store(profiles, "old", "Mia")
    profiles.exchange("old", "new")
    profiles.exchange("unknown", "other")
    assert profiles.of("new").settings.name == "Mia"
    assert [*tmp_path.iterdir()] == [profiles.of("new").path]


def test_an_exchange_never_replaces_a_profile(tmp_path):
    profiles = BrowserProfiles(tmp_path)
    store(profiles, "old", "Mia")
    store(profiles, "new", "Dad")
    profiles.exchange("old", "new")
    assert [profiles.of(secret).settings.name for secret in ("old", "new")] == ["Mia", "Dad"]


async def test_a_profile_expires_unless_its_browser_comes_back(tmp_path):
    profiles, long_ago = BrowserProfiles(tmp_path), time.time() - 181 * 86_400
    folders = unused, used, other = profiles.of("a").path, profiles.of("b").path, tmp_path / "other"
    for folder in folders:
        folder.mkdir()
        (folder / "file").touch()
        os.utime(folder, (long_ago, long_ago))
    profiles.of("b")
    await profiles.expire(table_lasts=None)  # none has a seat to ask about
    assert not unused.exists() and used.exists() and other.exists()

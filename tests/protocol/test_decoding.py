"""A file that a person saves by hand reads the same, however their editor encoded it."""

import pytest

from clue_client.hosting.settings import server_settings
from clue_client.storage.network import NetworkSettings
from clue_client.storage.profile import Profile
from clue_protocol.decoding import decode_text
from clue_protocol.errors import ClueError

USUAL = ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"]


@pytest.mark.parametrize("encoding", [*USUAL, "utf-16-le", "utf-16-be"])
def test_settings_are_read(tmp_path, encoding):
    (tmp_path / "settings").mkdir()
    (tmp_path / "settings/settings.json").write_text('{"version": 1, "name": "Zoë"}', encoding)
    assert Profile(tmp_path).settings.name == "Zoë"


@pytest.mark.parametrize("encoding", USUAL)
@pytest.mark.parametrize("password", ["a#9$Kq!~", "£5", "x€y1", "contraseña", "ñandú"])
def test_a_password_is_read_however_odd_it_looks(tmp_path, password, encoding):
    (tmp_path / "password").write_bytes(f"{password}\n".encode(encoding))
    network = NetworkSettings(password_file=str(tmp_path / "password"))
    assert server_settings(network, tmp_path, None).password == password


def test_an_empty_file_is_empty_text():
    assert decode_text(b"") == ""


def test_settings_that_are_not_text_are_refused_by_name(tmp_path):
    (tmp_path / "settings").mkdir()
    (tmp_path / "settings/settings.json").write_bytes(b"\x81\x8d\xff")
    with pytest.raises(ClueError, match=r"settings\.json: The file is not plain text\. Mend"):
        _ = Profile(tmp_path).settings

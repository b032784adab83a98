import json

import pytest

from clue_client.invitations.install_line import source_from


@pytest.mark.parametrize(
    ("record", "source"),
    [
        (None, "clue-table"),
        ({"url": "https://me:secret@a.test/clue", "vcs_info": {}}, "git+https://a.test/clue"),
        ({"url": "https://a.test/c.whl?key=secret", "archive_info": {}}, "https://a.test/c.whl"),
        ({"url": "file:///home/me/c.whl", "archive_info": {}}, None),
    ],
)
def test_friends_install_it_from_where_the_host_did(record, source):
    assert source_from(record and json.dumps(record)) == source


def test_a_clone_gives_its_origin(tmp_path):
    record = json.dumps({"url": tmp_path.as_uri(), "dir_info": {}})
    assert source_from(record) is None
    (tmp_path / ".git").mkdir()
    (tmp_path / ".git/config").write_text('[remote "origin"]\n\turl = git@a.test:me/clue.git\n')
    assert source_from(record) == "git+https://a.test/me/clue.git"

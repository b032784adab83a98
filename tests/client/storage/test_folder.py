"""A folder on disk and one in memory behave alike."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from clue_client.storage.folder import DiskFolder, MemoryFolder


@pytest.fixture(params=["disk", "memory"])
def folder(request, tmp_path):
    return DiskFolder(tmp_path) if request.param == "disk" else MemoryFolder()


def test_a_file_is_written_added_to_replaced_and_deleted(folder):
    folder.write_if_absent("a.txt", b"first")
    folder.write_if_absent("a.txt", b"second")
    folder.append("a.txt", b" and more", durable=True)
    assert (folder.read("a.txt"), folder.read("a.txt", 3)) == (b"first and more", b"fir")
    folder.write("a.txt", b"new")
    assert folder.read("a.txt") == b"new"
    folder.delete("a.txt")
    assert not folder.exists("a.txt")
    with pytest.raises(FileNotFoundError):
        folder.read("a.txt")


def test_a_file_that_has_changed_is_not_written_over(folder):
    assert folder.write_if_unchanged("a.txt", b"first", None)
    assert not folder.write_if_unchanged("a.txt", b"lost", None)
    assert folder.write_if_unchanged("a.txt", b"second", b"first")
    assert not folder.write_if_unchanged("a.txt", b"lost", b"first")
    assert (folder.read("a.txt"), folder.names("")) == (b"second", ["a.txt"])


def test_writers_that_race_lose_nothing(tmp_path):
    folder = DiskFolder(tmp_path)
    folder.write("a.txt", b"")

    def add(letter):
        old = None
        while not (old is not None and folder.write_if_unchanged("a.txt", old + letter, old)):
            old = folder.read("a.txt")

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add, [b"a", b"b"] * 8))
    assert sorted(folder.read("a.txt")) == sorted(b"ab" * 8)


def test_files_are_listed_with_the_latest_written_first(folder):
    for second, name in enumerate(["a.txt", "b.txt", "c.json", "a.txt"]):
        folder.append(name, b".", durable=False)
        if path := folder.path(name):
            os.utime(path, (second, second))  # a disk's clock is too coarse to tell them apart
    assert folder.names(".txt") == ["a.txt", "b.txt"]


def test_a_file_is_held_until_its_last_holder_lets_go(folder):
    with folder.held("a.txt"):
        with folder.held("a.txt"):
            assert not folder.is_held("b.txt")
        assert folder.is_held("a.txt")
    assert not folder.is_held("a.txt")
    assert folder.names("") == []


def test_a_file_that_is_deleted_during_a_listing_is_left_out(tmp_path, monkeypatch):
    folder = DiskFolder(tmp_path)
    for name in ("kept.txt", "deleted.txt"):
        folder.write(name, b"")
    found = [*tmp_path.iterdir()]
    folder.delete("deleted.txt")
    monkeypatch.setattr(type(tmp_path), "glob", lambda *_: found)
    assert folder.names(".txt") == ["kept.txt"]

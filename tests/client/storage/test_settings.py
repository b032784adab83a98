"""Several windows share one person's settings."""

from datetime import date

from clue_client.storage.profile import Profile


def test_a_window_keeps_what_another_has_saved_since_it_opened(tmp_path):
    at_a_table, at_a_puzzle = Profile(tmp_path).settings, Profile(tmp_path).settings
    at_a_puzzle.remember(puzzle_days={date(2026, 5, 1)}, language="de", tips_seen={"goal"})
    at_a_table.remember(tips_seen={"suggesting"})
    saved = Profile(tmp_path).settings
    assert (saved.puzzle_days, saved.language) == ({date(2026, 5, 1)}, "de")
    assert saved.tips_seen == {"goal", "suggesting"}


def test_a_window_does_not_write_over_what_a_newer_release_has_saved(tmp_path):
    settings, file = Profile(tmp_path).settings, tmp_path / "settings" / "settings.json"
    file.write_bytes(newer := b'{"version": 99}')
    settings.remember(name="Ann")
    assert (settings.name, file.read_bytes()) == ("Ann", newer)


def test_a_value_that_could_not_be_read_back_is_not_saved(tmp_path):
    Profile(tmp_path).settings.remember(name="Ann")
    Profile(tmp_path).settings.remember(character="rope")
    assert Profile(tmp_path).settings.name == "Ann"

"""Resuming a file that another window also has open, or that has lines now refused."""

import pytest

from clue_client.logbook.interpreter import Interpreter
from clue_client.logbook.logbook import Logbook
from clue_protocol.errors import Unreadable
from tests.client.detective.tables import WORKED_ROUND, logged
from tests.client.logbook.reading import read_log
from tests.command import ROOT

OPENING = WORKED_ROUND.splitlines()


@pytest.fixture
def path(tmp_path):
    (tmp_path / "log.txt").write_text(WORKED_ROUND)
    return tmp_path / "log.txt"


def window(path, box=None):
    return Interpreter(Logbook.at(path, box))


def saved(path):
    return path.read_text("utf-8").splitlines()


def test_two_windows_keep_each_others_lines(path):
    one, two = window(path), window(path)
    one.take("Left has Study")
    assert two.take("Left has White")[-1] == "Line 6 was added in another window: Left has Study"
    one.take("Across has Lounge")
    assert saved(path) == [*OPENING, "Left has Study", "Left has White", "Across has Lounge"]


def test_undo_takes_back_only_this_windows_line(path):
    one, two = window(path), window(path)
    one.take("Left has Study")
    two.take("Left has White")
    one.take("undo")
    assert saved(path) == [*OPENING, "Left has White"]


def test_a_line_is_checked_against_the_other_windows(path):
    one, two = window(path), window(path)
    one.take("Left has Study")
    assert "Line 7: This clashes with line 6." in two.take("Right has Study")


@pytest.mark.parametrize("typed", ["delete 4", "edit 4 Left has Study", "undo"])
def test_a_change_by_number_is_refused_once_the_lines_have_moved(path, typed):
    one, two = window(path), window(path)
    two.take("Across has Lounge")
    one.take("delete 3")
    moved = saved(path)
    assert "changed in another window" in two.take(typed)[0]
    assert (saved(path), two.draft) == (moved, typed)


def test_an_answer_is_not_taken_for_a_later_question(path):
    path.write_text("version: 2\n")
    one, two = window(path), window(path)
    one.take("classic")
    assert two.take("master detective")[1].startswith("Who is playing?")
    assert saved(path) == ["version: 2", "box: classic"]


def test_a_logbook_never_writes_over_what_it_has_not_read(path):
    logbook = Logbook.at(path)
    path.write_text(f"{WORKED_ROUND}# from an editor\n")
    with pytest.raises(Unreadable, match="changed in another window"):
        logbook.add("Left has Study")
    assert saved(path)[-1] == "# from an editor"


@pytest.mark.parametrize(
    ("sample", "answers", "meant"),
    [
        (
            "v1/notes-refused-now.txt",
            ["", "Ann: Plum, Dagger, Hall -> Cat shows", "Dan has Study or Lounge"],
            ["Ann: Plum, Dagger, Hall -> Cat shows", "Dan has Study or Lounge", "Bob has Green"],
        ),
        (
            "v2/notes-refused-now.txt",
            ["Bob has Plum"],
            ["face up: Green, Wrench", "Bob has Plum", "Cat has Study"],
        ),
    ],
)
def test_a_log_of_an_earlier_release_opens_and_is_asked_about(path, sample, answers, meant):
    original = (ROOT / "tests/stored" / sample).read_text("utf-8")
    path.write_text(original)
    interpreter = window(path)
    reply = interpreter.greeting()
    assert path.read_text() == original
    for answer in answers:
        assert reply[-1].startswith("What was meant?")
        reply = interpreter.take(answer)
    assert "deals fit the log" in "".join(interpreter.sheet(80, 24))
    opening = ["players: Ann, Bob, Cat, Dan", "hand: Mustard, Rope, Hall, Kitchen"]
    facts = logged("\n".join([*opening, *meant])).facts
    assert {f[:3] for f in read_log(path.read_bytes()).facts} == {f[:3] for f in facts}
    assert all(line in path.read_text() for line in original.splitlines()[1:])


def test_mending_can_be_refused_undone_and_left_for_later(path):
    lines = [*OPENING, "Left has M Green", "Left has Study?", "Across has Lounge"]
    path.write_text("\n".join(lines))
    interpreter = window(path)
    assert interpreter.take("Left has Plumb")[-1].startswith("Not noted")
    assert interpreter.take("sheet")[-2] == "Line 6 reads: Left has M Green"
    assert interpreter.take("Left has White")[-2] == "Line 7 reads: Left has Study?"
    assert window(path).greeting()[-2] == "Line 7 reads: Left has Study?"
    interpreter.take("undo")
    assert saved(path) == lines


def test_a_clash_in_a_resumed_file_is_mended_at_either_line(path):
    path.write_text(f"{WORKED_ROUND}Left has Plum\n")
    interpreter = window(path)
    assert interpreter.greeting()[0] == "Line 6: This clashes with line 3."
    interpreter.take("delete 3")
    assert "deals fit the log" in "".join(interpreter.sheet(80, 24))


@pytest.mark.parametrize(
    ("text", "cause"),
    [(f"version: 3\n{WORKED_ROUND}", "Upgrade clue"), ("Dear Ann,", "begins with its players")],
)
def test_a_newer_log_or_another_kind_of_file_is_not_offered_for_mending(path, text, cause):
    path.write_text(text)
    with pytest.raises(Unreadable, match=cause):
        window(path)


def test_a_title_is_named_once_at_the_prompt(path):
    path.write_text(f"Friday night\n{WORKED_ROUND}")
    interpreter = window(path)
    assert 'Line 1 is passed over as a title: "Friday night"' in interpreter.greeting()
    assert "passed over" not in "".join(interpreter.take("Left has Study"))
    assert "passed over" in interpreter.take("edit 1 Lfet has Plum")[-1]

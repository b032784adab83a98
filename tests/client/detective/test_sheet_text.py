from clue_client.detective import Sheet, deduce, pencil, sheet_lines, sheet_on_screen
from tests.client.detective.tables import WORKED_ROUND, logged

KNOWLEDGE = logged(f"{WORKED_ROUND}Left: White, Revolver, Study -> Across shows")


def row(lines, card):
    return next(line for line in lines if line.startswith(f" {card}")).split()[1:]


def test_ticks_crosses_and_numbers():
    lines = sheet_lines(pencil(KNOWLEDGE), KNOWLEDGE.names)
    assert lines[0].split() == ["You", "Left", "Across", "Right", "Envelope"]
    assert row(lines, "Ballroom") == ["×", "×", "×", "✓", "×"]
    assert row(lines, "Study") == ["×", "·", "4", "·", "·"]


def test_odds():
    lines = sheet_lines(deduce(logged(WORKED_ROUND)), KNOWLEDGE.names)
    assert row(lines, "Green") == ["×", "66%", "×", "×", "34%"]


def test_your_own_marks():
    lines = sheet_lines(Sheet.blank(KNOWLEDGE), KNOWLEDGE.names, marks={("rope", 1): "?"})
    assert row(lines, "Rope") == ["·", "?", "·", "·", "·"]


def test_columns_stay_straight_under_wide_names():
    wide = sheet_lines(pencil(KNOWLEDGE), ["山田太郎", "Zoe\u0308", "C", "D"])
    narrow = sheet_lines(pencil(KNOWLEDGE), ["12345678", "Zoe", "C", "D"])
    assert wide[1:] == narrow[1:]


def test_names_are_short_harmless_and_ascii_on_request():
    names = ["Zoë", "\x1b[2J", "x" * 50, "山田"]
    head, *rows = sheet_lines(deduce(KNOWLEDGE), names, ascii_only=True)
    assert head.split() == ["Zoe", "?[2J", "xxxxxxxxxxx~", "??", "Envelope"]
    assert "".join(rows).isascii()


def test_names_that_are_shortened_still_differ():
    names = ["Grandma", "Grandpa", "Dad", "Wilhelmina"]
    head, *_ = sheet_on_screen(pencil(KNOWLEDGE), names, False, (40, 24), str)
    assert head.split()[1:5] == ["Gr…1", "Gr…2", "Dad", "Wil…"]


def test_your_own_marks_can_be_told_apart_in_ascii():
    marks = {("rope", 1): "✓", ("rope", 2): "×", ("rope", 3): "?"}
    lines = sheet_lines(Sheet.blank(KNOWLEDGE), KNOWLEDGE.names, ascii_only=True, marks=marks)
    assert row(lines, "Rope") == [".", "yes", "no", "?", "."]

"""What opens your turn: the round in brief, and the marks that are new."""

from clue_client import Accuse, EndTurn, Prompt, Show, Suggest
from clue_client.table.recap import recap
from clue_client.ui.lines.narration import narrate
from tests.live import move


async def answered(ann, intent):
    await ann.until(lambda: ann.model.prompt)
    ann.model.send(intent)


async def test_a_turn_opens_with_the_round_and_the_new_marks(known_game):
    ann, bob, cat = await known_game(options={"rules": "speed"})
    model = ann.model
    await ann.next(Prompt)
    assert recap(model) is None and not model.new_marks.cells(model.sheet)
    model.send(Suggest("plum", "dagger", "hall"))
    await move(bob, Show("plum"))
    await answered(ann, EndTurn())
    await move(bob, Suggest("green", "dagger", "hall"))
    await move(cat, Show("green"))
    await move(bob, Accuse("plum", "rope", "hall"))
    await move(cat, Suggest("white", "revolver", "hall"))
    await move(bob, Show("hall"))
    await move(cat, EndTurn())
    await ann.until(lambda: model.may.suggest)
    news = recap(model)
    assert news.title == "Since your last turn"
    assert [(line.number, line.text) for line in news.lines] == [
        (2, "Bob asked Green, Dagger, Hall. Cat showed."),
        (None, "Bob accused Plum with the Rope in the Hall: wrong!"),
        (3, "Cat asked White, Revolver, Hall. Bob showed."),
    ]
    assert next(narrate(model, ann.updates[-1])) == "New on your sheet: Bob has Plum."
    new = model.new_marks.cells(model.sheet)
    assert {("plum", 1), ("plum", "envelope"), ("green", 2), ("hall", 1)} <= new
    assert ("plum", 2) not in new
    assert not any(holder == 0 for _, holder in new)

    model.send(Suggest("scarlett", "dagger", "hall"))
    await ann.until(lambda: len(model.view.suggestions) == 4)
    assert recap(model) is None and not model.new_marks.cells(model.sheet)


async def test_a_manual_sheet_is_told_the_round_but_nothing_that_follows_from_it(known_game):
    ann, bob, cat = await known_game(first=2, options={"rules": "speed"}, help_level="manual")
    await move(cat, Suggest("white", "revolver", "hall"))
    await move(bob, Show("hall"))
    await move(cat, EndTurn())
    await ann.until(lambda: ann.model.may.suggest)
    title, lines, learnt = recap(ann.model)
    assert (title, len(lines), learnt) == ("So far", 1, [])
    assert not ann.model.new_marks.cells(ann.model.sheet)

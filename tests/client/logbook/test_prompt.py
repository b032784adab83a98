from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.document import Document
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from clue_client.environment import default_profile
from clue_client.logbook.interpreter import Interpreter
from clue_client.logbook.logbook import Logbook
from clue_client.logbook.report import CountLimits
from clue_client.text.translator import translator_for
from clue_client.ui.lines.logbook_prompt import NotesCompleter, _screenful, run_prompt
from clue_protocol.boxes import BOXES
from tests.client.detective.tables import WORKED_ROUND, logged
from tests.client.logbook.reading import read_log

TEN = "Annabel, Barnaby, Catherine, Dan, Eve, Fay, Gus, Hal, Ivy, Jo"
MASTER = f"box: master detective\nplayers: {TEN}\nhand: Peach, Poison, Gazebo"


def interpreter_after(typed, **settings):
    interpreter = Interpreter(Logbook.new(default_profile()), **settings)
    interpreter.take(typed)
    return interpreter


def saved(interpreter):
    return Path(interpreter.logbook.location).read_text("utf-8").splitlines()


def test_the_prompt_asks_for_the_hand_before_the_rules_and_saves_as_it_goes(clue_home):
    said = []
    with create_pipe_input() as keys, create_app_session(keys, DummyOutput()):
        keys.send_text(
            "\rAnn, Bob, Cat\rPlum Green Rope Dagger Hall Study\r\rBob has gun\rwhy gun\r\x04"
        )
        run_prompt(Interpreter(Logbook.new(default_profile())), said.append)
    (path,) = (clue_home / "notes").iterdir()
    opening = ["version: 2", "box: classic", "players: Ann, Bob, Cat"]
    assert path.read_text("utf-8").splitlines()[:3] == opening
    assert read_log(path.read_bytes()).facts[-1][:3] == ("has", 1, ("revolver",))
    assert said[0].startswith("Which box?")
    assert "Line 5: Bob holds the Revolver." in said
    assert "Bob holds the Revolver: you have seen that for yourself." in said


@pytest.mark.parametrize(("spare", "holder"), [("Den", "face_up"), ("1", "rooms")])
def test_a_box_of_your_own_with_a_spare_card(spare, holder):
    typed = f"own\nAl, Bo, Cy\nAxe, Saw\nDen, Loft\nX, Y, Z\nAl\nyes\nall\n{spare}"
    knowledge = interpreter_after(typed).logbook.log.knowledge
    assert knowledge.holders == (0, 1, 2, holder, "envelope")
    assert (len(knowledge.deck.cards), knowledge.everyone_answers, knowledge.you) == (7, True, 0)


@pytest.mark.parametrize("box", BOXES)
def test_the_examples_in_the_help_name_the_cards_of_the_box(box):
    interpreter = interpreter_after(f"{box}\nEve, Ann, Bob")
    interpreter.take("")
    examples = [line.split("  ")[1] for line in interpreter.take("help") if line.startswith("  ")]
    for example in (examples[0], examples[4]):
        before = len(saved(interpreter))
        interpreter.take(example)
        assert len(saved(interpreter)) == before + 1, example


def test_a_wrong_answer_is_asked_again():
    interpreter = interpreter_after("classic\nAnn, Bob\nrules")
    assert 'and not "some"' in interpreter.take("some")[0]
    assert interpreter.question.heading == "answers"


def test_the_box_flag_is_written_into_the_log_and_not_asked_for():
    interpreter = Interpreter(Logbook.new(default_profile(), "master detective"))
    interpreter.take("Ann, Bob")
    assert saved(interpreter) == ["version: 2", "box: master detective", "players: Ann, Bob"]


def test_each_line_is_said_back_with_whose_turn_it_is():
    interpreter = interpreter_after(f"{WORKED_ROUND}Left: nothing")
    assert interpreter.take("across white gun study i showed")[0].startswith("Line 8: This clash")
    assert interpreter.take("across white gun study left") == [
        "Line 8: Across suggested White, Revolver, Study:"
        " Right and You passed; Left showed a card.",
        "It is Right's turn.",
    ]
    assert interpreter.take("Right accuses Plum Rope Hall wrong")[-1] == "It is your turn."
    assert interpreter.take("passes\npasses\npasses")[-1] == "It is your turn."
    assert interpreter.take("wins") == ["Line 13: You won the game."]


STARTED = "players: Ann, Bob, Cat\nAnn: Plum, Rope, Hall -> Cat shows"


@pytest.mark.parametrize("name", ["Bob", "Me", "Green"])
@pytest.mark.parametrize(
    "typed", ["white gun study cat", "White, Rope, Study -> nobody", "accuses wh ro ha wrong"]
)
def test_a_turn_with_no_name_is_saved_with_the_next_players(name, typed):
    interpreter = interpreter_after(STARTED.replace("Bob", name))
    interpreter.take(typed)
    assert saved(interpreter)[-1].replace(":", "") == f"{name} {typed}"
    assert Logbook.latest(default_profile()).log.readings[4].turn == 1


@pytest.mark.parametrize(
    ("log", "typed", "cause"),
    [
        ("players: Ann, Bob\nhand: none", "plum rope hall ann", "Put the player's name first"),
        (STARTED, "plum rpoe hall cat", "Did you mean Rope"),
        (STARTED, "Bbo: plum rope hall cat", 'No player is called "Bbo"'),
        (STARTED, "has Plum", "not an event"),
    ],
)
def test_a_name_is_not_supplied_by_guessing(log, typed, cause):
    interpreter = interpreter_after(log)
    assert cause in interpreter.take(typed)[0]
    assert (saved(interpreter)[1:], interpreter.draft) == (log.splitlines(), typed)


@pytest.mark.parametrize(
    ("log", "typed", "doubt"),
    [
        (STARTED, "ann plum rope hall cat", "This is the same as line 3."),
        (STARTED, "plum rope hall cat", "These are the cards and the answer of line 3."),
        (STARTED, "Cat: nothing", "It is Bob's turn. This is a turn for Cat."),
        (
            "classic\nA, B, C, D\nrules\nfirst",
            "plum rope hall study gun",
            "Those are 5 face-up cards, but 4 players leave 2 over.",
        ),
    ],
)
def test_a_likely_slip_is_noted_only_after_a_yes(log, typed, doubt):
    interpreter = interpreter_after(log)
    before = saved(interpreter)
    assert interpreter.take(typed) == [f"{doubt} Note it anyway?"]
    assert interpreter.prompt == "yes/no> "
    interpreter.take("")
    assert (saved(interpreter), interpreter.draft) == (before, typed)
    interpreter.take(typed)
    interpreter.take("y")
    assert saved(interpreter)[-1].endswith(typed)


def test_a_remark_gets_no_name():
    interpreter = interpreter_after(f"{STARTED}\n# Plum looks shifty")
    assert saved(interpreter)[-1] == "# Plum looks shifty"


def test_an_accusation_may_follow_that_players_suggestion():
    assert interpreter_after(STARTED).take("Ann accuses wh ro ha wrong")[-1] == "It is Bob's turn."


def test_two_players_may_lay_the_spare_cards_face_up():
    hand = "plum green white rope gun hall study"
    interpreter = interpreter_after(f"classic\nA, B\n{hand}\nyes\nfirst")
    interpreter.take("lounge library dagger wrench")
    assert interpreter.logbook.log.knowledge.holders == (0, 1, "face_up", "envelope")


def test_a_refused_line_is_handed_back_and_not_saved():
    interpreter = interpreter_after(WORKED_ROUND)
    reply = interpreter.take("Left has Plum\nLeft has Study")
    assert reply[0] == "Line 7: This clashes with line 4."
    assert interpreter.draft == "Left has Plum\nLeft has Study"
    assert saved(interpreter)[1:] == WORKED_ROUND.splitlines()


def test_the_older_line_of_a_clash_is_mended_and_the_newer_offered_again():
    interpreter = interpreter_after(WORKED_ROUND)
    interpreter.take("Left has Plum")
    interpreter.take("edit 4")
    assert interpreter.draft == "edit 4 You: Plum, Dagger, Library -> Across shows Dagger"
    interpreter.take(interpreter.draft.replace("Across", "Left"))
    assert interpreter.draft == "Left has Plum"
    assert "Line 7: Left holds Plum." in interpreter.take(interpreter.draft)
    assert saved(interpreter)[3] == "You: Plum, Dagger, Library -> Left shows Dagger"


def test_a_deleted_line_can_be_put_back():
    interpreter = interpreter_after(WORKED_ROUND)
    whole = saved(interpreter)
    interpreter.take("delete 5")
    assert saved(interpreter) == whole[:4] + whole[5:]
    interpreter.take("undo")
    assert saved(interpreter) == whole


@pytest.mark.parametrize("typed", ["delete 2", "delete 0", "edit 99", "edit 4 Left has Rope"])
def test_a_change_that_would_spoil_the_log_is_refused(typed):
    interpreter = interpreter_after(WORKED_ROUND)
    assert interpreter.take(typed)[-1].startswith("Not noted")
    assert saved(interpreter)[1:] == WORKED_ROUND.splitlines()


def test_undo_goes_back_to_the_very_start_even_after_resuming():
    interpreter_after(f"{WORKED_ROUND}Left has Study")
    interpreter = Interpreter(Logbook.latest(default_profile()))
    assert "Took back: Left has Study" in interpreter.take("undo")
    assert "There is nothing to undo." in interpreter.take("undo\n" * 6)
    assert (interpreter.question.heading, saved(interpreter)) == ("box", ["version: 2"])


def test_resuming_a_file_adds_to_it_and_raises_its_version(tmp_path):
    path = tmp_path / "log.txt"
    path.write_text(f"version: 1\n{WORKED_ROUND}# tea\n\n", encoding="utf-16")
    Interpreter(Logbook.at(path)).take("Left has Study")
    text = f"version: 2\n{WORKED_ROUND}# tea\nLeft has Study\n"
    assert path.read_text("utf-8") == text
    assert read_log(path.read_bytes()) == logged(text)


def test_a_hint_for_one_room():
    interpreter = interpreter_after(MASTER)
    _, hint = interpreter.take("hint trophy room")
    assert hint.endswith("Trophy Room")
    assert len(interpreter.take("hint")) == 1 + 12
    assert interpreter.take("hint rope")[0] == "Rope is not a room."


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize(
    ("box", "players", "cards"), [("classic", 3, 21), ("de", 6, 21), ("master detective", 5, 30)]
)
def test_the_whole_sheet_stays_in_sight_at_80_by_24(monkeypatch, language, box, players, cards):
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("LINES", "24")
    hand = [card.label for kind in BOXES[box].cards.values() for card in kind][1:]
    log = f"box: {box}\nplayers: {', '.join(TEN.split(', ')[:players])}\n"
    log += f"hand: {', '.join(hand[: (cards - 3) // players])}"
    interpreter = interpreter_after(log, translate=translator_for(language))
    asked = ", ".join(kind[-1].label for kind in BOXES[box].cards.values())
    screen = _screenful(interpreter, interpreter.take(f"Barnaby: {asked} -> Catherine"))
    assert len(screen) < 24
    assert max(map(len, screen)) <= 80
    assert all(any(word[:5] in "".join(screen) for word in label.split()) for label in hand)


def test_a_sheet_too_wide_for_halves_keeps_the_column_names_in_sight():
    sheet = interpreter_after(MASTER).sheet(80, 21)
    heads = next(line for line in sheet[-21:] if line.startswith("Rooms"))
    assert heads.split()[4:] == [*TEN.split(", ")[3:], "Envelope"]


def test_a_slow_count_gives_way_to_the_pencil_and_says_so():
    reply = interpreter_after(MASTER, limits=CountLimits(seconds=-1)).sheet(80, 24)
    assert "pencil sheet" in "".join(reply)
    assert "%" not in "".join(reply)


@pytest.mark.parametrize(("counts", "told"), [(True, "No deal fits"), (False, "was cut short")])
def test_a_line_that_cannot_be_checked_in_time_is_noted_with_a_warning(counts, told):
    interpreter = Interpreter(Logbook.new(default_profile(), search_seconds=0), counts=counts)
    interpreter.take(f"{WORKED_ROUND}Left has Plum")
    assert saved(interpreter)[-1] == "Left has Plum"
    assert told in " ".join(interpreter.sheet(80, 24))
    assert interpreter.take("hint")[0].startswith("No deal fits") == counts


def test_a_clash_or_a_reason_says_if_its_search_was_cut_short(monkeypatch):
    clock = SimpleNamespace(thread_time=count().__next__)  # a second for each step
    monkeypatch.setattr("clue_client.detective.search.time", clock)
    interpreter = interpreter_after(WORKED_ROUND, limits=CountLimits(seconds=1))
    for seconds in (2, 1000):
        interpreter.logbook.search_seconds = seconds
        reply = " ".join(interpreter.take("Left has Plum"))
        assert "This clashes" in reply and ("cut short" in reply) == (seconds == 2)
    assert "cut short" in interpreter.take("why plum")[0]


def test_without_counts_nothing_shows_odds():
    interpreter = interpreter_after(WORKED_ROUND, counts=False)
    replies = [line for typed in ("sheet", "why green", "hint") for line in interpreter.take(typed)]
    replies += interpreter.sheet(80, 24)
    assert "Green may be with Left or in the envelope." in replies
    assert not any("%" in line or "bits" in line for line in replies)


@pytest.mark.parametrize(
    ("log", "typed", "completed"),
    [
        (WORKED_ROUND, "le", ["Left", "Lead Pipe"]),
        (WORKED_ROUND, "You: Plum, lead p", ["Lead Pipe"]),
        (WORKED_ROUND, "Left: a -> ac", ["Across", "accuses"]),
        (MASTER, "Dan has hor", ["Horseshoe"]),
        ("help", "ma", ["master detective"]),
    ],
)
def test_completion(log, typed, completed):
    words = NotesCompleter(interpreter_after(log))
    assert [word.text for word in words.get_completions(Document(typed), None)] == completed


def test_another_language_changes_the_replies_and_commands_but_not_the_log():
    english = interpreter_after(WORKED_ROUND)
    german = interpreter_after(WORKED_ROUND, translate=translator_for("de"))
    assert german.take("warum Rope")[0].startswith("Du hast „Rope“")
    assert german.take("Left has Plum")[0] == "Zeile 7: Das widerspricht Zeile 4."
    german.take("Left has Lounge")
    german.take("zurück")
    assert saved(german) == saved(english)


def test_the_prompts_and_the_typed_words_are_in_the_readers_language():
    german = Interpreter(Logbook.new(default_profile()), translate=translator_for("de"))
    prompts = []
    for typed in ("de", "Anna, Zeigt, Cem", "", "ja", "alle", ""):
        prompts.append(german.prompt)
        german.take(typed)
    assert prompts[:4] == ["Ausgabe> ", "Spieler> ", "deine Karten> ", "ja/nein> "]
    german.take("Ich: Bloom, Seil, Küche -> niemand  # niemand!")
    german.take("Bloom, Dolch, Küche -> Anna passt, Cem zeige")
    assert saved(german)[-4:] == [
        "answers: all",
        "face up: none",
        "I: Bloom, Seil, Küche -> nobody  # niemand!",
        "Zeigt: Bloom, Dolch, Küche -> Anna passes, Cem shows",
    ]

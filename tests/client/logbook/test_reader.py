import random

import pytest

from clue_client.detective import deduce
from clue_client.logbook.grammar.reader import Contradiction, read_lines
from clue_protocol.errors import Ambiguous, Unreadable
from tests.client.detective.tables import WORKED_ROUND, logged
from tests.client.logbook.reading import read_log

HEAD = "".join(WORKED_ROUND.splitlines(keepends=True)[:2])
SAME = {
    "You: Plum, Dagger, Library -> Across shows Dagger": [
        "YOU: PLUM, DAGGER, LIBRARY => ACROSS SHOWED DAGGER.",
        "1. I: Prof. Plum with the knife in the library → across shows me the knife",
        "(12) me: lib/plum/dag --> Acr: knife",
        "Turn 3: I suggested Plum Dagger Library -> Left passes; Across shows you the Dagger",
        "Me: Plum, Dagger, Library, Across shows Dagger",
        "- You\tPlum\tDagger\tLibrary\tAcross (Dagger)",
        "You: Plum; Dagger; Library - Dagger shown by Across",
        "You: Plum, Dagger, Library -> Across showed the Dagger to me (Left passed)",
        "You：Plum，Dagger，Library->Across has d",
    ],
    "Left: Green, Lead Pipe, Hall -> You shows": [
        "Left asks Rev Green, lead piping, hall -> Across and Right pass, I show a card",
        "Left: Green pipe Hall -> me",
        "Left asks: Green, pipe, Hall? I have a card to show",
        "Left: Green, Lead Pipe, Hall -> I showed Left ?",
    ],
    "Right: White, Revolver, Study -> nobody": [
        "Right: Dr Orchid, gun, study -> no one",
        "Right: White, Pistol, Study -> None.",
        "Right: White, Revolver, Study -> no-one could show a card",
        "Right: White, Revolver, Study -> everyone passes",
        "Right: White, Revolver, Study -> all pass, nobody shows",
        "Right: White, Revolver, Study -> I pass, Left passes, Across can’t",
    ],
    "Left accuses Plum, Revolver, Study -> wrong": [
        "left accused Plum with the gun in the Study, and was wrong!",
        "Left: accuses Study, Plum, Revolver (incorrect)",
    ],
    "Left accuses Plum, Revolver, Study -> right": ["The envelope has Plum, Revolver, Study"],
    "Across has Lounge": ["across holds the lounge", "Across revealed Lounge", "3 Across: has lou"],
    "Across lacks Lounge, Plum": ["Across doesn't have the Lounge or Plum"],
}


@pytest.mark.parametrize(("clean", "typed"), [(c, t) for c, ways in SAME.items() for t in ways])
def test_a_line_as_people_type_it(clean, typed):
    assert logged(HEAD + typed) == logged(HEAD + clean)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_log_as_editors_save_it(encoding, ending):
    text = "Clue: Friday night\n=====\n\n" + WORKED_ROUND.replace("Left", "Zoë O’Hara")
    knowledge = read_log(text.replace("\n", ending).encode(encoding))
    assert (knowledge.names[1], knowledge.facts[-1].line) == ("Zoë O’Hara", 8)
    assert deduce(knowledge).deals == 428_820


@pytest.mark.parametrize(
    "names",
    [
        ("Plum", "Green", "Dagger", "Hall"),
        ("Miss Scarlett", "Col. Mustard", "Mrs Peacock", "Mr Green"),
        ("Ann", "Ann Marie", "Anna", "Änn"),
        ("Player 1", "Player 2", "Player 3", "Player 4"),
        ("1", "2", "3", "4"),
        ("Me", "Will Pass", "Al and Bo", "🎩"),
    ],
)
def test_any_names_will_do(names):
    text = WORKED_ROUND
    for plain, name in zip(("You", "Left", "Across", "Right"), names, strict=True):
        text = text.replace(plain, name)
    assert logged(text).names == names
    assert logged(text).facts == logged(WORKED_ROUND).facts


def test_an_accent_is_the_same_however_it_is_stored():
    assert logged("players: Jose\u0301, Ann").names == ("José", "Ann")


def test_a_name_may_be_typed_loosely():
    head = "players: Ann; José Luis and Mrs Peacock\n"
    assert logged(f"{head}jose: Plum, Rope, Hall -> Peacock shows Plum").facts[0][:2] == (
        "showed",
        2,
    )


@pytest.mark.parametrize(
    "head",
    ["players: A, B, C, D\nme: C", "I am c\nplayers: A B C D", "Players = A, B, C (me) and D"],
)
def test_you_need_not_be_first(head):
    knowledge = logged(f"{head}\nhand: Plum Rope Hall Study\nsizes: D 5, C 4, B 5, A 4")
    assert (knowledge.you, knowledge.splits) == (2, ((4, 5, 4, 5),))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "Line 1: A log begins with its players"),
        ("players: Ann", "Line 1: A log is for 2 to 10 players, not 1"),
        ("players: Ann, ann", 'Line 1: Two players are called "ann"'),
        ("players: Ann, Envelope", 'Line 1: A player cannot be called "Envelope"'),
        ("players: A, B, C\nsizes: 5, 6, 7", "Line 2: 3 players hold 6, 6 and 6 cards"),
        ("players: A, B, C\nhand: Plum", "Line 2: Your hand has 1 card, and should have 6"),
        (f"{HEAD}board: Plum, Study", "Line 2: Your hand has 5 cards, and should have 4. Are the"),
        ("players: A, B, C\nhand: Rope, Rope", "Line 2: Your hand has Rope twice"),
        ("hnad: Plum, Rope, Hall\nplayers: A, B, C", 'Line 1: No player is called "hnad"'),
        (f"version: 3\n{HEAD}", "Line 1: This log is of version 3"),
        (f"{HEAD}hand: Plum", 'Line 3: There is a "hand" line already, at line 2'),
        (f"{HEAD}Bob: Plum, Rope, Hall -> nobody", 'Line 3: No player is called "Bob"'),
        (f"{HEAD}Left: Plum, Axe, Hall -> nobody", 'Line 3: No card is called "Axe"'),
        (f"{HEAD}Left: Plum, Hall -> nobody", "Line 3: The weapon is missing"),
        (f"{HEAD}Left: Plum, Rope, Hall", "Line 3: After the three cards, say who showed"),
        (f"{HEAD}Left: Plum, Rope, Hall -> Left shows", "Line 3: Left made this suggestion"),
        (f"{HEAD}Left: Plum, Rope, Hall -> Across passes", "Line 3: Say whether Right or You"),
        (f"{HEAD}Left: Plum, Rope, Hall -> Across shows nothing", "Line 3: Name the player who"),
        (f"{HEAD}Left: Plum, Rope, Hall -> Right passes, Across shows", "Line 3: Right cannot"),
        (f"{HEAD}You: Plum, Rope, Hall -> Left shows Study", "Line 3: The card shown must be"),
        (f"{HEAD}Left accuses Plum, Rope, Hall", "Line 3: After the three cards, say how it went"),
        (f"{HEAD}rooms has Plum", "Line 3: Cards lie in the rooms only in a game for two"),
        (f"{HEAD}tea break", 'Line 3: "tea break" is not an event'),
        (f"{HEAD}\0", "Line 3: This is not plain text"),
        (HEAD + "#" * 1_000_000, "The log is over 1 MB"),
    ],
    ids=lambda value: value[-30:].replace("\0", ""),
)
def test_what_is_unreadable_gets_its_line_and_its_cause(text, message):
    with pytest.raises(Unreadable) as refused:
        logged(text)
    assert str(refused.value).startswith(message)


@pytest.mark.parametrize(
    "text",
    [
        f"{HEAD}Left has l",
        "players: Anna, Annie, Bo\nAnn has Rope",
        "players: Ann, Me\nhand: Plum Green White Rope Hall Study Lounge",
    ],
)
def test_what_could_mean_two_things_is_not_guessed(text):
    with pytest.raises(Ambiguous, match=r"Line \d: .* could be "):
        logged(text)


@pytest.mark.parametrize(
    "line",
    [
        "I was dealt Mustard, Rope, Hall, Kitchen",
        "dealt mus rop hal kit",
        "On the table lie the lead pipe and the dining room",
        "Lfet has Plum and Rope",
        "Rooms: Hall Study",
        "spare: Peach, Poison",
    ],
)
def test_a_line_that_names_two_cards_is_no_title(line):
    with pytest.raises(Unreadable, match=r"Line 1: .* put # before it"):
        logged(f"{line}\n{HEAD}")


@pytest.mark.parametrize(
    "title", ["Friday in the Dining Room", "Board: old, 1996", "Bill and Kit at home", "Round 1"]
)
def test_a_title_may_name_one_card_or_the_players(title):
    log = read_lines([title, "players: Bill, Kit, Stu"])
    assert [line.text for line in log.titles] == [title]


THREE = "players: Ann, Bob, Cat\nhand: Scarlett, Rope, Hall, Kitchen, Study, Revolver\n"
ASKED = "Bob: Plum, Dagger, Lounge ->"
COLUMNS = ("Who", "Suspect", "Weapon", "Room", "Answered by")
ROW = ("Bob", "Plum", "Dagger", "Lounge", "Cat")
EVERYDAY = {
    89_502: [
        *(f"{ASKED} Cat {verb}" for verb in ("responds", "answers", "refutes it", "replied")),
        *(f"{gap.join(COLUMNS)}\n{gap.join(ROW)}" for gap in ("  ", "\t", ",", " | ")),
        "Player\tWho\tWhat\tWhere\tShown by\tCard\nBob plum dagger lounge Cat",
    ],
    21_378: [
        f"{ASKED} {answer}"
        for answer in ("no disproof", "unanswered", "not refuted", "Cat skips, Ann can't respond")
    ],
    110_880: ["Bob: nothing", "Bob wins", "Bob is out", "Bob misses a turn", "board: none"],
    924: ["Bob wins with Plum, Dagger, Lounge"],
}


@pytest.mark.parametrize(("deals", "lines"), EVERYDAY.items())
def test_everyday_words_and_tables_give_the_exact_count(deals, lines):
    for line in lines:
        assert deduce(logged(THREE + line)).deals == deals, line


@pytest.mark.parametrize("cards", ["Green", "gr, wr", "Green, Wrench, Hall"])
def test_the_board_holds_the_face_up_cards(cards):
    for log in ("{}: {}\nplayers: A, B, C, D", "players: A, B, C, D\n{}: {}"):
        assert logged(log.format("Board", cards)) == logged(log.format("face up", cards))


@pytest.mark.parametrize(
    ("line", "cause", "form"),
    [
        (f"{ASKED} Cat blurts", 'The word "blurts" is not', "-> Bob shows"),
        (f"{ASKED} Cat shows Dagger gladly", 'The word "gladly" is not', "-> Bob shows"),
        (f"{ASKED} no luck", '"no luck" cannot be read', "-> Bob shows"),
        ("Bob tries Plum, Rope, Hall -> Cat", 'The word "tries" is not', "-> Bob shows"),
        ("Bob accuses Plum, Rope, Hall -> oops", 'The word "oops" is not', "-> wrong"),
    ],
)
def test_a_refusal_names_the_word_and_shows_a_line_that_works(line, cause, form):
    with pytest.raises(Unreadable, match=f"^Line 3: {cause}.*{form}") as refused:
        logged(THREE + line)
    assert logged("players: Ann, Bob, Cat\n" + str(refused.value).split('"')[-2]).facts


def test_columns_in_another_order_are_refused_and_not_misread():
    with pytest.raises(Unreadable, match=r"Line 3: .* not an event.*Who, Suspect, Weapon, Room"):
        logged(f"{THREE}Answered by, Suspect, Weapon, Room, Who\nCat, Plum, Rope, Hall, Bob")


def test_a_mistaken_pass_is_found():
    log = f"{WORKED_ROUND}Left has White\nAcross: White, Revolver, Ballroom -> Left\nI have Plum"
    with pytest.raises(Contradiction) as found:
        logged(log)
    assert (found.value.line, found.value.earlier) == (7, [2, 4, 5])
    passed = "Right could not show Green or the Ballroom for suggestions 3 and 4"
    assert passed in str(found.value)


def test_the_sizes_can_be_what_a_line_clashes_with():
    five_cards = "Right has Plum, Green, White, Dagger, Study"
    assert logged(HEAD + five_cards)
    with pytest.raises(Contradiction) as found:
        logged(f"{HEAD}sizes: 5 5 4 4\n{five_cards}")
    assert (found.value.line, found.value.earlier) == (4, [3])


def test_a_clash_at_the_end_of_a_long_log():
    log = HEAD + "Left: Plum, Dagger, Study -> Right shows\n" * 20_000 + "Across has Plum"
    with pytest.raises(Contradiction) as found:
        logged(log)
    assert (found.value.line, found.value.earlier) == (20_003, [3])


def test_a_damaged_log_is_read_or_refused_harmlessly():
    chance = random.Random(0)
    lines = [WORKED_ROUND, *(way for ways in SAME.values() for way in ways)]
    scraps = [*" ".join(lines).encode().split(), b"\x1b", b"\xff", b"\n", b":", b"(", b""]
    for _ in range(500):
        words = f"{WORKED_ROUND}{chance.choice(lines)}".encode().split(b" ")
        words[chance.randrange(len(words))] = chance.choice(scraps)
        try:
            read_log(b" ".join(words))
        except Unreadable as refusal:
            assert str(refusal).startswith("Line ")
            assert "\x1b" not in str(refusal)

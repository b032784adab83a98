"""Editing, history and completion, from the bytes that a terminal sends."""

import pytest
from prompt_toolkit.completion import WordCompleter

UP, DOWN, RIGHT, LEFT, HOME, END = (f"\x1b[{letter}" for letter in "ABCDHF")
WORD_LEFT, WORD_RIGHT, DELETE, BACK_TAB = "\x1b[1;5D", "\x1b[1;5C", "\x1b[3~", "\x1b[Z"


def ctrl(letter):
    return chr(ord(letter) - ord("a") + 1)


def pasted(text):
    return f"\x1b[200~{text}\x1b[201~"


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        ("\x7f", "go to hal"),
        (f"{LEFT}{LEFT}{RIGHT}!", "go to hal!l"),
        (f"{ctrl('b')}{ctrl('b')}{ctrl('f')}!", "go to hal!l"),
        (f"{HOME}<{END}>", "<go to hall>"),
        (f"{ctrl('a')}<{ctrl('e')}>", "<go to hall>"),
        (f"{HOME}{DELETE}{ctrl('d')}", " to hall"),
        (f"{WORD_LEFT}{ctrl('k')}", "go to "),
        (f"{HOME}{WORD_RIGHT}{ctrl('u')}", " to hall"),
        (f" {ctrl('w')}", "go to "),
    ],
)
async def test_editing_keys(typist, keys, line):
    assert await typist(text="go to hall").enters(keys) == line


async def test_deleting_nothing_does_not_ring_the_bell(typist):
    ann = typist()
    assert await ann.enters(f"\x7f{DELETE}{ctrl('w')}{ctrl('d')}") == ""
    assert "\a" not in ann.written.getvalue().replace("\x1b]2;Clue\a", "")


async def test_control_characters_never_get_in(typist):
    keys = f"{pasted('a' + chr(10) + chr(27) + '[2J')}\u202e{ctrl('z')}{ctrl('q')}{ctrl('g')}b"
    assert await typist().enters(keys) == "a \ufffd[2J\ufffdb"


async def test_neither_pasting_nor_typing_passes_the_limit(typist):
    assert await typist().enters(f"a{pasted('b' * 5000)}c") == "a" + "b" * 999


async def test_escape_does_not_begin_a_longer_binding(typist):
    ann = typist()
    ann.pipe.send_text(":one\x1bb")  # Alt-B, to readline
    assert await ann.answer() is None


@pytest.mark.parametrize(
    ("keys", "line"),
    [(UP, "stay"), (UP * 5, "roll"), (f"{UP}{UP}{DOWN}!", "stay!"), (f"go{UP}{DOWN}", "go")],
)
async def test_history(typist, keys, line):
    assert await typist(history=["roll", "stay"]).enters(keys) == line


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        ("go h\t", "go hall "),
        ("go l\t", "go library"),
        ("go l\t\t", "go lounge"),
        ("go l\t\t\t", "go l"),
        (f"go l{BACK_TAB}", "go lounge"),
        ("go x\t", "go x"),
    ],
)
async def test_completion(typist, keys, line):
    rooms = WordCompleter(["hall", "library", "lounge"])
    assert await typist(completer=rooms).enters(keys) == line

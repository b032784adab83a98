"""What was typed comes back in a usage error as plain text."""

import pytest

from tests.command import run

EVIL = "a\x1b]0;owned\x07\x9b2J\u202e"


@pytest.mark.parametrize(
    "arguments",
    [("serve", "--cert", EVIL), ("verify", "a", EVIL), (f"--{EVIL}",), ("serve", f"--{EVIL}")],
    ids=["no such file", "one too many", "clue's flag", "a command's flag"],
)
def test_an_escape_in_an_argument_is_harmless(arguments):
    done = run(*arguments)
    assert done.returncode == 2 and "owned" in done.stderr
    assert not {*"\x1b\x07\x9b\u202e"} & {*done.stderr}


def test_flags_that_do_not_fit_together_are_refused_in_a_sentence():
    done = run("serve", "--bind", "127.0.0.1", "--port", 0, "--plain")
    assert done.returncode == 2
    assert done.stderr.startswith("--plain needs --public-address")

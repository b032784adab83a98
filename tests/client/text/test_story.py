"""A suggestion and its answers, as each front end tells them."""

import pytest
from msgspec.structs import replace

from clue_client.table.story import Story
from clue_client.text import turns
from clue_protocol.view import View
from clue_protocol.wire.events import Passed, Shown, Suggested, Turn
from tests.offline import new_match


@pytest.mark.parametrize(
    ("answers", "told"),
    [
        ([Shown(1, 0, None)], "Bob showed a card."),
        ([Passed(1), Shown(2, 0, "rope")], "Bob passed. You showed the Rope."),
        (
            [Passed(1), Passed(2), Shown(3, 0, None)],
            "Bob passed, and so did you. Dan showed a card.",
        ),
        ([Passed(1), Passed(2), Passed(3)], "Nobody could answer."),
    ],
)
def test_the_screen_and_the_listener_get_the_same_brief_words(answers, told):
    started = new_match(4).events[0]
    names = zip(started.seats, ["Ann", "Bob", "Cat", "Dan"], strict=True)
    started = replace(started, seats=tuple(replace(s, name=name) for s, name in names), you=2)
    view, story = View(), Story()
    for event in started, Turn(0), Suggested(0, "plum", "rope", "hall"), *answers:
        view.apply(event)
        story.apply(event, view)
    brief = f"Ann suggested Plum, Rope, Hall. {told}"
    assert story.in_brief()[-1].text == brief
    assert turns.story(view) == [f"1. {brief}"]

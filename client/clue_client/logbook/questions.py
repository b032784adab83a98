"""Chooses what to ask before the first turn: the box, the rules, the players and your hand."""

import re
from typing import NamedTuple

from clue_client.logbook.grammar.box import LISTS
from clue_client.logbook.logbook import Logbook
from clue_protocol.boxes import BOXES
from clue_protocol.spelling import plain

_OWN_BOX = ("own", "my own", "our own", "your own", "other")


class OpeningQuestion(NamedTuple):
    """A question whose answer is one of the log's opening lines."""

    heading: str
    text: str
    default: str = ""  # what Enter alone means

    def is_own_box(self, answer: str) -> bool:
        return self.heading == "box" and plain(answer) in _OWN_BOX

    def line(self, answer: str) -> str:
        answer = answer or self.default
        if self.heading == "face up" and re.fullmatch(r"[0-9]+", answer):
            return f"face down: {answer}"
        return f"{self.heading}: {answer}"


def next_question(logbook: Logbook, own_box: bool) -> OpeningQuestion | None:
    """Returns what to ask next: None once play may begin, or while a line needs mending.

    `own_box` is whether the person chose to list their cards.
    """
    found, log = logbook.headings, logbook.log
    if logbook.bad_line:
        return None
    if log is None:
        return _before_the_players(logbook, own_box)
    if log.readings or "hand" in found:
        return None
    knowledge = log.knowledge
    has_spare = len(knowledge.splits) > 1 or knowledge.face_down or len(knowledge.names) == 2
    if has_spare and not found.keys() & {"face_up", "face_down", "sizes"}:
        usual = "they lie face down" if "rooms" in knowledge.holders else "they are all dealt"
        text = (
            "Are there spare cards? Name those that lie face up, or say how many lie face down."
            f" Press Enter if {usual}, as usual."
        )
        return OpeningQuestion("face up", text, "none")
    return OpeningQuestion(
        "hand", "Which cards do you hold? Press Enter if you only watch.", "none"
    )


def _before_the_players(logbook: Logbook, own_box: bool) -> OpeningQuestion:
    found = logbook.headings
    missing = [heading for heading in LISTS if heading not in found]
    if missing and "box" not in found:
        if own_box or len(missing) < len(LISTS):
            return OpeningQuestion(missing[0], f"Name the {missing[0]}, with commas between.")
        text = f"Which box? {', '.join(BOXES)}; or own, to list its cards. Press Enter for classic."
        return OpeningQuestion("box", text, "classic")
    if "answers" not in found:
        usual = "all" if logbook.box.everyone_answers else "first"
        text = (
            "Who answers a suggestion: the first who can, or all who can?"
            f" Type first or all. Press Enter for {usual}."
        )
        return OpeningQuestion("answers", text, usual)
    text = "Who is playing? Name yourself first, then the others in turn order."
    return OpeningQuestion("players", text)

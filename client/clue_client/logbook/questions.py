"""Chooses what to ask before the first turn: the box, the rules, the players and your hand."""

import re
from typing import NamedTuple

from clue_client.logbook.grammar.box import LISTS
from clue_client.logbook.logbook import Logbook
from clue_protocol.boxes import BOXES
from clue_protocol.phrases import joined, msg
from clue_protocol.spelling import plain

_OWN_BOX = ("own", "my own", "our own", "your own", "other")
_NAME_THE_CARDS = {
    "suspects": msg("Name the suspects, with commas between."),
    "weapons": msg("Name the weapons, with commas between."),
    "rooms": msg("Name the rooms, with commas between."),
}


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
        spare = msg(
            "Are there spare cards? Name those that lie face up, or say how many lie face down."
        )
        if "rooms" in knowledge.holders:
            text = joined([spare, msg("Press Enter if they lie face down, as usual.")])
        else:
            text = joined([spare, msg("Press Enter if they are all dealt, as usual.")])
        return OpeningQuestion("face up", text, "none")
    return OpeningQuestion(
        "hand", msg("Which cards do you hold? Press Enter if you only watch."), "none"
    )


def _before_the_players(logbook: Logbook, own_box: bool) -> OpeningQuestion:
    found = logbook.headings
    missing = [heading for heading in LISTS if heading not in found]
    if missing and "box" not in found:
        if own_box or len(missing) < len(LISTS):
            return OpeningQuestion(missing[0], _NAME_THE_CARDS[missing[0]])
        text = msg(
            "Which box? {boxes}; or own, to list its cards. Press Enter for classic.",
            boxes=", ".join(BOXES),
        )
        return OpeningQuestion("box", text, "classic")
    if "answers" not in found:
        usual = "all" if logbook.box.everyone_answers else "first"
        text = msg(
            "Who answers a suggestion: the first who can, or all who can? Type first or "
            "all. Press Enter for {usual}.",
            usual=usual,
        )
        return OpeningQuestion("answers", text, usual)
    text = msg("Who is playing? Name yourself first, then the others in turn order.")
    return OpeningQuestion("players", text)

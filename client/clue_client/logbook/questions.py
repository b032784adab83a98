"""Chooses what to ask before the first turn: the box, the players, your hand and the rules."""

import re
from collections.abc import Collection
from typing import NamedTuple

from clue_client.logbook.grammar.box import LISTS
from clue_client.logbook.grammar.reader import GameLog
from clue_client.logbook.logbook import Logbook
from clue_protocol.boxes import BOXES
from clue_protocol.phrases import joined, msg, msg_in
from clue_protocol.spelling import plain

ABOUT_THE_DEAL = {"face_up", "face_down", "sizes"}  # headings

_OWN_BOX = ("own", "my own", "our own", "your own", "other")
_LISTS = {
    "suspects": (msg_in("prompt", "suspects"), msg("Name the suspects, with commas between.")),
    "weapons": (msg_in("prompt", "weapons"), msg("Name the weapons, with commas between.")),
    "rooms": (msg_in("prompt", "rooms"), msg("Name the rooms, with commas between.")),
}


class OpeningQuestion(NamedTuple):
    """A question whose answer is one of the log's opening lines."""

    heading: str
    prompt: str
    text: str
    default: str = ""  # what Enter alone means

    def is_own_box(self, answer: str) -> bool:
        return self.heading == "box" and plain(answer) in _OWN_BOX

    def lines(self, answer: str, log: GameLog | None) -> list[str]:
        """Writes an answer as the log's lines."""
        line = f"{self.heading}: {answer or self.default}"
        if self.heading != "face up" or not (answer and log):
            return [line]
        if re.fullmatch(r"[0-9]+", answer):
            return [f"face down: {answer}"]
        # Two players would still have their cards in the rooms.
        return ["face down: 0", line] if len(log.knowledge.names) == 2 else [line]


def next_question(logbook: Logbook, chosen: Collection[str]) -> OpeningQuestion | None:
    """Returns what to ask next: None once play may begin, or while a line needs mending.

    `chosen` has "box" if the person will list their cards, and "rules" if their rules differ.
    """
    found, log = logbook.headings, logbook.log
    if logbook.bad_line or (log and log.readings):
        return None
    if log is None:
        return _before_the_players(logbook, "box" in chosen)
    if "rules" in chosen and "answers" not in found:
        text = msg("Who answers a suggestion: the first who can, or all? Type first or all.")
        usual = "all" if log.setup.everyone_answers else "first"
        return OpeningQuestion("answers", msg_in("prompt", "answers"), text, usual)
    if "rules" in chosen and not found.keys() & ABOUT_THE_DEAL:
        spare = msg(
            "Are there spare cards? Name those that lie face up, or say how many lie face down."
        )
        if "rooms" in log.knowledge.holders:
            text = joined([spare, msg("Press Enter if they lie face down, as usual.")])
        else:
            text = joined([spare, msg("Press Enter if they are all dealt, as usual.")])
        return OpeningQuestion("face up", msg_in("prompt", "spare cards"), text, "none")
    text = msg("Which cards do you hold? Press Enter if you only watch.")
    return (
        None if "hand" in found else OpeningQuestion("hand", msg_in("prompt", "hand"), text, "none")
    )


def usual_rules(log: GameLog) -> str:
    """States the rules that the log assumes, and asks whether the table's differ."""
    answers = msg("Only the first who can shows a card.")
    if log.setup.everyone_answers:
        answers = msg("Everyone who can shows a card.")
    spare = msg("All the cards are dealt.")
    if "rooms" in log.knowledge.holders:
        spare = msg("The spare cards lie face down.")
    return joined([answers, spare, msg("Do your rules differ? Press Enter if not.")])


def _before_the_players(logbook: Logbook, own_box: bool) -> OpeningQuestion:
    missing = [heading for heading in LISTS if heading not in logbook.headings]
    if not missing or "box" in logbook.headings:
        text = msg("Who is playing? Name yourself first, then the others in turn order.")
        return OpeningQuestion("players", msg_in("prompt", "players"), text)
    if own_box or len(missing) < len(LISTS):
        return OpeningQuestion(missing[0], *_LISTS[missing[0]])
    text = msg(
        "Which box? {boxes}; or own, to list its cards. Press Enter for classic.",
        boxes=", ".join(BOXES),
    )
    return OpeningQuestion("box", msg_in("prompt", "box"), text, "classic")

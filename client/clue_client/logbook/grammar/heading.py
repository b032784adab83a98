"""Reads a log's opening lines: its version, the box, the rules and the players."""

import re
from collections.abc import Sequence
from dataclasses import replace

from clue_client.detective import Knowledge
from clue_client.logbook.grammar import phrases
from clue_client.logbook.grammar.box import deck_of, read_box
from clue_client.logbook.grammar.deal import read_deal
from clue_client.logbook.grammar.lines import ARROW, LogLine, tidied
from clue_client.logbook.grammar.players import YOURSELF, Players
from clue_client.logbook.grammar.readings import TableSetup
from clue_client.logbook.grammar.titles import EVERYONE_ANSWERS, is_title
from clue_protocol.boxes import BOXES
from clue_protocol.errors import Ambiguous, Unreadable
from clue_protocol.phrases import msg
from clue_protocol.spelling import CardNames, plain
from clue_protocol.text import quoted

VERSION = 2

_HEADING = re.compile(
    r"""(?:[-*•]\s|\(?\d+[.):]?\s?)?
    (?: (?P<players>players?|(?:turn\s)?order)
      | (?P<sizes>(?:hand\s)?sizes?)
      | (?P<hand>(?:my\s|your\s)?(?:hand|cards))
      | (?P<me>me|i\sam)
      | (?P<version>version)
      | (?P<box>box) | (?P<suspects>suspects) | (?P<weapons>weapons) | (?P<rooms>rooms)
      | (?P<answers>answers) | (?P<face_down>face[\s_-]?down(?:\scards(?=:))?)
      | (?P<face_up>face[\s_-]?up(?:\scards(?=:))? | (?:(?:on\sthe\s)?board|open\scards)(?=\s?:))
    ) (?:\s?[:=]|\s-\s|\t|(?P<bare>\s))""",
    re.IGNORECASE | re.VERBOSE,
)
_IS_YOU = re.compile(r"\s?\((?:me|you)\)$", re.IGNORECASE)
_RULES = ("box", "suspects", "weapons", "rooms", "answers", "face_up", "face_down")


def heading_lines(typed: Sequence[str]) -> dict[str, LogLine]:
    """Finds the line of each heading, and keeps only what follows its colon."""
    matches = [
        (line, _HEADING.match(line.text)) for line in tidied(typed) if ARROW not in line.text
    ]
    headings = [(line, match) for line, match in matches if match]
    names = {
        plain(name)
        for line, match in headings
        if match["players"]
        for name in _names(line.text[match.end() :].strip())
    }
    titles_until = next((line.number for line, match in headings if match["players"]), 0)
    keys = [next(key for key, word in match.groupdict().items() if word) for _, match in headings]
    found: dict[str, LogLine] = {}
    for (line, match), key in zip(headings, keys, strict=True):
        value = LogLine(line.number, line.text[match.end() :].strip())
        if key in _RULES:
            if not _is_rule(key, match, value.text, names):
                continue
            if line.number < titles_until:
                if is_title(key, match[key], value.text, not match["bare"], keys):
                    continue
                value = value._replace(may_be_title=True)
        elif not _is_heading(key, match, value.text, key in found):
            continue
        if key in found:
            raise line.refusal(
                msg(
                    'There is a "{heading}" line already, at line {line}.',
                    heading=match[key].lower(),
                    line=found[key].number,
                )
            )
        if key == "version":
            _check_version(value)
        found[key] = value
    return found


def read_heading(found: dict[str, LogLine], default_box: str) -> tuple[TableSetup, Knowledge]:
    """Returns the table's setup, and what is known before the first turn."""
    box = read_box(found, default_box)
    players = found["players"].read(_players)
    players.you = _you(found, players)
    everyone = everyone_answers(found["answers"]) if "answers" in found else box.everyone_answers
    setup = TableSetup(players, deck_of(box), CardNames(box), everyone)
    knowledge = read_deal(found, setup, box.spare_face_down)
    has_hand = any(fact.verb == "has" for fact in knowledge.facts)
    if has_hand or "me" in found or _names(found["players"].text)[0].casefold() in YOURSELF:
        knowledge = replace(knowledge, you=players.you)
    return replace(setup, has_rooms="rooms" in knowledge.holders), knowledge


def everyone_answers(line: LogLine) -> bool:
    if (word := plain(line.text)) not in EVERYONE_ANSWERS:
        raise line.refusal(
            msg(
                'Write "answers: all" or "answers: first", and not {typed}.',
                typed=quoted(line.text),
            )
        )
    return EVERYONE_ANSWERS[word]


def _is_rule(key: str, match: re.Match[str], value: str, names: set[str]) -> bool:
    """Tells a rule from an event, such as "rooms: has Rope" or a line of a player called Box."""
    verbs = (phrases.HAS, phrases.LACKS, phrases.SHOWS, phrases.REVEALS)
    if plain(match[key]) in names or any(verb.match(value) for verb in verbs):
        return False
    if not match["bare"]:
        return True
    # With no colon, "Box night" is a title.
    if key == "box":
        return plain(value) in BOXES
    if key == "answers":
        return plain(value) in EVERYONE_ANSWERS
    return key.startswith("face") or "," in value


def _is_heading(key: str, match: re.Match[str], value: str, again: bool) -> bool:
    """Tells a heading from an event, as "Me has Rope" is, or a title, as "Cards night" is."""
    is_list = value.count(",") >= 2
    if key == "me":
        return not is_list and (not match["bare"] or match["me"].casefold() != "me")
    return not match["bare"] or (not again and (value.isdigit() if key == "version" else is_list))


def _check_version(line: LogLine) -> None:
    if not re.fullmatch("[1-9][0-9]{0,8}", line.text):
        raise line.refusal(
            msg(
                '{typed} is no version. Write "version: {version}".',
                typed=quoted(line.text),
                version=VERSION,
            )
        )
    if int(line.text) > VERSION:
        raise Unreadable(  # not a `BadLine`, which the prompt would offer to mend
            msg(
                "Line {line}: This log is of version {version}, and this clue reads only up "
                "to {newest}. Upgrade clue.",
                line=line.number,
                version=line.text,
                newest=VERSION,
            )
        )


def _names(text: str) -> list[str]:
    text = re.sub(r"(?<=\w{3})\.$", "", text)
    names = [name.strip() for name in re.split(r"[,;/|\t]", text) if name.strip()]
    last_two = re.compile(r"(?:^|\s)(?:and|&)\s", re.IGNORECASE)
    # "Ann, Bob and Cat" is three players, but "Ann and Bob, Cat and Dan" is two teams.
    if names and not any(map(last_two.search, names[:-1])):
        names[-1:] = filter(None, last_two.split(names[-1]))
    return names[0].split() if len(names) == 1 else names


def _players(text: str) -> Players:
    return Players([_IS_YOU.sub("", name) for name in _names(text)])


def _you(found: dict[str, LogLine], players: Players) -> int:
    """Returns the seat of whoever keeps the log. It is the first, unless the log says otherwise."""
    names = _names(found["players"].text)
    if line := found.get("me"):
        return line.read(players.seat)
    if marked := [seat for seat, name in enumerate(names) if _IS_YOU.search(name)]:
        return marked[0]
    called_you = [name for name in names if name.casefold() in YOURSELF]
    if called_you and called_you[0] != names[0] and "hand" in found:
        cause = msg(
            'You could be {first}, who is first, or "{other}". Add a line "me: NAME".',
            first=players.names[0],
            other=called_you[0],
        )
        raise found["players"].refusal(Ambiguous(cause))
    return 0

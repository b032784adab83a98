"""Every typed command: how it is written, what it does, and when it is on offer."""

from collections.abc import Callable
from typing import NamedTuple

from clue_client.actions import moves
from clue_client.table.circumstances import circumstances
from clue_protocol.view import View
from clue_protocol.wire import intents as i


class Command(NamedTuple):
    """A typed command."""

    usage: str
    does: str
    when: str  # all of these must be among the `circumstances`
    # An intent, or how to read one. None for those that the dispatcher answers itself.
    sends: i.Intent | Callable[[str, View], i.Intent] | None = None


_ALL = (
    Command("roll", "roll the dice", "roll", i.Roll()),
    Command("go ROOM", "walk into or toward a room; or go ROW COLUMN", "move", moves.go),
    Command("passage", "take the secret passage", "passage", moves.passage),
    Command("stay", "stay where you are", "stay", i.Stay()),
    Command("suggest SUSPECT WEAPON", "ask the table", "suggest", moves.suggest),
    Command("show CARD", "answer a suggestion", "show", moves.show),
    Command("choose VALUE", "answer a Clue card", "choose", moves.choose),
    Command("accuse SUSPECT WEAPON ROOM", "win, or be out", "accuse", moves.accuse),
    Command("end", "end your turn", "end_turn", i.EndTurn()),
    Command("board", "where everything is, in words", "board"),
    Command("map", "the board as a grid", "board"),
    Command("hand", "your cards, and who has seen them", "dealt player"),
    Command("status", "whose turn it is, where you are, and what you can do", "dealt"),
    Command("last", "the latest round, in a line for each turn", "dealt"),
    Command("story [NAME]", "every turn so far, or one player's", "dealt"),
    Command("notes [KIND|NAME|CARD|grid]", "your sheet in words, or as a grid", "dealt"),
    Command("why CARD [WHO]", "the reason for a mark on the sheet", "dealt"),
    Command("hint", "what to suggest or show", "playing player"),
    Command("mark CARD WHO yes|no|maybe|clear", "your own mark on the sheet", "dealt"),
    Command("level manual|notes|full", "how much help you get", ""),
    Command("pick CHARACTER", "choose who you play", "lobby player", moves.pick),
    Command("side 1|2", "choose your team", "lobby player teams", moves.side),
    Command("bot easy|normal|hard", "add a bot", "lobby owner", moves.bot),
    Command("set OPTION VALUE", "change an option", "owner", moves.set_option),
    Command("start", "deal the cards", "lobby owner", i.Start()),
    Command("say TEXT", "chat with the whole table", "", lambda typed, _: i.Say(typed)),
    Command("team TEXT", "chat with your team", "player teams", lambda t, _: i.Say(t, team=True)),
    Command("who", "who is here, and the options", ""),
    Command("invite", "how others can join", ""),
    Command("message", "the invitation, to paste to friends", ""),
    Command("internet", "let friends elsewhere in, by the router", ""),
    Command("tunnel", "let them in by a tunnel, browsers too", ""),
    Command("browser", "let phones in, by a link and a QR code", ""),
    Command("resign", "let a stand-in play for you", "playing player", i.Resign()),
    Command("back", "take your seat back from it", "playing stand_in", i.Resign(False)),
    Command("transfer", "move your seat to another device", "player"),
    Command("allow NUMBER", "say yes to a request", "may_allow", moves.allow),
    Command("deny NUMBER", "say no to a request", "may_deny", moves.deny),
    Command("remove NAME", "send someone away", "owner", moves.remove),
    Command("lock", "keep newcomers out", "owner unlocked", i.Lock()),
    Command("unlock", "let newcomers in", "owner locked", i.Lock(False)),
    Command("announce", "list the table on the LAN", "owner unannounced", i.Announce()),
    Command("hide", "stop listing it", "owner announced", i.Announce(False)),
    Command("pause", "pause the game, or ask the owner to", "playing unpaused", i.Pause()),
    Command("resume", "go on", "owner paused", i.Resume()),
    Command("standin NAME", "let a bot play for someone gone", "playing owner", moves.stand_in),
    Command("handover NAME to WATCHER", "give a seat away", "owner seat_to_give", moves.hand_over),
    Command("abandon", "end the game for everyone", "playing owner", i.Abandon()),
    Command("review [NAME]", "who could have known when, and your suggestions", "ended"),
    Command("deduction [NAME]", "how you could have known, step by step", "ended"),
    Command("proof [all]", "the details of the audit", "ended"),
    Command("rematch", "play again", "ended owner", i.Rematch()),
    Command("brief [off]", "line mode: one line for each turn", ""),
    Command("rules", "how to play", ""),
    Command("help", "these commands; help all lists every one", ""),
    Command("quit", "leave", ""),
)
COMMANDS = {command.usage.split()[0]: command for command in _ALL}
OTHER_NAMES = {
    "move": "go",
    "walk": "go",
    "chat": "say",
    "sheet": "notes",
    "cards": "hand",
    "players": "who",
    "done": "end",
    "end_turn": "end",
    "exit": "quit",
    "?": "help",
}


def on_offer(view: View, name: str) -> dict[str, Command]:
    now = circumstances(view, name)
    return {word: c for word, c in COMMANDS.items() if now.issuperset(c.when.split())}

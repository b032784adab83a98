"""The declaration of every action, in the order of help and of the menu.

Every front end derives its keys, buttons, menus, completion and confirmations from these.
"""

from collections.abc import Iterator, Sequence

from clue_client.actions import conditions as c
from clue_client.actions import (
    deduction,
    language,
    moves,
    people,
    practice,
    review,
    table,
    turn_alerts,
    ways_in,
)
from clue_client.actions.action import Action, Actor, Confirmation, Reply, Where
from clue_client.actions.conditions import allowed, unless
from clue_client.invitations.invitation import invitation_lines, message_to_paste
from clue_client.review.last_game import show_last_game
from clue_client.table.lobby import seat_label, wants_to_play
from clue_client.table.model import TableModel
from clue_client.table.options import BOT_LEVELS
from clue_client.table.ways_to_play import WAYS
from clue_client.text import position, turns
from clue_client.text.catalogues import languages
from clue_client.text.keywords import keyword, keywords
from clue_client.text.names import seat_names
from clue_client.text.rules import how_to_play, why_no_accusation
from clue_protocol.cards import CARDS, ROOMS, SUSPECTS, WEAPONS
from clue_protocol.phrases import joined, msg, msg_in
from clue_protocol.wire import intents as i

_NOT_STARTED = msg("The game has not started.")
_ALONE = msg("This table is yours alone.")
_NOT_THE_HOST = msg("Only a terminal that runs clue host can let friends elsewhere in.")

_USAGE_COLUMNS = 20  # which leaves 56 for what a command does, in a dialog on a small screen


def find_action(word: str) -> Action | None:
    word = word.lower()
    return next((it for it in ACTIONS.values() if word in (it.word, *it.other_words)), None)


def on_offer(model: TableModel) -> Iterator[Action]:
    return (action for action in ACTIONS.values() if action.is_offered(model))


def your_move(model: TableModel, *, brief: bool = False) -> str:
    """Says which commands answer the prompt. In brief, it leaves out the words that they take."""
    if model.coach:
        return model.coach.instruction
    commands = (
        it.reminder(model.view, brief) if it.reminder else it.word_to_type if brief else it.usage
        for it in on_offer(model)
        if Where.AS_MOVE in it.shown
    )
    return position.your_move(model.view, filter(None, commands), brief=brief)


def _help(typed: str, actor: Actor) -> Sequence[str]:
    """Lists commands in two columns. A command too long for the first has a line to itself."""
    lines = []
    for action in ACTIONS.values() if typed else on_offer(actor.model):
        usage = actor.translate(action.usage)
        if len(usage) >= _USAGE_COLUMNS:
            lines.append(usage)
            usage = ""
        lines.append(f"{usage:<{_USAGE_COLUMNS}}{actor.translate(action.help)}")
    return lines


async def _status(typed: str, actor: Actor) -> Sequence[str]:
    lines = position.status_lines(actor.view, your_move(actor.model) if actor.view.prompt else "")
    return [*lines, await deduction.progress(actor)]


def _a_player(model: TableModel, typed: Sequence[str]) -> list[Sequence[str]]:
    return [seat_names(model.view)]


def _columns(model: TableModel) -> list[str]:
    """Returns the sheet's columns, with each seat under the name that a screen shows."""
    names = seat_names(model.view)
    words = (word for word in deduction.holders(model.view) if word not in names)
    return [*keywords(word for word in words if word not in model.view.names), *names]


# One line each for what an action is, what it does, and how it is shown.
# fmt: off
_MOVES = (
    Action(msg_in("typed", "roll"),
           msg("roll the dice"), lambda m: m.view.may.roll,
           sends=i.Roll(),
           shown=Where.AS_MOVE, label=msg("Roll"), key=("r", msg_in("key", "roll"))),
    # Offered even when boxed in, because its key also takes a passage, or stays.
    Action(msg_in("typed", "go ROOM"),
           msg("walk into or toward a room; or go ROW COLUMN"), lambda m: m.view.may.stay,
           sends=moves.go, why_not=msg("You cannot go now."), other_words=("move", "walk"),
           completes=lambda m, _: [position.steps_to_rooms(m.view)], reminder=moves.go_reminder,
           shown=Where.AS_MOVE, label=msg("Go"), key=("g", msg_in("key", "go")),
           press=moves.walk_to_aim),
    Action(msg_in("typed", "passage"),
           msg("take the secret passage"), lambda m: m.view.may.passage,
           sends=moves.passage,
           completes=lambda m, _: [m.view.may.passage], reminder=moves.passage_reminder,
           shown=Where.AS_MOVE, label=msg("Secret passage"), key=("p", ""),
           press=lambda m: m.send(i.Passage(m.view.may.passage[0]))),
    Action(msg_in("typed", "stay"),
           msg("stay where you are"), lambda m: m.view.may.stay,
           sends=i.Stay(), reminder=moves.stay_reminder,
           shown=Where.AS_MOVE, label=msg("Stay"), key=("s", msg_in("key", "stay"))),
    Action(msg_in("typed", "suggest SUSPECT WEAPON"),
           msg("ask the table"), lambda m: m.view.may.suggest,
           sends=moves.suggest, why_not=moves.why_no_suggestion,
           completes=lambda m, _: [SUSPECTS, WEAPONS, moves.rooms_to_name(m.view)],
           reminder=moves.suggest_reminder,
           shown=Where.AS_MOVE, label=msg("Suggest"), key=("s", msg_in("key", "suggest"))),
    Action(msg_in("typed", "show CARD"),
           msg("answer a suggestion"), lambda m: m.view.may.show,
           sends=moves.show, why_not=msg("You cannot show now."),
           completes=lambda m, _: [m.view.may.show],
           shown=Where.AS_MOVE, label=msg_in("button", "Answer"),
           key=("enter", msg_in("key", "answer"))),
    Action(msg_in("typed", "choose VALUE"),
           msg("answer a Clue card"), lambda m: m.view.may.choose,
           sends=moves.choose, why_not=msg("You cannot choose now."),
           completes=lambda m, _: [moves.values_to_choose(m.view)],
           shown=Where.AS_MOVE, label=msg_in("button", "Answer"),
           key=("enter", msg_in("key", "answer"))),
    Action(msg_in("typed", "accuse SUSPECT WEAPON ROOM"),
           msg("win, or be out"), lambda m: m.view.may.accuse,
           sends=moves.accuse, confirm=moves.confirm_accusation, why_not=why_no_accusation,
           completes=lambda m, _: [SUSPECTS, WEAPONS, ROOMS],
           shown=Where.AS_MOVE, label=msg("Accuse…"), key=("a", msg_in("key", "accuse"))),
    Action(msg_in("typed", "end"),
           msg("end your turn"), lambda m: m.view.may.end_turn,
           sends=i.EndTurn(), confirm=moves.confirm_end_of_turn, other_words=("done", "end_turn"),
           shown=Where.AS_MOVE, label=msg("End turn"), key=("e", msg("end turn"))),
)

_LOOKING = (
    Action(msg_in("typed", "board"),
           msg("where everything is, in words"), c.has_board,
           answers=lambda _, a: [*position.board_lines(a.view)], why_not=table.why_no_board),
    Action(msg_in("typed", "map"),
           msg("the board as a grid"), c.has_board,
           answers=lambda _, a: [*position.map_lines(a.view, a.translate)],
           why_not=table.why_no_board),
    Action(msg_in("typed", "hand"),
           msg("your cards, and who has seen them"), lambda m: c.dealt(m) and m.is_player,
           answers=lambda _, a: [*position.hand_lines(a.view)], other_words=("cards",)),
    Action(msg_in("typed", "status"),
           msg("whose turn it is, where you are, and what you can do"), c.dealt,
           answers=_status, why_not=_NOT_STARTED),
    Action(msg_in("typed", "last"),
           msg("the latest round, in a line for each turn"), c.dealt,
           answers=lambda _, a: turns.last_round(a.view), why_not=_NOT_STARTED),
    Action(msg_in("typed", "story [NAME]"),
           msg("every turn so far, or one player's"), c.dealt,
           answers=table.story, why_not=_NOT_STARTED, completes=_a_player),
    Action(msg_in("typed", "notes [KIND|NAME|CARD|grid]"),
           msg("your sheet in words, or as a grid"), c.dealt,
           answers=deduction.notes, why_not=_NOT_STARTED, other_words=("sheet",),
           completes=lambda m, _: [[*keywords(deduction.NOTES_TOPICS), *_columns(m)]]),
    Action(msg_in("typed", "why CARD [WHO]"),
           msg("the reason for a mark on the sheet"), c.dealt,
           answers=deduction.why, why_not=_NOT_STARTED,
           completes=lambda m, _: [CARDS, _columns(m)]),
    Action(msg_in("typed", "hint"),
           msg("what to suggest or show"), lambda m: c.playing(m) and m.is_player,
           answers=deduction.hint, label=msg("Hint")),
    Action(msg_in("typed", "mark CARD [WHO] yes|no|maybe|clear"),
           msg("your own mark on the sheet"), c.dealt,
           answers=deduction.mark, why_not=_NOT_STARTED,
           completes=lambda m, _: [CARDS, _columns(m), keywords(deduction.MARKS)]),
    Action(msg_in("typed", "level manual|facts|notes|full"),
           msg("how much help you get"),
           answers=deduction.level,
           completes=lambda m, _: [keywords(m.notepad.allowed_levels)]),
)

_SETTING_UP = (
    Action(msg_in("typed", "pick CHARACTER"),
           msg("choose who you play"), allowed(i.Pick),
           sends=table.pick, completes=lambda m, _: [table.free_characters(m)]),
    Action(msg_in("typed", "side 1|2"),
           msg("choose your team"), allowed(i.Pick, lambda m: m.has_team_chat),
           sends=table.side, completes=lambda m, _: [("1", "2")]),
    Action(msg_in("typed", "bot easy|normal|hard"),
           msg("add a bot"), allowed(i.AddBot),
           sends=table.bot, completes=lambda m, _: [BOT_LEVELS.values()],
           label=msg("Add a bot")),
    Action(msg_in("typed", "way {ways}", ways=joined(keywords(WAYS), "|")),
           msg("choose a way to play"), allowed(i.Configure),
           sends=table.way, confirm=table.confirm_clash, completes=lambda m, _: [keywords(WAYS)]),
    Action(msg_in("typed", "set OPTION VALUE"),
           msg("change an option"), allowed(i.Configure),
           sends=table.set_option, confirm=table.confirm_clash, completes=table.option_words),
    Action(msg_in("typed", "start"),
           msg("deal the cards"), allowed(i.Start),
           sends=i.Start(), confirm=table.confirm_start, label=msg("Start the game")),
)

_COMPANY = (
    Action(msg_in("typed", "say TEXT"),
           msg("chat with the whole table"),
           sends=lambda typed, _: i.Say(typed), other_words=("chat",)),
    Action(msg_in("typed", "team TEXT"),
           msg("chat with your team"), lambda m: m.has_team_chat,
           sends=lambda typed, _: i.Say(typed, team=True)),
    Action(msg_in("typed", "who"),
           msg("who is here, and the options"),
           answers=table.who, other_words=("players",),
           shown=Where.IN_MENU, label=msg("Who is here")),
    Action(msg_in("typed", "invite"),
           msg("how others can join"), c.open_to_others,
           answers=lambda _, a: invitation_lines(a.joined), why_not=_ALONE,
           shown=Where.IN_MENU, label=msg("Invite someone")),
    Action(msg_in("typed", "message"),
           msg("the invitation, to paste to friends"), c.open_to_others,
           answers=lambda _, a: message_to_paste(a.joined), why_not=_ALONE),
    Action(msg_in("typed", "browser"),
           msg("let phones in, by a link and a QR code"), lambda m: m.joined.browser,
           answers=ways_in.browser,
           why_not=msg("This table is yours alone. For a game on the page: clue play --browser"),
           shown=Where.IN_MENU, label=msg("Let phones in: show a QR code")),
    Action(msg_in("typed", "elsewhere"),
           msg("let friends elsewhere in"), lambda m: m.joined.internet,
           answers=ways_in.elsewhere, why_not=_NOT_THE_HOST,
           shown=Where.IN_MENU, label=msg("Let friends elsewhere in")),
    Action(msg_in("typed", "internet"),
           msg("let friends elsewhere in, by the router"), lambda m: m.joined.internet,
           answers=ways_in.internet, why_not=_NOT_THE_HOST),
    Action(msg_in("typed", "tunnel"),
           msg("let them in by a tunnel, browsers too"), lambda m: m.joined.internet,
           answers=ways_in.tunnel, why_not=_NOT_THE_HOST),
    Action(msg_in("typed", "rename NAME"),
           msg("change your name"), allowed(i.Rename),
           sends=lambda typed, _: i.Rename(typed), asks_for=msg("Your new name"),
           shown=Where.IN_MENU, label=msg("Change your name")),
    Action(msg_in("typed", "sit"),
           msg("play, now or in the next game"), allowed(i.WantSeat, unless(wants_to_play)),
           sends=i.WantSeat(), shown=Where.IN_SHARED_MENU, label=seat_label),
    Action(msg_in("typed", "watch"),
           msg("only watch, now or in the next game"), allowed(i.WantSeat, wants_to_play),
           sends=i.WantSeat(False), shown=Where.IN_SHARED_MENU, label=seat_label),
    Action(msg_in("typed", "transfer"),
           msg("move your seat to another device"), allowed(i.OfferSeat),
           answers=ways_in.transfer,
           shown=Where.IN_SHARED_MENU, label=msg("Move your seat to another device")),
    Action(msg_in("typed", "autoshow [off]"),
           msg("let a stand-in answer for you in others' turns"), allowed(i.AnswerForMe),
           sends=table.answer_for_me, completes=lambda m, _: [keywords(("on", "off"))],
           shown=Where.IN_MENU, label=table.answer_for_me_label,
           press=lambda m: m.send(i.AnswerForMe(not c.is_answered_for(m)))),
    Action(msg_in("typed", "notify TOPIC|LINK|off"),
           msg("be told on your phone when it is your move"),
           allowed(i.Notify, turn_alerts.is_useful),
           answers=turn_alerts.notify, is_secret=True,
           asks_for=msg("Topic or link"), advice=turn_alerts.ADVICE,
           shown=Where.IN_MENU, label=turn_alerts.label, key=("t", msg("turn alerts"))),
    Action(msg_in("typed", "resign"),
           msg("let a stand-in play for you"), allowed(i.Resign, lambda m: not m.has_stand_in),
           sends=i.Resign(),
           confirm=Confirmation(msg("Let a stand-in play for you, until you take your seat back?"),
                                asks_scripts=True),
           shown=Where.IN_SHARED_MENU, label=msg("Let a stand-in play for you")),
    Action(msg_in("typed", "back"),
           msg("take your seat back from it"), allowed(i.Resign, lambda m: m.has_stand_in),
           sends=i.Resign(False),
           shown=Where.IN_MENU | Where.IN_GAME, label=msg("Take your seat back"),
           key=("b", msg("take your seat back"))),
)

_ON_A_PERSON = (
    Action(msg_in("typed", "allow NUMBER"),
           msg("say yes to a request"), allowed(i.Allow),
           sends=people.allow, targets=people.approvals),
    Action(msg_in("typed", "deny NUMBER"),
           msg("say no to a request"), allowed(i.Deny),
           sends=people.deny, targets=people.denials),
    Action(msg_in("typed", "remove NAME"),
           msg("send someone away"), allowed(i.Remove),
           sends=people.remove, targets=people.removals, confirm=people.confirm_removal),
    Action(msg_in("typed", "standin NAME"),
           msg("let a bot play for someone gone"), allowed(i.StandIn, unless(c.slow)),
           sends=people.stand_in, targets=people.stand_ins),
    Action(msg_in("typed", "handover NAME to WATCHER"),
           msg("give a seat away"), allowed(i.HandOver),
           sends=people.hand_over, targets=people.hand_overs, confirm=people.confirm_hand_over),
    Action(msg_in("typed", "give NAME"),
           msg("give the table away for good"), allowed(i.GiveTable),
           sends=people.give_table, targets=people.new_founders, confirm=people.confirm_gift),
)

_RUNNING = (
    Action(msg_in("typed", "pause"),
           msg("pause the game, or ask the owner to"), allowed(i.AskPause, unless(c.paused)),
           answers=table.pause, shown=Where.IN_MENU,
           label=lambda m: msg("Stop the game for now") if m.is_owner else msg("Ask for a pause")),
    Action(msg_in("typed", "resume"),
           msg("go on"), allowed(i.Resume, c.paused),
           sends=i.Resume(),
           shown=Where.IN_MENU | Where.IN_GAME, label=msg("Go on"), key=("enter", msg("go on"))),
    Action(msg_in("typed", "skip"),
           msg("let the bots play to the end at once"),
           allowed(i.Hurry, c.playing, c.only_bots_play_on, lambda m: not m.is_skipping),
           answers=lambda _, a: Reply(act=a.model.skip_to_the_end),
           why_not=msg("The owner can skip to the end once only bots are left in the game."),
           shown=Where.IN_GAME, label=msg("Skip to the end"), key=("f", msg("skip to the end")),
           press=TableModel.skip_to_the_end),
    Action(msg_in("typed", "next"),
           msg("jump to your next decision"),
           allowed(i.Hurry, c.playing, c.waits_for_bots_alone, unless(c.paused),
                   lambda m: m.jump.would_help),
           answers=lambda _, a: Reply(act=a.model.jump.begin),
           why_not=msg("You can jump ahead while you wait for bots, if nobody else is here."),
           shown=Where.IN_GAME, label=msg("Jump to my next move"), key=("f", msg("jump ahead")),
           press=lambda m: m.jump.begin()),
    Action(msg_in("typed", "quicker"),
           msg("make the bots quicker"), allowed(i.Configure, c.playing, c.has_bots),
           sends=table.quicker,
           shown=Where.IN_GAME, label=msg("Quicker bots"), key=("+ =", msg_in("key", "pace"))),
    Action(msg_in("typed", "slower"),
           msg("make the bots slower"), allowed(i.Configure, c.playing, c.has_bots),
           sends=table.slower,
           shown=Where.IN_GAME, label=msg("Slower bots"), key=("-", "")),
    Action(msg_in("typed", "lock"),
           msg("keep newcomers out"), allowed(i.Lock, unless(c.locked)),
           sends=i.Lock(), shown=Where.IN_SHARED_MENU, label=msg("Keep newcomers out")),
    Action(msg_in("typed", "unlock"),
           msg("let newcomers in"), allowed(i.Lock, c.locked),
           sends=i.Lock(False), shown=Where.IN_SHARED_MENU, label=msg("Let newcomers in")),
    Action(msg_in("typed", "announce"),
           msg("list the table on this network"),
           allowed(i.Announce, c.can_announce, unless(c.announced)),
           sends=i.Announce(), shown=Where.IN_SHARED_MENU,
           label=msg("List the table on this network")),
    Action(msg_in("typed", "hide"),
           msg("stop listing it"), allowed(i.Announce, c.announced),
           sends=i.Announce(False), shown=Where.IN_SHARED_MENU,
           label=msg("Stop listing the table")),
    Action(msg_in("typed", "abandon"),
           msg("end the game for everyone"), allowed(i.Abandon),
           sends=i.Abandon(),
           confirm=Confirmation(msg("End this game for everyone?"), asks_scripts=True),
           shown=Where.IN_MENU, label=msg("End the game for everyone")),
)

_AFTERWARDS = (
    Action(msg_in("typed", "review [NAME]"),
           msg("who could have known when, and your suggestions"), c.ended,
           answers=review.review, completes=_a_player),
    Action(msg_in("typed", "deduction [NAME]"),
           msg("how you could have known, step by step"), c.ended,
           answers=review.deduction, completes=_a_player),
    Action(msg_in("typed", "proof [all]"),
           msg("how we know that the game was fair"), c.ended,
           answers=review.proof, completes=lambda m, _: [[keyword("all")]]),
    Action(msg_in("typed", "result"),
           msg("how the last game ended"), c.between_games,
           answers=review.last_result, press=show_last_game,
           shown=Where.IN_MENU, label=msg("See the last game")),
    Action(msg_in("typed", "lobby"),
           msg("go on to the rematch"), lambda m: c.between_games(m) and m.ended,
           answers=lambda _, a: Reply(act=lambda: a.model.look_back(False)),
           press=lambda m: m.look_back(False),
           shown=Where.AT_END, label=msg("Go to the lobby"), key=("r", msg("lobby"))),
    Action(msg_in("typed", "rematch"),
           msg("play again"), allowed(i.Rematch),
           sends=i.Rematch(),
           shown=Where.IN_MENU | Where.AT_END, label=msg("Rematch"),
           key=("r", msg_in("key", "rematch"))),
)

_PRACTICE = (
    Action(msg_in("typed", "learn"),
           msg("learn to play, and keep your seat"), c.in_the_lobby,
           answers=practice.learn, why_not=msg("The lesson is for while you wait in a lobby."),
           shown=Where.IN_MENU, label=msg("Learn to play while you wait"), key=("l", msg("learn"))),
    Action(msg_in("typed", "puzzle"),
           msg("today's puzzle or, after a game, one made from it"),
           lambda m: c.in_the_lobby(m) or c.ended(m),
           answers=practice.puzzle, why_not=msg("Puzzles are for before a game, or after it."),
           shown=Where.IN_MENU, label=practice.puzzle_label),
    Action(msg_in("typed", "solution"),
           msg("give up on a puzzle, and see its proof"),
           lambda m: m.coach and m.prompt,
           answers=practice.solution, confirm=practice.GIVING_UP,
           why_not=msg("There is no puzzle to give up on."),
           shown=Where.IN_GAME, label=msg("Give up"), key=("g", msg("give up"))),
)

_ALWAYS = (
    Action(msg_in("typed", "brief [off]"),
           msg("line mode: one line for each turn"),
           answers=table.brief, completes=lambda m, _: [keywords(("on", "off"))]),
    Action(msg_in("typed", "language [NAME]"),
           msg("change your language"),
           answers=language.choose, completes=lambda m, _: [languages()]),
    Action(msg_in("typed", "rules"),
           msg("how to play"),
           answers=lambda _, a: how_to_play(a.view), shown=Where.IN_MENU, label=msg("How to play")),
    Action(msg_in("typed", "help"),
           msg("these commands; help all lists every one"),
           answers=_help, other_words=("?",)),
    Action(msg_in("typed", "quit"),
           msg("leave the table"),
           answers=lambda _, a: Reply(quit=True), other_words=("exit",),
           shown=Where.IN_MENU, label=msg("Leave the table")),
)
# fmt: on

_GROUPS = (
    *(_MOVES, _LOOKING, _SETTING_UP, _COMPANY, _ON_A_PERSON),
    *(_RUNNING, _AFTERWARDS, _PRACTICE, _ALWAYS),
)
ACTIONS = {action.word: action for group in _GROUPS for action in group}

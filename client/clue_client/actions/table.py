"""The actions that set a table up and run it, and those that tell how it stands."""

import re
from collections.abc import Sequence
from typing import cast

from clue_client.actions.action import Actor, Confirmation, Reply
from clue_client.actions.conditions import is_answered_for
from clue_client.actions.moves import read_card_of, read_seat
from clue_client.actions.options import VALUES, read_options
from clue_client.table.model import TableModel
from clue_client.table.options import BOT_LEVELS, PACES, option_clash
from clue_client.table.ways_to_play import WAYS
from clue_client.text import people, turns
from clue_client.text.keywords import keywords
from clue_client.text.translator import translator_for
from clue_protocol.cards import SUSPECTS, Suspect
from clue_protocol.errors import Unreadable
from clue_protocol.options import OPTIONS, OptionChanges
from clue_protocol.phrases import msg
from clue_protocol.text import listed
from clue_protocol.view import View
from clue_protocol.wire import intents as i


def pick(typed: str, view: View) -> i.Pick:
    return i.Pick(cast(Suspect, read_card_of("suspect", typed)))


def free_characters(model: TableModel) -> list[Suspect]:
    taken = {chair.character for chair in model.view.lobby.seats} if model.view.lobby else ()
    return [suspect for suspect in SUSPECTS if suspect not in taken]


def side(typed: str, view: View) -> i.Pick:
    if typed not in ("1", "2"):
        raise Unreadable(msg("Type side 1 or side 2."))
    return i.Pick(team=0 if typed == "1" else 1)


def bot(typed: str, view: View) -> i.AddBot:
    level = typed.lower() or "normal"
    if level not in BOT_LEVELS:
        raise Unreadable(msg("A bot is easy, normal or hard."))
    return i.AddBot(level)


def way(typed: str, view: View) -> i.Configure:
    if chosen := WAYS.get(typed.strip().lower()):
        return i.Configure(chosen.changes)
    raise Unreadable(msg("The ways to play are {ways}.", ways=listed(keywords(WAYS))))


def set_option(typed: str, view: View) -> i.Configure:
    """Reads an option and its value. Either may have spaces, as in `set spare cards face up`."""
    words = re.sub(r"[\s=]+", "_", typed.strip().lower())
    for name in OPTIONS:
        if words.startswith(f"{name}_"):
            return i.Configure(read_options([f"{name}={words.removeprefix(f'{name}_')}"]))
    # There is no such option, or no value. The last word is taken as the value, for the error.
    return i.Configure(read_options([re.sub(r"[\s=]+(?=[^\s=]*$)", "=", typed).replace(" ", "_")]))


def option_words(model: TableModel, typed: Sequence[str]) -> list[list[str]]:
    """Returns the options' names, and the values of the one typed so far, or else of all."""
    translate = translator_for(model.notepad.settings.current_language)
    named = [name for name in VALUES if not typed or typed[0] in (name, translate(name))]
    return [[*VALUES], [value for name in named for value in VALUES[name]]]


def confirm_clash(intent: i.Configure, model: TableModel) -> Confirmation | None:
    """Offers to change the other options too, if these cannot go with them."""
    lobby = model.view.lobby
    if lobby and lobby.phase == "lobby" and (clash := option_clash(lobby.options, intent.options)):
        return Confirmation(clash.question, instead=i.Configure(clash.changes))
    return None


def confirm_start(intent: i.Start, model: TableModel) -> Confirmation | None:
    question = model.view.lobby and people.start_without(model.view.lobby)
    return Confirmation(question, instead=i.Start("leave_out")) if question else None


def pause(typed: str, actor: Actor) -> Reply:
    return Reply(intent=i.Pause() if actor.model.is_owner else i.AskPause())


def quicker(typed: str, view: View) -> i.Configure:
    now = view.lobby.options.bot_seconds if view.lobby else 0
    return i.Configure(OptionChanges(bot_seconds=max((s for s in PACES if s < now), default=now)))


def slower(typed: str, view: View) -> i.Configure:
    now = view.lobby.options.bot_seconds if view.lobby else 0
    return i.Configure(OptionChanges(bot_seconds=min((s for s in PACES if s > now), default=now)))


def who(typed: str, actor: Actor) -> Sequence[str]:
    return [*people.roll_call(actor.view.lobby)] if actor.view.lobby else []


def story(typed: str, actor: Actor) -> Sequence[str]:
    return turns.story(actor.view, read_seat(typed, actor.view) if typed else None)


def brief(typed: str, actor: Actor) -> Sequence[str]:
    if typed.lower() not in ("", "on", "off"):
        raise Unreadable(msg("Type brief on, or brief off."))
    is_on = typed.lower() != "off"
    actor.joined.notepad.settings.remember(brief=is_on)
    if is_on:
        return [msg("Line mode now tells each turn in one line. To undo that, type brief off.")]
    return [msg("Line mode now tells every step.")]


def answer_for_me(typed: str, view: View) -> i.AnswerForMe:
    if typed.lower() not in ("", "on", "off"):
        raise Unreadable(msg("Type autoshow on, or autoshow off."))
    return i.AnswerForMe(typed.lower() != "off")


def answer_for_me_label(model: TableModel) -> str:
    if is_answered_for(model):
        return msg("Answer for me: turn it off")
    return msg("Answer for me, in others' turns")


def why_no_board(view: View) -> str:
    return msg("This game has no board.") if view.started else msg("The game has not started.")

"""What a person can do during a game and at its end, and which of it is the natural next step."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from clue_client.table.model import TableModel
from clue_client.table.options import PACES
from clue_client.text.people import people
from clue_protocol.cards import Triple
from clue_protocol.options import OptionChanges
from clue_protocol.wire import intents as i
from clue_protocol.wire.messages import Lobby


class Offer(NamedTuple):
    """One key or button. "answer", "suggest" and "accuse" have no `take`: they need a choice."""

    name: str
    label: str
    take: Callable[[], object] | None = None


def offers(model: TableModel) -> list[Offer]:
    lobby = model.view.lobby
    if lobby and model.stage == "game":
        return [*_moves(model), *_beside_moves(model, lobby)]
    if model.stage == "game_over" and model.is_owner:
        return [Offer("rematch", "rematch", partial(model.send, i.Rematch()))]
    return []


def next_step(model: TableModel) -> str | None:
    """The name of the offer to put first. It is "accuse" only when the sheet is certain."""
    if certain_accusation(model):
        return "accuse"
    names = {offer.name for offer in offers(model)}
    steps = ("answer", "roll", "go", "suggest", "end_turn", "resume")
    return next((name for name in steps if name in names), None)


def certain_accusation(model: TableModel) -> Triple | None:
    """The answer, if the sheet has it and the person may accuse now."""
    return model.sheet.deduced.solution if model.may.accuse else None


def _moves(model: TableModel) -> Iterator[Offer]:
    may, send = model.may, model.send
    if may.show or may.choose:
        yield Offer("answer", "answer")
    if may.roll:
        yield Offer("roll", "roll", partial(send, i.Roll()))
    if walk := model.walk:
        yield Offer("go", "go", walk.go)
        yield Offer("stay", "stay", partial(send, i.Stay()))
        if may.passage:
            yield Offer("passage", "secret passage", partial(send, i.Passage(may.passage[0])))
    if may.suggest:
        yield Offer("suggest", "suggest")
    if may.end_turn:
        yield Offer("end_turn", "end turn", partial(send, i.EndTurn()))
    if may.accuse:
        yield Offer("accuse", "accuse")


def _beside_moves(model: TableModel, lobby: Lobby) -> Iterator[Offer]:
    view = model.view
    if "stand_in" in model.circumstances:
        yield Offer("back", "take your seat back", partial(model.send, i.Resign(False)))
    if not model.is_owner:
        return
    if lobby.paused:
        yield Offer("resume", "go on", partial(model.send, i.Resume()))
    playing = {
        name for seat, names in enumerate(view.members) if seat not in view.out for name in names
    }
    bots = {name for name, person in people(lobby).items() if person.bot}
    if playing <= bots and not model.is_skipping:
        yield Offer("skip", "skip to the end", model.skip_to_the_end)
    if bots:
        now = lobby.options.bot_seconds
        quicker = max((seconds for seconds in PACES if seconds < now), default=now)
        slower = min((seconds for seconds in PACES if seconds > now), default=now)
        yield Offer("quicker", "quicker bots", partial(_set_pace, model, quicker))
        yield Offer("slower", "slower bots", partial(_set_pace, model, slower))


def _set_pace(model: TableModel, seconds: float) -> None:
    model.configure(OptionChanges(bot_seconds=seconds))

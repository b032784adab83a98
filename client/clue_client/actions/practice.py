"""The actions that lead from a table to the lesson or a puzzle, and those inside a puzzle."""

import asyncio
from datetime import date
from functools import partial

from clue_client.actions.action import Actor, Confirmation, Reply
from clue_client.actions.review import latest_review
from clue_client.practice.lesson import Lesson
from clue_client.practice.puzzle_coach import days_puzzle, own_puzzle
from clue_client.review import GameReview
from clue_client.table.model import TableModel
from clue_protocol.phrases import msg

GIVING_UP = Confirmation(msg("Give up, and see the answer?"))


def learn(typed: str, actor: Actor) -> Reply:
    model = actor.model
    return Reply(act=partial(model.detour.begin, Lesson(model.notepad.settings).joined))


async def puzzle(typed: str, actor: Actor) -> Reply:
    """Opens today's puzzle or, after a game that the person played, one made from that game."""
    model = actor.model
    if _has_played(model):
        await begin_own_puzzle(model, *await latest_review(actor))
        return Reply()
    practice = await asyncio.to_thread(days_puzzle, model.notepad.settings, date.today())
    return Reply(act=partial(model.detour.begin, practice))


def puzzle_label(model: TableModel) -> str:
    return msg("Solve this game as a puzzle") if _has_played(model) else msg("Today's puzzle")


def _has_played(model: TableModel) -> bool:
    return model.stage == "game_over" and model.view.you is not None


async def begin_own_puzzle(model: TableModel, review: GameReview, seat: int) -> None:
    practice = await own_puzzle(model.notepad.settings, review, seat)
    if model.stage == "game_over":  # a rematch may have begun meanwhile
        model.detour.begin(practice)


def solution(typed: str, actor: Actor) -> Reply:
    assert actor.model.coach
    return Reply(act=actor.model.coach.give_up, question=GIVING_UP.question)


def answer_coach(typed: str, model: TableModel) -> Reply | None:
    """Reads Enter, or a choice's number, as the answer to what a coach has just said."""
    if not model.alerts.pending:
        return None
    alert = model.alerts.pending[0]
    choices = {str(number): choice for number, choice in enumerate(alert.choices, 1)}
    choice = choices.get(typed)

    def answer() -> None:
        model.alerts.dismiss(alert)
        if choice and choice.take:
            choice.take()

    if choice or not (choices or typed):
        return Reply(act=answer)
    if not typed or typed.isdigit():
        return Reply([msg("Type a number from 1 to {most}.", most=len(choices))] if choices else [])
    return None

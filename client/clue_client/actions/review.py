"""The actions for a finished game: review, deduction and proof."""

import asyncio

from clue_client.actions.action import Actor
from clue_client.actions.conditions import between_games
from clue_client.actions.moves import read_seat
from clue_client.review import GameReview, likely_seat, whole_game
from clue_client.review.last_game import load_last_game
from clue_client.text import story
from clue_protocol.errors import Unreadable
from clue_protocol.phrases import joined, msg, msg_in


async def review(typed: str, actor: Actor) -> list[str]:
    reviewed, seat = await latest_review(actor, typed)
    lines = await reviewed.in_words(seat)
    command = joined([msg_in("typed", "deduction"), typed.strip()])
    return [*lines, msg("Type {command} for the reasoning, step by step.", command=command)]


async def deduction(typed: str, actor: Actor) -> list[str]:
    reviewed, seat = await latest_review(actor, typed)
    return await reviewed.deduction_in_words(seat)


def proof(typed: str, actor: Actor) -> list[str]:
    """Tells the verdict. The whole key and the record's path are long to hear, so need `all`."""
    if between_games(actor.model):
        load_last_game(actor.model)
    if not (audit := actor.view.audit):
        raise Unreadable(msg("A game is proved fair once it is over."))
    if typed.lower() not in ("", "all"):
        raise Unreadable(msg("Type proof, or proof all."))
    if not typed:
        more = msg("Type proof all for the referee's whole key, and where the record is.")
        return [story.proof(audit), *story.proof_details(audit, whole_key=False), more]
    record = [msg("The record is saved as {file}", file=audit.record)] if audit.record else []
    return [story.proof(audit), *story.proof_details(audit), *record]


def last_result(typed: str, actor: Actor) -> list[str]:
    load_last_game(actor.model)
    assert actor.view.ended
    return story.sentences(actor.view.ended, actor.view)


async def latest_review(actor: Actor, whose: str = "") -> tuple[GameReview, int]:
    """Returns the review of the last game, and the seat that is named, or else the reader's."""
    if between_games(actor.model):
        load_last_game(actor.model)
    started, ended, audit = actor.view.started, actor.view.ended, actor.view.audit
    if not (started and ended and audit):
        raise Unreadable(msg("A game can be reviewed once it is over."))
    if not audit.ok:
        raise Unreadable(joined([msg("This game cannot be reviewed."), story.proof(audit)]))
    # The seat is read before any wait, in which the view may go on to the next game.
    seat = read_seat(whose, actor.view) if whose else likely_seat(actor.view, None)
    if not (actor.review and actor.review.view.ended == ended):
        actor.review = GameReview(await asyncio.to_thread(whole_game, started, ended), started.you)
    return actor.review, seat

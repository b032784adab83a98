"""The end of a game on the page: the envelope, the hands, the verdict, and the replay."""

from dataclasses import replace
from functools import partial

from clue_client.actions.offers import offers
from clue_client.review.replay import Replay
from clue_client.text.story import card_list, who
from clue_client.ui.web.actions import Act, Actions
from clue_client.ui.web.regions.menu import offer_button
from clue_client.ui.web.regions.panel import Panel, situation_panel
from clue_client.ui.web.rendering import Part, part
from clue_client.ui.web.table_state import TableState
from clue_protocol.phrases import joined, msg


def draw_ending(state: TableState) -> Part:
    ending, view = state.ending, state.view
    assert ending
    seats = [
        (
            who(view, seat),
            view.characters[seat],
            hand,
            card_list(hand),
            ending.could_know(seat),
            ending.wins(seat),
            seat == ending.ended.winner,
        )
        for seat, hand in enumerate(ending.ended.hands)
    ]
    notes = ending.face_down, ending.team_scores, ending.about_could_know
    return part(
        "ending",
        headline=ending.headline,
        last_move=joined([ending.crime, *ending.last_move]),
        envelope=ending.ended.envelope,
        seats=seats,
        notes=[*filter(None, notes), *state.greeting],
        proof=ending.proof,
        proof_details=[*ending.proof_details, _checked_by(state)],
    )


def _checked_by(state: TableState) -> str:
    if not state.model.joined.invites:
        return msg("Checked on this computer.")
    if state.origin.is_host:
        return msg(
            "Checked by the host's computer, not by this browser: "
            "it proves nothing against the host."
        )
    return msg(
        "Checked by {name}'s computer, not by this browser: it proves nothing against {name}.",
        name=state.origin.owner_name,
    )


def game_over_panel(state: TableState, actions: Actions) -> Panel:
    model, panel, others = state.model, situation_panel(state), []
    for offer in offers(model):
        if offer.word in ("rematch", "lobby"):
            panel.next = offer_button(state, actions, offer, "next")
        else:
            others.append(offer_button(state, actions, offer))
    if state.ending and state.ending.events:
        review = partial(state.begin_review, state.ending.own_seat)
        if panel.next:
            others.append(actions.button(msg("Review"), "review", review))
        else:
            panel.next = actions.button(msg("Review"), "review", review, "next")
        others.append(actions.button(msg("Replay"), "replay", state.begin_replay))
    if state.view.audit and state.view.audit.record:
        others.append(actions.button(msg("Save this game"), "record", state.download_record))
    return replace(panel, others=others)


def replay_panel(replay: Replay, state: TableState, actions: Actions) -> Panel:
    steps: dict[str, tuple[str, Act]] = {
        "previous-turn": (msg("‹‹ Turn"), partial(replay.turn, -1)),
        "previous": (msg("‹ Step"), partial(replay.step, -1)),
        "following-turn": (msg("Turn ››"), partial(replay.turn, 1)),
        "first": (msg("The start"), replay.first),
        "eyes": (msg("See as someone else"), partial(replay.change_eyes, 1)),
        "last": (msg("The end"), replay.last),
    }
    return Panel(
        "asking",
        replay.caption,
        choices=[
            actions.button(text, f"replay:{key}", act, "repeats")
            for key, (text, act) in steps.items()
        ],
        next=actions.button(
            msg("Next step"), "replay:next", partial(replay.step, 1), "next repeats"
        ),
        others=[actions.button(msg("Back"), "replay:back", state.end_replay)],
    )

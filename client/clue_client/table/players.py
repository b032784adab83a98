"""What to say beside the list of players during a game."""

from clue_protocol.view import View


def seat_states(view: View, seat: int) -> list[str]:
    """Any of "out", "auto" (a stand-in plays) and "away"."""
    chairs = view.lobby.seats if view.lobby else ()
    people = [p for p in chairs[seat].members if not p.bot] if seat < len(chairs) else []
    states = {
        "out": seat in view.out,
        "auto": any(p.stand_in for p in people),
        "away": bool(people) and all(p.away and not p.stand_in for p in people),
    }
    return [state for state, holds in states.items() if holds]


def fairness_flag(view: View, warned: bool) -> str:
    """A word to keep in sight for the whole of a game that may not be fair, or ""."""
    if warned:
        return "WARNING"
    return "RIGGED" if view.started and view.started.rigged else ""

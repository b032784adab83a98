"""Words who is at a table, what they have asked for, and what has changed."""

from collections.abc import Iterator

from msgspec.structs import replace

from clue_client.text.keywords import keyword
from clue_client.text.names import name_in_lobby
from clue_client.text.story import describe_options
from clue_protocol.cards import full_name, label
from clue_protocol.hand_over import REQUESTS_FOR_A_SEAT
from clue_protocol.options import Level, Options
from clue_protocol.phrases import joined, msg, msg_in, plural
from clue_protocol.text import listed
from clue_protocol.wire.fields import side_name
from clue_protocol.wire.messages import Chair, Lobby, OwnerRequest, Person, Renamed

_BOT_JOINED: dict[Level, str] = {
    "easy": msg("An easy bot has joined."),
    "normal": msg("A normal bot has joined."),
    "hard": msg("A hard bot has joined."),
}


def people(lobby: Lobby) -> dict[str, Person]:
    return {person.name: person for chair in lobby.seats for person in chair.members}


def everyone(lobby: Lobby | None) -> list[str]:
    """Returns the names of all at the table, watchers included."""
    return [*people(lobby), *watchers(lobby)] if lobby else []


def watchers(lobby: Lobby) -> list[str]:
    """Returns the watchers who are here, and those who are away and would like to play."""
    return [*dict.fromkeys([*lobby.watchers, *lobby.would_play])]


def founder(lobby: Lobby) -> str | None:
    return lobby.lent_by or lobby.owner_name


def everyone_as_shown(lobby: Lobby | None) -> list[str]:
    return [name_in_lobby(lobby, name) for name in everyone(lobby)] if lobby else []


def others_are_here(lobby: Lobby | None, you: str) -> bool:
    """Returns whether anyone else, playing or watching, would lose the game if it stopped."""
    if lobby is None:
        return False
    players = (person.name for person in people(lobby).values() if not (person.bot or person.away))
    return bool({*players, *lobby.watchers} - {you})


def roll_call(lobby: Lobby) -> Iterator[str]:
    """Yields the table's options, and a line for everyone at it."""
    options = msg("Options: {options}.", options=describe_options(lobby.options))
    yield joined([options, msg("RIGGED, for testing.")]) if lobby.rigged else options
    for seat, chair in enumerate(lobby.seats):
        who = _sitting_in(chair, lobby)
        if seat == lobby.you:
            who = msg("{name} (you)", name=who)
        if lobby.options.teams:
            yield msg("Team {number}: {who}", number=seat + 1, who=who)
        else:
            yield msg("Seat {number}: {who}", number=seat + 1, who=who)
    if lobby.paused:
        yield msg("The game is paused, until {name} resumes it.", name=lobby.owner_name)
    if lobby.lent_by:
        yield _loan(lobby)
    if watchers(lobby):
        yield watching(lobby)
    if lobby.screens:
        yield _on_screens(lobby)
    for request in lobby.requests:
        yield describe_request(lobby, request)
        yield from filter(None, [describe_wait(lobby, request)])


def _sitting_in(chair: Chair, lobby: Lobby) -> str:
    bots = [person.bot for person in chair.members if person.bot]
    if lobby.phase != "lobby" and chair.character and len(bots) == len(chair.members) == 1:
        name, level = label(chair.character), keyword(bots[0])  # as in the story
        return msg("{name} [{level} bot]", name=name, level=level)
    members = joined((_person(person, lobby) for person in chair.members), ", ")
    return _as_character(members or msg("nobody yet"), chair)


def watching(lobby: Lobby) -> str:
    names = (
        msg("{name} (would like to play)", name=name) if name in lobby.would_play else name
        for name in watchers(lobby)
    )
    return msg("Watching: {names}", names=joined(names, ", "))


def _on_screens(lobby: Lobby) -> str:
    return plural(
        "The table is on {count} big screen.",
        "The table is on {count} big screens.",
        len(lobby.screens),
    )


def describe_request(lobby: Lobby, request: OwnerRequest) -> str:
    name, number = request.name, request.number
    match request.kind:
        case "hand_over":
            holder = name_in_lobby(lobby, name)
            return msg(
                "There is a request to hand {name}'s seat to {to}.", name=holder, to=request.to
            )
        case "join":
            return msg(
                "Someone on this network asks to join as {name}, with the number {number}.",
                name=name,
                number=number,
            )
        case "return":
            return msg(
                "Another device asks to come back as {name}, with the number {number}.",
                name=name,
                number=number,
            )
        case "pause":
            return msg("{name} asks for a pause.", name=name)
    return msg("{name} asks for a {kind}.", name=name, kind=request.kind)  # from a newer server


def describe_wait(lobby: Lobby, request: OwnerRequest) -> str | None:
    """Says what a request for a seat waits for, unless that is only the owner's answer."""
    if request.kind not in REQUESTS_FOR_A_SEAT or lobby.owner_name in request.waits_for:
        return None
    holder = name_in_lobby(lobby, request.name)
    if request.to and not request.waits_for:
        return msg(
            "The request for {name}'s seat waits for {who} to come back.",
            name=holder,
            who=request.to,
        )
    if not request.waits_for and request.name == lobby.owner_name:
        return msg(
            "In a minute the table is lent to another player, who can let {name} back in.",
            name=holder,
        )
    if not request.waits_for:
        return msg(
            "{name} cannot be let back in until this game ends, because the owner is out and "
            "no other player can agree to it. A stand-in can play until then.",
            name=holder,
        )
    players = people(lobby)
    if here := [name for name in request.waits_for if name in players and not players[name].away]:
        return msg(
            "The request for {name}'s seat waits for a yes from {who}.",
            name=holder,
            who=listed(here, "or"),
        )
    away = listed(request.waits_for, "or")
    return msg(
        "The request for {name}'s seat waits for {who} to come back and say yes.",
        name=holder,
        who=away,
    )


def start_without(lobby: Lobby) -> str | None:
    """Returns the question to ask before dealing, if any player is away."""
    away = [person.name for person in people(lobby).values() if person.away]
    if not away:
        return None
    return msg("{name} {name:is|many=are} away. Start without them?", name=listed(away))


def _as_character(name: str, chair: Chair) -> str:
    if not chair.character:
        return name
    return msg("{name} as {character}", name=name, character=full_name(chair.character))


def _person(person: Person, lobby: Lobby) -> str:
    name = name_in_lobby(lobby, person.name)
    facts = [
        keyword(person.bot) if person.bot else "",
        msg("owner") if person.name == lobby.owner_name else "",
        msg_in("person", "away") if person.away else "",
        msg("stand-in") if person.stand_in else "",
        msg("auto-answer") if person.answered_for else "",
        plural("{count} win", "{count} wins", person.wins) if person.wins > 0 else "",
    ]
    return joined([name, " [", joined(facts, ", "), "]"], "") if any(facts) else name


def changes(old: Lobby, new: Lobby) -> Iterator[str]:
    """Yields a sentence for each difference between two lobbies."""
    before, after = people(old), people(new)
    for name in before.keys() - after.keys():
        if name not in watchers(new):
            yield msg("{name} has left.", name=name_in_lobby(old, name))
    for name, person in after.items():
        was = before.get(name)
        if was is None and name in watchers(old):
            yield msg("{name} has sat down to play.", name=name)
            continue
        if was is None:
            yield (
                _BOT_JOINED[person.bot]
                if person.bot
                else msg("{name} has joined.", name=_person(person, new))
            )
            continue
        if was.away != person.away:
            yield (
                msg("{name} is away.", name=name)
                if person.away
                else msg("{name} is back.", name=name)
            )
        if person.let_in_by and person.let_in_by != was.let_in_by:
            yield msg("{who} has let {name} back in.", who=person.let_in_by, name=name)
        if person.stand_in and not was.stand_in:
            yield msg("A stand-in plays for {name}.", name=name)
        if person.answered_for != was.answered_for:
            yield (
                msg("From now on a stand-in answers for {name} in others' turns.", name=name)
                if person.answered_for
                else msg("A stand-in no longer answers for {name}.", name=name)
            )
    for name in sorted({*new.watchers} - {*old.watchers}):
        if name in new.would_play:
            yield msg("{name} is watching, and would like to play.", name=name)
        else:
            yield msg("{name} is watching.", name=name)
    if new.screens != old.screens:
        yield _on_screens(new) if new.screens else msg("The table is no longer on a big screen.")
    yield from _wishes_news(old, new)
    yield from _request_news(old, new)
    if new.phase == old.phase == "lobby":
        yield from _picks(old, new)
    yield from _options_news(old.options, new.options)
    yield from _ownership_news(old, new)
    if new.locked != old.locked:
        yield msg("The table is locked.") if new.locked else msg("The table is unlocked.")
    if new.paused != old.paused and new.phase == "playing":
        yield msg("The game is paused.") if new.paused else msg("The game goes on.")
    if new.rigged and not old.rigged:
        yield msg("The next game is RIGGED, for testing.")
    elif old.rigged and not new.rigged:
        yield msg("The next game is not rigged.")


def describe_rename(renamed: Renamed) -> str:
    return msg("{name} is now called {to}.", name=renamed.name, to=renamed.to)


def with_new_name(lobby: Lobby, renamed: Renamed) -> Lobby:
    """Returns the lobby with one name changed, so that `changes` sees nobody come or go."""

    def now(name: str) -> str:
        return renamed.to if name == renamed.name else name

    def chair_now(chair: Chair) -> Chair:
        members = tuple(replace(person, name=now(person.name)) for person in chair.members)
        return Chair(side_name(person.name for person in members), chair.character, members)

    return replace(
        lobby,
        seats=tuple(map(chair_now, lobby.seats)),
        owner_name=lobby.owner_name and now(lobby.owner_name),
        watchers=tuple(map(now, lobby.watchers)),
        would_play=tuple(map(now, lobby.would_play)),
    )


def _loan(lobby: Lobby) -> str:
    return msg(
        "{owner} looks after the table until {founder} is back.",
        owner=lobby.owner_name,
        founder=lobby.lent_by,
    )


def _options_news(old: Options, new: Options) -> Iterator[str]:
    if replace(old, bot_seconds=new.bot_seconds) != new:
        yield msg("Options: {options}.", options=describe_options(new))
    if new.bot_seconds != old.bot_seconds:
        yield (
            msg("The bots now wait {seconds:g} s before each move.", seconds=new.bot_seconds)
            if new.bot_seconds
            else msg("The bots now move at once.")
        )


def _ownership_news(old: Lobby, new: Lobby) -> Iterator[str]:
    if not new.owner_name or (new.owner_name, new.lent_by) == (old.owner_name, old.lent_by):
        return
    if new.lent_by:
        yield _loan(new)
    elif new.owner_name == old.lent_by:
        yield msg("{name} has the table back.", name=new.owner_name)
    else:
        yield msg("{name} now owns the table.", name=new.owner_name)


def _wishes_news(old: Lobby, new: Lobby) -> Iterator[str]:
    for name in sorted({*new.would_play} & {*old.watchers} - {*old.would_play}):
        yield msg("{name} would like to play.", name=name)
    for name in sorted({*new.would_watch} - {*old.would_watch}):
        yield msg("{name} will watch the next game.", name=name)


def _request_news(old: Lobby, new: Lobby) -> Iterator[str]:
    """Tells of requests that are new, that wait for something else now, or that were refused."""
    ended = {request.number: request for request in old.requests}
    for request in new.requests:
        was = ended.pop(request.number, None)
        if was is None:
            yield describe_request(new, request)
        wait = describe_wait(new, request)
        if wait and wait != (was and describe_wait(old, was)):
            yield wait
    for request in ended.values():
        holder = people(new).get(request.name)
        if request.agreed and holder and (request.to or not holder.let_in_by):
            name = name_in_lobby(new, request.name)
            yield msg("The request for {name}'s seat has ended, and was not granted.", name=name)


def _picks(old: Lobby, new: Lobby) -> Iterator[str]:
    was = {chair.name: chair.character for chair in old.seats}
    for seat, chair in enumerate(new.seats):
        if new.options.teams and chair.name and chair.name not in was:
            team = joined((name_in_lobby(new, person.name) for person in chair.members), " & ")
            yield msg("Team {number}: {who}.", number=seat + 1, who=_as_character(team, chair))
        elif chair.character and chair.character != was.get(chair.name):
            yield msg(
                "{name} picked {character}.", name=chair.name, character=full_name(chair.character)
            )

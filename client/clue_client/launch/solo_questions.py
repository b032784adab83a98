"""Asks a person's name and character, once, before their first game against bots."""

from typing import Literal

from clue_client.launch.asker import Asker
from clue_client.launch.settings import LaunchSettings
from clue_protocol.cards import SUSPECTS, Suspect, full_name
from clue_protocol.errors import ClueError
from clue_protocol.phrases import joined, msg
from clue_protocol.text import clean_name

LONGEST_NAME = 20
ANY: Literal["any"] = "any"


async def solo_name(asker: Asker, launch: LaunchSettings) -> str:
    settings = launch.profile.settings
    if launch.name or settings.name or not launch.interactive:
        return launch.name or settings.name or launch.default_name
    problem = ""
    while True:
        try:
            question = joined([problem, msg("What is your name?")])
            typed = await asker.ask(question, launch.default_name)
            name = clean_name(typed, LONGEST_NAME)
        except ClueError as error:
            problem = str(error)
        else:
            settings.remember(name=name)
            return name


async def solo_character(asker: Asker, launch: LaunchSettings) -> Suspect | None:
    """Returns the person's character, or None for any. A flag or an answer is remembered."""
    settings = launch.profile.settings
    if launch.character:
        settings.remember(character=launch.character)
    elif not launch.interactive:
        return None
    if settings.character is None:
        choices: dict[str, str] = {ANY: msg("Anyone")}
        choices.update((suspect, full_name(suspect)) for suspect in SUSPECTS)
        settings.remember(character=await asker.choose(msg("Who will you play?"), choices))
    return None if settings.character == ANY else settings.character

"""The action that changes a person's language."""

from collections.abc import Sequence

from clue_client.actions.action import Actor
from clue_client.text.catalogues import languages
from clue_client.text.translator import native_name
from clue_protocol.phrases import joined, msg
from clue_protocol.spelling import plain


def choose(typed: str, actor: Actor) -> Sequence[str]:
    """Changes to the language with this code or name, or else lists the languages."""
    for code in languages():
        if plain(typed) in (plain(code), plain(native_name(code))):
            actor.model.notepad.settings.remember(language=code)
            return [msg("From now on you read English.")]  # each translation names its own language
    names = joined((f"{native_name(code)} ({code})" for code in languages()), ", ")
    return [msg("The languages are {languages}.", languages=names)]

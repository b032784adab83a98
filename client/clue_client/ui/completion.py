"""Completes typed commands, in line mode and on the full screen's command line."""

from collections.abc import Iterator

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from clue_client.actions.catalogue import ACTIONS
from clue_client.actions.offers import next_words
from clue_client.actions.typed_language import completion_of, english_word, translator_of
from clue_client.table.model import TableModel


class CommandCompleter(Completer):
    """Completes a command's word and each of its arguments, with only what is on offer."""

    def __init__(self, model: TableModel) -> None:
        self._model = model

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        *done, partial = document.text_before_cursor.lstrip().lower().split(" ")
        translate = translator_of(self._model)
        words = [word for word in done if word]
        words[:1] = [english_word(word, translate) for word in words[:1]]
        for choice in next_words(self._model, words):
            word = completion_of(choice if words else ACTIONS[choice].word_to_type, translate)
            if word.lower().startswith(partial):
                yield Completion(word, -len(partial))

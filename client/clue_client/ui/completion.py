"""Completes typed commands, in line mode and on the full screen's command line."""

from collections.abc import Iterator

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from clue_client.actions.offers import next_words
from clue_client.table.model import TableModel


class CommandCompleter(Completer):
    """Completes a command's word and each of its arguments, with only what is on offer."""

    def __init__(self, model: TableModel) -> None:
        self._model = model

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        *done, partial = document.text_before_cursor.lstrip().lower().split(" ")
        for word in next_words(self._model, [word for word in done if word]):
            if word.lower().startswith(partial):
                yield Completion(word, -len(partial))

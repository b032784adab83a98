"""Brings the .po files up to date with the source, and lists what is wrong with them.

python scripts/translations.py          update every language
python scripts/translations.py it       also begin a new one
"""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import jinja2
from babel.messages import Catalog, Message
from babel.messages.pofile import read_po, write_po
from jinja2.ext import extract_from_ast

from clue_client.text.catalogues import CARD_CONTEXT, read_forms
from clue_protocol.cards import CARDS, full_name, label, the
from clue_protocol.phrases import fields_of

ROOT = Path(__file__).parent.parent
FOLDER = ROOT / "client/clue_client/text/locale"  # an installed copy has no .po files
_TEXT_ARGUMENTS = {"msg": 1, "msg_in": 2, "plural": 2}
_HEADER = """\
# Clue's messages. docs/contributors/translating.md says how to write them.
# These translations were made by a model, and have not been checked by a native speaker."""


class Call(NamedTuple):
    """A call that makes a message. A text that is no literal is None."""

    line: int
    function: str
    texts: list[str | None]


def extract() -> Catalog:
    """Returns every message in the source, and an entry for each card."""
    template = Catalog()
    for card in CARDS:
        english = f"name={label(card)}; full={full_name(card)}; the={the(card)}"
        template.add(card, context=CARD_CONTEXT, auto_comments=[english])
    for file in _sources():
        place = file.relative_to(ROOT).as_posix()
        for line, function, texts in sorted(_calls(file), key=lambda call: call.line):
            if None in texts or len(texts) < _TEXT_ARGUMENTS[function]:
                raise ValueError(f"{place}:{line}: the text of {function}() must be a literal.")
            context = texts.pop(0) if function == "msg_in" else None
            key = tuple(texts) if function == "plural" else texts[0]
            template.add(key, context=context, locations=[(place, None)])
    return template


def _sources() -> list[Path]:
    folders = (ROOT / package for package in ("protocol", "server", "client"))
    return sorted(file for it in folders for kind in ("*.py", "*.html") for file in it.rglob(kind))


def _calls(file: Path) -> Iterator[Call]:
    source = file.read_text("utf-8")
    if not any(f"{function}(" in source for function in _TEXT_ARGUMENTS):
        return
    if file.suffix == ".html":
        tree = jinja2.Environment().parse(source)
        for line, function, found in extract_from_ast(tree, [*_TEXT_ARGUMENTS]):
            texts = [*found] if isinstance(found, tuple) else [found]
            yield Call(line, function, texts[: _TEXT_ARGUMENTS[function]])
        return
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Call(ast.Name(function), arguments) if function in _TEXT_ARGUMENTS:
                texts = [it.value if isinstance(it, ast.Constant) else None for it in arguments]
                yield Call(node.lineno, function, texts[: _TEXT_ARGUMENTS[function]])


def read(language: str) -> Catalog:
    """Returns a language's catalogue, or an empty one if it has no file yet."""
    file = FOLDER / f"{language}.po"
    if not file.exists():
        return Catalog(language, header_comment=_HEADER, project="clue-table", fuzzy=False)
    with file.open("rb") as opened:
        return read_po(opened)


def write(catalogue: Catalog) -> None:
    for message in catalogue:
        message.flags &= {"fuzzy"}  # gettext's own checks do not know our formats
    with (FOLDER / f"{catalogue.locale}.po").open("wb") as file:
        write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)


def update(catalogue: Catalog, template: Catalog) -> None:
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)


def missing(catalogue: Catalog, template: Catalog) -> list[str]:
    """Returns the messages that have no translation, or one that is marked as doubtful."""
    found = ((it, catalogue.get(it.id, it.context)) for it in template if it.id)
    return [
        _texts(wanted.id)[0]
        for wanted, it in found
        if it is None or it.id != wanted.id or it.fuzzy or not all(_texts(it.string))
    ]


def stale(catalogue: Catalog, template: Catalog) -> list[str]:
    """Returns the messages that the source no longer has."""
    return [_texts(it.id)[0] for it in catalogue if it.id and not template.get(it.id, it.context)]


def mismatches(catalogue: Catalog) -> list[str]:
    """Returns a sentence for each translation that does not fit its message's values."""
    cards = [read_forms(it.string) for it in catalogue if it.context == CARD_CONTEXT and it.string]
    forms = set.intersection(*map(set, cards)) if cards else set()
    problems = [f'Not every card has "{it}".' for it in ("name", "full", "the") if it not in forms]
    for message in catalogue:
        if message.id and message.context != CARD_CONTEXT:
            problems += (f"{message.id!r}: {it}" for it in _mismatches(message, forms))
    return problems


def _mismatches(message: Message, forms: set[str]) -> Iterator[str]:
    english = {field for text in _texts(message.id) for field in _fields(text)}
    names = {name for name, _ in english} | ({"count"} if message.pluralizable else set())
    for text in filter(None, _texts(message.string)):
        try:
            fields = _fields(text)
        except ValueError as error:
            yield f"{error}."
            continue
        # "One card" may do without its number.
        lost = _shown(english) - _shown(fields) - ({"count"} if message.pluralizable else set())
        yield from (f"{{{name}}} is left out." for name in sorted(lost))
        for name, spec in sorted(fields - english):
            is_word = all(
                it.lower() in {"", "lower", *forms}
                for n, it in english
                if n == name and "|" not in it
            )
            if name not in names:
                yield f"there is no {{{name}}}."
            elif "|" not in spec and not (is_word and spec.lower() in {"", "lower", *forms}):
                yield f"{{{name}}} cannot be written as {spec!r}."


def _fields(template: str) -> set[tuple[str, str]]:
    return {(name, spec) for _, name, spec in fields_of(template) if name is not None}


def _shown(fields: set[tuple[str, str]]) -> set[str]:
    return {name for name, spec in fields if "|" not in spec}


def _texts(one_or_several: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [*one_or_several] if isinstance(one_or_several, tuple | list) else [one_or_several or ""]


def main(new_languages: list[str]) -> int:
    template, problems = extract(), []
    for language in sorted({*new_languages, *(file.stem for file in FOLDER.glob("*.po"))}):
        catalogue = read(language)
        update(catalogue, template)
        write(catalogue)
        found = [f"{text!r} is not translated." for text in missing(catalogue, template)]
        problems += (f"{language}.po: {problem}" for problem in found + mismatches(catalogue))
    print("\n".join(problems) or "Every language is complete.")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

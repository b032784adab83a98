"""Finds and reads the gettext catalogues: one for each language but English.

A wheel holds them compiled, as .mo files. A checkout holds the .po files, which are compiled as
they are read, so that an edit shows at once.
"""

import re
from collections.abc import Iterable
from functools import cache
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path

FOLDER = Path(__file__).with_name("locale")
ENGLISH = "en"
PSEUDO = "pseudo"  # English with an accent on every letter, to show what skipped the catalogue
CARD_CONTEXT = "card"  # of the entries that hold a card's forms


@cache
def languages() -> tuple[str, ...]:
    """Returns the codes of the languages that a person can choose."""
    return (ENGLISH, *sorted({file.stem for file in FOLDER.glob("*.[pm]o")}))


def read_catalogue(language: str) -> GNUTranslations:
    source = FOLDER / f"{language}.po"
    compiled = _compile(source) if source.exists() else source.with_suffix(".mo").read_bytes()
    return GNUTranslations(BytesIO(compiled))


def read_forms(entry: str) -> dict[str, str]:
    """Reads a card's entry, such as "name=Seil; the=das Seil; dat=dem Seil; gender=n"."""
    pairs = (pair.partition("=") for pair in entry.split(";"))
    return {form.strip(): text.strip() for form, _, text in pairs}


def _compile(source: Path) -> bytes:
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = BytesIO()
    with source.open("rb") as file:
        write_mo(compiled, read_po(file))
    return compiled.getvalue()


def best_language(preferred: Iterable[str]) -> str:
    """Returns the first of these tags, such as "de-AT" or "es_MX.UTF-8", that is on offer."""
    for tag in preferred:
        code, region = [*re.split(r"[^A-Za-z]", tag.strip()), ""][:2]
        for language in (f"{code.lower()}_{region.upper()}", code.lower()):
            if language in languages():
                return language
    return ENGLISH

"""Compiles the translations into the wheel. An editable install reads the .po files instead."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_FOLDER = "clue_client/text/locale"


class CompileCatalogues(BuildHookInterface):
    """Adds a .mo file for each .po file."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._output = TemporaryDirectory()
        if version == "editable":
            return
        for source in Path(self.root, "client", _FOLDER).glob("*.po"):
            compiled = Path(self._output.name, f"{source.stem}.mo")
            with source.open("rb") as po, compiled.open("wb") as mo:
                write_mo(mo, read_po(po))
            build_data["force_include"][str(compiled)] = f"{_FOLDER}/{compiled.name}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._output.cleanup()

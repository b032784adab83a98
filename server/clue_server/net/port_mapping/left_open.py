"""Records a permanent mapping, so that it can be closed even if its host is killed."""

from contextlib import suppress
from pathlib import Path

import msgspec

RECORD = "open-port.json"  # in the server's data folder, for as long as the mapping stands


class PermanentMapping(msgspec.Struct, frozen=True):
    """A UPnP mapping that has no lease, and the router that holds it."""

    gateway: str
    router_id: str  # UPnP's unique device name, since many networks have the same gateway address
    outer_port: int
    own_address: str
    port: int

    def save(self, data: Path) -> None:
        with suppress(OSError):  # the mapping is still closed by any orderly exit
            (data / RECORD).write_bytes(msgspec.json.encode(self))

    @classmethod
    def load(cls, data: Path) -> "PermanentMapping | None":
        try:
            return msgspec.json.decode((data / RECORD).read_bytes(), type=cls)
        except (OSError, ValueError):
            return None


def forget(data: Path) -> None:
    """Deletes the record, once its mapping is gone."""
    with suppress(OSError):
        (data / RECORD).unlink()

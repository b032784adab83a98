"""Computers for tests: network namespaces that are joined to each other, and to nothing else."""

import ctypes
import secrets
import shutil
import subprocess
from contextlib import contextmanager

import pytest


class Computer:
    """A namespace. A command that begins with `prefix` runs in it."""

    def __init__(self):
        self.name = f"clue-{secrets.token_hex(4)}"
        self.prefix = ["ip", "netns", "exec", self.name]

    def ip(self, command):
        subprocess.run(["ip", "-n", self.name, *command.split()], check=True)

    def connect(self, cable, address, other, other_address):
        self.ip(f"link add {cable} type veth peer name {cable} netns {other.name}")
        for computer, own in ((self, address), (other, other_address)):
            computer.ip(f"address add {own}/24 dev {cable}")
            computer.ip(f"link set {cable} up")

    @contextmanager
    def entered(self):
        """Moves this thread in, and with it each socket and process that it goes on to make."""
        with open("/proc/thread-self/ns/net") as before, open(f"/run/netns/{self.name}") as inside:
            _move_thread_to(inside)
            try:
                yield
            finally:
                _move_thread_to(before)


def _move_thread_to(namespace):
    # os.setns needs Python 3.12.
    if ctypes.CDLL(None, use_errno=True).setns(namespace.fileno(), 0):
        raise OSError(ctypes.get_errno(), f"cannot enter {namespace.name}")


@contextmanager
def namespaces(count):
    """Skips the test where they cannot be made."""
    if not shutil.which("ip"):
        pytest.skip("network namespaces need Linux's ip command")
    computers = [Computer() for _ in range(count)]
    try:
        for computer in computers:
            done = subprocess.run(["ip", "netns", "add", computer.name], capture_output=True)
            if done.returncode:
                pytest.skip(f"cannot make network namespaces here: {done.stderr.decode().strip()}")
            computer.ip("link set lo up")
        yield computers
    finally:
        for computer in computers:
            subprocess.run(["ip", "netns", "delete", computer.name], capture_output=True)

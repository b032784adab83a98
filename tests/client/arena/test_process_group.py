import subprocess
import sys

from clue_client.arena.process_group import end_group

LEADER = """
import os, subprocess, sys
from clue_client.arena.process_group import lead_group

lead_group()
child = f"import time; print({os.getpid()}, flush=True); time.sleep(60)"
subprocess.run([sys.executable, "-S", "-c", child], stdout=sys.stdout)
"""


def test_what_a_leader_started_ends_with_it():
    with subprocess.Popen([sys.executable, "-c", LEADER], stdout=subprocess.PIPE) as leader:
        end_group(int(leader.stdout.readline()))
        # The child holds the pipe too, so it ends only when both have.
        assert leader.communicate(timeout=30)[0] == b""

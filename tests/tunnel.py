"""A stand-in for a tunnel: real nginx with TLS, on loopback, at a new port each time it starts.

As a script it takes nginx's path, a folder with a certificate, and words that end in a local port.
"""

import os
import re
import shlex
import shutil
import signal
import socket
import sys
from pathlib import Path

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
_SETTINGS = """
daemon off; master_process off; pid {folder}/tunnel.pid; error_log stderr; events {{}}
http {{
  access_log off; {scratch}
  server {{
    listen 127.0.0.1:{outer} ssl; listen 127.0.0.1:{later} ssl;
    ssl_certificate {folder}/fullchain.pem; ssl_certificate_key {folder}/privkey.pem;
    location / {{
      proxy_pass http://127.0.0.1:{inner};
      proxy_http_version 1.1;
      proxy_set_header Host $http_host;
      proxy_set_header Upgrade $http_upgrade;
      proxy_set_header Connection "upgrade";
      proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
      proxy_set_header X-Forwarded-Proto https;
    }}
  }}
}}
"""


class StandInTunnel:
    """`command` is for --tunnel. It is also `ssh`, the only program on the PATH."""

    def __init__(self, folder, monkeypatch):
        import pytest

        from tests.certificate import trusted_certificate

        if not NGINX:
            pytest.skip("nginx is not installed")
        trusted_certificate(folder, monkeypatch, "127.0.0.1")
        self._pid_file = folder / "tunnel.pid"
        script = shlex.join([sys.executable, "-I", __file__, NGINX, str(folder)])
        self.command = f"{script} 127.0.0.1:{{port}}"
        ssh = folder / "bin/ssh"
        ssh.parent.mkdir()
        ssh.write_text(f'#!/bin/sh\nexec {script} "$@"\n')
        ssh.chmod(0o755)
        monkeypatch.setenv("PATH", str(ssh.parent))

    @property
    def pid(self):
        """None until it has first started."""
        return int(self._pid_file.read_text()) if self._pid_file.exists() else None

    def change_address(self):
        """Prints another address while the first still works, as localhost.run does."""
        self._pid_file.with_name("change").write_text("")

    def kill(self):
        os.kill(self.pid, signal.SIGKILL)


def main(nginx, folder, *words):
    inner = re.search(r"127\.0\.0\.1:(\d+)", " ".join(words))[1]
    with (
        socket.create_server(("127.0.0.1", 0)) as one,
        socket.create_server(("127.0.0.1", 0)) as two,
    ):
        outer, later = one.getsockname()[1], two.getsockname()[1]
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = " ".join(f"{kind}_temp_path {folder};" for kind in kinds)
    settings = Path(folder, "tunnel.conf")
    settings.write_text(
        _SETTINGS.format(folder=folder, scratch=scratch, outer=outer, later=later, inner=inner)
    )
    # Before it works, as real ones do.
    print(f"tunneled with tls termination, https://127.0.0.1:{outer}", flush=True)
    Path(folder, "change").unlink(missing_ok=True)
    os.mkfifo(Path(folder, "change"))
    if not os.fork():  # the guard ends this one with nginx
        Path(folder, "change").read_text()
        print(f"tunneled with tls termination, https://127.0.0.1:{later}", flush=True)
        os._exit(0)
    os.execv(nginx, [nginx, "-e", "stderr", "-c", settings])


if __name__ == "__main__":
    main(*sys.argv[1:])

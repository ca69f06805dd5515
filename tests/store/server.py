"""A throw-away PostgreSQL server, in a temporary folder and on the loopback address."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from itertools import count
from pathlib import Path

USER, PASSWORD = "curator", "swordfish"
MISSING = "no PostgreSQL server is installed (initdb was not found)"


def programs():
    """The folder of the server's programs, which Debian keeps off the PATH."""
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
    )
    return Path(found).resolve().parent if found else None


class Server:
    def __init__(self, port):
        self.address = f"postgresql://{USER}:{PASSWORD}@127.0.0.1:{port}"
        self._numbers = count()

    def new_database(self):
        """A schema stands in for one, since a database is hundreds of files to copy and delete."""
        import psycopg

        name = f"curator{next(self._numbers)}"
        with psycopg.connect(f"{self.address}/postgres") as connection:
            connection.execute(f"CREATE SCHEMA {name}")
        return f"{self.address}/postgres?options=-csearch_path%3D{name}"


@contextmanager
def running(fsync=False):
    with tempfile.TemporaryDirectory(prefix="curator-postgres-") as name:
        folder, account = Path(name), {}
        if hasattr(os, "geteuid") and os.geteuid() == 0:  # The server refuses to run as root.
            account = {"user": "nobody", "extra_groups": []}
            shutil.chown(folder, "nobody")

        def run(program, *arguments):
            command = [programs() / program, "-D", folder / "data", *arguments]
            subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL, **account)

        (folder / "password").write_text(PASSWORD)
        run("initdb", "-N", "-U", USER, "-A", "password", "--pwfile", "password", "-E", "UTF8")
        port = _free_port()
        with (folder / "data" / "postgresql.conf").open("a") as settings:
            settings.write(f"listen_addresses = '127.0.0.1'\nport = {port}\nfsync = {fsync}\n")
            settings.write("unix_socket_directories = ''\n")
        run("pg_ctl", "start", "--wait", "--log", "log")
        try:
            yield Server(port)
        finally:
            run("pg_ctl", "stop", "--mode", "immediate")


def _free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]

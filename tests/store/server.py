"""A throw-away PostgreSQL server, in a temporary folder and on the loopback address."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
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


def pgbouncer():
    return shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")


class Server:
    def __init__(self, port):
        self.port = port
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
    with _home() as (folder, account):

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


@contextmanager
def pooled(server):
    """The URL of a new database behind pgbouncer, whose transactions share two sessions in turn."""
    import psycopg

    with psycopg.connect(f"{server.address}/postgres", autocommit=True) as connection:
        connection.execute("CREATE DATABASE pooled")
    with _home() as (folder, account):
        port = _free_port()
        (folder / "users").write_text(f'"{USER}" "{PASSWORD}"\n')
        (folder / "pgbouncer.ini").write_text(
            f"[databases]\npooled = host=127.0.0.1 port={server.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = plain\nauth_file = users\npool_mode = transaction\n"
            "default_pool_size = 2\nserver_round_robin = 1\n"
        )
        command = [pgbouncer(), "--quiet", "pgbouncer.ini"]
        with subprocess.Popen(command, cwd=folder, **account) as pooler:
            try:
                while not _listens(port):
                    assert pooler.poll() is None, "pgbouncer did not start"
                    time.sleep(0.02)
                yield f"{Server(port).address}/pooled"
            finally:
                pooler.kill()


@contextmanager
def _home():
    """A folder, and the account to run in it, since both servers refuse to run as root."""
    with tempfile.TemporaryDirectory(prefix="curator-postgres-") as name:
        account = {}
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            account = {"user": "nobody", "extra_groups": []}
            shutil.chown(name, "nobody")
        yield Path(name), account


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def _free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]

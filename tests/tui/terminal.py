"""`curator review` as a whole process on a pseudo-terminal."""

import fcntl
import os
import pty
import re
import select
import signal
import struct
import subprocess
import sys
import termios
from time import perf_counter

_ESCAPES = re.compile(r"\x1b\[[0-9;?<>=$ ]*[A-Za-z]")


class Terminal:
    def __init__(self, db, *arguments, size=(120, 40), **variables):
        self._own, theirs = pty.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
        command = [sys.executable, "-c", "from curator.cli import main; main()", "review"]
        inherited = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES")}
        self.raw = b""
        self._since = perf_counter()
        self.process = subprocess.Popen(
            [*command, "--db", str(db), "--reviewer", "ann", "--lang", "en", *arguments],
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            env=inherited | {"TERM": "xterm-256color", "COLORTERM": "truecolor"} | variables,
            start_new_session=True,
        )
        self._name = os.ttyname(theirs)
        os.close(theirs)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._own)

    @property
    def text(self):
        """What was written since the last key."""
        return _ESCAPES.sub("", self.raw.decode(errors="ignore"))

    def press(self, keys):
        self.idle(0)
        self.raw, self._since = b"", perf_counter()
        os.write(self._own, keys.encode())

    def until(self, pattern, timeout=60):
        """The seconds from the last key, or from the start, until the pattern was written."""
        arrived = perf_counter()
        while not re.search(pattern, self.text):
            if not self._read(self._since + timeout - perf_counter()):
                raise TimeoutError(f"{pattern} is not in: {self.text[-3000:]}")
            arrived = perf_counter()
        return arrived - self._since

    def idle(self, seconds):
        end = perf_counter() + seconds
        while self._read(end - perf_counter()):
            pass

    def stall(self):
        """Take no more output, as a terminal whose buffer is full."""
        theirs = os.open(self._name, os.O_RDWR | os.O_NOCTTY)
        termios.tcflow(theirs, termios.TCOOFF)
        os.close(theirs)

    def hang_up(self):
        """As when its window is closed."""
        with open(os.devnull) as nothing:  # noqa: PTH123
            os.dup2(nothing.fileno(), self._own)
        self.process.send_signal(signal.SIGHUP)

    def quit(self):
        self.press("q")
        return self.wait()

    def wait(self):
        while self.process.poll() is None:
            self.idle(0.05)
        self.idle(0.05)
        return self.process.returncode

    def _read(self, seconds):
        if not select.select([self._own], [], [], max(seconds, 0))[0]:
            return False
        try:
            data = os.read(self._own, 1 << 16)
        except OSError:  # The other end has closed.
            return False
        self.raw += data
        return bool(data)

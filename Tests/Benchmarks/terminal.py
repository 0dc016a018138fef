"""Runs a program on a pseudo-terminal and reads its screen, as a person would see it. Needs pyte."""

import fcntl
import os
import pty
import select
import signal
import struct
import termios
import time
from typing import Self

import pyte


class Screen(pyte.Screen):
    """pyte, plus the three xterm sequences that ncurses uses and pyte lacks (REP, SU, SD)."""

    last: str = " "

    def draw(self, data: str) -> None:
        self.last = data[-1]
        super().draw(data)

    def repeat(self, count: int = 1, **_: bool) -> None:
        super().draw(self.last * (count or 1))

    def _scroll(self, count: int, up: bool) -> None:
        top, bottom = self.margins or (0, self.lines - 1)
        y, self.cursor.y = self.cursor.y, bottom if up else top
        for _ in range(count or 1):
            self.index() if up else self.reverse_index()
        self.cursor.y = y

    def scroll_up(self, count: int = 1, *_: int, **__: bool) -> None:
        self._scroll(count, True)

    def scroll_down(self, count: int = 1, *_: int, **__: bool) -> None:
        self._scroll(count, False)

    def select_graphic_rendition(self, *attrs: int, private: bool = False) -> None:
        if not private:
            super().select_graphic_rendition(*attrs)


class Stream(pyte.ByteStream):
    csi: dict[str, str] = {**pyte.ByteStream.csi, "b": "repeat", "S": "scroll_up", "T": "scroll_down"}
    events: frozenset[str] = pyte.ByteStream.events | {"repeat", "scroll_up", "scroll_down"}


class Terminal:
    """One program on one terminal. Use it in a `with` block, which ends the program."""

    def __init__(self, argv: list[str], cols: int, rows: int) -> None:
        self.screen = Screen(cols, rows)
        self.stream = Stream(self.screen)
        self.status: int | None = None
        environment = {**os.environ, "TERM": "xterm-256color", "LANG": "C.UTF-8"}
        self.started = time.perf_counter()
        self.pid, self.fd = pty.fork()
        if self.pid == 0:
            try:
                fcntl.ioctl(0, termios.TIOCSWINSZ, struct.pack("HHHH", rows, cols, 0, 0))
                signal.signal(signal.SIGPIPE, signal.SIG_DFL)
                os.execvpe(argv[0], argv, environment)
            finally:
                os._exit(127)
        self.screen.write_process_input = self.send
        self.arrived = self.started

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self.alive():
            os.killpg(self.pid, signal.SIGKILL)
            os.waitpid(self.pid, 0)
        os.close(self.fd)

    def alive(self) -> bool:
        if self.status is None:
            pid, status = os.waitpid(self.pid, os.WNOHANG)
            if pid:
                self.status = os.waitstatus_to_exitcode(status)
        return self.status is None

    def send(self, keys: str) -> float:
        """Types the keys and returns the time at which they went out."""
        now = time.perf_counter()
        os.write(self.fd, keys.encode())
        return now

    def pump(self, seconds: float) -> bool:
        """Takes in what arrives within `seconds`; false where nothing did."""
        if not select.select([self.fd], [], [], seconds)[0]:
            return False
        try:
            data = os.read(self.fd, 1 << 16)
        except OSError:
            time.sleep(seconds)
            return False
        self.arrived = time.perf_counter()
        self.stream.feed(data)
        return True

    def answer_time(self, key: str) -> float:
        """From a key to the last byte of its frame, which is not interpreted, since that would take longer."""
        sent = last = self.send(key)
        while select.select([self.fd], [], [], 0.02 if last > sent else 5)[0]:
            os.read(self.fd, 1 << 16)
            last = time.perf_counter()
            if last > sent + 5:
                raise TimeoutError("it never stops drawing")
        if last == sent:
            raise TimeoutError(f"no answer to {key!r}")
        return last - sent

    def lines(self) -> list[str]:
        cells = self.screen.buffer
        return ["".join(cells[y][x].data for x in range(self.screen.columns)) for y in range(self.screen.lines)]

    def text(self) -> str:
        return "\n".join(self.lines())

    def wait(self, wanted: str, most: float = 120, nudge: str = "") -> float:
        """Returns when the bytes that put `wanted` on screen arrived.

        `nudge` is typed again whenever the program has been quiet for 20 ms.
        """
        end = time.perf_counter() + most
        while wanted not in self.text():
            while not self.pump(0.02):
                if time.perf_counter() > end or not self.alive():
                    raise TimeoutError(f"never saw {wanted!r}")
                if nudge:
                    self.send(nudge)
            if time.perf_counter() > end:
                raise TimeoutError(f"never saw {wanted!r}")
        return self.arrived

    def megabytes(self) -> float:
        """The peak resident size so far."""
        with open(f"/proc/{self.pid}/status") as status:
            return next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) / 1024

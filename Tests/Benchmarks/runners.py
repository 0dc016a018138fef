"""The ways of timing one program on one task. Each runner checks the answer that it gets."""

import os
import re
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from terminal import Terminal

HOME: Path = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "sheetview-race"


class Result(NamedTuple):
    seconds: float
    megabytes: float


Runner = Callable[[], Result]


def command(argv: list[str], answer: str) -> Runner:
    """A whole process, whose output must match `answer`. It may report its own time on a last line."""

    def run() -> Result:
        started = time.perf_counter()
        done = subprocess.run(["/usr/bin/time", "-f", "\n%M", *argv], capture_output=True, text=True, check=False)
        seconds = time.perf_counter() - started
        if not re.search(answer, done.stdout, re.DOTALL):
            raise ValueError(f"wrong answer: {(done.stdout or done.stderr).strip()[:100]!r}")
        inner = re.search(r"^seconds (\S+)", done.stdout, re.MULTILINE)
        return Result(float(inner[1]) if inner else seconds, int(done.stderr.split()[-1]) / 1024)

    return run


def timed(library: str, expression: str, answer: str) -> Runner:
    """A Python expression, timed after its library's import."""
    lines = [f"import time, {library}", "t = time.perf_counter()", f"print({expression})"]
    program = "\n".join([*lines, "print('seconds', time.perf_counter() - t)"])
    return command([str(HOME / "venv/bin/python"), "-c", program], answer)


def duckdb(query: str, answer: str) -> Runner:
    return timed("duckdb", f"duckdb.execute('set enable_progress_bar = false').sql({query!r}).fetchall()", answer)


def polars(file: str, steps: str, answer: str) -> Runner:
    reader = {".parquet": "parquet", ".arrow": "ipc", ".jsonl": "ndjson"}.get(Path(file).suffix, "csv")
    return timed("polars as pl", f"pl.scan_{reader}({file!r}).{steps}.collect().rows()", answer)


def screen(argv: list[str], wanted: str = "", keys: str = "", nudge: str = "") -> Runner:
    """From launch until `wanted` is on screen, with `keys` typed once the first rows show."""

    def run() -> Result:
        with Terminal(argv, 160, 40) as terminal:
            shown = terminal.wait("SKU-")
            if wanted:
                terminal.send(keys)
                shown = terminal.wait(wanted, nudge=nudge)
            return Result(shown - terminal.started, terminal.megabytes())

    return run


def answering(argv: list[str], ready: str, key: str) -> Runner:
    """The median time from a key to the end of its frame at 200x60, once `ready` is on screen."""

    def run() -> Result:
        with Terminal(argv, 200, 60) as terminal:
            terminal.wait(ready)
            while terminal.pump(0.3) and time.perf_counter() < terminal.started + 10:
                pass
            return Result(statistics.median(terminal.answer_time(key) for _ in range(60)), terminal.megabytes())

    return run


def questioning(argv: list[str], counts: dict[str, str]) -> Runner:
    """Types each filter in turn. The time is from the Enter of the last until its count of rows is on screen."""

    def run() -> Result:
        with Terminal([*argv, "--no-history"], 160, 40) as terminal:
            terminal.wait("SKU-")
            for test, count in counts.items():
                terminal.send(f"x&{test}")
                while terminal.pump(0.15):
                    pass
                asked = terminal.send("\r")
                answered = terminal.wait(count)
            return Result(answered - asked, terminal.megabytes())

    return run


def following(argv: list[str]) -> Runner:
    """Appends 100,000 rows a second for five seconds. The time is from the last write until its row is on screen."""

    def run() -> Result:
        with tempfile.NamedTemporaryFile("w", suffix=".csv", dir=HOME) as log:
            print("batch,amount,note\n0,0,ready", file=log, flush=True)
            with Terminal([*argv, log.name], 80, 12) as terminal:
                started = terminal.wait("ready")
                for batch in range(1, 501):
                    while (left := started + batch / 100 - time.perf_counter()) > 0:
                        terminal.pump(left)
                    print(f"{batch},12.50,one more line of the log\n" * 1000, end="", file=log, flush=True)
                written = time.perf_counter()
                print("0,0,ZQX-FINAL", file=log, flush=True)
                return Result(terminal.wait("ZQX-FINAL") - written, terminal.megabytes())

    return run

"""Races sheetview against its peers: race.py SHEETVIEW [TASK...]. `make bench` runs setup and then this."""

import shutil
import subprocess
import sys
import time
from pathlib import Path

from runners import HOME, Result, Runner
from tasks import HUGE, asking, browsing, calculating, computing, grouping, per_byte, typed

ROUNDS: int = 5
# A task starts no further round after so long.
MOST_SECONDS: int = 20


def race(runners: dict[str, Runner]) -> dict[str, Result]:
    """Each one's best. They take turns, so that a busy moment on the machine does not fall on one of them."""
    deadline = time.perf_counter() + MOST_SECONDS
    rounds: list[dict[str, Result]] = []
    while len(rounds) < ROUNDS and time.perf_counter() < deadline:
        rounds.append({name: runner() for name, runner in runners.items()})
    return {name: min(results[name] for results in rounds) for name in runners}


def report(task: str, name: str, result: Result, remark: str) -> None:
    print(f"{task:17} {name:10} {result.seconds * 1000:9.2f} ms {result.megabytes:6.0f} MB  {remark}", flush=True)


def write_huge_table() -> None:
    if Path(HUGE).exists() or shutil.disk_usage(HOME).free < 20 << 30:
        return
    with open(HOME / "part", "wb") as part:
        subprocess.run([HOME / "orders", "80000000"], stdout=part, check=True)
    (HOME / "part").rename(HUGE)


def main(program: str, *chosen: str) -> None:
    races = browsing(program) | asking(program) | typed(program) | computing(program)
    races |= grouping(program) | calculating(program)
    scaled = per_byte(program)
    if unknown := set(chosen) - {*races, *scaled}:
        sys.exit(f"no task {', '.join(unknown)}; there are: {' '.join([*races, *scaled])}")
    for task in chosen or [*races, *scaled]:
        if task in races:
            results = race(races[task])
            for name, result in results.items():
                ratio = result.seconds / results["sheetview"].seconds
                report(task, name, result, "" if name == "sheetview" else f"sheetview is {ratio:.2f}x as fast")
            continue
        if task.startswith("sizes"):
            write_huge_table()
        tables = {name: (Path(file), runner) for name, (file, runner) in scaled[task].items() if Path(file).exists()}
        results = race({name: runner for name, (_, runner) in tables.items()})
        costs = [result.seconds / tables[name][0].stat().st_size for name, result in results.items()]
        for (name, result), cost in zip(results.items(), costs, strict=True):
            report(task, name, result, f"{cost / costs[0]:.2f}x the first per byte")


if __name__ == "__main__":
    main(*sys.argv[1:])

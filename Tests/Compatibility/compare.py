"""Runs two builds on seeded random tables, flags and keys, and lists where they differ: compare.py OLD NEW TRIALS.

Standard output and the exit status are compared. The wording of messages is free to improve, so a screen's status
line is left out where either build had something to say. The differences that breaks.py lists are counted apart.
"""

import os
import random
import shlex
import shutil
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import breaks
import trials
from outputs import Trial, run

SAME: str = "the same"
REFUSED: str = "refused by both"
FAILED: str = "failed"
# One trial in so many asks for a break on purpose.
BREAK_PERIOD: int = 10


def command_line(seed: int, folder: Path) -> list[str]:
    dice = random.Random(seed)
    turn, rest = divmod(seed, BREAK_PERIOD)
    if rest > 0:
        return trials.command_line(dice, folder)
    breaks.save_awkward(dice, folder)
    return breaks.command_line(breaks.QUESTIONS[turn % len(breaks.QUESTIONS)])


def verdict(trial: Trial) -> str:
    if not trial.differs:
        return REFUSED if trial.new.status == 2 else SAME
    return next((each.name for each in breaks.BREAKS if each.explains(trial)), FAILED)


def judge(old: Path, new: Path, seed: int) -> str:
    """The files of a trial that fails are kept."""
    folder = Path(tempfile.mkdtemp(prefix="sheetview-compare."))
    words = command_line(seed, folder)
    found = verdict(Trial(words, folder, old, new, run(old, words, folder), run(new, words, folder)))
    if found == FAILED:
        print(f"seed {seed}: cd {folder} && sheetview {shlex.join(words)}", flush=True)
    else:
        shutil.rmtree(folder)
    return found


def main(old: str, new: str, count: str) -> int:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        verdicts = Counter(pool.map(partial(judge, Path(old).resolve(), Path(new).resolve()), range(int(count))))
    for each in breaks.BREAKS:
        print(f"{verdicts[each.name]:6} as meant: {each.name}")
    for name in (SAME, REFUSED, FAILED):
        print(f"{verdicts[name]:6} {name}")
    return int(verdicts[FAILED] > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

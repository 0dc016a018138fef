"""Runs two builds on seeded random tables, flags and keys, and lists where they differ: compare.py OLD NEW TRIALS.

Standard output and the exit status are compared. The wording of messages is free to improve, so a screen's status
line is left out where either build had something to say.
"""

import csv
import io
import random
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

WORKBOOK: Path = Path(__file__).parents[2] / "samples/report.xlsx"
NAMES: list[str] = ["id", "amount", "city", "day", "note", "ok", "qty"]
NOTES: list[str] = ["", "ring twice,\nthen wait", 'a "quoted" word', "call before delivery, please " * 3, "=1+1"]
VALUES: dict[str, Callable[[random.Random], str]] = {
    "amount": lambda dice: dice.choice([f"{dice.uniform(-900, 90000):.2f}"] * 12 + ["", "n/a", "1e3"]),
    "city": lambda dice: dice.choice(["Oslo", "oslo", "Zürich", "東京", "Portland, OR", ""]),
    "day": lambda dice: f"2025-{dice.randint(1, 12):02}-{dice.randint(1, 28):02}",
    "note": lambda dice: dice.choice(NOTES),
    "ok": lambda dice: dice.choice(["yes", "no"]),
    "qty": lambda dice: str(dice.randint(0, 40)),
}
FLAGS: list[str] = [
    *("--sort amount", "--sort day:desc", "--sort city,qty:desc", "--sort note", "--group-by city", "--fold"),
    *("--where 'amount > 500'", "--where 'city = Oslo or not qty < 9'", "--where 'note contains quoted'"),
    *("--where 'day >= 2025-06-01 and amount is not empty'", "--where 'qty < [id]'", "--where 'city > P'", "-i"),
    *("--filter slo", "--regex --filter 'ri.g'", "--find ric", "--columns qty,id,note", "--hide note", "--wrap"),
    *("--freeze-columns 2", "--freeze-rows 3", "--circular both", "--repeat-frozen", "--merge B3:C6", "--grid all"),
    *("--merge-repeats city", "--width 7", "--row-height 2", "--goto D20", "--offset 9,5", "--bare", "--raw"),
    *("--diff old.csv --key id", "--diff old.csv --show-unchanged", "--footer-rows 2", "--skip 1", "--no-header"),
]
KEYS: list[str] = [
    *"jjjkhlllgG0$HL bnNfroMwvVm_>-+u[]FIzaA}{)(=xyq",
    *("<Enter>", "<Esc>", "<C-d>", "<C-u>", "<C-v>", "<C-r>", "<C-a>", "<S-Down>", "<S-Right>", "<lt>", "<Tab>"),
    *("7j", "12k", "30G", "3l", "/slo<Enter>", "/2<Enter>", "&qty > 9<Enter>", "&ri<Enter>", "cno<Enter>", "vjlM"),
    *(":sort qty<Enter>", ":circ rows<Enter>", ":B9<Enter>", ":unfilter<Enter>", ":gr<Tab>", "/zz"),
]
OUTPUTS: list[str] = [
    *("--to csv", "--to json", "--to markdown", "--to table", "--count", "--stats --to csv", "--frequency city"),
    *("--dump-layout", "--dump-layout=json", "--dump-layout=json", "--dump-screen", "--dump-screen", "--dump-screen"),
]


def table(dice: random.Random) -> list[list[str]]:
    count = dice.choice([12, 60, 60, 300, 6000])
    rows = [[str(number), *(VALUES[name](dice) for name in NAMES[1:])] for number in range(1, count)]
    for row in rows[5:]:
        if dice.random() < 0.01:
            del row[dice.choice([0, 4, 6]) :]
    total = [["Total", "99", "", "", "", "", "7"]] if dice.random() < 0.3 else []
    return [NAMES, *rows, *total]


def save(rows: list[list[str]], path: Path, dice: random.Random) -> None:
    text = io.StringIO()
    csv.writer(text, delimiter=dice.choice(",,;\t"), lineterminator=dice.choice(["\n", "\r\n"])).writerows(rows)
    path.write_bytes(text.getvalue().encode())


def command_line(dice: random.Random, folder: Path) -> list[str]:
    rows = table(dice)
    save(rows, folder / "new.csv", dice)
    earlier = [[*row[:6], "1"] if dice.random() < 0.05 else row for row in rows[1:] if dice.random() < 0.97]
    save([NAMES, *earlier], folder / "old.csv", dice)
    if dice.random() < 0.1:
        words = [str(WORKBOOK)]
    else:
        words = ["new.csv", *shlex.split(" ".join(dice.sample(FLAGS, dice.randint(0, 4))))]
    output = dice.choice(OUTPUTS)
    if "dump" in output:
        keys = "".join(dice.choices(KEYS, k=dice.randint(0, 14)))
        words += ["--keys", keys, "--size", f"{dice.randint(10, 120)}x{dice.randint(3, 30)}"]
    return words + output.split()


def differs(builds: list[Path], words: list[str], folder: Path) -> bool:
    old, new = (subprocess.run([build, *words], capture_output=True, cwd=folder, timeout=60) for build in builds)
    is_reworded = "--dump-screen" in words and old.stderr != new.stderr
    compared = slice(-1) if is_reworded else slice(None)
    return old.returncode != new.returncode or old.stdout.splitlines()[compared] != new.stdout.splitlines()[compared]


def main(old: str, new: str, trials: str) -> int:
    builds = [Path(old).resolve(), Path(new).resolve()]
    failed = 0
    for seed in range(int(trials)):
        with tempfile.TemporaryDirectory(prefix="sheetview-compare.") as name:
            folder = Path(name)
            words = command_line(random.Random(seed), folder)
            if differs(builds, words, folder):
                failed += 1
                kept = folder.rename(tempfile.mkdtemp(prefix="sheetview-differs."))
                print(f"seed {seed}: cd {kept} && sheetview {shlex.join(words)}", flush=True)
    print(f"{int(trials) - failed} passed, {failed} failed")
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

"""Makes the files and the command line of one trial."""

import random
import shlex
from collections.abc import Callable
from pathlib import Path

from formats import SAVERS, Rows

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
    *(
        "--diff old.{ending} --key id",
        "--diff old.{ending} --show-unchanged",
        "--footer-rows 2",
        "--skip 1",
        "--no-header",
    ),
]
KEYS: list[str] = [
    *"jjjkhlllgG0$HL bnNfroMwvVm_>-+u[]FIzaA}{)(=xyq",
    *("<Enter>", "<Esc>", "<C-d>", "<C-u>", "<C-v>", "<C-r>", "<C-a>", "<S-Down>", "<S-Right>", "<lt>", "<Tab>"),
    *("7j", "12k", "30G", "3l", "/slo<Enter>", "/2<Enter>", "&qty > 9<Enter>", "&ri<Enter>", "cno<Enter>", "vjlM"),
    *(":sort qty<Enter>", ":circ rows<Enter>", ":B9<Enter>", ":unfilter<Enter>", ":gr<Tab>", "/zz"),
]
ADDITIONS: list[str] = [
    *("x = amount * qty", "x = round(amount / 7, 2)", "x = qty % 3 - id", "x = day + qty", "x = year(day)"),
    *("x = if(qty > 20, 'many', 'few')", "x = upper(city)", "x = coalesce(amount, 0)", "x = bin(day, 'month')"),
]
PIVOTS: list[str] = [
    *("--pivot city", "--pivot city,ok", "--pivot qty", "--pivot \"bin(day, 'quarter')\"", "--pivot 'bin(qty, 10)'"),
    *("--pivot city --across ok", "--across city", "--pivot ok --across 'month(day)'", "--pivot city --totals", ""),
]
FIGURES: list[str] = [
    *("count", "sum(amount)", "mean(amount)", "median(qty)", "min(day)", "max(amount)", "distinct(city)"),
    *("count(note)", "sum(amount * qty)", "min(city)"),
]
AFTER_PIVOT: list[str] = ["", "", "--having 'n > 3'", "--sort n:desc"]
BEFORE_PIVOT: list[str] = ["", "", "--where 'amount > 500'", "--filter slo"]
QUERIES: list[str] = [
    "select * from t where qty > 30 order by id desc limit 9",
    "select city, count(*) n, sum(qty) total from t group by city order by city",
    "select substr(day, 6, 2) m, round(sum(amount), 2) total from t group by m order by m",
    "select id, amount * 2 twice, note from t where day >= '2025-06-01' and amount is not null order by id",
    "select count(distinct city) cities, min(day) first, max(amount) most from t",
    "select a.id, b.id other from t a join t b on b.id = a.qty where a.id < 30 order by a.id",
]
FORMATS: list[str] = [
    *(f"--to {name}" for name in ["csv", "csv", "tsv", "json", "jsonl", "markdown", "table", "xlsx", "html"]),
    *("--typed --to json", "--typed --to jsonl"),
]
SUMMARIES: list[str] = ["--stats", "--stats", "--frequency city", "--frequency qty", "--frequency day"]
DUMPS: list[str] = ["--dump-layout", *["--dump-layout=json"] * 2, *["--dump-screen"] * 3]


def table(dice: random.Random) -> Rows:
    count = dice.choice([12, 60, 60, 300, 6000])
    rows = [[str(number), *(VALUES[name](dice) for name in NAMES[1:])] for number in range(1, count)]
    for row in rows[5:]:
        if dice.random() < 0.01:
            del row[dice.choice([0, 4, 6]) :]
    total = [["Total", "99", "", "", "", "", "7"]] if dice.random() < 0.3 else []
    return [NAMES, *rows, *total]


def view_flags(dice: random.Random, ending: str) -> str:
    return " ".join(dice.sample(FLAGS, dice.randint(0, 4))).format(ending=ending)


def addition_flags(dice: random.Random) -> str:
    return f'--add "{dice.choice(ADDITIONS)}" ' + dice.choice(["", "--sort x", "--where 'x is not empty'"])


def pivot_flags(dice: random.Random) -> str:
    pivot, figures = dice.choice(PIVOTS), ",".join(dice.sample(FIGURES, dice.randint(1, 3)))
    after = "" if "--across" in pivot else dice.choice(AFTER_PIVOT)
    return f"{dice.choice(BEFORE_PIVOT)} {pivot} --aggregate '{'n = count(id),' if after else ''}{figures}' {after}"


def question(dice: random.Random, ending: str) -> str:
    return dice.choice(
        [
            *[view_flags(dice, ending)] * 4,
            addition_flags(dice),
            *[pivot_flags(dice)] * 2,
            f'--sql "{dice.choice(QUERIES)}"',
            f"--concat old.{ending} " + dice.choice(["", "--sort amount", "--pivot file", pivot_flags(dice)]),
        ]
    )


def output(dice: random.Random) -> list[str]:
    if dice.random() < 0.35:
        keys = "".join(dice.choices(KEYS, k=dice.randint(0, 14)))
        return ["--keys", keys, "--size", f"{dice.randint(10, 120)}x{dice.randint(3, 30)}", dice.choice(DUMPS)]
    if dice.random() < 0.05:
        return ["--count"]
    summary = dice.choice(SUMMARIES) if dice.random() < 0.2 else ""
    return f"{summary} {dice.choice(FORMATS)}".split()


def command_line(dice: random.Random, folder: Path) -> list[str]:
    if dice.random() < 0.05:
        return [str(WORKBOOK), *output(dice)]
    ending, rows = dice.choice(["csv", "csv", *SAVERS]), table(dice)
    earlier = [[*row[:6], "1"] if len(row) > 6 and dice.random() < 0.05 else row for row in rows[1:]]
    SAVERS[ending](rows, folder / f"new.{ending}", dice)
    SAVERS[ending]([NAMES, *(row for row in earlier if dice.random() < 0.97)], folder / f"old.{ending}", dice)
    return [f"new.{ending}", *shlex.split(question(dice, ending)), *output(dice)]

"""The differences from the release that are meant, each known by what a trial asks and by how it differs.

Most are asked for on purpose, of a table of awkward values that other trials keep clear of. The new answer must then be
the one that the release gives to a twin: the same question, put so that it could not be misread.
"""

import csv
import json
import random
import re
import shlex
import sqlite3
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from itertools import zip_longest
from pathlib import Path

from outputs import Trial, by_value, run

STORED: tuple[str, ...] = ("--values", "stored")
NUMBER: re.Pattern[str] = re.compile(r"-?\d+(?:,\d{3})*(?:\.\d+)?")


@dataclass(frozen=True)
class Break:
    name: str
    explains: Callable[[Trial], bool]
    # The command lines that ask for it on purpose.
    questions: tuple[str, ...] = ()


def awkward_record(number: int, dice: random.Random) -> dict[str, str]:
    qty, month = dice.randint(1, 120), date(dice.randint(2024, 2026), dice.randint(1, 12), 1)
    return {
        "id": str(number),
        "qty": str(qty),
        "rate": f"{dice.randint(1, 99)}%",
        "cost": f"{'$€'[number % 2]}{qty}",
        "size": dice.choice(["1", "1.0", "1.00", "2.5", "2.50"]),
        "at": dice.choice(["2025-03-01T10:00:00Z", "2025-03-01T11:00:00+01:00", "2025-03-02T10:00:00Z"]),
        "phone": f"+47{dice.randint(10**7, 10**8 - 1)}",
        "version": f"1.{number % 13}",
        "month": f"{month:%b-%y}",
        "period": f"{month:%Y-%m}",
        "label": f"box {qty}",
        "delay": "" if number % 4 == 0 else str(dice.randint(0, 30)),
        "old": dice.choice("ab"),
        "new": dice.choice("ab"),
        "price": f"{dice.randint(1, 9)}.{dice.randint(100, 999)},50",
    }


def save_awkward(dice: random.Random, folder: Path) -> None:
    records = [awkward_record(number, dice) for number in range(1, dice.choice([30, 300]))]
    with (folder / "odd.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([list(records[0]), *(record.values() for record in records)])
    (folder / "odd.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    by_columns = {name: [record[name] for record in records] for name in ("id", "label")}
    (folder / "columns.json").write_text(json.dumps(by_columns))
    (folder / "gone.view").write_text("# sheetview view 1\nwhere gone = 1\n")
    with closing(sqlite3.connect(folder / "odd.db")) as database, database:
        database.execute("CREATE TABLE t (id INT, ok BOOLEAN)")
        database.executemany("INSERT INTO t VALUES (?, ?)", [(row["id"], row["old"] == "a") for row in records])


def command_line(question: str) -> list[str]:
    return shlex.split(question if "--to" in question else question + " --to csv")


def answered_as(name: str, twins: dict[str, str]) -> Break:
    def explains(trial: Trial) -> bool:
        twin = next((twin for question, twin in twins.items() if command_line(question) == trial.words), None)
        if twin is None or trial.new.status != 0:
            return False
        wanted = run(trial.old_build, command_line(twin), trial.folder)
        got_rows, wanted_rows = (by_value(outcome.rows(trial.format)[1:]) for outcome in (trial.new, wanted))
        return wanted.status == 0 and got_rows == wanted_rows

    return Break(name, explains, tuple(twins))


def refused(name: str, causes: dict[str, str]) -> Break:
    def explains(trial: Trial) -> bool:
        cause = next((cause for question, cause in causes.items() if command_line(question) == trial.words), None)
        return cause is not None and (trial.new.status, trial.new.text) == (2, "") and cause in trial.new.errors

    return Break(name, explains, tuple(causes))


STATISTICS_OF_CURRENCIES: str = "odd.csv --columns cost --stats"


def leaves_sums_of_currencies_empty(trial: Trial) -> bool:
    if trial.words != command_line(STATISTICS_OF_CURRENCIES) or trial.new.status != 0:
        return False
    old, new = (dict(zip(*outcome.rows("csv"), strict=True)) for outcome in (trial.old, trial.new))
    is_counted_alike = all(old[name] == new[name] for name in ("column", "type", "count", "empty"))
    return is_counted_alike and new["sum"] == new["mean"] == ""


def writes_stored_values(trial: Trial) -> bool:
    """Each column is whole as it was, or whole as it is stored; and `--values shown` prints what the release did."""
    is_asked = trial.words[0].endswith(".xlsx") and trial.format in ("csv", "tsv", "json", "jsonl")
    if not is_asked or (trial.old.status, trial.new.status) != (0, 0):
        return False
    if run(trial.new_build, [*trial.words, "--values", "shown"], trial.folder).text != trial.old.text:
        return False
    stored = run(trial.old_build, [*trial.words, "--values", "stored"], trial.folder)
    columns = (zip_longest(*outcome.rows(trial.format)) for outcome in (trial.new, trial.old, stored))
    return all(new in (shown, exact) for new, shown, exact in zip_longest(*columns))


def wording(text: str, format: str) -> str:
    """Without what depends on the look and the width of a figure."""
    if format == "xlsx":
        return " ".join(re.findall(r"<[vt](?: [^>]*)?>([^<]*)<", text))
    if format == "html":
        text = re.sub(r"<style.*?</style>|<[^>]*>", " ", text, flags=re.DOTALL)
    return re.sub(r"[%$€]", "", text)


def is_rounding(exact: str, shown: str) -> bool:
    wanted, got = (Decimal(text.replace(",", "")) for text in (exact, shown))
    return abs(wanted - got) * 2 <= Decimal(1).scaleb(got.as_tuple().exponent)


def shows_figures_as_on_screen(trial: Trial) -> bool:
    """The words are the same, and each number is the old one, rounded or grouped."""
    has_figures = {"--pivot", "--across", "--aggregate", "--stats"} & set(trial.words)
    is_asked = has_figures and trial.format in ("table", "markdown", "xlsx", "html")
    if not is_asked or (trial.old.status, trial.new.status) != (0, 0):
        return False
    old, new = (wording(outcome.text, trial.format) for outcome in (trial.old, trial.new))
    if NUMBER.sub("0", old).split() != NUMBER.sub("0", new).split():
        return False
    return all(map(is_rounding, NUMBER.findall(old), NUMBER.findall(new)))


def dresses_a_workbook_or_page(trial: Trial) -> bool:
    """The cells are those that they were, in their order. Titles, notes and sections may stand among them."""
    if trial.format not in ("xlsx", "html") or trial.old.status != trial.new.status:
        return False
    old, new = (wording(outcome.text, trial.format).split() for outcome in (trial.old, trial.new))
    if not trial.words[0].endswith(".xlsx") and "--group-by" not in trial.words:
        return old == new
    rest = iter(new)
    return all(word in rest for word in old)


def leaves_totals_out_of_json(trial: Trial) -> bool:
    """Only the last rows are gone, and each was named a total by a notice or by `--footer-rows`."""
    if trial.format not in ("json", "jsonl") or (trial.old.status, trial.new.status) != (0, 0):
        return False
    is_given = "--footer-rows" in trial.words
    totals = int(trial.words[trial.words.index("--footer-rows") + 1]) if is_given else "is a total" in trial.new.errors
    shown = run(trial.new_build, [*trial.words, "--values", "shown"], trial.folder)
    wanted = trial.old.rows(trial.format)[:-totals]
    return totals > 0 and wanted in (trial.new.rows(trial.format), shown.rows(trial.format))


def searches_a_pivot(trial: Trial) -> bool:
    """A text that is typed at & is now looked for in the pivot, and not in the rows behind it."""
    keys = trial.words[trial.words.index("--keys") + 1] if "--keys" in trial.words else ""
    is_pivot = bool({"--pivot", "--across", "--aggregate"} & set(trial.words))
    return is_pivot and re.search(r"&\w+<Enter>", keys) is not None and trial.old.status == trial.new.status


def printed_alike(trial: Trial, old_flags: tuple[str, ...] = (), new_flags: tuple[str, ...] = ()) -> bool:
    """Whether both builds have the same rows in the view that the trial ends in, whatever it made of those."""
    words: list[str] = []
    rest = iter(trial.words)
    for word in rest:
        if word in ("--size", "--to"):
            next(rest)
        elif not word.startswith(("--dump-", "--typed")):
            words.append(word)
    old = run(trial.old_build, [*words, *old_flags, "--to", "csv"], trial.folder)
    new = run(trial.new_build, [*words, *new_flags, "--to", "csv"], trial.folder)
    return old.status == new.status and by_value(old.rows("csv")) == by_value(new.rows("csv"))


def lays_figures_out_anew(trial: Trial) -> bool:
    """Figures have units and common decimal places, and the filter that a key makes tests a value."""
    keys = trial.words[trial.words.index("--keys") + 1] if "--keys" in trial.words else ""
    has_figures = bool({"--pivot", "--across", "--aggregate", "--group-by", "--frequency"} & set(trial.words))
    makes_figures = re.search(r"[zIFvVm=]|<S-|<C-[av]>", keys) is not None
    is_laid_out = trial.format in (None, "table")
    return is_laid_out and (has_figures or makes_figures) and printed_alike(trial, STORED, STORED)


def changed_lines(trial: Trial) -> list[tuple[str, str]]:
    pairs = zip_longest(trial.old.text.splitlines(), trial.new.text.splitlines(), fillvalue="")
    return [(old, new) for old, new in pairs if old != new]


def spells_a_sum_anew(trial: Trial) -> bool:
    """The figures of a selection have the values that they had."""

    def figures(line: str) -> list[Decimal]:
        return [Decimal(text.replace(",", "")) for text in NUMBER.findall(line)]

    lines = changed_lines(trial) if "--dump-screen" in trial.words else []
    return (
        len(lines) == 1
        and all(" sum " in line for line in lines[0])
        and len(set(map(tuple, map(figures, lines[0])))) == 1
    )


def offers_new_commands(trial: Trial) -> bool:
    """Only the list of completions differs, which is above an open `:` prompt."""
    is_at_prompt = "--dump-screen" in trial.words and trial.new.text.rstrip().split("\n")[-1].lstrip().startswith(":")
    lines = changed_lines(trial) if is_at_prompt else []
    return len(lines) == 1 and all(re.fullmatch(r"[a-z …-]+", line) for line in lines[0])


def slides_titles_away(trial: Trial) -> bool:
    """With the four rows of the sample's titles and header frozen by a flag, the screen is what it was."""
    if not trial.words[0].endswith("report.xlsx") or not any(word.startswith("--dump-") for word in trial.words):
        return False
    return not replace(trial, new=run(trial.new_build, [*trial.words, "--freeze-rows", "4"], trial.folder)).differs


def compares_workbooks_whole(trial: Trial) -> bool:
    """The changes are those that the release finds among the stored values of all cells."""
    is_asked = trial.words[0].endswith(".xlsx") and "--diff" in trial.words
    return is_asked and printed_alike(trial, (*STORED, "--show-hidden"), STORED)


BREAKS: list[Break] = [
    answered_as(
        "5% is 0.05",
        {
            "odd.csv --add 'x = rate * qty' --columns x": "odd.csv --add 'x = rate * qty / 100' --columns x",
            "odd.csv --aggregate 'sum(rate)'": "odd.csv --aggregate 'sum(rate / 100)'",
            "odd.csv --sql 'select sum(rate) from t'": "odd.csv --aggregate 'sum(rate / 100)'",
        },
    ),
    refused("different currencies are not added", {"odd.csv --aggregate 'sum(cost)'": "currency(cost)"}),
    Break("statistics do not add different currencies", leaves_sums_of_currencies_empty, (STATISTICS_OF_CURRENCIES,)),
    answered_as(
        "numbers and dates are grouped and counted by value",
        {
            "odd.csv --pivot size": "odd.csv --pivot 'size * 1'",
            "odd.csv --aggregate 'distinct(size)'": "odd.csv --aggregate 'distinct(size * 1)'",
            "odd.csv --aggregate 'distinct(at)'": "odd.csv --sql 'select count(distinct julianday(at)) from t'",
        },
    ),
    answered_as(
        "codes stay text",
        {
            "odd.csv --sort version --columns id": "odd.csv --type version=text --sort version --columns id",
            "odd.csv --columns phone --typed --to jsonl": "odd.csv --columns phone --to jsonl",
        },
    ),
    answered_as(
        "months are months",
        {
            "odd.csv --sort month --columns id": "odd.csv --sort period --columns id",
            "odd.csv --columns period --typed --to jsonl": "odd.csv --columns period --to jsonl",
        },
    ),
    answered_as(
        "computed texts and JSON's strings get a type",
        {
            "odd.csv --add \"x = extract(label, '[0-9]+')\" --sort x --columns id": "odd.csv --sort qty --columns id",
            "odd.jsonl --aggregate 'sum(qty)'": "odd.csv --aggregate 'sum(qty)'",
        },
    ),
    answered_as(
        "null means empty",
        {
            "odd.csv --where 'delay is null'": "odd.csv --where 'delay is empty'",
            "odd.csv --where 'delay is not null'": "odd.csv --where 'delay is not empty'",
        },
    ),
    answered_as(
        "a test of an empty operand is empty, and a count of a test is of the rows where it holds",
        {
            "odd.csv --aggregate 'mean(delay > 15)'": "odd.csv --where 'delay >= 0' --aggregate 'mean(delay > 15)'",
            "odd.csv --aggregate 'count(delay > 15)'": "odd.csv --aggregate 'sum(delay > 15)'",
        },
    ),
    refused(
        "what can be meant in two ways is refused",
        {"odd.csv --where 'old != new'": "[new]", "odd.csv --where 'price > 3.000'": "3000"},
    ),
    Break("on screen a text is looked for in the pivot that is shown", searches_a_pivot),
    refused("a saved view that does not fit prints nothing", {"odd.csv --view gone.view": "gone"}),
    answered_as(
        "on screen a step acts on what is shown",
        {
            "odd.csv --keys '&qty > 50<Enter>:sql select count(*) from t<Enter>'": (
                "odd.csv --sql 'select count(*) from t where qty > 50'"
            )
        },
    ),
    answered_as(
        "a column that SQLite declares boolean is one",
        {"odd.db": "odd.db --sql \"select id, iif(ok, 'true', 'false') from t\""},
    ),
    answered_as(
        "SQL divides exactly, and compares instants by value",
        {
            "odd.csv --sql 'select qty / 8 from t'": "odd.csv --sql 'select qty / 8.0 from t'",
            "odd.csv --sql 'select count(distinct at) from t'": (
                "odd.csv --sql 'select count(distinct julianday(at)) from t'"
            ),
        },
    ),
    answered_as("JSON by columns is a table", {"columns.json": "odd.csv --columns id,label"}),
    Break("text formats lose no digits", writes_stored_values),
    Break("a figure is laid out as on screen", shows_figures_as_on_screen),
    Break("workbooks and pages have titles, notes and number formats", dresses_a_workbook_or_page),
    Break("totals are not in JSON", leaves_totals_out_of_json),
    Break("the screen lays figures out anew", lays_figures_out_anew),
    Break("a selection's figures are spelled as others are", spells_a_sum_anew),
    Break("titles slide away", slides_titles_away),
    Break("new commands are offered", offers_new_commands),
    Break("workbooks are compared by value, with their hidden cells", compares_workbooks_whole),
]
# These lie close to a break, and must be answered as they were.
UNCHANGED: list[str] = [
    "odd.csv --where 'rate > 6' --columns id",
    "odd.csv --where 'rate <= 40%' --columns id",
    "odd.csv --columns rate,cost,size,at,phone,version,month,period,price",
    "odd.jsonl --columns qty --to jsonl",
    "columns.json --format jsonl",
    "odd.db --where 'ok = 1' --columns id",
]
QUESTIONS: list[str] = [question for each in BREAKS for question in each.questions] + UNCHANGED

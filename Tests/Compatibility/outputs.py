"""Runs a build, and reads what it prints."""

import csv
import io
import json
import subprocess
import zipfile
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from pathlib import Path

from formats import Rows


@dataclass(frozen=True)
class Outcome:
    status: int
    # A workbook is unpacked, since its compression is free to change.
    text: str
    errors: str

    def rows(self, format: str) -> Rows:
        """Of csv, tsv, json or jsonl. JSON's first row is its keys, and its cells are spelled as JSON."""
        if format in ("csv", "tsv"):
            return list(csv.reader(io.StringIO(self.text), delimiter="," if format == "csv" else "\t"))
        lines = self.text.split("\n")[:-1]
        records = json.loads(self.text) if format == "json" else [json.loads(line) for line in lines]
        names = list(dict.fromkeys(name for record in records for name in record))
        return [names, *([json.dumps(record.get(name)) for name in names] for record in records)]


def run(build: Path, words: list[str], folder: Path) -> Outcome:
    done = subprocess.run([build, *words], capture_output=True, cwd=folder, timeout=120)
    printed = done.stdout
    if printed.startswith(b"PK\3\4"):
        with zipfile.ZipFile(io.BytesIO(printed)) as book:
            printed = b"\n".join(name.encode() + b"\n" + book.read(name) for name in sorted(book.namelist()))
    return Outcome(done.returncode, printed.decode(errors="surrogateescape"), done.stderr.decode(errors="replace"))


def by_value(rows: Rows) -> list[list[Decimal | str]]:
    """So that 1.50 equals 1.5."""

    def read(cell: str) -> Decimal | str:
        try:
            return round(Decimal(cell), 9)
        except InvalidOperation:
            return cell

    return [[read(cell) for cell in row] for row in rows]


@dataclass(frozen=True)
class Trial:
    """One command line, and what each build made of it."""

    words: list[str]
    folder: Path
    old_build: Path
    new_build: Path
    old: Outcome
    new: Outcome

    @property
    def format(self) -> str | None:
        return self.words[self.words.index("--to") + 1] if "--to" in self.words else None

    @property
    def differs(self) -> bool:
        is_reworded = self.old.errors != self.new.errors
        # Whether the rows have been counted by the time of a dump is chance, in both builds.
        is_uncounted = any("many rows" in outcome.text for outcome in (self.old, self.new))
        ignores_status_line = "--dump-screen" in self.words and (is_reworded or is_uncounted)
        compared = slice(-1) if ignores_status_line else slice(None)
        old, new = (outcome.text.splitlines(keepends=True)[compared] for outcome in (self.old, self.new))
        return self.old.status != self.new.status or old != new

"""What is raced. A name in brackets is a yardstick that does a smaller job."""

from runners import HOME, Runner, answering, command, duckdb, following, polars, questioning, screen, timed

Tasks = dict[str, dict[str, Runner]]

BIG: str = str(HOME / "orders-8000000.csv")
MID: str = str(HOME / "orders-800000.csv")
HUGE: str = str(HOME / "orders-80000000.csv")
PARQUET: str = str(HOME / "orders-8000000.parquet")
ARROW: str = str(HOME / "orders-8000000.arrow")
OUT: str = str(HOME / "out")
JSONL: str = str(HOME / "orders-800000.jsonl")
QSV: str = str(HOME / "qsv/bin/qsv")
LENS: list[str] = [QSV, "lens", BIG]
NEEDLE: str = "777777.77"
WHERE: list[str] = ["--where", "amount > 100000", "--to", "csv"]


def browsing(program: str) -> Tasks:
    view, find, less = [program, BIG], "/ZQX-NEEDLE\r", ["less", "-S"]
    middle, widest = [*view, "--goto", "A4000000", "--align", "start,end"], str(HOME / "widest.csv")
    return {
        "first-screen": {
            "sheetview": screen(view),
            "csvlens": screen(LENS),
            "visidata": screen([str(HOME / "venv/bin/vd"), "--motd-url=", BIG]),
            "(less)": screen([*less, BIG]),
        },
        "last-row": {"sheetview": screen(view, "ZQX-FINAL", "G"), "csvlens": screen(LENS, "ZQX-FINAL", nudge="G")},
        "find": {"sheetview": screen(view, NEEDLE, find), "csvlens": screen(LENS, NEEDLE, find)},
        "key-down": {"sheetview": answering(middle, "A4000000", "j"), "(less)": answering([*less, BIG], "SKU-", "j")},
        "key-page": {
            "sheetview": answering(middle, "A4000000", "\x06"),
            "(less)": answering([*less, BIG], "SKU-", "\x06"),
        },
        "key-9000-columns": {
            "sheetview": answering([program, widest, "--goto", "DZZ900"], "DZZ900", "j"),
            "(less)": answering([*less, widest], "amount", "j"),
        },
        "follow": {"sheetview": following([program, "--follow"])},
    }


def asking(program: str) -> Tasks:
    def ours(*arguments: str, answer: str, file: str = BIG) -> Runner:
        return command([program, file, *arguments], answer)

    def sort(column: str, answer: str) -> dict[str, Runner]:
        halfway = ["--columns", f"id,{column}", "--keys", "4000000j", "--dump-screen"]
        return {
            "sheetview": ours("--sort", column, *halfway, answer=answer),
            "duckdb": duckdb(f"select id, {column} from {BIG!r} order by {column} limit 20 offset 4000000", answer),
            "polars": polars(BIG, f"select('id', {column!r}).sort({column!r}).gather_every(4000000)", answer),
        }

    after, book, pattern = str(HOME / "orders-800000-next.csv"), str(HOME / "orders-200000.xlsx"), "Z[P-R]X-[A-Z]{6}"
    return {
        "count": {
            "sheetview": ours("--count", answer="^8000000"),
            "duckdb": duckdb(f"select count(*) from {BIG!r}", "8000000"),
            "polars": polars(BIG, "select(pl.len())", "8000000"),
            "qsv": command([QSV, "count", BIG], "^8000000"),
            "(wc -l)": command(["wc", "-l", BIG], r"^\d"),
        },
        "filter": {
            "sheetview": ours("--filter", "ZQX-NEEDLE", "--to", "csv", answer=NEEDLE),
            "qsv": command([QSV, "search", "ZQX-NEEDLE", BIG], NEEDLE),
            "(ripgrep)": command(["rg", "-n", "ZQX-NEEDLE", BIG], NEEDLE),
        },
        "regex": {
            "sheetview": ours("--regex", "--filter", pattern, "--to", "csv", answer=NEEDLE),
            "qsv": command([QSV, "search", pattern, BIG], NEEDLE),
            "(ripgrep)": command(["rg", "-n", pattern, BIG], NEEDLE),
        },
        "pattern": {
            "sheetview": ours("--regex", "--filter=[A-Z]{6}", "--to=csv", answer=NEEDLE),
            "(ripgrep)": command(["rg", "-n", "[A-Z]{6}", BIG], NEEDLE),
        },
        "third-question": {
            "sheetview": questioning(
                [program, BIG], {"amount > 99000": "80,042", "amount > 98000": "159,631", "amount > 97000": "239,702"}
            ),
            "the first": ours("--where=amount > 97000", "--count", answer="239702"),
        },
        "where": {
            "sheetview": ours(*WHERE, answer=NEEDLE),
            "duckdb": duckdb(f"from {BIG!r} where amount > 100000", NEEDLE),
            "polars": polars(BIG, "filter(pl.col('amount') > 100000)", NEEDLE),
        },
        "sort": sort("amount", r"\b4995[34]\.\d"),
        "sort-text": sort("tag", r"SKU-(499|500)\d{3}"),
        "frequency": {
            "sheetview": ours("--frequency", "city", "--to", "csv", answer="Lisbon,799490"),
            "duckdb": duckdb(f"select city, count(*) from {BIG!r} group by city", "'Lisbon', 799490"),
            "polars": polars(BIG, "group_by('city').len()", "'Lisbon', 799490"),
        },
        "stats": {
            "sheetview": ours("--stats", "--to", "csv", answer=NEEDLE, file=MID),
            "duckdb": duckdb(f"summarize from {MID!r}", NEEDLE),
            "qsv": command([QSV, "stats", "--cardinality", "--median", "--cache-threshold", "0", MID], NEEDLE),
        },
        "check": {
            "sheetview": ours("--check", "--to", "csv", answer="kind,address"),
            "its --stats": ours("--stats", "--to", "csv", answer=NEEDLE),
        },
        "diff": {
            "sheetview": ours("--diff", MID, "--key", "id", "--to", "csv", answer="NEW-", file=after),
            "duckdb": duckdb(
                f"select a, b from {MID!r} a full join {after!r} b on a.id = b.id where a is distinct from b", "NEW-"
            ),
            "qsv": command([QSV, "diff", MID, after], "NEW-"),
        },
        "workbook": {
            "sheetview": ours("--to", "csv", answer="ZQX-FINAL", file=book),
            "qsv": command([QSV, "excel", book], "ZQX-FINAL"),
        },
    }


def typed(program: str) -> Tasks:
    def where(file: str) -> dict[str, Runner]:
        return {
            "sheetview": command([program, file, *WHERE], NEEDLE),
            "duckdb": duckdb(f"from {file!r} where amount > 100000", NEEDLE),
            "polars": polars(file, "filter(pl.col('amount') > 100000)", NEEDLE),
        }

    convert = f'"$0" "$1" --to=parquet >{OUT!r} && "$0" {OUT!r} --count'
    copy = f"copy (from {BIG!r}) to {OUT!r} (format parquet); select count(*) from read_parquet({OUT!r})"
    sink = f"pl.scan_csv({BIG!r}, try_parse_dates=True).sink_parquet({OUT!r})"
    return {
        "to-parquet": {
            "sheetview": command(["sh", "-c", convert, program, BIG], "^8000000"),
            "duckdb": duckdb(copy, "8000000"),
            "polars": timed(
                "polars as pl", f"{sink} or pl.scan_parquet({OUT!r}).select(pl.len()).collect()", "8000000"
            ),
        },
        "arrow-first": {"sheetview": screen([program, ARROW]), "polars": polars(ARROW, "head(40)", "SKU-")},
        "arrow-last": {
            "sheetview": screen([program, ARROW], "ZQX-FINAL", "G"),
            "polars": polars(ARROW, "tail(40)", "ZQX-FINAL"),
        },
        "parquet-first": {
            "sheetview": screen([program, PARQUET]),
            "duckdb": duckdb(f"from {PARQUET!r} limit 40", "SKU-"),
            "polars": polars(PARQUET, "head(40)", "SKU-"),
        },
        "parquet-last": {
            "sheetview": screen([program, PARQUET], "ZQX-FINAL", "G"),
            "duckdb": duckdb(f"from {PARQUET!r} offset 7999960", "ZQX-FINAL"),
            "polars": polars(PARQUET, "tail(40)", "ZQX-FINAL"),
        },
        "parquet-where": where(PARQUET),
        "jsonl-first": {"sheetview": screen([program, JSONL]), "(less)": screen(["less", "-S", JSONL])},
        "jsonl-where": where(JSONL),
    }


def computing(program: str) -> Tasks:
    def pivot(file: str) -> dict[str, Runner]:
        flags = ["--pivot=city", "--across=status", "--aggregate=sum(qty),mean(amount)", "--to=csv"]
        answer = "16770915"
        return {
            "sheetview": command([program, file, *flags], answer),
            "duckdb": duckdb(f"select city, status, sum(qty), avg(amount) from {file!r} group by all", answer),
            "polars": polars(file, "group_by('city', 'status').agg(pl.sum('qty'), pl.mean('amount'))", answer),
        }

    added, count = ["--add", "total = amount * qty", "--where", "total > 2000000", "--count"], "5756282"
    query, total = "select city, status, sum(qty) from {} group by 1, 2", "1663624"
    tags, banded = str(HOME / "tags.csv"), "50365905"
    lookup = ["--join", tags, "--on=tag", "--pivot=band", "--aggregate=sum(qty)", "--to=csv"]
    ranked, best = "row_number() over (partition by city order by amount desc) <= 3", "6646732"
    join = "select band, sum(qty) from {} a join {} b using (tag) group by 1"
    joiners = {
        "duckdb": duckdb(join.format(repr(BIG), repr(tags)), banded),
        "polars": polars(BIG, f"join(pl.scan_csv({tags!r}), on='tag').group_by('band').agg(pl.sum('qty'))", banded),
    }
    return {
        "join": {"sheetview": command([program, BIG, *lookup], banded), **joiners},
        "sql-join": {
            "sheetview": command([program, BIG, tags, "--sql", join.format("t", "tags"), "--to=csv"], banded),
            **joiners,
        },
        "top": {
            "sheetview": command([program, BIG, "--sort=amount:desc", "--top=3", "--per=city", "--to=csv"], best),
            "duckdb": duckdb(f"from {BIG!r} qualify {ranked}", best),
        },
        "pivot": pivot(BIG),
        "parquet-pivot": pivot(PARQUET),
        "computed": {
            "sheetview": command([program, BIG, *added], count),
            "duckdb": duckdb(f"select count(*) from {BIG!r} where amount * qty > 2000000", count),
            "polars": polars(BIG, "filter(pl.col('amount') * pl.col('qty') > 2000000).select(pl.len())", count),
        },
        "sql": {
            "sheetview": command([program, MID, "--sql", query.format("t"), "--to=csv"], total),
            "duckdb": duckdb(query.format(repr(MID)), total),
        },
        "sql-groups": {
            "sheetview": command([program, BIG, "--sql", query.format("t"), "--to=csv"], "16770915"),
            "duckdb": duckdb(query.format(repr(BIG)), "16770915"),
        },
    }


def grouping(program: str) -> Tasks:
    def race(flags: list[str], query: str, steps: str, answer: str) -> dict[str, Runner]:
        return {
            "sheetview": command([program, BIG, *flags], answer),
            "duckdb": duckdb(query.format(repr(BIG)), answer),
            "polars": polars(BIG, steps, answer),
        }

    sort = f'"$0" "$1" --memory=200M --sort=email --to=csv >{OUT!r} && tail -2 {OUT!r}'
    # DuckDB cannot do this sort in 200 MB, so it gets twice as much.
    limits = f"set memory_limit = '400MB'; set temp_directory = '{OUT}.tmp'"
    copy = f"copy (from {BIG!r} order by email) to {OUT!r} (format csv); from read_csv({OUT!r}) limit 1"
    return {
        "groups": race(
            ["--pivot=tag", "--aggregate=n = sum(qty)", "--sort=n:desc", "--dump-screen"],
            "select tag, sum(qty) from {} group by 1 order by 2 desc limit 20",
            "group_by('tag').agg(pl.sum('qty')).top_k(20, by='qty')",
            "SKU-797872",
        ),
        "duplicates": race(
            ["--pivot=email", "--having=count > 2", "--count"],
            "select count(*) from (select email from {} group by 1 having count(*) > 2)",
            "group_by('email').len().filter(pl.col('len') > 2).select(pl.len())",
            "7985",
        ),
        "median": race(
            ["--pivot=city", "--aggregate=median(amount)", "--to=csv"],
            "select city, median(amount) from {} group by 1",
            "group_by('city').agg(pl.median('amount'))",
            "49930.37",
        ),
        "spill": {
            "sheetview": command(["sh", "-c", sort, program, BIG], "customer99999990"),
            "duckdb": duckdb(f"{limits}; {copy}", "customer0000"),
        },
    }


def calculating(program: str) -> Tasks:
    def ours(rows: int, total: str) -> Runner:
        return command([program, str(HOME / f"model-{rows}.xlsx"), "--to=csv"], f",{total}$")

    office = 'soffice --headless --convert-to csv --outdir "$1" "$1/model-20000.xlsx" && cat "$1/model-20000.csv"'
    # LibreOffice is not done with the larger one after eight minutes.
    return {
        "formulas": {
            "sheetview": ours(20_000, "4896010"),
            "libreoffice": command(["sh", "-c", office, "sh", str(HOME)], ",4896010$"),
        },
        "formulas-growth": {"sheetview": ours(200_000, "48960370"), "(a tenth)": ours(20_000, "4896010")},
    }


def per_byte(program: str) -> dict[str, dict[str, tuple[str, Runner]]]:
    """sheetview alone, on tables of other shapes and sizes: for each its file and its runner."""
    shapes = {"orders": (BIG, 8_000_000), "quoted": (str(HOME / "quoted.csv"), 8_000_000)}
    shapes |= {"wide": (str(HOME / "wide.csv"), 100_000), "short": (str(HOME / "short.csv"), 110_000_000)}
    sizes = {"1 GB": (BIG, 8_000_000), "100 MB": (MID, 800_000), "10 GB": (HUGE, 80_000_000)}
    jobs = {"count": ["--count"], "filter": ["--filter", NEEDLE, "--to", "csv"], "where": WHERE}
    tasks = {
        f"{kind}-{job}": {
            name: (file, command([program, file, *arguments], f"^{rows}$" if job == "count" else NEEDLE))
            for name, (file, rows) in tables.items()
        }
        for kind, tables in (("shapes", shapes), ("sizes", sizes))
        for job, arguments in jobs.items()
    }
    last_row = {name: (file, screen([program, file], "ZQX-FINAL", "G")) for name, (file, _) in sizes.items()}
    heavier = {
        "pivot": (["--add=total = amount * qty", "--pivot=city", "--aggregate=sum(total)", "--to=csv"], "Lisbon"),
        "sort": (["--sort=amount:desc", "--columns=id,amount", "--dump-screen"], NEEDLE),
    }
    tasks |= {
        f"sizes-{job}": {name: (file, command([program, file, *flags], answer)) for name, (file, _) in sizes.items()}
        for job, (flags, answer) in heavier.items()
    }
    return tasks | {"sizes-last-row": last_row}

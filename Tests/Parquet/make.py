#!/usr/bin/env python3
"""Writes the files beside it, which hold the Parquet reader to other writers.

Needs pyarrow, pandas, DuckDB and Polars.
"""

import datetime
import os
import uuid
from decimal import Decimal

import duckdb
import pandas
import polars
import pyarrow as pa
from pyarrow.parquet import write_table

os.chdir(os.path.dirname(os.path.abspath(__file__)))

# ParquetSampleTests works out the same rows.
ROWS = range(150)
counted = pa.table(
    {
        "n": [None if row % 7 == 3 else (row - 20) ** 3 for row in ROWS],
        "x": [row / 4 for row in ROWS],
        "word": [None if row % 5 == 1 else f"é{row // 10}" for row in ROWS],
        "even": [row % 2 == 0 for row in ROWS],
        "list": [None if row % 4 == 3 else list(range(row % 4)) for row in ROWS],
    }
)


def write(name: str, table: pa.Table = counted, **options: object) -> None:
    write_table(table, f"{name}.parquet", store_schema=False, **options)


for codec in ("snappy", "gzip", "brotli", "lz4", "zstd"):
    write(f"counted-{codec}", compression=codec, write_page_checksum=True)
small = {"data_page_size": 1, "write_batch_size": 40, "row_group_size": 100}
write("counted-pages", dictionary_pagesize_limit=200, **small)
write("counted-indexed", data_page_version="2.0", write_page_index=True, **small)
for name, encodings in {
    "deltas": {"n": "DELTA_BINARY_PACKED", "word": "DELTA_BYTE_ARRAY", "even": "RLE"},
    "streams": {"n": "BYTE_STREAM_SPLIT", "x": "BYTE_STREAM_SPLIT", "word": "DELTA_LENGTH_BYTE_ARRAY"},
}.items():
    write(f"counted-{name}", use_dictionary=False, column_encoding=encodings)
duckdb.sql("copy counted to 'counted-duckdb.parquet'")
polars.from_arrow(counted).write_parquet("counted-polars.parquet")

moments = [datetime.datetime(2025, 3, 1, 14, 5, 9, 250000), datetime.datetime(1969, 12, 31, 23, 59, 59)]
types = {
    "u32": pa.array([2**32 - 1, 0], pa.uint32()),
    "u64": pa.array([2**64 - 1, 1], pa.uint64()),
    "half": pa.array([0.1, -2.0]).cast(pa.float16()),
    "float": pa.array([1.1, float("nan")], pa.float32()),
    "double": [1e300, float("-inf")],
    "cents": pa.array([Decimal("-0.05"), Decimal("12.30")], pa.decimal128(9, 2)),
    "long": pa.array([Decimal("-1234567890123456789012345678.901"), Decimal("0.001")], pa.decimal128(38, 3)),
    "date": [moment.date() for moment in moments],
    "time": [moment.time() for moment in moments],
    "local": pa.array(moments, pa.timestamp("ns")),
    "utc": pa.array(moments, pa.timestamp("ms", "UTC")),
    "bytes": [b"\xff\x00", "é".encode()],
    "uuid": pa.array([uuid.UUID(int=0x0123456789ABCDEF << 64).bytes, None], pa.uuid()),
    "none": pa.nulls(2),
}
write("types", pa.table(types))
write("int96", pa.table({"local": types["local"]}), use_deprecated_int96_timestamps=True)

nested = {
    "who": [{"name": 'A "B"', "home": {"city": "Oslo", "zips": [1, None]}}, {"name": None, "home": None}, None],
    "grid": [[[1.5, float("inf")], [], None], [], None],
    "tags": pa.array([[(1, {"on": True}), (2, None)], [], None], pa.map_(pa.int8(), pa.struct({"on": pa.bool_()}))),
}
write("nested", pa.table(nested))

# These keep Arrow's schema, which alone tells what their numbers mean.
frequencies = ["Y", "Q-MAR", "M", "W", "W-WED", "D", "B", "h", "ms"]
starts = ["2025-02-07", "1969-12-31"]
periods = {name: pandas.PeriodIndex(starts, freq=name) for name in frequencies}
pandas.DataFrame(periods).to_parquet("pandas-periods.parquet", write_statistics=False)
waits = pandas.to_timedelta(["90.5s", "-1 day"])
frame = {
    "ms": waits.as_unit("ms"),
    "ns": waits.as_unit("ns"),
    "oslo": pandas.to_datetime(["2025-01-01 12:00", "2025-07-01 12:00"]).tz_localize("Europe/Oslo"),
    "laps": [[waits[0].to_pytimedelta()], []],
}
pandas.DataFrame(frame, index=pandas.RangeIndex(10, 6, -2, name="id")).to_parquet("pandas-times.parquet")
laps = polars.DataFrame({"run": [{"total": waits[0].to_pytimedelta()}], "laps": [[{"lap": datetime.timedelta(0, 2)}]]})
laps.write_parquet("polars-times.parquet")

#!/usr/bin/env python3
"""Writes the table beside it, which holds the Delta Lake reader to another writer. Needs pyarrow and deltalake."""

import os
import shutil
from pathlib import Path

import pyarrow as pa
from deltalake import DeltaTable, write_deltalake
from pyarrow.parquet import read_table, write_table

os.chdir(Path(__file__).parent)
shutil.rmtree("sales", ignore_errors=True)

first = {"id": [1, 2, 3, 4], "shop": ["007", "007", "a b/c", None], "amount": [10, 20, 30, 40]}
write_deltalake("sales", pa.table(first), partition_by=["shop"])
DeltaTable("sales").delete("id = 2")
DeltaTable("sales").create_checkpoint()
DeltaTable("sales").update(updates={"amount": "35"}, predicate="id = 3")
later = {"id": [5], "shop": ["007"], "amount": [50], "who": [{"name": "Ann"}]}
write_deltalake("sales", pa.table(later), mode="append", schema_mode="merge")

# As after a cleanup, only the checkpoint tells of the first two versions.
log = Path("sales/_delta_log")
for version in (0, 1):
    (log / f"{version:020}.json").unlink()

# The tests make checkpoints of the other kinds from these halves.
actions = read_table(log / f"{1:020}.checkpoint.parquet").select(["add", "metaData", "protocol"])
for name, is_add in (("adds", actions["add"].is_valid()), ("others", actions["add"].is_null())):
    write_table(actions.filter(is_add), f"{name}.parquet", store_schema=False, write_statistics=False)

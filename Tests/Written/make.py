#!/usr/bin/env python3
"""Writes the files beside it, which hold the readers to other writers.

Needs pyarrow, Polars, pandas, pyreadstat, openpyxl, msoffcrypto-tool and cryptography.
rc4.xls is LibreOffice's: the table PAY, saved as Excel 97 with the password "secret".
"""

import datetime
import hashlib
import io
import os
import struct
import uuid
from decimal import Decimal

import msoffcrypto
import numpy
import openpyxl
import pandas
import polars
import pyarrow as pa
import pyreadstat
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from msoffcrypto.format.ooxml import OOXMLFile
from msoffcrypto.method.container.ecma376_encrypted import ECMA376Encrypted
from msoffcrypto.method.ecma376_standard import ECMA376Standard

os.chdir(os.path.dirname(os.path.abspath(__file__)))

PAY = [["name", "pay"], ["Ada", 120], ["Bob", 95]]


def write_arrow() -> None:
    choices = pa.array([0, 1], pa.int8())
    table = pa.table(
        {
            "small": pa.array([-3, None], pa.int8()),
            "large": pa.array([2**64 - 1, None], pa.uint64()),
            "half": pa.array(numpy.array([1.5, 2], "f2")),
            "float": pa.array([0.1, None], pa.float32()),
            "truth": [True, None],
            "text": pa.array(["é", None], pa.large_string()),
            "view": pa.array(["longer than twelve bytes", "short"], pa.string_view()),
            "bytes": [b"\x00\xff", None],
            "decimal": pa.array([Decimal("-1.50"), None], pa.decimal256(50, 2)),
            "date": pa.array([datetime.date(2024, 2, 29), None], pa.date64()),
            "time": pa.array([datetime.time(1, 2, 3), None], pa.time32("s")),
            "instant": pa.array([1_720_000_000_123_456_789, None], pa.timestamp("ns", "Europe/London")),
            "duration": pa.array([1500, None], pa.duration("ms")),
            "list": pa.array([[1, None], []], pa.list_view(pa.int32())),
            "struct": [{"a": 1, "b": [{"c": "x"}]}, None],
            "map": pa.array([[("k", 1)], None], pa.map_(pa.string(), pa.int32())),
            "dictionary": pa.array(["x", None]).dictionary_encode(),
            "runs": pa.RunEndEncodedArray.from_arrays([2], ["p"]),
            "union": pa.UnionArray.from_sparse(choices, [pa.array([1, 2]), pa.array(["a", "b"])]),
            "uuid": pa.array([uuid.UUID(int=5).bytes, None], pa.uuid()),
        }
    )
    for name, start, compression in [
        ("types-lz4.arrow", pa.ipc.new_file, "lz4"),
        ("types-zstd.arrow", pa.ipc.new_file, "zstd"),
        ("types.arrows", pa.ipc.new_stream, None),
    ]:
        with start(name, table.schema, options=pa.ipc.IpcWriteOptions(compression=compression)) as writer:
            writer.write_table(table)
    kinds = {"kind": polars.Categorical, "size": polars.Enum(["S", "M"]), "wide": polars.Int128}
    polars.DataFrame({"kind": ["a", None], "size": ["M", "S"], "wide": [2**100, 1]}, kinds).write_ipc("polars.arrow")


def write_surveys() -> None:
    days = [datetime.date(2024, 2, 29), None, datetime.date(1959, 12, 31)]
    frame = pandas.DataFrame({"name": ["Ada", "Bob", "Cy"], "sex": [1, 2, 1], "pay": [1.5, None, 3], "born": days})
    labels = {"column_labels": {"pay": "Pay by the hour"}}
    coded = {"variable_value_labels": {"sex": {1: "female", 2: "male"}}, **labels}
    pyreadstat.write_dta(frame, "survey.dta", **coded)
    pyreadstat.write_xport(frame, "survey.xpt", **labels)
    refused = {"missing_ranges": {"pay": [-9]}, **coded}
    pyreadstat.write_sav(frame.fillna({"pay": -9}), "survey.sav", **refused)
    pyreadstat.write_sav(frame, "survey.zsav", compress=True, **coded)


def standard(package: bytes, password: str) -> bytes:
    """The encryption of Excel 2007, which msoffcrypto-tool reads and does not write."""
    salt, verifier, aes, sha1 = bytes(range(16)), bytes(range(16, 32)), 0x660E, 0x8004
    key = ECMA376Standard.makekey_from_password(password, aes, sha1, 24, 128, 16, salt)

    def encrypted(plain: bytes) -> bytes:
        return Cipher(algorithms.AES(key), modes.ECB()).encryptor().update(plain + bytes(-len(plain) % 16))

    header = struct.pack("<8I", 0x24, 0, aes, sha1, 128, 24, 0, 0) + "AES\0".encode("utf-16le")
    info = struct.pack("<HHII", 3, 2, 0x24, len(header)) + header + struct.pack("<I", 16) + salt
    info += encrypted(verifier) + struct.pack("<I", 20) + encrypted(hashlib.sha1(verifier).digest())
    file = io.BytesIO()
    ECMA376Encrypted(struct.pack("<Q", len(package)) + encrypted(package), info).write_to(file)
    check = msoffcrypto.OfficeFile(file)
    check.load_key(password=password, verify_password=True)
    return file.getvalue()


def write_encrypted() -> None:
    book, package = openpyxl.Workbook(), io.BytesIO()
    for row in PAY:
        book.active.append(row)
    book.save(package)
    for name, password in [("agile", "secret"), ("default", "VelvetSweatshop"), ("locked", "pässword")]:
        with open(name + ".xlsx", "wb") as file:
            OOXMLFile(package).encrypt(password, file)
    with open("standard.xlsx", "wb") as file:
        file.write(standard(package.getvalue(), "secret"))


write_arrow()
write_surveys()
write_encrypted()

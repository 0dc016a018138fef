"""Saves a table of orders in each kind of file, with the standard library alone."""

import csv
import io
import json
import random
import sqlite3
import struct
import zipfile
from collections.abc import Callable
from contextlib import closing
from datetime import date
from pathlib import Path
from xml.sax.saxutils import escape

Rows = list[list[str]]
Value = int | float | bool | date | str | None
Saver = Callable[[Rows, Path, random.Random], None]

READERS: dict[str, Callable[[str], Value]] = {
    "id": int,
    "qty": int,
    "amount": float,
    "day": date.fromisoformat,
    "ok": lambda text: text == "yes",
}
SPREADSHEET: str = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
RELATIONSHIPS: str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def value(name: str, text: str) -> Value:
    try:
        return READERS.get(name, str)(text) if text else None
    except ValueError:
        return None


def records(rows: Rows) -> list[dict[str, Value]]:
    """What a short row lacks is null. A total row is no record."""
    names, *data = rows
    padded = [row + [""] * len(names) for row in data if row and row[0].isdigit()]
    return [{name: value(name, row[index]) for index, name in enumerate(names)} for row in padded]


def save_csv(rows: Rows, path: Path, dice: random.Random) -> None:
    text = io.StringIO()
    csv.writer(text, delimiter=dice.choice(",,;\t"), lineterminator=dice.choice(["\n", "\r\n"])).writerows(rows)
    path.write_bytes(text.getvalue().encode())


def save_jsonl(rows: Rows, path: Path, dice: random.Random) -> None:
    is_ascii = dice.random() < 0.5
    lines = [json.dumps(record, default=str, ensure_ascii=is_ascii) + "\n" for record in records(rows)]
    path.write_bytes("".join(lines).encode())


def save_sqlite(rows: Rows, path: Path, dice: random.Random) -> None:
    types = {"id": dice.choice(["INTEGER", "INTEGER PRIMARY KEY"]), "qty": "INT", "amount": "REAL", "ok": "INT"}
    columns = ", ".join(f"{name} {types.get(name, 'TEXT')}" for name in rows[0])
    data = [[str(cell) if isinstance(cell, date) else cell for cell in record.values()] for record in records(rows)]
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(f"CREATE TABLE t ({columns})")
        database.executemany(f"INSERT INTO t VALUES ({', '.join('?' * len(rows[0]))})", data)


def sheet_cell(cell: Value) -> str:
    match cell:
        case None:
            return "<c/>"
        case bool():
            return f'<c t="b"><v>{cell:d}</v></c>'
        case date():
            return f'<c s="1"><v>{(cell - date(1899, 12, 30)).days}</v></c>'
        case float():
            return f'<c s="2"><v>{cell}</v></c>'
        case int():
            return f"<c><v>{cell}</v></c>"
    return f'<c t="inlineStr"><is><t xml:space="preserve">{escape(cell)}</t></is></c>'


def links(**targets: str) -> str:
    each = (f'<Relationship Id="{k}" Type="{RELATIONSHIPS}/{k}" Target="{path}"/>' for k, path in targets.items())
    return f"<Relationships>{''.join(each)}</Relationships>"


def save_xlsx(rows: Rows, path: Path, dice: random.Random) -> None:
    general, whole, pennies = 0, 3, 4
    styles = "".join(f'<xf numFmtId="{code}"/>' for code in [general, 14, dice.choice([general, whole, pennies])])
    cells = [rows[0], *(record.values() for record in records(rows))]
    data = "".join(f"<row>{''.join(map(sheet_cell, row))}</row>" for row in cells)
    sheets = '<sheets><sheet name="t" sheetId="1" r:id="worksheet"/></sheets>'
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("_rels/.rels", links(officeDocument="xl/workbook.xml"))
        book.writestr("xl/workbook.xml", f'<workbook xmlns:r="{RELATIONSHIPS}">{sheets}</workbook>')
        book.writestr("xl/_rels/workbook.xml.rels", links(worksheet="sheet.xml", styles="styles.xml"))
        book.writestr("xl/styles.xml", f"<styleSheet><cellXfs>{styles}</cellXfs></styleSheet>")
        book.writestr("xl/sheet.xml", f'<worksheet xmlns="{SPREADSHEET}"><sheetData>{data}</sheetData></worksheet>')


def varint(number: int) -> bytes:
    return bytes([number]) if number < 0x80 else bytes([number & 0x7F | 0x80]) + varint(number >> 7)


def thrift(item: int | str | list | dict) -> tuple[int, bytes]:
    """Its type and bytes in the compact protocol. A dict is a struct, by the numbers of its fields."""
    if isinstance(item, int):
        return 5, varint(item * 2)
    if isinstance(item, str):
        return 8, varint(len(item)) + item.encode()
    if isinstance(item, list):
        elements = [thrift(element) for element in item]
        return 9, bytes([0xF0 | elements[0][0]]) + varint(len(item)) + b"".join(data for _, data in elements)
    fields = [(number, *thrift(field)) for number, field in item.items()]
    return 12, b"".join(bytes([kind]) + varint(number * 2) + data for number, kind, data in fields) + b"\0"


def packed_bits(bits: list[bool]) -> bytes:
    return sum(bit << index for index, bit in enumerate(bits)).to_bytes((len(bits) + 7) // 8, "little")


def plain_values(name: str, cells: list) -> tuple[int, dict[int, int], bytes]:
    """Parquet's physical type, the field that annotates it if any, and the values in the plain encoding."""
    match name:
        case "ok":
            return 0, {}, packed_bits(cells)
        case "day":
            return 1, {6: 6}, b"".join(struct.pack("<i", (cell - date(1970, 1, 1)).days) for cell in cells)
        case "id" | "qty":
            return 2, {}, struct.pack(f"<{len(cells)}q", *cells)
        case "amount":
            return 5, {}, struct.pack(f"<{len(cells)}d", *cells)
    return 6, {6: 0}, b"".join(struct.pack("<I", len(cell.encode())) + cell.encode() for cell in cells)


def save_parquet(rows: Rows, path: Path, dice: random.Random) -> None:
    """Each row group has one page of each column, and every column is optional."""
    data, group_size = records(rows), dice.choice([50, 1000])
    file, elements, groups = bytearray(b"PAR1"), {}, []
    for start in range(0, len(data), group_size):
        group, chunks = data[start : start + group_size], []
        for name in rows[0]:
            kind, annotation, values = plain_values(name, [row[name] for row in group if row[name] is not None])
            bits = packed_bits([row[name] is not None for row in group])
            levels = varint(len(bits) << 1 | 1) + bits
            body = struct.pack("<I", len(levels)) + levels + values
            page = thrift({1: 0, 2: len(body), 3: len(body), 5: {1: len(group), 2: 0, 3: 3, 4: 3}})[1] + body
            chunk = {1: kind, 2: [0], 3: [name], 4: 0, 5: len(group), 6: len(page), 7: len(page), 9: len(file)}
            chunks.append({2: len(file), 3: chunk})
            elements[name] = {1: kind, 3: 1, 4: name, **annotation}
            file += page
        groups.append({1: chunks, 2: 0, 3: len(group)})
    footer = thrift({1: 1, 2: [{4: "t", 5: len(elements)}, *elements.values()], 3: len(data), 4: groups})[1]
    path.write_bytes(file + footer + struct.pack("<I", len(footer)) + b"PAR1")


SAVERS: dict[str, Saver] = {
    "csv": save_csv,
    "xlsx": save_xlsx,
    "jsonl": save_jsonl,
    "db": save_sqlite,
    "parquet": save_parquet,
}

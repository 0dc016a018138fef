"""Writes a workbook of formulas with no results, as a script does: model.py ROWS > model.xlsx."""

import sys

import openpyxl

PRODUCTS: int = 10_000


def main(rows: int) -> None:
    book = openpyxl.Workbook(write_only=True)
    sales, prices = book.create_sheet("sales"), book.create_sheet("prices")
    sales.append(["product", "region", "qty", "price", "amount", "of region", "so far"])
    for row in range(2, rows + 2):
        price = f"=VLOOKUP(A{row},prices!$A$1:$B${PRODUCTS},2,FALSE)"
        of_region = f"=SUMIF($B$2:$B${rows + 1},B{row},$E$2:$E${rows + 1})"
        inputs = [f"P{row * 7919 % PRODUCTS}", f"region {row % 50}", row % 9 + 1]
        sales.append([*inputs, price, f"=C{row}*D{row}", of_region, f"=SUM($E$2:E{row})"])
    for product in range(PRODUCTS):
        prices.append([f"P{product}", product % 97 + 1])
    book.save(sys.stdout.buffer)


if __name__ == "__main__":
    main(int(sys.argv[1]))

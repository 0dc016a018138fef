import SheetBase
import SheetFormats
import SheetIO
import SheetOptions
import SheetPivot
import SheetPlatform
import SheetQuery
import SheetTable
import SheetWork
import Testing

@testable import TestSupport

/// Holds its values in binary, and gives a scan only the columns that it names.
private final class TypedTable: Table {
  let schema = Schema(derived: [("price", .number), ("ratio", .number), ("city", .text)])
  let extent = Extent(rows: 700, columns: 3, phase: .done)
  let loadedColumns = Locked(Set<Int>())
  private let prices: [Int64?]
  private let ratios: [Double?]
  private let codes: [UInt32?]
  private let dictionary: TextDictionary

  init(_ dice: inout Dice) {
    prices = (0..<700).map { _ in dice.oneIn(9) ? nil : Int64(dice.roll(-500...500)) * dice.pick([1, 1, 1 << 50]) }
    ratios = (0..<700).map { _ in dice.oneIn(9) ? nil : Double(dice.roll(-90...90)) / dice.pick([1, 8, 10, 3, 1e-20]) }
    codes = (0..<700).map { _ in dice.oneIn(9) ? nil : UInt32(dice.roll(0...3)) }
    let entries = ColumnVector()
    for city in ["Oslo", "", "Zürich", " Oslo"] {
      entries.storage.append(city)
      entries.endText()
    }
    entries.pointTextsIntoStorage()
    dictionary = TextDictionary(entries)
  }

  func span(from start: Int) -> Range<Int> { start..<min(extent.rows, start + 100) }

  func load(_ rows: Range<Int>, into block: Block, for request: ScanRequest?) -> Bool {
    block.reset()
    block.firstRow = rows.lowerBound
    block.firstNumber = rows.lowerBound + 2
    func fill<Value>(
      _ vector: ColumnVector, _ values: KeyPath<ColumnVector, Buffer<Value>>, _ all: [Value?], null: Value
    ) {
      for value in all[rows] {
        vector.nulls.append(value == nil)
        vector[keyPath: values].append(value ?? null)
      }
    }
    for column in request?.columns ?? schema.columnIDs {
      loadedColumns.with { _ = $0.insert(column.index) }
      switch column.index {
      case 0: fill(block.makeVector(for: column, encoding: .decimals(places: 2)), \.integers, prices, null: 77)
      case 1: fill(block.makeVector(for: column, encoding: .floats), \.floats, ratios, null: 77)
      default: fill(block.makeVector(for: column, encoding: .dictionary(dictionary)), \.codes, codes, null: 2)
      }
    }
    block.adoptVectors(count: rows.count)
    return true
  }

  func row(at index: Int) -> Row? {
    let block = Block()
    return load(index..<index + 1, into: block, for: nil) ? block.row(0) : nil
  }
}

private func answer(_ arguments: [String], from table: any Table) throws -> [String] {
  let rows = try table.applying(arguments)
  let frequencies = try FrequencyTable(of: ColumnID(2), in: rows, isForScreen: false, WorkHandle())
  let statistics = try Statistics.table(of: nil, in: rows, as: .plain, WorkHandle())
  return try (0..<rows.count).map { String(rows.rowIndex(at: $0)) } + frequencies.lines() + statistics.lines()
}

@Test(arguments: [
  ["--where", "price > 1.25"], ["--where", "ratio <= 0.3 or price = 0.77"], ["--where", "ratio is empty"],
  ["--where", "city = Oslo"], ["--where", "not city contains z"], ["--where", "price < [ratio]"], ["--filter", ".5"],
  ["--where", "price > 1", "--sort", "ratio", "--then", "--sort", "city"],
  ["--where", "price > 1", "--then", "--sql", "select price, ratio, city from t"],
  ["--sort", "price:desc"], ["--sort", "ratio"], ["--group-by", "city", "--sort", "ratio"],
])
func typedColumnsAnswerAsTheirTextDoes(arguments: [String]) throws {
  var dice = Dice(seed: arguments[1].count)
  let typed = TypedTable(&dice)
  let spelled = MemoryTable(schema: typed.schema, rows: (0..<typed.extent.rows).compactMap(typed.row))
  #expect(try answer(arguments, from: typed) == answer(arguments, from: spelled))
}

@Test(arguments: ["city", "price", "ratio"]) func typedColumnsPivotAsTheirTextDoes(key: String) throws {
  var dice = Dice(seed: 3)
  let typed = TypedTable(&dice)
  let spelled = MemoryTable(schema: typed.schema, rows: (0..<typed.extent.rows).compactMap(typed.row))
  let figures = "sum(price),sum(ratio),median(price),median(ratio),max(ratio),distinct(price)"
  func values(from table: any Table) throws -> [[String]] {
    let pivot = try table.applying(["--pivot", key, "--aggregate", figures]).table
    let rows = (0..<pivot.extent.rows).compactMap { pivot.row(at: $0) }
    return rows.map { row in (0..<row.count).map { row.value($0) } }
  }
  #expect(try values(from: typed) == values(from: spelled))
}

@Test func aQueryNamesOnlyTheColumnsThatItReads() throws {
  var dice = Dice(seed: 1)
  let table = TypedTable(&dice)
  _ = try table.applying(["--where", "price > 1", "--sort", "city"])
  #expect(table.loadedColumns.current == [0, 2])
}

@Test func binaryNumbersAreSpelledExactly() {
  let text = Buffer<UInt8>()
  for (value, places) in [(Int64(-5), 2), (1200, 2), (0, 0), (.min, 0)] {
    text.append(decimal: value, places: places)
    text.append(" ")
  }
  for value in [0.1, 3, -.infinity, .nan] {
    text.append(float: value)
    text.append(" ")
  }
  #expect(text.contents.string == "-0.05 12.00 0 -9223372036854775808 0.1 3 -Infinity NaN ")
}

@Test func aLongRowLateInTheFileGrowsTheSchema() throws {
  let text = "a,b\n" + String(repeating: "1,2\n", count: 40_000) + "1,2,3\n"
  let table = try open(Array(text.utf8))
    .table
  #expect(table.names == ["a", "b"])
  try Scan(table, columns: nil, WorkHandle()).forEachBlock { _ in }
  #expect(table.names == ["a", "b", "C"] && table.extent.columns == 3)
}

@Test(arguments: ["<", "<=", "=", "!=", ">=", ">"]) func storedDigitsCompareAsTheirTextDoes(sign: String) {
  let folder = Scratch()
  let whole = ["-9223372036854775807", "-3", "0", "2", "3", "999999999999999", "1000000000000001", "9007199254740993"]
  let cents = ["-0.01", "0.00", "2.50", "2.51", "3.00", "-3.00", "9999999999999.99", "9999999999999999.99"]
  let text = folder.write("n,x\n" + zip(whole, cents).map { "\($0),\($1)\n" }.joined())
  let stored = folder.write(converted(text, "--to parquet"), to: "t.parquet")
  for bound in ["0", "-3", "2.5", "2.505", "3", "-0.001", "999999999999999", "9007199254740992", "1e30", "-1e30"] {
    for column in ["n", "x"] {
      let flags = ["--where", "\(column) \(sign) \(bound)", "--columns=n", "--to=csv"]
      #expect(sheetview([stored] + flags).lines == sheetview([text] + flags).lines, "\(flags[1])")
    }
  }
}

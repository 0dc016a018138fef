import SheetTable

/// A cell's place, counted from 0 as records count it.
struct Place: Hashable {
  let row: Int
  let column: Int

  var address: Address { Address(number: row + 1, column: ColumnID(column)) }
}

extension Place {
  init(from fields: inout Fields) throws {
    row = try fields.word()
    column = try fields.word()
  }
}

/// A cell or a rectangle of cells, as a formula names it.
struct Reference {
  private struct Coordinate {
    var index: Int
    var isRelative: Bool

    var rowText: String { mark + String(index + 1) }
    var columnText: String { mark + ColumnID(index).letters }
    private var mark: String { isRelative ? "" : "$" }
  }

  private enum Bit {
    static let columnIsRelative: Int = 14
    static let rowIsRelative: Int = 15
  }

  /// One of each for a cell, and two for a rectangle.
  private var rows: [Coordinate] = []
  private var columns: [Coordinate] = []
  private let rowCount: Int
  private let columnCount: Int

  /// With an `origin`, relative coordinates are distances from it, which go round the edges of the sheet.
  init(from fields: inout Fields, isArea: Bool, version: Version, origin: Place? = nil) throws {
    let isBIFF8 = version >= .biff8
    (rowCount, columnCount) = version == .biff12 ? (1 << 20, 16_384) : (isBIFF8 ? 65_536 : 16_384, 256)
    let statedRows = try (0..<(isArea ? 2 : 1)).map { _ in try version == .biff12 ? fields.long() : fields.word() }
    for row in statedRows {
      let column = try isBIFF8 ? fields.word() : fields.byte()
      let flags = isBIFF8 ? column : row
      rows.append(Self.coordinate(row, isRelative: flags.bit(Bit.rowIsRelative), from: origin?.row, of: rowCount))
      columns.append(
        Self.coordinate(column, isRelative: flags.bit(Bit.columnIsRelative), from: origin?.column, of: columnCount)
      )
    }
  }

  var firstRowNumber: Int { rows[0].index + 1 }

  var text: String {
    if rows.map(\.index) == [0, rowCount - 1] { return columns.map(\.columnText).joined(separator: ":") }
    if columns.map(\.index) == [0, columnCount - 1] { return rows.map(\.rowText).joined(separator: ":") }
    return zip(columns, rows).map { $0.columnText + $1.rowText }.joined(separator: ":")
  }

  /// The remainder also drops the flags, which lie above the index.
  private static func coordinate(_ stated: Int, isRelative: Bool, from origin: Int?, of count: Int) -> Coordinate {
    let start = isRelative ? origin ?? 0 : 0
    return Coordinate(index: (start + stated) % count, isRelative: isRelative)
  }
}

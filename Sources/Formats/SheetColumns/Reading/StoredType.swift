import SheetBase
import SheetTable
import SheetValues

/// How a column's stored bytes are read.
package enum StoredType: Equatable, Sendable {
  case boolean
  /// In up to eight bytes, and to be divided by ten to the power of `places`.
  case signed(places: Int)
  case unsigned
  /// In any number of bytes, the highest first.
  case longDecimal(places: Int)
  /// The same, with the lowest first.
  case wideDecimal(places: Int)
  case halfFloat, float, double
  case date
  case dateInMilliseconds
  case time(Clock)
  case timestamp(Clock)
  /// Nanoseconds of the day, and then the Julian day.
  case julianTimestamp
  /// Months, days and milliseconds.
  case interval
  /// Months; or days and milliseconds; or months, days and nanoseconds. Its size tells which.
  case signedInterval
  case uuid
  /// Some writers have their text as plain bytes, so it may turn out to be no UTF-8.
  case text
  case bytes
  /// In seconds.
  case duration(places: Int)
  case period(PandasPeriod)
  case zonedTimestamp(Clock, TimeZone)

  package var columnKind: ValueType.Kind {
    switch self {
    case .boolean: .boolean
    case .signed, .unsigned, .longDecimal, .wideDecimal, .halfFloat, .float, .double, .duration: .number
    case .date, .dateInMilliseconds, .time, .timestamp, .julianTimestamp, .zonedTimestamp: .date
    case .interval, .signedInterval, .uuid, .text, .bytes: .text
    case .period(let period): period.kind
    }
  }

  package var isOfBytes: Bool { self == .text || self == .bytes }

  package var unit: Unit { if case .duration = self { .seconds } else { .none } }

  package var cellKind: CellForm.Kind {
    switch columnKind {
    case .boolean: .boolean
    case .number: .number
    case .date, .text: self == .bytes ? .bytes : .text
    }
  }

  /// The table's column of such values.
  package func column(at path: [String]) -> Column {
    var column = Column(path: path, guess: TypeGuess(ValueType(columnKind, unit: unit), basis: .given))
    if unit != .none { column.style = FigureStyle(unit: unit) }
    switch self {
    case .halfFloat, .float, .double: column.declared = .float
    case .signed(let places), .longDecimal(let places), .wideDecimal(let places):
      if places > 0 { column.declared = .decimal(places: places) }
    case .zonedTimestamp(_, let zone): column.declared = .instant(zone: zone.name)
    default: break
    }
    return column
  }
}

/// How times are counted.
package struct Clock: Equatable, Sendable {
  package enum Unit: Int, Sendable {
    case seconds, milliseconds, microseconds, nanoseconds
  }

  package var unit: Unit
  package var isUTC: Bool

  package init(unit: Unit, isUTC: Bool) {
    self.unit = unit
    self.isUTC = isUTC
  }

  package var ticksPerSecond: Int {
    switch unit {
    case .seconds: 1
    case .milliseconds: 1000
    case .microseconds: 1_000_000
    case .nanoseconds: 1_000_000_000
    }
  }
}

extension Block {
  /// Its first row as the screen has it, where a length of time is not just a number.
  package func styledRow(showing columns: [ColumnID], of schema: Schema) -> Row {
    let styled = columns.withoutRepeats().filter { schema[$0].style != nil }
    rewriteCells(in: styled, keepsValues: true) { column, value, text in
      if !value.isEmpty { text.append(schema.columns[column].style?.text(ofValue: value) ?? "") }
      return !value.isEmpty
    }
    return row(0)
  }
}

import SheetArrow
import SheetTable
import SheetValues

/// How a leaf's stored bytes are read.
enum StoredType: Equatable {
  case boolean
  /// In four or eight bytes, and to be divided by ten to the power of `places`.
  case signed(places: Int)
  case unsigned
  /// In any number of bytes, the highest first.
  case longDecimal(places: Int)
  case halfFloat, float, double
  case date
  case time(Clock)
  case timestamp(Clock)
  /// Nanoseconds of the day, and then the Julian day.
  case julianTimestamp
  /// Months, days and milliseconds.
  case interval
  case uuid
  /// Some writers have their text as plain bytes, so it may turn out to be no UTF-8.
  case text
  case bytes
  /// In seconds.
  case duration(places: Int)
  case period(PandasPeriod)
  case zonedTimestamp(Clock, TimeZone)

  private static let mostPlaces: Int = 1000
  private static let lengths: (uuid: Int, halfFloat: Int, interval: Int) = (16, 2, 12)

  init(_ storage: PhysicalType) {
    self =
      switch storage {
      case .boolean: .boolean
      case .int32, .int64: .signed(places: 0)
      case .int96: .julianTimestamp
      case .float: .float
      case .double: .double
      case .binary, .fixed: .text
      }
  }

  /// Nil where values that are stored so cannot mean that.
  init?(_ annotation: Annotation, storage: PhysicalType, length: Int) {
    switch (annotation, storage) {
    case (.null, _), (.string, .binary), (.string, .fixed), (.enumeration, .binary), (.json, .binary), (.bson, .binary):
      self.init(storage)
    case (.decimal(_, let scale), _) where !(0...Self.mostPlaces).contains(scale): return nil
    case (.decimal(_, let scale), .int32), (.decimal(_, let scale), .int64): self = .signed(places: scale)
    case (.decimal(_, let scale), .binary), (.decimal(_, let scale), .fixed): self = .longDecimal(places: scale)
    case (.integer(_, let isSigned), .int32), (.integer(_, let isSigned), .int64):
      self = isSigned ? .signed(places: 0) : .unsigned
    case (.date, .int32): self = .date
    case (.time(let clock), .int32), (.time(let clock), .int64): self = .time(clock)
    case (.timestamp(let clock), .int64): self = .timestamp(clock)
    case (.timestamp, .int96): self = .julianTimestamp
    case (.uuid, .fixed) where length == Self.lengths.uuid: self = .uuid
    case (.halfFloat, .fixed) where length == Self.lengths.halfFloat: self = .halfFloat
    case (.interval, .fixed) where length == Self.lengths.interval: self = .interval
    default: return nil
    }
  }

  var columnKind: ValueType.Kind {
    switch self {
    case .boolean: .boolean
    case .signed, .unsigned, .longDecimal, .halfFloat, .float, .double, .duration: .number
    case .date, .time, .timestamp, .julianTimestamp, .zonedTimestamp: .date
    case .interval, .uuid, .text, .bytes: .text
    case .period(let period): period.kind
    }
  }

  var isOfBytes: Bool { self == .text || self == .bytes }

  var unit: Unit { if case .duration = self { .seconds } else { .none } }

  var cellKind: CellForm.Kind {
    switch columnKind {
    case .boolean: .boolean
    case .number: .number
    case .date, .text: self == .bytes ? .bytes : .text
    }
  }
}

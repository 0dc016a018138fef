import SheetArrow
import SheetColumns
import SheetTable
import SheetValues

extension StoredType {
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

}

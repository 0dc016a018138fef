import SheetColumns

/// What a field's stored values stand for: its logical type.
enum Annotation: Equatable {
  case string, enumeration, json, bson, uuid, halfFloat, date, interval, null
  case list, map
  case decimal(precision: Int, scale: Int)
  case integer(bits: Int, isSigned: Bool)
  case time(Clock)
  case timestamp(Clock)
}

extension Annotation {
  private enum Field: Int {
    case string = 1
    case map, list, enumeration, decimal, date, time, timestamp
    case integer = 10
    case null, json, bson, uuid, halfFloat
  }

  /// The parameters of a decimal, an integer or a time.
  private enum Parameter: Int {
    case first = 1
    case second
  }

  /// Nil for one that is not known, whose values are shown as they are stored.
  init?(_ reader: inout ThriftReader) throws {
    var found: Annotation?
    try reader.record(of: Field.self) { reader, field in found = try Self.read(field, from: &reader) }
    guard let found else { return nil }
    self = found
  }

  /// From the codes that older writers use.
  init?(convertedType: Int, precision: Int, scale: Int) {
    let milliseconds = Clock(unit: .milliseconds, isUTC: true)
    let microseconds = Clock(unit: .microseconds, isUTC: true)
    let widths = [8, 16, 32, 64]
    var byCode: [Annotation] = [
      .string, .map, .map, .list, .enumeration, .decimal(precision: precision, scale: scale), .date,
      .time(milliseconds), .time(microseconds), .timestamp(milliseconds), .timestamp(microseconds),
    ]
    byCode += widths.map { .integer(bits: $0, isSigned: false) }
    byCode += widths.map { .integer(bits: $0, isSigned: true) }
    byCode += [.json, .bson, .interval]
    guard byCode.indices.contains(convertedType) else { return nil }
    self = byCode[convertedType]
  }

  private static func read(_ field: Field, from reader: inout ThriftReader) throws -> Annotation? {
    switch field {
    case .string: .string
    case .map: .map
    case .list: .list
    case .enumeration: .enumeration
    case .decimal: try readDecimal(&reader)
    case .date: .date
    case .time: try readClock(&reader).map(Annotation.time)
    case .timestamp: try readClock(&reader).map(Annotation.timestamp)
    case .integer: try readInteger(&reader)
    case .null: .null
    case .json: .json
    case .bson: .bson
    case .uuid: .uuid
    case .halfFloat: .halfFloat
    }
  }

  private static func readDecimal(_ reader: inout ThriftReader) throws -> Annotation {
    var scale = 0
    var precision = 0
    try reader.record(of: Parameter.self) { reader, parameter in
      if parameter == .first { scale = try reader.integer() } else { precision = try reader.integer() }
    }
    return .decimal(precision: precision, scale: scale)
  }

  private static func readInteger(_ reader: inout ThriftReader) throws -> Annotation {
    var bits = 0
    var isSigned = true
    try reader.record(of: Parameter.self) { reader, parameter in
      if parameter == .first { bits = try reader.integer() } else { isSigned = try reader.boolean() }
    }
    return .integer(bits: bits, isSigned: isSigned)
  }

  private static func readClock(_ reader: inout ThriftReader) throws -> Clock? {
    var isUTC = false
    var unit: Clock.Unit?
    try reader.record(of: Parameter.self) { reader, parameter in
      if parameter == .first { isUTC = try reader.boolean() } else { unit = Clock.Unit(rawValue: try reader.choice()) }
    }
    guard let unit, unit != .seconds else { return nil }  // Parquet numbers its units from the millisecond.
    return Clock(unit: unit, isUTC: isUTC)
  }
}

extension Annotation: CustomStringConvertible {
  var description: String {
    switch self {
    case .string: "string"
    case .enumeration: "enum"
    case .json: "JSON"
    case .bson: "BSON"
    case .uuid: "UUID"
    case .halfFloat: "float16"
    case .date: "date"
    case .interval: "interval"
    case .null: "null"
    case .list: "list"
    case .map: "map"
    case .decimal(let precision, let scale): "decimal(\(precision), \(scale))"
    case .integer(let bits, let isSigned): (isSigned ? "int" : "uint") + String(bits)
    case .time(let clock): "time(\(Self.describe(clock)))"
    case .timestamp(let clock): "timestamp(\(Self.describe(clock)))"
    }
  }

  private static func describe(_ clock: Clock) -> String {
    let unit =
      switch clock.unit {
      case .seconds: "s"
      case .milliseconds: "ms"
      case .microseconds: "µs"
      case .nanoseconds: "ns"
      }
    return clock.isUTC ? unit + ", UTC" : unit
  }
}

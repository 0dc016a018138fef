import SheetBase
import SheetColumns
import SheetValues

/// Which buffers an array has, and what is in them. Widths are in bytes.
enum ArrowLayout: Sendable {
  case nulls, bits
  case fixed(StoredType, width: Int)
  case texts(StoredType, offsetWidth: Int)
  case views(StoredType)
  case list(offsetWidth: Int)
  case listViews(offsetWidth: Int)
  case fixedList(length: Int)
  case map, object
  /// With the code of each child.
  case union(codes: [Int], isDense: Bool)
  /// Its children are where each run ends, and its value.
  case runs

  /// Its places in the union `Type` of Arrow's Schema.fbs.
  enum TypeNumber: Int {
    case null = 1
    case integer, float, binary, text, boolean, decimal, date, time, timestamp, interval, list, object, union
    case fixedBinary, fixedList, map, duration, largeBinary, largeText, largeList, runs, binaryViews, textViews
    case listViews, largeListViews
  }

  private static let mostPlaces: Int = 1000

  /// Nil where it is not known, or makes no sense.
  init?(_ number: Int, _ details: FlatTable?, of field: ArrowField) throws {
    guard let type = TypeNumber(rawValue: number) else { return nil }
    switch type {
    case .null: self = .nulls
    case .boolean: self = .bits
    case .binary, .text: self = .texts(type == .text ? .text : .bytes, offsetWidth: 4)
    case .largeBinary, .largeText: self = .texts(type == .largeText ? .text : .bytes, offsetWidth: 8)
    case .binaryViews, .textViews: self = .views(type == .textViews ? .text : .bytes)
    case .list, .largeList: self = .list(offsetWidth: type == .list ? 4 : 8)
    case .listViews, .largeListViews: self = .listViews(offsetWidth: type == .listViews ? 4 : 8)
    case .fixedList: self = .fixedList(length: max(0, try details?.integer(0, as: Int32.self) ?? 0))
    case .map: self = .map
    case .object: self = .object
    case .runs: self = .runs
    case .union:
      let codes = try details?.integers(1, as: Int32.self) ?? []
      self = .union(
        codes: codes.isEmpty ? Array(field.children.indices) : codes,
        isDense: try details?.integer(0, as: Int16.self) == 1)
    default:
      guard let (stored, bits) = try Self.values(of: type, details, field.metadata), bits >= 0, bits % 8 == 0 else {
        return nil
      }
      self = .fixed(stored, width: bits / 8)
    }
    guard fits(field.children) else { return nil }
  }

  /// Nil unless each value is one stored thing.
  var storedType: StoredType? {
    switch self {
    case .bits: .boolean
    case .fixed(let type, _), .texts(let type, _), .views(let type): type
    default: nil
    }
  }

  private func fits(_ children: [ArrowField]) -> Bool {
    switch self {
    case .nulls, .bits, .fixed, .texts, .views: return children.isEmpty
    case .list, .listViews, .fixedList: return children.count == 1
    case .map: return children.count == 1 && children[0].kind == .object && children[0].children.count == 2
    case .object: return true
    case .union(let codes, _): return codes.count == children.count
    case .runs:
      guard children.count == 2, children[0].dictionary == nil, case .fixed(.signed, _) = children[0].layout else {
        return false
      }
      return true
    }
  }

  private static func values(of type: TypeNumber, _ details: FlatTable?, _ metadata: [String: String]) throws -> (
    StoredType, bits: Int
  )? {
    func long(_ field: Int) throws -> Int? { try details?.integer(field, as: Int32.self) }
    func unit(or usual: Int) throws -> Int { try details?.integer(0, as: Int16.self) ?? usual }
    func clock(or usual: Int, isUTC: Bool = false) throws -> Clock? {
      Clock.Unit(rawValue: try unit(or: usual)).map { Clock(unit: $0, isUTC: isUTC) }
    }
    switch type {
    case .integer:
      guard let bits = try long(0), [8, 16, 32, 64, 128].contains(bits) else { return nil }
      guard try details?.integer(1, as: UInt8.self) == 1 else { return bits > 64 ? nil : (.unsigned, bits) }
      return (
        bits > 64 ? .wideDecimal(places: 0) : PandasPeriod(metadata).map(StoredType.period) ?? .signed(places: 0), bits
      )
    case .float: return [(.halfFloat, 16), (.float, 32), (.double, 64)][ifPresent: try unit(or: 0)]
    case .decimal:
      let (places, bits) = (try long(1) ?? 0, try long(2) ?? 128)
      return abs(places) <= mostPlaces && [32, 64, 128, 256].contains(bits) ? (.wideDecimal(places: places), bits) : nil
    case .date: return try unit(or: 1) == 0 ? (.date, 32) : (.dateInMilliseconds, 64)
    case .time: return try clock(or: 1).map { (.time($0), $0.ticksPerSecond > 1000 ? 64 : 32) }
    case .timestamp:
      let name = try details?.string(1) ?? ""
      guard let clock = try clock(or: 0, isUTC: !name.isEmpty) else { return nil }
      let zone = ["", "UTC", "+00:00"].contains(name) ? nil : try? TimeZone(named: name)
      return (zone.map { .zonedTimestamp(clock, $0) } ?? .timestamp(clock), 64)
    case .duration: return try clock(or: 1).map { (.duration(places: 3 * $0.unit.rawValue), 64) }
    case .interval: return [32, 64, 128][ifPresent: try unit(or: 0)].map { (.signedInterval, $0) }
    default:
      let width = try long(0) ?? 0
      return (metadata["ARROW:extension:name"] == "arrow.uuid" && width == 16 ? .uuid : .bytes, width * 8)
    }
  }
}

import SheetBase
import SheetColumns
import SheetJSON
import SheetTable
import SheetValues

/// What the values of a column need of the type that is to hold them all.
struct ColumnSurvey: Sendable {
  private struct Needs: OptionSet {
    let rawValue: Int

    /// What a typed table says that its cells are.
    static let text: Needs = Needs(rawValue: 1 << 0)
    static let bytes: Needs = Needs(rawValue: 1 << 1)
    static let nested: Needs = Needs(rawValue: 1 << 2)
    static let bare: Needs = Needs(rawValue: 1 << 3)
    /// Numbers that only a float holds, that a float would change, and that are beyond 64 bits.
    static let float: Needs = Needs(rawValue: 1 << 4)
    static let allDigits: Needs = Needs(rawValue: 1 << 5)
    static let wide: Needs = Needs(rawValue: 1 << 6)
    static let day: Needs = Needs(rawValue: 1 << 7)
    static let localTime: Needs = Needs(rawValue: 1 << 8)
    static let instant: Needs = Needs(rawValue: 1 << 9)
    static let clock: Needs = Needs(rawValue: 1 << 10)
    /// A month, or a date that is infinite.
    static let spelling: Needs = Needs(rawValue: 1 << 11)
    static let nanoseconds: Needs = Needs(rawValue: 1 << 12)
    /// One that is too far from 1970 to count in nanoseconds.
    static let farDate: Needs = Needs(rawValue: 1 << 13)
  }

  private static let mostDigits: Int = 38
  /// A float holds any number that has fewer digits.
  static let floatLimit: Int64 = 1_000_000_000_000_000

  private var needs: Needs = []
  private var misfit: String?
  private var places: Int = 0
  private var wholeDigits: Int = 0
  private var currencies: Set<Currency> = []
  private var shape: NestedShape = .unknown

  init() {}

  init(of vector: ValueVector, in block: Block, isTyped: Bool) {
    if isTyped { noteForms(of: vector.column.index, in: block) }
    switch vector.type.kind {
    case .text: return
    case .boolean: _ = vector.numbers
    case .date: for case let moment? in vector.moments { note(moment) }
    case .number:
      if case .floats = block.exactVector(vector.column.index)?.encoding {
        needs.insert(.float)
        return
      }
      noteNumbers(of: vector)
    }
    vector.forEachUnreadCell { _, text in
      if misfit == nil, !Word.isMissing(text), !text.isNotANumber { misfit = text.string }
    }
  }

  mutating func add(_ later: ColumnSurvey) {
    needs.formUnion(later.needs)
    misfit = misfit ?? later.misfit
    places = max(places, later.places)
    wholeDigits = max(wholeDigits, later.wholeDigits)
    currencies.formUnion(later.currencies)
    shape = shape.joined(with: later.shape)
  }

  /// With the reason where it is text though the column is not.
  func field(named name: String, for column: Column, type: ValueType, zone: TimeZone?) -> (
    field: ColumnField, reason: String?
  ) {
    if needs.contains(.nested) {
      guard needs.isDisjoint(with: [.text, .bytes, .bare]), !shape.isMixed else {
        return (ColumnField(name, .text), "its lists and objects have no one type")
      }
      return (shape.field(named: name), nil)
    }
    let keepsStrings = column.holdsStrings || (needs.contains(.text) && !needs.contains(.bare) && type.kind != .date)
    guard type.kind != .text, !keepsStrings else {
      return (ColumnField(name, needs.contains(.bytes) ? .bytes : .text), nil)
    }
    if let misfit { return (ColumnField(name, .text), "'\(misfit.abridged)' is no \(type.kind.rawValue)") }
    guard currencies.count < 2 else { return (ColumnField(name, .text), "it has several currencies") }
    let kind: ColumnField.Kind? =
      switch type.kind {
      case .boolean: .boolean
      case .number: kindOfNumbers(in: column)
      case .date, .text: kindOfDates(in: column, zone: zone)
      }
    return (ColumnField(name, kind ?? .text), kind == nil ? "no type holds all its values as they are" : nil)
  }

  private func kindOfNumbers(in column: Column) -> ColumnField.Kind? {
    let float: ColumnField.Kind? = needs.contains(.allDigits) ? nil : .float
    if column.declared == .float { return .float }
    guard !needs.contains(.float) else { return float }
    func decimal(places: Int) -> ColumnField.Kind? {
      [18, Self.mostDigits].first { wholeDigits + places <= $0 }.map { .decimal(digits: $0, places: places) }
    }
    if case .decimal(let declared) = column.declared { return decimal(places: max(declared, places)) ?? float }
    guard places == 0 else { return float ?? decimal(places: places) }
    return needs.contains(.wide) ? decimal(places: 0) ?? float : .integer
  }

  private func kindOfDates(in column: Column, zone: TimeZone?) -> ColumnField.Kind? {
    guard !needs.contains(.spelling), !needs.contains([.nanoseconds, .farDate]) else { return nil }
    let unit: Clock.Unit = needs.contains(.nanoseconds) ? .nanoseconds : .microseconds
    switch needs.intersection([.day, .localTime, .instant, .clock]) {
    case [], .day: return .date
    case .localTime, [.day, .localTime]: return .timestamp(unit, zone: nil)
    case .clock: return unit == .microseconds ? .time : nil
    case .instant:
      if zone == nil, case .instant(let name) = column.declared { return .timestamp(unit, zone: name) }
      return .timestamp(unit, zone: zone?.name ?? "UTC")
    default: return nil
    }
  }

  private mutating func noteForms(of column: Int, in block: Block) {
    guard let vector = block.vector(column) else { return }
    let rows =
      vector.forms.count > 0 || vector.kind == .nested
      ? Array(0..<block.count) : (0..<block.count).first { !vector.isNull($0) }.map { [$0] } ?? []
    for row in rows {
      switch vector.form(row).kind {
      case .null, .absent: break
      case .text: needs.insert(.text)
      case .bytes: needs.insert(.bytes)
      case .number, .boolean: needs.insert(.bare)
      case .nested:
        needs.insert(.nested)
        shape = shape.joined(with: JSON(parsing: vector.cells[row]).map { NestedShape(of: $0) } ?? .mixed)
      }
    }
  }

  private mutating func noteNumbers(of vector: ValueVector) {
    let numbers = vector.numbers
    var (leastExponent, largest): (Int, [Int64]) = (0, Array(repeating: 0, count: 19))
    for row in 0..<numbers.count {
      if let (digits, exponent) = numbers.short(at: row), abs(digits) < Self.floatLimit, (-18...0).contains(exponent) {
        leastExponent = min(leastExponent, exponent)
        largest[-exponent] = max(largest[-exponent], abs(digits))
      } else if numbers.short(at: row) != nil || numbers.long(at: row) != nil {
        note(unusual: vector.type.plainText(vector.cells[row].trimmed))
      }
    }
    places = max(places, -leastExponent)
    for (places, digits) in largest.enumerated() where digits > 0 {
      wholeDigits = max(wholeDigits, String(digits).utf8.count - places)
    }
    let stated = vector.type.unit.currency
    currencies = Set(vector.currencies()?.lazy.map { $0.or(stated) } ?? [stated]).subtracting([.none])
  }

  private mutating func note(unusual text: String) {
    guard text.utf8.allSatisfy({ $0.isDigit || $0 == "-" || $0 == "." }) else {
      // It has an exponent, or is infinite.
      needs.formUnion(text.survivesAsFloat ? .float : [.float, .allDigits])
      return
    }
    let parts = text.drop { $0 == "-" }.split(separator: ".")
    wholeDigits = max(wholeDigits, parts[0].utf8.count)
    places = max(places, parts.count > 1 ? parts[1].utf8.count : 0)
    if !text.survivesAsFloat { needs.insert(.allDigits) }
    if Int64(text) == nil { needs.insert(.wide) }
  }

  private mutating func note(_ moment: Moment) {
    let isOddClock = !moment.hasDate && (moment.hasOffset || !(0..<Moment.secondsPerDay).contains(moment.seconds))
    if moment.isMonth || moment.isInfinite || isOddClock { needs.insert(.spelling) }
    needs.insert(!moment.hasDate ? .clock : moment.hasOffset ? .instant : moment.hasTime ? .localTime : .day)
    if moment.nanoseconds % 1000 != 0 { needs.insert(.nanoseconds) }
    if abs(moment.seconds) >= Int.max / 1_000_000_000 { needs.insert(.farDate) }
  }
}

extension Bytes {
  var isNotANumber: Bool { equals(Bytes(literal: "NaN")) }
}

extension String {
  /// Whether the float that is nearest to this number reads back as the same.
  var survivesAsFloat: Bool {
    func significand(of text: String) -> [UInt8] {
      let digits = text.utf8.prefix { $0.lowercased != "e" }.filter(\.isDigit).drop { $0 == "0" }
      return digits.reversed().drop { $0 == "0" }.reversed()
    }
    return Double(self).map { significand(of: $0.description) == significand(of: self) } ?? false
  }
}

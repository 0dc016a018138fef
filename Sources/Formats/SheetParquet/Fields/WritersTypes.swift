import SheetArrow
import SheetBase
import SheetColumns
import SheetJSON
import SheetValues

/// What the metadata of Arrow and of pandas add to a file's own schema. What is damaged in them is passed over.
struct WritersTypes {
  /// The labels of a data frame's rows, where they are evenly spaced and so are not stored.
  struct RangeIndex {
    let name: String
    let start: Int
    let step: Int
  }

  let fields: [ArrowField]
  private let pandas: JSON?

  init(of footer: Footer) {
    func value(_ key: String) -> String? { footer.keyValues.first { $0.key == key }?.value }
    fields = value("ARROW:schema").flatMap(Base64.decoded).flatMap { try? ArrowField.all(inMessage: $0) } ?? []
    pandas = value("pandas")?.withBytes(JSON.init(parsing:))
  }

  /// Nil for the plain count from 0, and where the file has been cut or joined since.
  func rangeIndex(rowCount: Int) -> RangeIndex? {
    guard let index = pandas?["index_columns"]?.elements.first, index["kind"]?.string == "range",
      let start = index["start"]?.integer, let stop = index["stop"]?.integer, let step = index["step"]?.integer,
      [start, stop, step].allSatisfy({ $0.magnitude < 1 << 61 }), step != 0,
      max(0, (stop - start + step - step.signum()) / step) == rowCount
    else { return nil }
    let name = index["name"]?.string
    return name == nil && start == 0 && step == 1 ? nil : RangeIndex(name: name ?? "index", start: start, step: step)
  }
}

extension StoredType {
  /// The same values, as `field` means them.
  func refined(by field: ArrowField) -> StoredType {
    switch (self, field.kind) {
    case (.signed(places: 0), .duration(let places)): .duration(places: places)
    case (.signed(places: 0), _): PandasPeriod(field.metadata).map(StoredType.period) ?? self
    case (.timestamp(let clock), .timestamp(let name?)) where clock.isUTC && !["UTC", "+00:00"].contains(name):
      (try? TimeZone(named: name)).map { .zonedTimestamp(clock, $0) } ?? self
    case (.text, .binary): .bytes
    default: self
    }
  }
}

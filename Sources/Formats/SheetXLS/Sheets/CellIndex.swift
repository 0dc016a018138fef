/// Where a sheet's cells are in the stream. Excel writes them row by row, but other programs in any order.
struct CellIndex {
  struct Entry {
    let row: UInt16
    let offset: UInt32
  }

  private(set) var entries: [Entry] = []
  /// The offsets of the shared and array formulas, by the cell that names each.
  private(set) var masters: [Place: Int] = [:]
  private(set) var hasResults: Bool = false
  private var lastFormula: Place?
  private var isInOrder: Bool = true

  /// Returns whether the record was about cells.
  mutating func add(_ record: Record) throws -> Bool {
    var fields = record.fields
    switch record.kind {
    case .formula, .formula3, .formula4:
      let place = try Place(from: &fields)
      lastFormula = place
      hasResults = hasResults || CellReader.isCalculated(record)
      add(record, row: place.row)
    case .blank, .blanks, .number, .shortNumber, .shortNumbers, .label, .richLabel, .sharedLabel, .booleanOrError,
      .integer2, .number2, .label2, .booleanOrError2:
      add(record, row: try fields.word())
    case .sharedFormula, .arrayFormula: if let lastFormula { masters[lastFormula] = record.offset }
    default: return false
    }
    return true
  }

  /// The cells of one row keep their order, so that the later of two in one place wins.
  mutating func sortByRow() {
    if !isInOrder { entries.sort { ($0.row, $0.offset) < ($1.row, $1.offset) } }
  }

  private mutating func add(_ record: Record, row: Int) {
    if let last = entries.last, last.row > row { isInOrder = false }
    entries.append(Entry(row: UInt16(row), offset: UInt32(record.offset)))
  }
}

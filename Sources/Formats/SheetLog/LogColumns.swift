import SheetBase
import SheetPlatform
import SheetTable

/// The columns that some lines of a log have, in the order in which they turn up.
struct LogColumns: Sendable {
  /// For the lines that do not fit, as in JSON Lines.
  static let otherLines: String = "(line)"

  private(set) var names: [String]
  private(set) var otherLineCount: Int = 0
  private var places: [String: Int]

  init(_ names: [String]) {
    self.names = names
    places = Dictionary(zip(names, 0...)) { first, _ in first }
  }

  /// Those beyond the syntax's own.
  init(in block: Block, by syntax: LogSyntax) {
    self.init([])
    let keys = TextIndex()
    var fields: UInt32 = syntax.columns.reduce(0) { $0 | 1 << $1.rawValue }
    var found: [Bytes] = []
    block.forEachCell(in: 0) { _, line in
      var own: UInt32 = 0
      found.removeAll(keepingCapacity: true)
      guard
        syntax.split(line, field: { field, _ in own |= 1 &<< field.rawValue }, pair: { key, _ in found.append(key) })
      else {
        otherLineCount += 1
        return add(Self.otherLines)
      }
      for key in found where keys.count == Int(keys.number(of: key)) { add(key.string) }
      guard own & ~fields != 0 else { return }
      for field in LogSyntax.Field.allCases where own & ~fields & 1 << field.rawValue != 0 { add(field.name) }
      fields |= own
    }
  }

  func place(of name: String) -> Int? { places[name] }

  mutating func add(_ later: LogColumns) throws {
    for name in later.names { add(name) }
    otherLineCount += later.otherLineCount
    guard names.count <= Limit.columns else {
      throw Failure("the log's keys are over the limit of \(Limit.columns.grouped) columns")
    }
  }

  private mutating func add(_ name: String) {
    guard places[name] == nil else { return }
    places[name] = names.count
    names.append(name)
  }
}

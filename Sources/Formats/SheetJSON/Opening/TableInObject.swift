import SheetBase
import SheetIO
import SheetValues
import SheetWork

/// The ways in which one object is a table, other than by holding an array of records.
enum TableInObject {
  /// `{"a": {"x": 1}, "b": {"x": 2}}`.
  case keyedRecords
  /// `{"x": [1, 2]}`, and as pandas writes by default, `{"x": {"0": 1, "1": 2}}`.
  case columns([Lexer.Child])
  /// `{"columns": ["x"], "index": [0, 1], "data": [[1], [2]]}`.
  case namesAndRows(names: [Lexer.Child], labels: [Lexer.Child], rows: Int)

  /// So many members, and so many of their own, show what they are.
  private static var sampled: Int { 100 }

  /// Nil where the object at `start` is one record.
  init?(at start: Int, _ lexer: Lexer) throws {
    let members = try lexer.children(at: start, most: Limit.columns + 1)
    guard !members.isEmpty else { return nil }
    if let table = try Self.namesAndRows(among: members, lexer) {
      self = table
    } else if members.allSatisfy({ lexer[$0.value.lowerBound] == "[" }) {
      let lengths = Set(try members.map { try Self.length(ofListAt: $0.value.lowerBound, lexer) })
      guard lengths.count == 1, lengths != [0] else { return nil }
      self = .columns(members)
    } else {
      guard members.allSatisfy({ lexer[$0.value.lowerBound] == "{" }) else { return nil }
      let sample = members.prefix(Self.sampled)
      let inner = try sample.map { try lexer.children(at: $0.value.lowerBound, most: Self.sampled) }
      let hasRowLabels = sample.allSatisfy { Self.isRowLabel($0, lexer) }
      guard hasRowLabels || Self.shareKeys(inner, lexer) else { return nil }
      self = !hasRowLabels && Self.areColumns(inner, lexer) ? .columns(members) : .keyedRecords
    }
  }

  /// Whether a document that starts so has pandas' columns, however many they are.
  static func startsWithColumn(_ lexer: Lexer) -> Bool {
    let key = lexer.firstItem(of: .object, at: 0).position
    guard let keyEnd = try? lexer.endOfKey(at: key), let value = try? lexer.startOfValue(afterKey: keyEnd),
      lexer[value] == "{",
      let cells = try? lexer.children(at: value, most: 1), let first = cells.first
    else { return false }
    return isRowLabel(first, lexer) && !isRowLabel(Lexer.Child(key: key..<keyEnd, value: value..<value), lexer)
  }

  private static func namesAndRows(among members: [Lexer.Child], _ lexer: Lexer) throws -> TableInObject? {
    func list(named names: String...) -> Int? {
      members.first { names.contains(lexer.name(of: $0)) && lexer[$0.value.lowerBound] == "[" }?.value.lowerBound
    }
    guard let names = try list(named: "columns").map({ try lexer.children(at: $0) }), !names.isEmpty,
      let rows = list(named: "data", "rows"),
      try lexer.children(at: rows, most: sampled).allSatisfy({ lexer[$0.value.lowerBound] == "[" })
    else { return nil }
    return .namesAndRows(
      names: names, labels: try list(named: "index").map { try lexer.children(at: $0) } ?? [], rows: rows)
  }

  private static func length(ofListAt start: Int, _ lexer: Lexer) throws -> Int {
    var length = 0
    try lexer.forEachChild(at: start) { _ in
      length += 1
      return true
    }
    return length
  }

  /// A number or a date names a row far more often than a column.
  private static func isRowLabel(_ member: Lexer.Child, _ lexer: Lexer) -> Bool {
    lexer.name(of: member).withBytes { [.number, .date].contains(CellKind($0)) }
  }

  /// The sections of a settings file do not.
  private static func shareKeys(_ objects: [[Lexer.Child]], _ lexer: Lexer) -> Bool {
    let keys = objects.joined().map(lexer.name)
    guard objects.count > 1 else { return !keys.isEmpty && objects[0].allSatisfy { isRowLabel($0, lexer) } }
    return !keys.isEmpty && Set(keys).count * objects.count * 2 <= keys.count * 3
  }

  /// A column's values are of one sort, and a record's of several.
  private static func areColumns(_ objects: [[Lexer.Child]], _ lexer: Lexer) -> Bool {
    guard !objects[0].allSatisfy({ isRowLabel($0, lexer) }) else { return true }
    let sorts = objects.map { cells in Set(cells.compactMap { sort(ofValueStarting: lexer[$0.value.lowerBound]) }) }
    return sorts.allSatisfy { $0.count <= 1 } && Set(sorts.joined()).count > 1
  }

  /// Nil for a null.
  private static func sort(ofValueStarting first: UInt8) -> Unicode.Scalar? {
    switch Unicode.Scalar(first) {
    case "n": nil
    case "t", "f": "t"
    case "\"", "[", "{": Unicode.Scalar(first)
    default: "0"
    }
  }
}

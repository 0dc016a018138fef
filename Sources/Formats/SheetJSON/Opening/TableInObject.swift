import SheetBase
import SheetIO
import SheetTable
import SheetValues
import SheetWork

/// The ways in which one object is a table, other than by holding an array of records.
enum TableInObject {
  /// `{"a": {"x": 1}, "b": {"x": 2}}`.
  case keyedRecords
  /// `{"x": [1, 2]}`, and as pandas writes by default, `{"x": {"0": 1, "1": 2}}`.
  case columns([Lexer.Child])
  /// `{"columns": ["x"], "index": [0, 1], "data": [[1], [2]]}`.
  case namesAndRows(names: [String], labels: [Lexer.Child], rows: Int)

  /// `{"0": 1.5, "1": 2}`, which is one column with no name.
  case series(Lexer.Child)

  /// So many members, and so many of their own, show what they are.
  private static var sampled: Int { 100 }

  /// With fewer values, numbers that are alike say too little of which way the table lies.
  private static var longestRecord: Int { 20 }

  /// Nil where the object, which is all that `lexer` has, is one record.
  init?(_ lexer: Lexer) throws {
    let start = 0
    let members = try lexer.children(at: start, most: Limit.columns + 1)
    guard !members.isEmpty else { return nil }
    if let table = try Self.namesAndRows(among: members, lexer) {
      self = table
    } else if members.allSatisfy({ lexer[$0.value.lowerBound] == "[" }) {
      let lengths = Set(try members.map { try Self.length(ofListAt: $0.value.lowerBound, lexer) })
      guard lengths.count == 1, lengths != [0], members.count <= Limit.columns else { return nil }
      self = .columns(members)
    } else if members.count > 1,
      members.allSatisfy({ !lexer[$0.value.lowerBound].opensContainer && Self.isRowLabel($0, lexer) })
    {
      self = .series(Lexer.Child(key: start..<start, value: start..<lexer.count))
    } else {
      guard members.allSatisfy({ lexer[$0.value.lowerBound] == "{" }) else { return nil }
      let sample = members.prefix(Self.sampled)
      let inner = try sample.map { try lexer.children(at: $0.value.lowerBound, most: Self.sampled) }
      let hasRowLabels = sample.allSatisfy { Self.isRowLabel($0, lexer) }
      guard hasRowLabels || Self.shareKeys(inner, lexer) else { return nil }
      let hasColumns = try Self.areColumns(members, inner: inner, haveRowLabels: hasRowLabels, lexer)
      self = hasColumns ? .columns(members) : .keyedRecords
    }
  }

  var hasNames: Bool { if case .namesAndRows = self { true } else { false } }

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
    guard let rows = list(named: "data", "rows") else { return nil }
    let labels = try list(named: "index").map { try lexer.children(at: $0) } ?? []
    let firstRows = try lexer.children(at: rows, most: sampled).map { lexer[$0.value.lowerBound] }
    guard let columns = try list(named: "columns").map({ try lexer.children(at: $0) }) else {
      guard members.map(lexer.name) == ["name", "index", "data"], labels.count == (try length(ofListAt: rows, lexer))
      else { return nil }
      let name = JSON(parsing: lexer[members[0].value])?.string ?? RecordRewriter.nameOfSeries
      return firstRows.contains(UInt8(ascii: "[")) ? nil : .namesAndRows(names: [name], labels: labels, rows: rows)
    }
    // A list of described columns with no rows is the table itself.
    let areDescribed = columns.contains { lexer[$0.value.lowerBound] == "{" }
    guard !columns.isEmpty, firstRows.allSatisfy({ $0 == "[" }), !(areDescribed && firstRows.isEmpty) else {
      return nil
    }
    let names = columns.compactMap { JSON(parsing: lexer[$0.value]).flatMap(name) }
    guard names.count == columns.count else { return nil }
    return .namesAndRows(names: ColumnName.madeUnique(names), labels: labels, rows: rows)
  }

  /// The answers of databases describe a column by an object, and pandas has a list for a header of several rows.
  private static func name(ofColumn column: JSON) -> String? {
    switch column {
    case .string(let name): name
    case .array(let levels): levels.compactMap(name).joined(separator: " ")
    case .object(let members): members.first { ["name", "columnname", "text"].contains($0.0.lowercased()) }?.1.string
    default: column.description
    }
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

  private static func countFromZero(_ members: [Lexer.Child], _ lexer: Lexer) -> Bool {
    !members.isEmpty && members.enumerated().allSatisfy { lexer.name(of: $1) == String($0) }
  }

  /// The sections of a settings file do not.
  private static func shareKeys(_ objects: [[Lexer.Child]], _ lexer: Lexer) -> Bool {
    let keys = objects.joined().map(lexer.name)
    guard objects.count > 1 else { return !keys.isEmpty && objects[0].allSatisfy { isRowLabel($0, lexer) } }
    return !keys.isEmpty && Set(keys).count * objects.count * 2 <= keys.count * 3
  }

  /// `inner` are the first values of the first members.
  private static func areColumns(
    _ members: [Lexer.Child], inner: [[Lexer.Child]], haveRowLabels: Bool, _ lexer: Lexer
  ) throws -> Bool {
    guard members.count <= Limit.columns else { return false }
    // Columns may be named by years, and their rows are still counted from 0.
    if countFromZero(inner[0], lexer) { return !countFromZero(members, lexer) }
    guard !haveRowLabels else { return false }
    if members.count > sampled, try length(ofListAt: members[0].value.lowerBound, lexer) < members.count {
      return false
    }
    return inner[0].allSatisfy { isRowLabel($0, lexer) } || areOfOneSortEach(inner, lexer)
  }

  /// A column's values are of one sort, and a record's of several.
  private static func areOfOneSortEach(_ objects: [[Lexer.Child]], _ lexer: Lexer) -> Bool {
    func sorts(partingFractions: Bool) -> [Set<Unicode.Scalar>] {
      objects.map { Set($0.compactMap { sort(of: lexer[$0.value], partingFractions: partingFractions) }) }
    }
    let coarse = sorts(partingFractions: false)
    guard coarse.allSatisfy({ $0.count <= 1 }) else { return false }
    if Set(coarse.joined()).count > 1 { return true }
    // All values are alike, and most tables are longer than they are wide.
    guard objects[0].count > objects.count else { return false }
    let fine = sorts(partingFractions: true)
    guard fine.allSatisfy({ $0.count <= 1 }) else { return false }
    return Set(fine.joined()).count > 1 || objects[0].count > longestRecord
  }

  /// Nil for a null.
  private static func sort(of value: Bytes, partingFractions: Bool) -> Unicode.Scalar? {
    switch Unicode.Scalar(value[0]) {
    case "n": nil
    case "t", "f": "t"
    case "\"", "[", "{": Unicode.Scalar(value[0])
    default: partingFractions && value.contains(UInt8(ascii: ".")) ? "." : "0"
    }
  }
}

import SheetBase
import SheetGuess

/// Records printed one field to a line, as psql does under `\x` and mysql after `\G`.
struct ExpandedFormat: LineFormat {
  private enum Style { case barred, spaced, labelled }

  private static let latestStart: Int = 4

  let linesAbove: Int
  private let style: Style
  /// The terminal column of what parts names from values.
  private let divider: Int
  private let hasBorder: Bool
  private var names: [String] = []
  private var values: [String] = []
  private var recordCount: Int = 0

  init?(sample lines: [String]) {
    guard let start = lines.prefix(Self.latestStart).firstIndex(where: Self.isRecordStart) else { return nil }
    let fields = lines[(start + 1)...].prefix { !$0.isEmpty && !Self.isRecordStart($0) }.map(PlacedLine.init(_:))
    guard let first = fields.first else { return nil }
    hasBorder = Drawing.bars.contains(first[0])
    var found: Int?
    if lines[start].hasPrefix("***") {
      style = .labelled
      found = (0..<first.width).first { first[$0] == ":" }
    } else if lines[start].hasPrefix("*") {
      style = .spaced
      found = (1...max(1, first.width)).first { column in
        fields.allSatisfy { $0.isBlank(at: column) || $0.isBlank(at: 0) }
      }
    } else {
      style = .barred
      found = (1...max(1, first.width)).first { Drawing.bars.contains(first[$0]) }
    }
    guard let found else { return nil }
    divider = found
    linesAbove = start
  }

  static func isRecordStart(_ line: String) -> Bool { number(ofRecordStarting: line) != nil }

  private static func number(ofRecordStarting line: String) -> Int? {
    guard let first = line.unicodeScalars.first, first == "*" || (first != " " && Drawing.isStroke(first)) else {
      return nil
    }
    guard !Drawing.bars.contains(first) else { return nil }
    let label = line.unicodeScalars.filter { !Drawing.isStroke($0) && $0 != "*" }
    let forms = [("[RECORD", "]"), ("Record", ""), ("", ".row")]
    guard let (before, after) = forms.first(where: { String(label).hasPrefix($0) && String(label).hasSuffix($1) })
    else { return nil }
    return Int(String(label).dropFirst(before.count).dropLast(after.count))
  }

  mutating func records(in line: String, before next: String?) -> [[String]]? {
    if let number = Self.number(ofRecordStarting: line) {
      let isNextResult = number == 1 && (recordCount > 0 || !values.isEmpty)
      return isNextResult ? nil : heldRecords()
    }
    let placed = PlacedLine(line)
    guard style != .labelled else { return takeLabelled(line, placed, before: next) }
    guard !line.isEmpty else { return nil }
    if Drawing.isRule(line), !Drawing.hasBar(line) { return style == .barred ? heldRecords() : nil }
    let bar = placed[divider]
    guard style == .spaced || Drawing.bars.contains(bar) || RowJoiner.Joint(bar: bar) != nil else { return nil }
    let name = placed.text(from: hasBorder ? 1 : 0, to: divider).trimmed
    let margin = style == .spaced ? divider : divider + 1
    let value = placed.text(from: margin + 1, to: hasBorder ? placed.width - 1 : .max)
    if name.isEmpty, let above = values.popLast() {
      values.append(joining(value, to: above, bar: bar, margin: placed[margin]))
    } else {
      add(name, value)
    }
    return []
  }

  mutating func heldRecords() -> [[String]] {
    guard !values.isEmpty else { return [] }
    let record = values.map(\.withoutOuterBlanks)
    values = []
    recordCount += 1
    return recordCount == 1 ? [names, record] : [record]
  }

  private mutating func add(_ name: String, _ value: String) {
    if recordCount == 0 { names.append(name) }
    values.append(value)
  }

  /// mysql prints a value's line ends as they are.
  private mutating func takeLabelled(_ line: String, _ placed: PlacedLine, before next: String?) -> [[String]]? {
    let name = placed.text(from: 0, to: divider).trimmed
    let isExpected = recordCount == 0 || names[ifPresent: values.count] == name
    if placed[divider] == ":", placed.isBlank(at: divider + 1), isExpected {
      add(name, placed.text(from: divider + 1))
      return []
    }
    guard !TailFinder.isTrailer(line), !line.isEmpty || next != nil, let above = values.popLast() else { return nil }
    values.append(above + "\n" + line)
    return []
  }

  private func joining(_ piece: String, to above: String, bar: Unicode.Scalar, margin: Unicode.Scalar) -> String {
    if let joint = RowJoiner.Joint(bar: bar) {
      return joint == .wrap ? above.dropLast(hasBorder ? 1 : 0) + piece : above.withoutTrailingBlanks + "\n" + piece
    }
    var start = above.withoutTrailingBlanks
    let mark = start.unicodeScalars.last.flatMap(RowJoiner.Joint.init(mark:))
    if mark != nil { start.unicodeScalars.removeLast() }
    return RowJoiner.Joint(mark: margin) == .wrap ? start + piece : start.withoutTrailingBlanks + "\n" + piece
  }
}

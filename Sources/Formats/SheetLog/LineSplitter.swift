import SheetBase
import SheetTable
import SheetValues

/// Splits lines into the cells of a block. One thread at a time.
struct LineSplitter {
  private let syntax: LogSyntax
  private let columns: LogColumns
  private let isWanted: [Bool]
  /// The column of each field, or -1.
  private let fieldPlaces: [Int]
  private let keys: TextIndex = TextIndex()
  private var keyPlaces: [Int] = []
  private var cells: [Bytes]
  /// Set where a time lacks its year: the day on which it is read.
  private let today: Int?

  init(_ syntax: LogSyntax, columns: LogColumns, wanted: [ColumnID]?, today: Int?) {
    self.syntax = syntax
    self.columns = columns
    self.today = today
    let chosen = wanted.map(Set.init)
    isWanted = columns.names.indices.map { chosen?.contains(ColumnID($0)) ?? true }
    fieldPlaces = LogSyntax.Field.allCases.map { syntax == .pairs ? -1 : columns.place(of: $0.name) ?? -1 }
    cells = Array(repeating: .none, count: columns.names.count)
  }

  mutating func append(_ line: Bytes, number: Int, to block: Block) {
    var width = syntax.columns.count
    func set(_ place: Int, to text: Bytes) {
      guard place >= 0 else { return }
      cells[place] = text
      width = max(width, place + 1)
    }
    let fits = syntax.split(line) { field, value in
      set(fieldPlaces[field.rawValue], to: value)
    } pair: { key, value in
      let known = Int(keys.number(of: key))
      if known == keyPlaces.count { keyPlaces.append(columns.place(of: key.string) ?? -1) }
      set(keyPlaces[known], to: value ?? Bytes(literal: "true"))
    }
    if !fits {
      for place in 0..<width { cells[place] = .none }
      set(columns.place(of: LogColumns.otherLines) ?? -1, to: line)
    }
    for place in 0..<width {
      let text = isWanted[place] ? cells[place] : .none
      cells[place] = .none
      if fits, syntax != .syslog, text.position(of: UInt8(ascii: "\\")) != nil, Self.isQuoted(text, in: line) {
        block.bytes.append(unescaping: text)
      } else {
        block.bytes.append(text)
      }
      block.endField()
      guard let today else { continue }
      if place == fieldPlaces[LogSyntax.Field.time.rawValue] {
        block.bytes.append(Self.dated(text, before: today) ?? "")
      }
      block.endField()
    }
    block.endRow(number: number)
  }

  /// Only between quotes does a backslash escape: `share=\\host\docs` has three.
  private static func isQuoted(_ part: Bytes, in line: Bytes) -> Bool {
    guard let start = part.baseAddress, start != line.baseAddress else { return false }
    return start[-1] == .doubleQuote
  }

  /// A time such as `Oct  3 13:55:36` is taken for the last one that has been.
  static func dated(_ stamp: Bytes, before today: Int) -> String? {
    guard stamp.first?.isLetter ?? false else { return nil }
    let thisYear = Moment.civil(day: today).year
    let leapCycle = 4
    for year in (thisYear - leapCycle...thisYear).reversed() {
      let text = "\(stamp.part(4, 6).trimmed.string) \(stamp.part(0, 3).string) \(year) \(stamp.part(from: 7).string)"
      // Its clock may be a day ahead of this one.
      if let moment = text.withBytes({ Moment($0, order: .dmy) }), moment.day <= today + 1 { return moment.description }
    }
    return nil
  }
}

extension LogSyntax.Field {
  private static let names: [String] = allCases.map { "\($0)" }

  var name: String { Self.names[rawValue] }
}

extension Buffer where Element == UInt8 {
  /// Other escapes, such as `\x16`, say more as they stand.
  fileprivate func append(unescaping text: Bytes) {
    var index = 0
    while index < text.count {
      let isEscape =
        text[index] == "\\" && index + 1 < text.count && (text[index + 1] == "\\" || text[index + 1] == .doubleQuote)
      index += isEscape ? 2 : 1
      append(text[index - 1])
    }
  }
}

import SheetBase
import SheetPlatform
import SheetQuery
import SheetTable
import SheetValues

/// Finds where a query treats a column as what it seems in the file, and not as what it is in SQL.
struct QueryDoubts: Sendable {
  private static let isoLength: Int = "2025-03-01".count

  private let tokens: [QueryToken]

  init(_ query: String) { tokens = QueryToken.all(in: query) }

  /// False for a column that only a `*` takes in.
  func names(_ column: String) -> Bool { !Mention.all(of: column, in: tokens).isEmpty }

  /// Whether it stands within a sum or a mean, or might under another name.
  func mayAddUp(_ column: String) -> Bool {
    let starts = tokens.indices.dropLast().filter {
      tokens[$0].isAmong(["sum", "total", "avg"]) && tokens[$0 + 1] == .symbol("(")
    }
    guard !starts.isEmpty, names(column) else { return false }
    guard tokens.count(where: { $0 == .word("select") }) == 1 else { return true }
    return starts.contains { start in
      var depth = 0
      let arguments = tokens[(start + 1)...].prefix { token in
        if token == .symbol("(") { depth += 1 }
        if token == .symbol(")") { depth -= 1 }
        return depth > 0
      }
      return !Mention.all(of: column, in: Array(arguments)).isEmpty
    }
  }

  /// Throws where SQLite would give a wrong answer. Where the query gives the column's name to something else too,
  /// that may be what is meant, so it only warns. `name` is that in SQL, and `sample` has the table's first rows.
  func check(_ reader: ColumnReader, named name: String, sample: Block) throws -> [Notice] {
    let slips = slips(with: reader, named: name, sample: sample)
    guard let slip = slips.first, !isAlias(name) else { return slips }
    throw Failure(slip.description)
  }

  private func isAlias(_ name: String) -> Bool {
    let spellings: [QueryToken] = [.word(name.lowercased()), .name(name.lowercased())]
    return zip(tokens, tokens.dropFirst()).contains { $0.isAmong(["as", ")"]) && spellings.contains($1) }
  }

  private func slips(with reader: ColumnReader, named name: String, sample: Block) -> [Notice] {
    let mentions = Mention.all(of: name, in: tokens)
    guard !mentions.isEmpty else { return [] }
    let written = QueryText.written(name)
    let notices: [Notice?] =
      switch reader.type.kind {
      case .date: [Self.noticeOfArithmetic(on: written, mentions), Self.noticeOfOtherDates(beside: written, mentions)]
      case .boolean: [Self.noticeOfWords(in: written, mentions, reader: reader, sample: sample)]
      case .number, .text: []
      }
    return notices.compactMap { $0 }
  }

  private static func noticeOfArithmetic(on column: String, _ mentions: [Mention]) -> Notice? {
    guard mentions.contains(where: \.isAddedOrSubtracted) else { return nil }
    return Notice(
      "\(column) is text in SQL, so + and - would take only its year", remedy: "julianday(\(column)) counts in days")
  }

  private static func noticeOfOtherDates(beside column: String, _ mentions: [Mention]) -> Notice? {
    let texts: [String] = mentions.flatMap(\.comparedValues).compactMap { value in
      guard case .text(let text) = value else { return nil }
      return text
    }
    guard let other = texts.first(where: isDateInOtherSpelling) else { return nil }
    return Notice(
      "\(column) is ISO text in SQL, so '\(other.abridged)' does not compare with it as a date",
      remedy: "write dates like '2025-03-01'")
  }

  private static func isDateInOtherSpelling(_ text: String) -> Bool {
    let moment = text.withBytes { Moment($0.trimmed, order: .mdy) ?? Moment($0.trimmed, order: .dmy) }
    guard let moment, moment.hasDate else { return false }
    return !moment.description.hasPrefix(text.prefix(isoLength))
  }

  private static func noticeOfWords(in column: String, _ mentions: [Mention], reader: ColumnReader, sample: Block)
    -> Notice?
  {
    let truths: [QueryToken] = [.word("true"), .word("false"), .number("1"), .number("0")]
    let isTakenAsTruth = mentions.contains {
      $0.standsAsTest || $0.isArgument(of: ["sum", "total", "avg"])
        || $0.comparedValues.contains(where: truths.contains)
    }
    guard isTakenAsTruth, !reader.hasTruths else { return nil }
    let cells = (0..<sample.count).lazy.map { sample.value($0, reader.column.index).trimmed }
    let yes = cells.first { Word.truth($0) == true }?.string ?? "Yes"
    return Notice("\(column) has words, which SQL does not take as true or false", remedy: "write \(column) = '\(yes)'")
  }
}

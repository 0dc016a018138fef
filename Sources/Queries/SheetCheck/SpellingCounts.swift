import SheetBase
import SheetPlatform
import SheetTable
import SheetText
import SheetWork

/// Counts the spellings in some columns of text, to find the rare ones that differ from a common one only in case,
/// spaces or accents. One thread at a time.
final class SpellingCounts {
  private struct Tally {
    let column: ColumnID
    let index: TextIndex = TextIndex()
    /// By the number of a spelling.
    let counts: Buffer<Int> = Buffer()

    /// A column with more has no common values, and is counted no further.
    var isOverfull: Bool { index.count > 50_000 || index.byteCount > 8 << 20 }
  }

  private let tallies: [Tally]

  init(of columns: [ColumnID]) { tallies = columns.map { Tally(column: $0) } }

  func add(_ block: Block) {
    for tally in tallies where !tally.isOverfull {
      let (index, counts) = (tally.index, tally.counts)
      block.forEachCell(in: tally.column.index) { _, cell in
        let number = Int(index.number(of: cell))
        if number == counts.count { counts.append(1) } else { counts[number] &+= 1 }
      }
    }
  }

  /// `parts` have counted all of `table` between them.
  static func findings(of parts: [SpellingCounts], in table: any Table, _ work: WorkHandle) throws -> Findings {
    let doubted = (parts.first?.tallies.indices ?? 0..<0).compactMap { place in
      let tallies = parts.map { $0.tallies[place] }
      let rare = tallies.contains(where: \.isOverfull) ? [] : rareSpellings(in: tallies)
      return rare.isEmpty
        ? nil : (column: tallies[0].column, index: TextIndex(rare.map(\.text)), details: rare.map(\.detail))
    }
    guard !doubted.isEmpty else { return Findings() }
    let all = Locked(Findings())
    try Scan(table, columns: doubted.map(\.column), work).inOrder {
    } make: { _, block in
      var found = Findings()
      for (column, index, details) in doubted {
        block.forEachCell(in: column.index) { row, cell in
          guard index.contains(cell) else { return }
          found.add(.spelling) {
            Finding(.spelling, number: block.number(row), column: column, details[Int(index.number(of: cell))])
          }
        }
      }
      return found
    } take: { _, found in
      if let found { all.with { $0.add(found) } }
    }
    return all.current
  }

  private static func rareSpellings(in tallies: [Tally]) -> [(text: [UInt8], detail: String)] {
    let normalizer = TextNormalizer()
    var families: [[UInt8]: [[UInt8]: Int]] = [:]
    for tally in tallies {
      for (number, count) in tally.counts.contents.enumerated() {
        let text = tally.index[number]
        let plain = Array(normalizer.stripped(text)).withUnsafeBufferPointer { Array(normalizer.lowercased($0)) }
        let family = String(decoding: plain, as: UTF8.self).filter { !$0.isWhitespace }
        if family.contains(where: \.isLetter) {
          families[Array(family.utf8), default: [:]][Array(text), default: 0] += count
        }
      }
    }
    return families.values.flatMap { spellings -> [(text: [UInt8], detail: String)] in
      let commonest = spellings.max {
        $0.value != $1.value ? $0.value < $1.value : $0.key.lexicographicallyPrecedes($1.key)
      }
      guard spellings.count > 1, let (common, most) = commonest else { return [] }
      let usual = String(decoding: common, as: UTF8.self)
      return spellings.filter { $0.value * 3 <= most || ($0.value == 1 && most == 2) }.keys.compactMap { text in
        let own = String(decoding: text, as: UTF8.self)
        // Strings are equal however their accents are stored, and a report indents its labels on purpose.
        guard own != usual, !own.hasPrefix("  "), !usual.hasPrefix("  ") else { return nil }
        return (text, "'\(own.abridged)', where \(most.counted("row")) have '\(usual.abridged)'")
      }
    }
  }
}

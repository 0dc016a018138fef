import SheetBase
import SheetPlatform
import SheetTable
import SheetValues

/// Counts the operands that could not be read, each once however often its row is computed.
final class MisfitLedger: Sendable {
  private struct Entries {
    /// For each column, a bit for each row that has been counted.
    var counted: [ColumnID: [UInt64]] = [:]
    var misfits: Misfits = Misfits()
  }

  private let entries: Locked<Entries> = Locked(Entries())

  var misfits: Misfits { entries.with { $0.misfits } }

  /// Looks for the misfits of `columns` in `block`.
  func enter(_ columns: [ColumnID], of block: Block, types: OperandTypes) {
    for column in columns {
      let type = types[column]
      var found: [(row: Int, text: Bytes)] = []
      block.forEachCell(in: column.index, usesValues: true) { row, cell in
        let text = cell.trimmed
        if !text.isEmpty, !Self.isReadable(text, as: type) { found.append((block.firstRow + row, text)) }
      }
      entries.with { entries in
        for (row, text) in found where Self.insert(row, into: &entries.counted[column, default: []]) {
          entries.misfits.note(text, in: column)
        }
      }
    }
  }

  private static func isReadable(_ text: Bytes, as type: ValueType) -> Bool {
    guard type.kind == .number else { return type.key(text) != nil }
    return type.number(text).map { Calculator.isWithinLimit($0, text: text) } ?? false
  }

  /// False if it was there.
  private static func insert(_ row: Int, into bits: inout [UInt64]) -> Bool {
    let (word, place) = row.quotientAndRemainder(dividingBy: UInt64.bitWidth)
    bits += repeatElement(0, count: max(0, word + 1 - bits.count))
    let bit: UInt64 = 1 << UInt64(place)
    defer { bits[word] |= bit }
    return bits[word] & bit == 0
  }
}

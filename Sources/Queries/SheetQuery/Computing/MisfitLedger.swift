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

  /// Looks for the rows of `found` in `block`.
  func enter(_ found: Misfits, of block: Block, types: OperandTypes) {
    guard !found.isEmpty else { return }
    entries.with { $0.misfits.addComputedTexts(of: found) }
    for column in found.columns {
      var type = types[column]
      // Only `number` reads a column of text.
      if type.kind == .text { type.impose(.number) }
      let values = ValueVector(column, type: type).decode(block)
      _ = values.keys
      entries.with { entries in
        values.noteMisfits(in: &entries.misfits) {
          Self.insert(block.firstRow + $0, into: &entries.counted[column, default: []])
        }
      }
    }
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

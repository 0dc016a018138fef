import SheetBase
import SheetTable
import SheetText
import SheetValues

/// Gives the rows of a block bytes that are the same where some columns have the same values, as `ValueIdentities`
/// tells those. They do not depend on how a table spells its values, so rows of two tables can be matched by them.
/// One thread at a time.
package final class RowIdentities {
  package struct Key: Sendable {
    package let column: ColumnID
    package let type: ValueType

    package init(_ column: ColumnID, type: ValueType) {
      self.column = column
      self.type = type
    }
  }

  /// The identities of one column. That of an empty cell is empty, and most texts are their own.
  private struct Part {
    let key: Key
    let cells: Buffer<Bytes> = Buffer()
    let identities: Buffer<Bytes> = Buffer()
    let storage: Buffer<UInt8> = Buffer()
  }

  private let parts: [Part]
  private let needsEveryKey: Bool
  private let normalizer: TextNormalizer = TextNormalizer()
  /// Of the identities that lie in a part's storage.
  private let lengths: Buffer<(row: Int, length: Int)> = Buffer()
  private let joined: ColumnVector = ColumnVector()

  /// With `needsEveryKey`, a row in which one of them is empty has an empty identity.
  package init(_ keys: [Key], needsEveryKey: Bool) {
    parts = keys.map { Part(key: $0) }
    self.needsEveryKey = needsEveryKey
  }

  /// They live until the next call, and no longer than the block's cells.
  package func identities(in block: Block) -> UnsafeBufferPointer<Bytes> {
    for part in parts { identify(part, in: block) }
    guard parts.count != 1 else { return parts[0].identities.contents }
    let columns = parts.map(\.identities.contents)
    joined.reset(to: .text)
    for row in 0..<block.count {
      if !needsEveryKey || columns.allSatisfy({ !$0[row].isEmpty }) {
        for column in columns {
          joined.storage.append(length: column[row].count)
          joined.storage.append(column[row])
        }
      }
      joined.endText()
    }
    joined.pointTextsIntoStorage()
    return joined.cells
  }

  /// Tells `misfits` of the cells of the last block that were taken as text, since their type could not read them.
  package func noteMisfits(in misfits: inout Misfits) {
    for part in parts where part.key.type.kind != .text {
      for identity in part.identities.contents where identity.first != ValueIdentities.valueTag {
        misfits.note(identity, in: part.key.column)
      }
    }
  }

  private func identify(_ part: Part, in block: Block) {
    let (column, type) = (part.key.column.index, part.key.type)
    let values = block.cells(in: column, usesValues: true, space: part.cells)
    let hasFormats = block.mayStoreValues(in: column)
    let identities = part.identities.resize(to: block.count)
    let (storage, normalizer) = (part.storage, normalizer)
    storage.count = 0
    for row in 0..<block.count {
      let cell = SpelledValue(value: values[row], shown: hasFormats ? block.cell(row, column) : values[row])
      let start = storage.count
      identities[row] = .none
      guard !cell.value.isEmpty else { continue }
      if type.kind != .text {
        storage.append(ValueIdentities.valueTag)
        if !cell.appendIdentity(as: type, to: storage) {
          storage.count = start
          guard type.isFilled(cell.value) else { continue }
        }
      }
      if storage.count == start {
        let text = normalizer.canonical(cell.shown)
        guard text.baseAddress != cell.shown.baseAddress else {
          identities[row] = text
          continue
        }
        storage.append(text)
      }
      lengths.append((row, storage.count &- start))
    }
    // Only now has the storage stopped moving.
    var next = storage.base
    for (row, length) in lengths.contents {
      identities[row] = Bytes(start: next, count: length)
      next += length
    }
    lengths.count = 0
  }
}

extension Buffer<UInt8> {
  /// One byte for most, and else a byte of ones and four more.
  @inline(__always) fileprivate func append(length: Int) {
    guard length >= UInt8.max else { return append(UInt8(truncatingIfNeeded: length)) }
    append(.max)
    append(bitsOf: UInt32(truncatingIfNeeded: length))
  }
}

import SheetBase

/// The different cells of some columns, each under a small number, its *code*. It never changes.
package final class CellDictionary: @unchecked Sendable {
  /// Cells on their way from the thread that has read them to the one that gives them codes.
  package struct Batch {
    fileprivate let entries: ColumnVector = ColumnVector()

    package init() {}

    package func append(_ cell: BorrowedCell) {
      entries.storage.append(bitsOf: Head(storedLength: UInt32(cell.stored.count), form: cell.form))
      entries.storage.append(cell.stored)
      entries.storage.append(cell.text)
      entries.endText()
    }
  }

  /// One thread at a time.
  package final class Builder: @unchecked Sendable {
    fileprivate let index: TextIndex = TextIndex()

    package init() {
      let first = Batch()
      first.append(.null)
      appendCodes(of: first, to: Buffer())
    }

    /// With what the dictionary will add for each entry.
    package var byteCount: Int { index.byteCount + index.count * 2 * MemoryLayout<Bytes>.stride }

    package func appendCodes(of batch: Batch, to codes: Buffer<UInt32>) {
      batch.entries.pointTextsIntoStorage()
      let start = codes.count
      codes.append(0, times: batch.entries.cells.count)
      withExtendedLifetime(batch) {
        index.number(batch.entries.cells, marks: codes.base + start, into: codes.base + start)
      }
    }
  }

  /// What an entry starts with. Its stored value follows, and then its text. It has no padding to differ in.
  private struct Head: BitwiseCopyable {
    let storedLength: UInt32
    let form: CellForm
  }

  /// That of `BorrowedCell.null`.
  package static var nullCode: UInt32 { 0 }

  private let entries: ColumnVector = ColumnVector()
  private let texts: TextDictionary
  private let hasStoredValues: Bool

  /// `builder` is not used again.
  package init(_ builder: Builder) {
    let index = builder.index
    entries.owners = [index]
    for code in 0..<index.count {
      let head = UnsafeRawBufferPointer(index[code]).loadUnaligned(as: Head.self)
      let rest = index[code].part(from: MemoryLayout<Head>.size)
      entries.storedValues.append(rest.part(0, Int(head.storedLength)))
      entries.texts.append(rest.part(from: Int(head.storedLength)))
      entries.forms.append(head.form)
    }
    texts = TextDictionary(entries)
    hasStoredValues = entries.storedValues.contents.contains { !$0.isEmpty }
  }

  package subscript(code: UInt32) -> BorrowedCell { entries[Int(code)] }

  /// The vector shares the dictionary, so whoever reads it may look at each entry just once.
  package func fill(_ vector: ColumnVector, count: Int, keepsForms: Bool, code: (_ row: Int) -> UInt32) {
    vector.reset(to: .dictionary(texts))
    let codes = vector.codes.resize(to: count)
    for row in 0..<count { codes[row] = code(row) }
    for row in 0..<count where hasStoredValues { vector.storedValues.append(entries.storedValues[Int(codes[row])]) }
    guard keepsForms else { return }
    for row in 0..<count {
      let form = entries.forms[Int(codes[row])]
      vector.forms.append(form)
      vector.nulls.append(!form.hasValue)
    }
  }
}

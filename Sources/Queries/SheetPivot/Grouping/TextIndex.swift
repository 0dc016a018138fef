import SheetBase

/// Numbers texts in the order in which they are first seen, and keeps them. One thread at a time may add to it.
final class TextIndex: @unchecked Sendable {
  private let bytes: Buffer<UInt8> = Buffer()
  /// Where each text starts in `bytes`, and then where the next one would.
  private let starts: Buffer<Int> = Buffer(repeating: 0, count: 1)
  private let numbering: Numbering = Numbering()

  var count: Int { numbering.count }
  var byteCount: Int { numbering.byteCount + bytes.capacity + starts.capacity * MemoryLayout<Int>.stride }

  /// It lives until the next text is added.
  @inline(__always) subscript(number: Int) -> Bytes {
    Bytes(start: bytes.base + starts[number], count: starts[number &+ 1] &- starts[number])
  }

  /// `text` lies in a `Buffer`.
  @inline(__always) func number(of text: Bytes) -> UInt32 {
    numbering.finder.find(text.hash()) { text.equalsInBuffer(self[$0]) } ?? add(text)
  }

  /// The same for each of `cells` whose row counts.
  func number(_ cells: UnsafeBufferPointer<Bytes>, of rows: GroupedBlock, into numbers: UnsafeMutablePointer<UInt32>) {
    var row = 0
    while true {
      row = numberKnown(cells, from: row, groups: rows.groups, into: numbers)
      guard row < cells.count else { return }
      numbers[row] = add(cells[row])
      row += 1
    }
  }

  /// Returns the row of the first new text, or the count. Until then, all that it needs stays in registers.
  @inline(never) private func numberKnown(
    _ cells: UnsafeBufferPointer<Bytes>, from first: Int, groups: UnsafePointer<UInt32>,
    into numbers: UnsafeMutablePointer<UInt32>
  ) -> Int {
    let finder = numbering.finder
    let bytes = bytes.base
    let starts = starts.base
    for row in first..<cells.count where groups[row] != GroupedBlock.noGroup {
      let text = cells[row]
      let found = finder.find(text.hash()) { number in
        text.equalsInBuffer(Bytes(start: bytes + starts[number], count: starts[number &+ 1] &- starts[number]))
      }
      guard let found else { return row }
      numbers[row] = found
    }
    return cells.count
  }

  @inline(never) private func add(_ text: Bytes) -> UInt32 {
    bytes.append(text)
    starts.append(bytes.count)
    return numbering.add { self[$0].hash() }
  }
}

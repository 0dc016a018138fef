import SheetPlatform

/// Numbers texts in the order in which they are first seen, and keeps them. One thread at a time may add to it.
/// Every text that it is given lies in a `Buffer`.
@usableFromInline package final class TextIndex: @unchecked Sendable {
  @usableFromInline let bytes: Buffer<UInt8> = Buffer()
  /// Where each text starts in `bytes`, and then where the next one would.
  @usableFromInline let starts: Buffer<Int> = Buffer(repeating: 0, count: 1)
  @usableFromInline let table: HashTable = .roomy()

  package init() {}

  package convenience init(_ texts: [[UInt8]]) {
    self.init()
    let padded = Buffer<UInt8>()
    for text in texts {
      padded.count = 0
      text.withUnsafeBufferPointer { padded.append($0) }
      _ = number(of: padded.contents)
    }
    withExtendedLifetime(padded) {}
  }

  @inlinable package var count: Int { table.count }
  package var byteCount: Int { table.byteCount + bytes.capacity + starts.capacity * MemoryLayout<Int>.stride }

  /// It lives until the next text is added.
  @inlinable @inline(__always) package subscript(number: Int) -> Bytes {
    Bytes(start: bytes.base + starts[number], count: starts[number &+ 1] &- starts[number])
  }

  @inlinable @inline(__always) package func contains(_ text: Bytes) -> Bool { find(text).entry != nil }

  @inlinable @inline(__always) package func number(of text: Bytes) -> UInt32 {
    let found = find(text)
    return found.entry.map(UInt32.init(truncatingIfNeeded:)) ?? add(text, at: found.slot)
  }

  /// The same for each of `texts` whose element of `marks` is not all ones.
  package func number(
    _ texts: UnsafeBufferPointer<Bytes>, marks: UnsafePointer<UInt32>, into numbers: UnsafeMutablePointer<UInt32>
  ) {
    var row = 0
    while let (new, slot) = numberKnown(texts, from: row, marks: marks, into: numbers) {
      numbers[new] = add(texts[new], at: slot)
      row = new + 1
    }
  }

  /// The number of each of `texts`, or all ones for one that is not here. Any number of threads may ask at once.
  package func find(_ texts: UnsafeBufferPointer<Bytes>, into numbers: UnsafeMutablePointer<UInt32>) {
    let finder = table.finder
    let bytes = bytes.base
    let starts = starts.base
    let batchSize = 32
    withUnsafeTemporaryAllocation(of: UInt64.self, capacity: batchSize) { hashes in
      for first in stride(from: 0, to: texts.count, by: batchSize) {
        let rows = first..<min(first &+ batchSize, texts.count)
        // A search goes from a slot to a start, and on to a text. Each is asked for by a whole batch at once.
        for row in rows {
          hashes[row &- first] = texts[row].hash()
          finder.prefetch(hashes[row &- first])
        }
        for row in rows {
          numbers[row] = UInt32(truncatingIfNeeded: finder.find(hashes[row &- first]) { _ in true }.entry ?? 0)
          Memory.prefetch(starts + Int(numbers[row]))
        }
        for row in rows { Memory.prefetch(bytes + starts[Int(numbers[row])]) }
        for row in rows {
          let found = finder.find(hashes[row &- first]) { number in
            texts[row].equalsInBuffer(
              Bytes(start: bytes + starts[number], count: starts[number &+ 1] &- starts[number]))
          }
          numbers[row] = found.entry.map(UInt32.init(truncatingIfNeeded:)) ?? .max
        }
      }
    }
  }

  /// Stops at the first new text. Until then, all that it needs stays in registers.
  @inline(never) private func numberKnown(
    _ texts: UnsafeBufferPointer<Bytes>, from first: Int, marks: UnsafePointer<UInt32>,
    into numbers: UnsafeMutablePointer<UInt32>
  ) -> (row: Int, slot: Int)? {
    let finder = table.finder
    let bytes = bytes.base
    let starts = starts.base
    let lead = table.fitsCache ? texts.count : 8
    for row in first..<texts.count where marks[row] != .max {
      if row &+ lead < texts.count { finder.prefetch(texts[row &+ lead].hash()) }
      let text = texts[row]
      let found = finder.find(text.hash()) { number in
        text.equalsInBuffer(Bytes(start: bytes + starts[number], count: starts[number &+ 1] &- starts[number]))
      }
      guard let number = found.entry else { return (row, found.slot) }
      numbers[row] = UInt32(truncatingIfNeeded: number)
    }
    return nil
  }

  @inlinable @inline(__always) func find(_ text: Bytes) -> HashTable.Found {
    table.finder.find(text.hash()) { text.equalsInBuffer(self[$0]) }
  }

  @usableFromInline @inline(never) func add(_ text: Bytes, at slot: Int) -> UInt32 {
    let number = count
    table.insert(number, hash: text.hash(), at: slot)
    bytes.append(text)
    starts.append(bytes.count)
    return UInt32(truncatingIfNeeded: number)
  }
}

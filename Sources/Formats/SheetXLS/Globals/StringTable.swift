import SheetBase

/// The texts that a BIFF8 workbook's cells name by number.
struct StringTable: Sendable {
  /// Thrown for a cell that names a text which the table lacks.
  struct Missing: Error {
    let place: Place
  }

  private static let countsSize: Int = 8

  private let bytes: Buffer<UInt8> = Buffer()
  private var ends: [Int] = []

  init() {}

  /// Keeps the strings before any damage. Only a cell that needs a later one has to tell of it.
  init(_ record: Record, decoder: TextDecoder) {
    var fields = record.fields
    // Some writers miscount, so the strings are read to their end.
    try? fields.skip(Self.countsSize)
    while let text = try? decoder.text(.word, from: &fields) {
      bytes.append(text)
      ends.append(bytes.count)
    }
  }

  subscript(index: Int) -> Bytes? {
    ends[ifPresent: index].map { end in bytes.contents.part(ends[ifPresent: index - 1] ?? 0, end) }
  }
}

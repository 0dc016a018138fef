import SheetBase
import SheetPlatform

/// Any encoding that iconv knows, to UTF-8. Bytes that mean nothing in it become U+FFFD, and are counted.
package final class Transcoder: Converter {
  /// How the names of the encodings with units of several bytes start.
  private static let wideUnits: [(prefix: String, size: Int)] = [
    ("utf32", 4), ("ucs4", 4), ("wchar", 4), ("utf16", 2), ("ucs2", 2), ("unicode", 2),
  ]

  package private(set) var replacements: Int = 0
  private let encoding: String
  private let iconv: Iconv
  /// Holds a character that a piece's end has cut in two.
  private let pending: Buffer<UInt8> = Buffer()
  private let output: Buffer<UInt8> = Buffer(capacity: 64 << 10)
  private let unitSize: Int

  package init(from encoding: String) throws {
    guard let iconv = Iconv(from: encoding) else {
      throw Failure("unknown encoding '\(encoding.abridged)'; `iconv -l` lists the names")
    }
    self.encoding = encoding
    self.iconv = iconv
    let name = encoding.lowercased().filter { $0 != "-" }
    unitSize = Self.wideUnits.first { name.hasPrefix($0.prefix) }?.size ?? 1
  }

  package var notices: [Notice] {
    guard replacements > 0 else { return [] }
    return [Notice("bytes that are not \(encoding) are shown as \u{FFFD}", remedy: "--encoding names another encoding")]
  }

  package func convert(_ input: Bytes, emit: Emit) throws {
    pending.append(input)
    var done = 0
    var wasJustReplaced = false
    while done < pending.count {
      let step = iconv.convert(pending.contents.part(from: done), into: room)
      try emitOutput(count: step.bytesWritten, emit)
      done += step.bytesRead
      if step.stop == .incomplete { break }
      // Some of glibc's decoders stop after a bad character, not at it, so only one that is stuck is helped on.
      let isInvalid = step.stop == .invalid
      let hasMoved = step.bytesRead > 0
      if isInvalid, hasMoved || !wasJustReplaced { try replace(emit: emit) }
      wasJustReplaced = isInvalid && hasMoved
      if isInvalid, !hasMoved { done = min(pending.count, done + unitSize) }
    }
    pending.removeFirst(done)
  }

  package func finish(emit: Emit) throws {
    // Some code pages hold a letter back, in case an accent follows.
    try emitOutput(count: iconv.flush(into: room), emit)
    if pending.count > 0 { try replace(emit: emit) }
    pending.count = 0
  }

  private var room: UnsafeMutableBufferPointer<UInt8> {
    UnsafeMutableBufferPointer(start: output.base, count: output.capacity)
  }

  private func emitOutput(count: Int, _ emit: Emit) throws {
    output.count = count
    try emit(output.contents)
  }

  private func replace(emit: Emit) throws {
    replacements += 1
    try "\u{FFFD}".withBytes(emit)
  }
}

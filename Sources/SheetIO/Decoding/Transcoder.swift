import CLinux
import Glibc
import SheetCore

/// Any encoding that iconv knows, to UTF-8. Bytes that mean nothing in it become U+FFFD, and are counted.
package final class Transcoder: Converter {
  package private(set) var replacements: Int = 0
  private let encoding: String
  private let handle: iconv_t
  /// Holds a character that a piece's end has cut in two.
  private let pending: Buffer<UInt8> = Buffer()
  private let output: Buffer<UInt8> = Buffer(capacity: 64 << 10)
  private let unitSize: Int

  package init(from encoding: String) throws {
    guard !encoding.isEmpty, let handle = iconv_open("UTF-8", encoding), Int(bitPattern: handle) != -1 else {
      throw Failure("unknown encoding '\(encoding.abridged)'; `iconv -l` lists the names")
    }
    self.encoding = encoding
    self.handle = handle
    let name = encoding.lowercased().filter { $0 != "-" }
    let units = [("utf32", 4), ("ucs4", 4), ("wchar", 4), ("utf16", 2), ("ucs2", 2), ("unicode", 2)]
    unitSize = units.first { name.hasPrefix($0.0) }?.1 ?? 1
  }

  deinit { iconv_close(handle) }

  package var notices: [String] {
    replacements == 0 ? [] : ["bytes that are not \(encoding) are shown as \u{FFFD}; --encoding names another encoding"]
  }

  package func convert(_ input: Bytes, emit: Emit) throws {
    pending.append(input)
    var (done, isAtReplaced) = (0, false)
    while done < pending.count {
      var source: UnsafeMutablePointer<CChar>? = UnsafeMutableRawPointer(pending.base + done).assumingMemoryBound(
        to: CChar.self)
      var left = pending.count - done
      let code = try run(emit: emit) { iconv(handle, &source, &left, $0, $1) }
      let hasMoved = pending.count - left > done
      done = pending.count - left
      if code == EINVAL { break }
      // Some of glibc's decoders stop after a bad character, not at it, so only one that is stuck is helped on.
      if code == EILSEQ, hasMoved || !isAtReplaced { try replace(emit: emit) }
      isAtReplaced = code == EILSEQ && hasMoved
      if code == EILSEQ, !hasMoved { done = min(pending.count, done + unitSize) }
    }
    pending.removeFirst(done)
  }

  package func finish(emit: Emit) throws {
    // Some code pages hold a letter back, in case an accent follows.
    _ = try run(emit: emit) { iconv(handle, nil, nil, $0, $1) }
    if pending.count > 0 { try replace(emit: emit) }
    pending.count = 0
  }

  private func replace(emit: Emit) throws {
    replacements += 1
    try "\u{FFFD}".withBytes(emit)
  }

  /// Emits what `call` writes, and returns its `errno`, or 0.
  private func run(
    emit: Emit, _ call: (UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>, UnsafeMutablePointer<Int>) -> Int
  ) throws -> Int32 {
    var target: UnsafeMutablePointer<CChar>? = UnsafeMutableRawPointer(output.base).assumingMemoryBound(to: CChar.self)
    var room = output.capacity
    let code = call(&target, &room) == -1 ? errno : 0
    output.count = output.capacity - room
    try emit(output.contents)
    return code
  }
}

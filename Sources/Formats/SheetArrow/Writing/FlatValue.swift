import SheetBase

/// A part of a FlatBuffer that is to be written.
indirect enum FlatValue {
  /// Each takes eight bytes, of which a reader looks at as many as its type has.
  case number(Int)
  case text(String)
  /// By the numbers of its fields.
  case table([Int: FlatValue])
  case tables([FlatValue])
  /// Structs of so many 64-bit words each.
  case structs([Int], words: Int)

  /// As the root of a buffer, which is a multiple of eight bytes long.
  var buffer: [UInt8] {
    var bytes: [UInt8] = [0, 0, 0, 0]
    write(referredToAt: 0, in: &bytes)
    Self.align(&bytes)
    return bytes
  }

  /// Each part follows the one that refers to it.
  private func write(referredToAt place: Int, in bytes: inout [UInt8]) {
    func start(_ head: Int) {
      bytes.replaceSubrange(place..<place + 4, with: UInt32(bytes.count - place).bytes)
      bytes += Int32(head).bytes
    }
    var parts: [(place: Int, value: FlatValue)] = []
    Self.align(&bytes)
    switch self {
    case .number: break
    case .text(let text):
      start(text.utf8.count)
      bytes += Array(text.utf8) + [0]
    case .structs(let words, let count):
      bytes += [0, 0, 0, 0]
      start(words.count / count)
      bytes += words.flatMap(\.bytes)
    case .tables(let tables):
      start(tables.count)
      parts = tables.enumerated().map { (bytes.count + 4 * $0, $1) }
      bytes += repeatElement(0, count: 4 * tables.count)
    case .table(let fields):
      let numbers = fields.keys.sorted()
      let slots = (0..<(numbers.last ?? -1) + 1).map { numbers.firstIndex(of: $0).map { 8 + 8 * $0 } ?? 0 }
      let directory = bytes.count
      bytes += ([4 + 2 * slots.count, 8 + 8 * numbers.count] + slots).flatMap { UInt16($0).bytes }
      Self.align(&bytes)
      start(bytes.count - directory)
      for value in numbers.compactMap({ fields[$0] }) {
        Self.align(&bytes)
        if case .number(let number) = value {
          bytes += number.bytes
        } else {
          parts.append((bytes.count, value))
          bytes += 0.bytes
        }
      }
      Self.align(&bytes)
    }
    for (place, value) in parts { value.write(referredToAt: place, in: &bytes) }
  }

  private static func align(_ bytes: inout [UInt8]) { bytes += repeatElement(0, count: -bytes.count & 7) }
}

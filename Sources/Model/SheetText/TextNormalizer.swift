import CUtf8proc
import SheetBase

/// Brings text to the forms in which it is compared. Each result lives until the next call; one per thread.
@usableFromInline package final class TextNormalizer {
  private let scalars: Buffer<Int32> = Buffer()
  private let lowered: Buffer<UInt8> = Buffer()

  package init() {}

  /// Trimmed, with accents composed: the form in which values are equal or not.
  @inlinable @inline(__always) package func canonical(_ text: Bytes) -> Bytes {
    let text = text.trimmed
    // Characters below U+0300, whose bytes are all below this, never compose.
    var highest: UInt8 = 0
    for byte in text { highest = max(highest, byte) }
    return highest < 0xCC ? text : composed(text)
  }

  /// `canonical`, in lower case.
  package func lowercased(_ text: Bytes) -> Bytes {
    let text = canonical(text)
    lowered.count = 0
    var index = 0
    while index < text.count {
      let (value, length) = text.scalar(at: index) ?? (0xFFFD, 1)
      lowered.append(scalar: Self.lowercased(value))
      index += length
    }
    return lowered.contents
  }

  /// One character for one, and nothing foreign becomes ASCII, so a search may screen raw bytes by its ASCII part.
  package static func lowercased(_ scalar: UInt32) -> UInt32 {
    guard scalar >= 128 else { return UInt32(UInt8(scalar).lowercased) }
    let lower = UInt32(utf8proc_tolower(Int32(scalar)))
    return lower < 128 ? scalar : lower == 0x3C2 ? 0x3C3 : lower  // A final sigma is a sigma.
  }

  /// Appends bytes that order `text` without regard to case and accents, and with `a2` before `a10`.
  /// They hold no zero, so a zero can end them.
  package func appendSortKey(_ text: Bytes, to key: Buffer<UInt8>) {
    let text = text.isASCII ? text : stripped(text)
    key.reserve(key.count + text.count * 3 + 8)
    var (index, end) = (0, key.base + key.count)
    func put(_ byte: UInt8) {
      end.pointee = byte
      end += 1
    }
    while index < text.count {
      guard text[index].isDigit else {
        put(max(1, text[index].lowercased))
        index &+= 1
        continue
      }
      while index &+ 1 < text.count, text[index] == "0", text[index &+ 1].isDigit { index &+= 1 }
      var last = index
      while last < text.count, text[last].isDigit { last &+= 1 }
      // A run's length comes before its digits, as a digit where it fits in one, so that runs sort among digits.
      let length = last &- index
      put(UInt8(47 + min(length, 10)))
      if length >= 10 { for shift in [21, 14, 7, 0] { put(UInt8(length >> shift & 127 | 128)) } }
      end.update(from: (text.baseAddress ?? UnsafePointer(end)) + index, count: length)
      end += length
      index = last
    }
    key.count = end - key.base
  }

  @usableFromInline @inline(never) func composed(_ text: Bytes) -> Bytes {
    var index = 0
    while index < text.count, let (value, length) = text.scalar(at: index), Self.isAlwaysComposed(value) {
      index += length
    }
    return index == text.count ? text : mapped(text, options: UTF8PROC_STABLE.rawValue | UTF8PROC_COMPOSE.rawValue)
  }

  /// Large blocks that hold no accent and nothing that normalizing replaces.
  private static func isAlwaysComposed(_ scalar: UInt32) -> Bool {
    switch scalar {
    case ..<0x300, 0x388...0x482, 0x2010...0x20CF, 0x3041...0x3096, 0x30A0...0x9FFF, 0xAC00...0xD7A3: true
    default: false
    }
  }

  /// Letters that Unicode does not take apart, and that people look for among their plain kin.
  private static let plainLetters: [UInt32: String] = [
    0xE6: "ae", 0xF0: "d", 0xF8: "o", 0xFE: "th", 0x111: "d", 0x127: "h", 0x131: "i", 0x142: "l", 0x153: "oe",
  ]

  /// What Latin letters fold to, worked out once, since they are most of the accented text there is.
  private static let latinFolds: [[UInt8]] = {
    let normalizer = TextNormalizer()
    return (0..<0x180).map { (value: UInt32) in
      let text = plainLetters[lowercased(value)] ?? String(Unicode.Scalar(value) ?? " ")
      return text.withBytes { Array(normalizer.mapped($0, options: stripping)) }
    }
  }()

  private static let stripping: UInt32 = [UTF8PROC_DECOMPOSE, UTF8PROC_COMPAT, UTF8PROC_CASEFOLD, UTF8PROC_STRIPMARK]
    .reduce(0) { $0 | $1.rawValue }

  private func stripped(_ text: Bytes) -> Bytes {
    lowered.count = 0
    var index = 0
    while index < text.count {
      let (value, length) = text.scalar(at: index) ?? (0xFFFD, 1)
      let character = text.part(index, index + length)
      if value < 128 || (0x4E00...0x9FFF).contains(value) {
        lowered.append(character)
      } else if value < 0x180 {
        Self.latinFolds[Int(value)].withUnsafeBufferPointer { lowered.append($0) }
      } else {
        lowered.append(mapped(character, options: Self.stripping))
      }
      index += length
    }
    return lowered.contents
  }

  private func mapped(_ text: Bytes, options: UInt32) -> Bytes {
    let options = utf8proc_option_t(options)
    var count = text.count
    repeat {
      scalars.reserve(count + 1)
      count = utf8proc_decompose(text.baseAddress, text.count, scalars.base, scalars.capacity - 1, options)
    } while count >= scalars.capacity
    guard count >= 0 else { return text }
    let length = utf8proc_reencode(scalars.base, count, options)
    return length < 0
      ? text : Bytes(start: UnsafeRawPointer(scalars.base).assumingMemoryBound(to: UInt8.self), count: length)
  }
}

extension String {
  /// Trimmed, with accents composed.
  package var canonical: String {
    let normalizer = TextNormalizer()
    return withExtendedLifetime(normalizer) { withBytes { normalizer.canonical($0).string } }
  }
}

import CUtf8proc
import SheetBase

/// Brings text to the forms in which it is compared. Each result lives until the next call; one per thread.
@usableFromInline package final class TextNormalizer {
  private let scalars: Buffer<Int32> = Buffer()
  private let lowered: Buffer<UInt8> = Buffer()

  private let uncoloured: Buffer<UInt8> = Buffer()
  private let assembled: Buffer<UInt8> = Buffer()

  /// Putting a run of accents in order takes the square of its length, so a longer one is taken in pieces.
  private static let longestAccentRun: Int = 64

  package init() {}

  /// Trimmed, with accents composed: the form in which values are equal or not.
  @inlinable @inline(__always) package func canonical(_ text: Bytes) -> Bytes {
    let text = text.trimmed
    var highest: UInt8 = 0
    var lowest = UInt8.max
    for byte in text {
      highest = max(highest, byte)
      lowest = min(lowest, byte)
    }
    let plain = lowest > ColourCode.escape ? text : withoutColours(text)
    return highest < CodePoint.firstCombiningByte ? plain : composed(plain)
  }

  /// `canonical`, in lower case.
  package func lowercased(_ text: Bytes) -> Bytes {
    let text = canonical(text)
    lowered.count = 0
    var index = 0
    while index < text.count {
      let (value, length) = text.scalar(at: index) ?? (CodePoint.replacement, 1)
      lowered.append(scalar: Self.lowercased(value))
      index += length
    }
    return lowered.contents
  }

  /// One character for one, and nothing foreign becomes ASCII, so a search may screen raw bytes by its ASCII part.
  package static func lowercased(_ scalar: UInt32) -> UInt32 {
    guard scalar >= CodePoint.firstNonASCII else { return UInt32(UInt8(scalar).lowercased) }
    let lower = UInt32(utf8proc_tolower(Int32(scalar)))
    guard lower >= CodePoint.firstNonASCII else { return scalar }
    return lower == CodePoint.finalSigma ? CodePoint.sigma : lower
  }

  /// Appends bytes that order `text` without regard to case and accents, and with `a2` before `a10`.
  /// They hold no zero, so a zero can end them.
  package func appendSortKey(_ text: Bytes, to key: Buffer<UInt8>) {
    let isPrintableASCII = Self.isPrintableASCII(text)
    let text = isPrintableASCII ? text : stripped(withoutColours(text).trimmed)
    key.reserve(key.count + text.count * 3 + 8)
    var end = key.base + key.count
    func put(_ byte: UInt8) {
      end.pointee = byte
      end += 1
    }
    var index = 0
    while index < text.count {
      guard text[index].isDigit else {
        if isPrintableASCII, index &+ EightBytes.count <= text.count {
          let word = EightBytes(text, at: index)
          UnsafeMutableRawPointer(end).storeBytes(of: word.lowercased, as: UInt64.self)
          end += word.countBeforeDigit
          index &+= word.countBeforeDigit
        } else {
          put(max(1, text[index].lowercased))
          index &+= 1
        }
        continue
      }
      let digits = Self.takeSignificantDigits(in: text, at: &index)
      Self.spell(runLength: digits.count, put)
      // A call to copy so few would take longer.
      UnsafeMutableRawPointer(end).storeBytes(of: digits.packed, as: UInt64.self)
      if digits.count > EightBytes.count, let start = digits.baseAddress {
        end.update(from: start, count: digits.count)
      }
      end += digits.count
    }
    key.count = end - key.base
  }

  @inline(__always) private static func isPrintableASCII(_ text: Bytes) -> Bool {
    let lastStart = text.count &- EightBytes.count
    guard lastStart >= 0 else { return text.allSatisfy(\.isPrintableASCII) }
    var start = 0
    while start < lastStart, EightBytes(text, at: start).isPrintableASCII { start &+= EightBytes.count }
    return start >= lastStart && EightBytes(text, at: lastStart).isPrintableASCII
  }

  /// Moves `index` past a run of digits, and returns it without its leading zeros.
  @inline(__always) private static func takeSignificantDigits(in text: Bytes, at index: inout Int) -> Bytes {
    while index &+ 1 < text.count, text[index] == "0", text[index &+ 1].isDigit { index &+= 1 }
    let start = index
    while index < text.count, text[index].isDigit { index &+= 1 }
    return text.part(start, index)
  }

  /// A run's length comes before its digits. It starts with a digit, so that runs sort where digits do.
  @inline(__always) private static func spell(runLength length: Int, _ put: (UInt8) -> Void) {
    let longRun = 10
    put(UInt8(digit: UInt8(min(length, longRun) - 1)))
    guard length >= longRun else { return }
    // Seven bits to a byte, with the top bit set so that none is zero.
    for shift in [21, 14, 7, 0] { put(UInt8(truncatingIfNeeded: length >> shift) | 0x80) }
  }

  @usableFromInline @inline(never) func composed(_ text: Bytes) -> Bytes {
    var index = 0
    while index < text.count, let (value, length) = text.scalar(at: index), CodePoint.isAlwaysComposed(value) {
      index += length
    }
    guard index < text.count else { return text }
    assembled.count = 0
    var start = 0
    while start < text.count {
      let end = Self.endOfPiece(in: text, from: start)
      assembled.append(mapped(text.part(start, end), options: UTF8PROC_STABLE.rawValue | UTF8PROC_COMPOSE.rawValue))
      start = end
    }
    return assembled.contents
  }

  private static func endOfPiece(in text: Bytes, from start: Int) -> Int {
    var index = start
    var accents = 0
    while index < text.count, accents < longestAccentRun {
      let (value, length) = text.scalar(at: index) ?? (CodePoint.replacement, 1)
      let isAccent = utf8proc_get_property(Int32(value)).pointee.combining_class != 0
      accents = isAccent ? accents + 1 : 0
      index += length
    }
    return index
  }

  @usableFromInline @inline(never) func withoutColours(_ text: Bytes) -> Bytes {
    guard text.position(of: ColourCode.escape) != nil else { return text }
    uncoloured.count = 0
    uncoloured.append(withoutColours: text)
    return uncoloured.contents.trimmed
  }

  /// Letters that Unicode does not take apart, and that people look for among their plain kin.
  private static let plainLetters: [Unicode.Scalar: String] = [
    "æ": "ae", "ð": "d", "ø": "o", "þ": "th", "đ": "d", "ħ": "h", "ı": "i", "ł": "l", "œ": "oe",
  ]

  /// What Latin letters fold to, worked out once, since they are most of the accented text there is.
  private static let latinFolds: [[UInt8]] = {
    let normalizer = TextNormalizer()
    return (0..<CodePoint.endOfLatin).map { value in
      let plain = Unicode.Scalar(lowercased(value)).flatMap { plainLetters[$0] }
      let text = plain ?? String(Unicode.Scalar(value) ?? " ")
      return text.withBytes { Array(normalizer.mapped($0, options: stripping)) }
    }
  }()

  /// From Devanagari through Thai and Khmer to Tai Tham. Their marks are letters, and no accents.
  private static let scriptsWithVowelSigns: ClosedRange<UInt32> = 0x900...0x1AAF

  private static let stripping: UInt32 = [UTF8PROC_DECOMPOSE, UTF8PROC_COMPAT, UTF8PROC_CASEFOLD, UTF8PROC_STRIPMARK]
    .reduce(0) { $0 | $1.rawValue }

  /// Without accents.
  package func stripped(_ text: Bytes) -> Bytes {
    lowered.count = 0
    var index = 0
    while index < text.count {
      let (value, length) = text.scalar(at: index) ?? (CodePoint.replacement, 1)
      let character = text.part(index, index + length)
      if value < CodePoint.firstNonASCII || CodePoint.isIdeograph(value) {
        lowered.append(character)
      } else if value < CodePoint.endOfLatin {
        Self.latinFolds[Int(value)].withUnsafeBufferPointer { lowered.append($0) }
      } else if Self.scriptsWithVowelSigns.contains(value) {
        lowered.append(mapped(character, options: UTF8PROC_DECOMPOSE.rawValue))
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
    guard length >= 0 else { return text }
    return Bytes(start: UnsafeRawPointer(scalars.base).assumingMemoryBound(to: UInt8.self), count: length)
  }
}

extension String {
  /// Trimmed, with accents composed.
  package var canonical: String {
    let normalizer = TextNormalizer()
    return withExtendedLifetime(normalizer) { withBytes { normalizer.canonical($0).string } }
  }
}

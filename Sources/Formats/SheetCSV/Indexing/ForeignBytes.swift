import SheetBase
import SheetIO
import SheetPlatform
import SheetText

/// Mends bytes that are not UTF-8 in a file that began as if it were.
final class ForeignBytes: Sendable {
  private enum Cure {
    /// The user named the encoding, so they are simply bad.
    case replace
    /// UTF-8 with bytes of a Western code page strewn in.
    case bytewise
    /// ASCII up to there, and this code page from there on.
    case codePage(String)
  }

  private static let sampleSize: Int = 64 << 10
  /// How much of the text before the first foreign byte goes into the sample.
  private static let leadIn: Int = 32

  private let source: any ByteSource
  private let isGiven: Bool
  private let cure: Locked<Cure?> = Locked(nil)

  init(source: any ByteSource, isGiven: Bool) {
    self.source = source
    self.isGiven = isGiven
  }

  var encoding: String? {
    if case .codePage(let name) = cure.current { name } else { nil }
  }

  var notice: Notice? {
    switch cure.current {
    case nil: nil
    case .replace: Notice("bytes that are not UTF-8 are shown as \u{FFFD}")
    case .bytewise: Notice("some bytes are not UTF-8, and were read as \(EncodingGuess.western)")
    case .codePage(let name):
      Notice("later bytes are not UTF-8, and were read as \(name)", remedy: "--encoding changes that")
    }
  }

  /// Makes `buffer`, which holds whole lines, valid UTF-8.
  func mend(_ buffer: Buffer<UInt8>) throws {
    guard !Kernels.best.isUTF8(buffer.contents) else { return }
    let chosen = try cure.with { cure in
      let chosen = try cure ?? diagnose()
      cure = chosen
      return chosen
    }
    let mended = Buffer<UInt8>(capacity: buffer.count * 2)
    let transcoder = try Transcoder(from: encoding ?? EncodingGuess.western)
    var rest = buffer.contents
    while let bad = rest.firstInvalidUTF8 {
      var foreign = bad..<bad + 1
      if case .codePage = chosen {
        let lineStart = rest[..<bad].lastIndex(where: \.isLineEnd).map { $0 + 1 } ?? 0
        let lineEnd = rest[bad...].firstIndex(where: \.isLineEnd) ?? rest.count
        foreign = lineStart..<lineEnd
      }
      mended.append(rest.part(0, foreign.lowerBound))
      if case .replace = chosen {
        mended.append(scalar: CodePoint.replacement)
      } else {
        try transcoder.convert(rest.part(foreign.lowerBound, foreign.upperBound)) { mended.append($0) }
        try transcoder.finish { mended.append($0) }
      }
      rest = rest.part(from: foreign.upperBound)
    }
    mended.append(rest)
    buffer.count = 0
    buffer.append(mended.contents)
  }

  /// Looks at the first bytes of the file that are not ASCII, so that it does not matter which block was met first.
  private func diagnose() throws -> Cure {
    guard !isGiven else { return .replace }
    let buffer = Buffer<UInt8>()
    for start in stride(from: 0, to: source.status.size, by: Self.sampleSize) {
      try source.read(start..<start + Self.sampleSize, into: buffer)
      guard !buffer.contents.isASCII, let index = buffer.contents.firstIndex(where: { !$0.isASCII }) else { continue }
      let offset = start + index
      let leadIn = min(Self.leadIn, offset)
      try source.read((offset - leadIn)..<(offset + Self.sampleSize), into: buffer)
      guard let firstInvalid = buffer.contents.firstInvalidUTF8 else { return .bytewise }
      let startsAsUTF8 = firstInvalid > leadIn
      if startsAsUTF8, EncodingGuess.isMostlyUTF8(buffer.contents) { return .bytewise }
      return .codePage(EncodingGuess.codePage(of: buffer.contents))
    }
    return .bytewise
  }
}

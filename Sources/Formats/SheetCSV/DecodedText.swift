import SheetBase
import SheetIO

/// Where a table starts in a text.
struct TextPlace: Sendable {
  var offset: Int
  /// The number of the record there.
  var number: Int
}

/// An input as UTF-8.
struct DecodedText: Sendable {
  var source: any ByteSource
  var start: TextPlace
  let encoding: String
  private(set) var notices: [Notice] = []

  init(_ raw: any ByteSource, given: String?, sampler: inout Sampler) throws {
    try sampler.wait(for: raw, size: Sampler.size)
    let guess = try raw.read(0..<Sampler.size).withUnsafeBufferPointer { sample in
      if let failure = BinaryKind.named(sample) { throw failure }
      let guess = EncodingGuess(sample, given: given)
      if given == nil, !guess.isWide, let failure = BinaryKind.unnamed(sample) { throw failure }
      return guess
    }
    encoding = guess.name
    source = raw
    start = TextPlace(offset: guess.markLength, number: 1)
    guard guess.name != EncodingGuess.utf8 else { return }
    notices = guess.notices
    source = try guess.transcoding(raw, signal: sampler.work.signal)
    start.offset = 0
  }
}

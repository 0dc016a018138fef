import SheetBase

/// A library's decoder for one packed stream at a time.
protocol PackedStream: AnyObject {
  /// Makes ready for the next stream.
  func begin() throws
  /// Drops from `input` what was used, and fills `output` as far as it can, even where it then throws.
  /// Returns whether the stream has ended.
  func unpack(_ input: inout Bytes, into output: Buffer<UInt8>) throws -> Bool
}

/// Unpacks data that may be several streams one after another, as `cat` and parallel packers make it.
final class StreamSeries: Converter {
  private let stream: any PackedStream
  private let compression: Compression
  private let firstByte: UInt8
  private let output: Buffer<UInt8> = Buffer(capacity: 256 << 10)
  private var isBetweenStreams: Bool = true
  private var hasTrailingData: Bool = false

  /// Each stream starts with `magic`.
  init(_ stream: any PackedStream, of compression: Compression, magic: [UInt8]) {
    self.stream = stream
    self.compression = compression
    firstByte = magic[0]
  }

  var notices: [Notice] { hasTrailingData ? [Notice("what follows the \(compression.rawValue) data is left out")] : [] }

  func convert(_ input: Bytes, emit: Emit) throws {
    var rest = input
    repeat {
      if isBetweenStreams {
        guard let next = nextStream(in: rest) else { return }
        rest = next
        try stream.begin()
      }
      let hasEnded = Result { try stream.unpack(&rest, into: output) }
      try emit(output.contents)
      isBetweenStreams = try hasEnded.get()
    } while !rest.isEmpty || output.count == output.capacity
  }

  func finish(emit: Emit) throws {
    guard isBetweenStreams else { throw compression.truncated }
  }

  /// Nil where none starts in `input`, and ever after something other than a stream has been met.
  private func nextStream(in input: Bytes) -> Bytes? {
    // Tapes and some archivers pad with zeros after a stream.
    guard let start = input.firstIndex(where: { $0 != 0 }) else { return nil }
    if input[start] != firstByte { hasTrailingData = true }
    return hasTrailingData ? nil : input.part(from: start)
  }
}

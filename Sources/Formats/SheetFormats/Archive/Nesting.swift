import SheetBase
import SheetIO
import SheetPlatform

/// The limits on what lies in an archive. They hold through every layer, or each would multiply the last.
struct Nesting: Sendable {
  /// How much may be unpacked only to list the tables of files that have several.
  private struct Allowance {
    var files: Int = 200
    var bytes: Int = 256 << 20
  }

  static let mostArchives: Int = 3
  static let bomb: Failure = Failure("it is over the limit of 1,000 times its packed size past 100 MiB")

  /// How many archives lie around the bytes.
  private(set) var depth: Int = 0
  /// What they may unpack to.
  private(set) var largestSize: Int = .max
  private let allowance: Locked<Allowance> = Locked(Allowance())

  /// For a file of the archive, which may unpack to `largestSize`.
  func inside(largestSize: Int) -> Nesting {
    var inner = self
    inner.depth += 1
    inner.largestSize = min(self.largestSize, largestSize)
    return inner
  }

  func allowsListing(bytes: Int) -> Bool {
    allowance.with { allowance in
      guard allowance.files > 0, bytes <= allowance.bytes else { return false }
      allowance.files -= 1
      allowance.bytes -= bytes
      return true
    }
  }
}

/// Stops a decoder that gives too much.
final class LimitedDecoder: Converter {
  private let decoder: any Converter
  private let refusal: Failure
  private var room: Int

  init(_ decoder: any Converter, most: Int, refusal: Failure) {
    self.decoder = decoder
    self.refusal = refusal
    room = most
  }

  var notices: [Notice] { decoder.notices }

  func convert(_ input: Bytes, emit: Emit) throws {
    try decoder.convert(input) { bytes in
      room -= bytes.count
      guard room >= 0 else { throw refusal }
      try emit(bytes)
    }
  }

  func finish(emit: Emit) throws { try decoder.finish(emit: emit) }
}

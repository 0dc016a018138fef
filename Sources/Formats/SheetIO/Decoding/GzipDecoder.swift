import CZlib
import SheetBase
import SheetPlatform

/// Unpacks gzip data, which may be several members one after another.
final class GzipDecoder: Converter {
  /// Added to the window's size, it makes zlib expect a gzip header.
  private static let gzipHeaderFlag: Int32 = 16

  /// zlib keeps a pointer back to the stream, so it must not move.
  private let stream: UnsafeMutablePointer<z_stream> = .allocate(capacity: 1)
  private let output: Buffer<UInt8> = Buffer(capacity: 256 << 10)
  private var isBetweenMembers: Bool = true
  private var hasTrailingData: Bool = false

  init() throws {
    stream.initialize(to: z_stream())
    let result = inflateInit2_(
      stream, Self.gzipHeaderFlag + MAX_WBITS, ZLIB_VERSION, Int32(MemoryLayout<z_stream>.size))
    guard result == Z_OK else { throw Failure("zlib could not start") }
  }

  deinit {
    inflateEnd(stream)
    stream.deallocate()
  }

  var notices: [Notice] { hasTrailingData ? [Notice("what follows the gzip data is left out")] : [] }

  func convert(_ input: Bytes, emit: Emit) throws {
    var rest = input
    repeat {
      if isBetweenMembers {
        guard let member = nextMember(in: rest) else { return }
        rest = member
      }
      let result = inflateIntoOutput(&rest)
      try emit(output.contents)
      guard [Z_OK, Z_STREAM_END, Z_BUF_ERROR].contains(result) else {
        throw Compression.gzip.damaged(stream.pointee.msg)
      }
      isBetweenMembers = result == Z_STREAM_END
      if isBetweenMembers { inflateReset(stream) }
    } while !rest.isEmpty || output.count == output.capacity
  }

  func finish(emit: Emit) throws {
    guard isBetweenMembers else { throw Compression.gzip.truncated }
  }

  /// Nil where none starts in `input`, and ever after something other than a member has been met.
  private func nextMember(in input: Bytes) -> Bytes? {
    // Tapes and some archivers pad with zeros after the last member.
    guard let start = input.firstIndex(where: { $0 != 0 }) else { return nil }
    if input[start] != Compression.gzipMagic[0] { hasTrailingData = true }
    return hasTrailingData ? nil : input.part(from: start)
  }

  /// Drops from `input` what was used, and returns zlib's status.
  private func inflateIntoOutput(_ input: inout Bytes) -> Int32 {
    stream.pointee.next_in = UnsafeMutablePointer(mutating: input.baseAddress)
    stream.pointee.avail_in = UInt32(input.count)
    stream.pointee.next_out = output.base
    stream.pointee.avail_out = UInt32(output.capacity)
    let result = inflate(stream, Z_NO_FLUSH)
    input = input.part(from: input.count - Int(stream.pointee.avail_in))
    output.count = output.capacity - Int(stream.pointee.avail_out)
    return result
  }
}

import CZlib
import SheetBase
import SheetPlatform

final class GzipStream: PackedStream {
  /// Added to the window's size, it makes zlib expect a gzip header.
  private static let gzipHeaderFlag: Int32 = 16

  /// zlib keeps a pointer back to the stream, so it must not move.
  private let stream: UnsafeMutablePointer<z_stream> = .allocate(capacity: 1)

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

  func begin() { inflateReset(stream) }

  func unpack(_ input: inout Bytes, into output: Buffer<UInt8>) throws -> Bool {
    stream.pointee.next_in = UnsafeMutablePointer(mutating: input.baseAddress)
    stream.pointee.avail_in = UInt32(input.count)
    stream.pointee.next_out = output.base
    stream.pointee.avail_out = UInt32(output.capacity)
    let result = inflate(stream, Z_NO_FLUSH)
    input = input.part(from: input.count - Int(stream.pointee.avail_in))
    output.count = output.capacity - Int(stream.pointee.avail_out)
    guard [Z_OK, Z_STREAM_END, Z_BUF_ERROR].contains(result) else {
      throw Compression.gzip.damaged(stream.pointee.msg.map { String(cString: $0) })
    }
    return result == Z_STREAM_END
  }
}

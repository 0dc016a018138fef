import CBzip2
import SheetBase
import SheetPlatform

final class Bzip2Stream: PackedStream {
  private static let library: LoadedLibrary<Bzip2Functions> = LoadedLibrary(
    Bzip2Functions(), package: "libbz2-1.0", by: loadBzip2)

  private let bzip2: Bzip2Functions
  /// libbz2 keeps a pointer back to the stream, so it must not move.
  private let stream: UnsafeMutablePointer<bz_stream>
  private var usedBytes: Int = 0

  init() throws {
    bzip2 = try Self.library.functions()
    stream = .allocate(capacity: 1)
    stream.initialize(to: bz_stream())
  }

  deinit {
    _ = bzip2.BZ2_bzDecompressEnd(stream)
    stream.deallocate()
  }

  /// The library has no way to reset a decoder, and ending one that has not begun does nothing.
  func begin() throws {
    _ = bzip2.BZ2_bzDecompressEnd(stream)
    guard bzip2.BZ2_bzDecompressInit(stream, 0, 0) == BZ_OK else { throw Failure("libbz2 could not start") }
  }

  func unpack(_ input: inout Bytes, into output: Buffer<UInt8>) throws -> Bool {
    stream.pointee.next_in = UnsafeMutableRawPointer(mutating: input.baseAddress)?.assumingMemoryBound(to: CChar.self)
    stream.pointee.avail_in = UInt32(input.count)
    stream.pointee.next_out = UnsafeMutableRawPointer(output.base).assumingMemoryBound(to: CChar.self)
    stream.pointee.avail_out = UInt32(output.capacity)
    let result = bzip2.BZ2_bzDecompress(stream)
    let used = input.count - Int(stream.pointee.avail_in)
    usedBytes += used
    input = input.part(from: used)
    output.count = output.capacity - Int(stream.pointee.avail_out)
    guard result == BZ_OK || result == BZ_STREAM_END else { throw Compression.bzip2.damaged(before: usedBytes) }
    return result == BZ_STREAM_END
  }
}

import CBrotli
import CSnappy
import CZlib
import CZstd
import SheetBase
import SheetPlatform

/// How a page or a buffer is compressed, by the numbers that Parquet has.
package enum Codec: Int, Sendable {
  case uncompressed, snappy, gzip, lzo, brotli, lz4, zstd, lz4Raw

  /// Where a page is unpacked to. It has the size that the page's header states.
  typealias Room = UnsafeMutableBufferPointer<UInt8>

  private static let snappyLibrary: LoadedLibrary<SnappyFunctions> = LoadedLibrary(
    SnappyFunctions(), package: "libsnappy1v5", by: loadSnappy)
  private static let brotliLibrary: LoadedLibrary<BrotliFunctions> = LoadedLibrary(
    BrotliFunctions(), package: "libbrotli1", by: loadBrotli)
  /// Added to the window's size, it makes zlib take a header of gzip's or of its own.
  private static let eitherHeaderFlag: Int32 = 32

  package var name: String { self == .lz4Raw ? "lz4_raw" : "\(self)" }

  package func unpack(_ packed: Bytes, size: Int) throws -> Buffer<UInt8> {
    // Memory that is only reserved costs nothing, so a false size takes no more than the data really fills.
    let output = Buffer<UInt8>(capacity: size)
    guard size > 0 else { return output }
    guard try unpack(packed, into: Room(start: output.base, count: size)) == size else {
      throw Failure("its \(name) data is damaged")
    }
    output.count = size
    return output
  }

  /// How many bytes came out; nil for bad data.
  private func unpack(_ packed: Bytes, into room: Room) throws -> Int? {
    switch self {
    case .uncompressed: packed.count == room.count ? room.initialize(fromContentsOf: packed) : nil
    case .snappy: try Self.unpackSnappy(packed, into: room)
    case .gzip: Self.unpackGzip(packed, into: room)
    case .lzo: throw Failure("LZO compression is not read; write the file with another codec")
    case .brotli: try Self.unpackBrotli(packed, into: room)
    case .lz4: try Lz4().unpackAnyFraming(packed, into: room)
    case .zstd: Self.unpackZstd(packed, into: room)
    case .lz4Raw: try Lz4().unpackBlock(packed, into: room)
    }
  }

  private static func unpackSnappy(_ packed: Bytes, into room: Room) throws -> Int? {
    var size = room.count
    let source = UnsafeRawPointer(packed.baseAddress)?.assumingMemoryBound(to: CChar.self)
    let target = UnsafeMutableRawPointer(room.baseAddress)?.assumingMemoryBound(to: CChar.self)
    let status = try snappyLibrary.functions().snappy_uncompress(source, packed.count, target, &size)
    return status == SNAPPY_OK ? size : nil
  }

  private static func unpackBrotli(_ packed: Bytes, into room: Room) throws -> Int? {
    var size = room.count
    let decompress = try brotliLibrary.functions().BrotliDecoderDecompress
    let status = decompress?(packed.count, packed.baseAddress, &size, room.baseAddress)
    return status == BROTLI_DECODER_RESULT_SUCCESS ? size : nil
  }

  private static func unpackZstd(_ packed: Bytes, into room: Room) -> Int? {
    let size = ZSTD_decompress(room.baseAddress, room.count, packed.baseAddress, packed.count)
    return ZSTD_isError(size) == 0 ? size : nil
  }

  /// There may be several members, one after another.
  private static func unpackGzip(_ packed: Bytes, into room: Room) -> Int? {
    var state = z_stream()
    // zlib keeps a pointer back to the stream, so it must not move.
    return withUnsafeMutablePointer(to: &state) { stream in
      let status = inflateInit2_(stream, eitherHeaderFlag + MAX_WBITS, ZLIB_VERSION, Int32(MemoryLayout<z_stream>.size))
      guard status == Z_OK else { return nil }
      defer { inflateEnd(stream) }
      stream.pointee.next_in = UnsafeMutablePointer(mutating: packed.baseAddress)
      stream.pointee.avail_in = UInt32(clamping: packed.count)
      stream.pointee.next_out = room.baseAddress
      stream.pointee.avail_out = UInt32(clamping: room.count)
      while stream.pointee.avail_out > 0 {
        guard inflate(stream, Z_FINISH) == Z_STREAM_END else { return nil }
        inflateReset(stream)
      }
      return room.count
    }
  }
}

import CZlib
import SheetBase
import SheetPlatform

/// Deflates one part of a zip file bit by bit, and keeps its sizes and checksum.
package final class PartPacker {
  /// Higher levels take twice the time for a few percent.
  private static let level: Int32 = 2
  private static let defaultMemoryLevel: Int32 = 8

  package private(set) var entry: ZipArchive.Entry
  /// On the heap, since zlib keeps its address.
  private let stream: UnsafeMutablePointer<z_stream> = .allocate(capacity: 1)
  private let output: Buffer<UInt8> = Buffer(capacity: PartReader.pieceSize)

  package init(name: String, headerOffset: Int) throws {
    entry = ZipArchive.Entry(
      name: name, isEncrypted: false, method: PartReader.deflated, checksum: 0, size: 0, packedSize: 0,
      headerOffset: headerOffset)
    stream.initialize(to: z_stream())
    // A negative window size tells zlib that the stream has no header.
    let result = deflateInit2_(
      stream, Self.level, Z_DEFLATED, -MAX_WBITS, Self.defaultMemoryLevel, Z_DEFAULT_STRATEGY, ZLIB_VERSION,
      Int32(MemoryLayout<z_stream>.size))
    guard result == Z_OK else { throw Failure("zlib could not start") }
  }

  deinit {
    deflateEnd(stream)
    stream.deallocate()
  }

  package func pack(_ bytes: Bytes, emit: (Bytes) throws -> Void) throws {
    for start in stride(from: 0, to: bytes.count, by: PartReader.pieceSize) {
      let piece = bytes.part(start, min(bytes.count, start + PartReader.pieceSize))
      entry.checksum = Int(crc32(UInt(entry.checksum), piece.baseAddress, UInt32(piece.count)))
      entry.size += piece.count
      try run(on: piece, flush: Z_NO_FLUSH, emit: emit)
    }
  }

  package func finish(emit: (Bytes) throws -> Void) throws { try run(on: .none, flush: Z_FINISH, emit: emit) }

  private func run(on piece: Bytes, flush: Int32, emit: (Bytes) throws -> Void) throws {
    stream.pointee.next_in = UnsafeMutablePointer(mutating: piece.baseAddress)
    stream.pointee.avail_in = UInt32(piece.count)
    repeat {
      stream.pointee.next_out = output.base
      stream.pointee.avail_out = UInt32(output.capacity)
      deflate(stream, flush)
      output.count = output.capacity - Int(stream.pointee.avail_out)
      entry.packedSize += output.count
      try emit(output.contents)
    } while output.count == output.capacity
  }
}

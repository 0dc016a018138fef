import CZlib
import CZstd
import SheetBase
import SheetPlatform

package enum Compression: String, Sendable {
  case gzip, zstd

  package init?(head: Bytes) {
    let magic = UInt32(truncatingIfNeeded: head.packed)
    if magic & 0xFF_FFFF == 0x08_8B1F {
      self = .gzip
    } else if magic == 0xFD2F_B528 || magic & ~0xF == 0x184D_2A50 {  // A frame, or a skippable one.
      self = .zstd
    } else {
      return nil
    }
  }

  @Sendable func makeDecoder() throws -> any Converter { self == .gzip ? try GzipDecoder() : try ZstdDecoder() }

  fileprivate func damaged(_ cause: UnsafePointer<CChar>?) -> Failure {
    Failure("the \(rawValue) data is damaged" + (cause.map { " (\(String(cString: $0)))" } ?? ""))
  }

  fileprivate var truncated: Failure { Failure("the \(rawValue) data is truncated: it ends in the middle") }
}

private final class GzipDecoder: Converter {
  /// zlib keeps a pointer back to the stream, so it must not move.
  private let stream: UnsafeMutablePointer<z_stream> = .allocate(capacity: 1)
  private let output: Buffer<UInt8> = Buffer(capacity: 256 << 10)
  private var isBetweenMembers: Bool = true
  private(set) var notices: [Notice] = []

  init() throws {
    stream.initialize(to: z_stream())
    guard inflateInit2_(stream, 16 + MAX_WBITS, ZLIB_VERSION, Int32(MemoryLayout<z_stream>.size)) == Z_OK else {
      throw Failure("zlib could not start")
    }
  }

  deinit {
    inflateEnd(stream)
    stream.deallocate()
  }

  func convert(_ input: Bytes, emit: Emit) throws {
    var rest = input
    repeat {
      // Tapes and some archivers pad with zeros after the last member.
      if isBetweenMembers { rest = rest.part(from: rest.firstIndex { $0 != 0 } ?? rest.count) }
      if isBetweenMembers, rest.first ?? 0x1F != 0x1F { notices = [Notice("what follows the gzip data is left out")] }
      if isBetweenMembers, rest.isEmpty || !notices.isEmpty { return }
      stream.pointee.next_in = UnsafeMutablePointer(mutating: rest.baseAddress)
      stream.pointee.avail_in = UInt32(rest.count)
      stream.pointee.next_out = output.base
      stream.pointee.avail_out = UInt32(output.capacity)
      let result = inflate(stream, Z_NO_FLUSH)
      rest = rest.part(from: rest.count - Int(stream.pointee.avail_in))
      output.count = output.capacity - Int(stream.pointee.avail_out)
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
}

private final class ZstdDecoder: Converter {
  private let context: OpaquePointer
  private let output: Buffer<UInt8> = Buffer(capacity: 256 << 10)
  private var isBetweenFrames: Bool = true

  init() throws {
    guard let context = ZSTD_createDCtx() else { throw Failure("libzstd could not start") }
    self.context = context
    // Files made with `zstd --long` need more than the default window of 128 MiB.
    ZSTD_DCtx_setParameter(context, ZSTD_d_windowLogMax, Int32(min(31, 61 - Machine.memory.leadingZeroBitCount)))
  }

  deinit { ZSTD_freeDCtx(context) }

  func convert(_ input: Bytes, emit: Emit) throws {
    var source = ZSTD_inBuffer(src: input.baseAddress, size: input.count, pos: 0)
    repeat {
      var target = ZSTD_outBuffer(dst: output.base, size: output.capacity, pos: 0)
      let result = ZSTD_decompressStream(context, &target, &source)
      output.count = target.pos
      try emit(output.contents)
      guard ZSTD_isError(result) == 0 else { throw Compression.zstd.damaged(ZSTD_getErrorName(result)) }
      isBetweenFrames = result == 0
    } while source.pos < source.size || (output.count == output.capacity && !isBetweenFrames)
  }

  func finish(emit: Emit) throws {
    guard isBetweenFrames else { throw Compression.zstd.truncated }
  }
}

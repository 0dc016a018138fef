import CZstd
import SheetBase
import SheetPlatform

/// Unpacks zstd data, which may be several frames one after another.
final class ZstdDecoder: Converter {
  /// The largest window that libzstd takes, as a power of two.
  private static let largestWindowLog: Int = 31

  private let context: OpaquePointer
  private let output: Buffer<UInt8> = Buffer(capacity: 256 << 10)
  private var isBetweenFrames: Bool = true

  init() throws {
    guard let context = ZSTD_createDCtx() else { throw Failure("libzstd could not start") }
    self.context = context
    // Files made with `zstd --long` need more than the default window of 128 MiB.
    let affordableWindowLog = Int.bitWidth - 1 - Compression.affordableWindow.leadingZeroBitCount
    ZSTD_DCtx_setParameter(context, ZSTD_d_windowLogMax, Int32(min(Self.largestWindowLog, affordableWindowLog)))
  }

  deinit { ZSTD_freeDCtx(context) }

  func convert(_ input: Bytes, emit: Emit) throws {
    var source = ZSTD_inBuffer(src: input.baseAddress, size: input.count, pos: 0)
    repeat {
      var target = ZSTD_outBuffer(dst: output.base, size: output.capacity, pos: 0)
      let result = ZSTD_decompressStream(context, &target, &source)
      output.count = target.pos
      try emit(output.contents)
      guard ZSTD_isError(result) == 0 else {
        throw Compression.zstd.damaged(String(cString: ZSTD_getErrorName(result)))
      }
      isBetweenFrames = result == 0
    } while source.pos < source.size || mayHoldOutput
  }

  func finish(emit: Emit) throws {
    guard isBetweenFrames else { throw Compression.zstd.truncated }
  }

  private var mayHoldOutput: Bool { output.count == output.capacity && !isBetweenFrames }
}

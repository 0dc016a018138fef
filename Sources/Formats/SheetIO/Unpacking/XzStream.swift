import CLzma
import SheetBase
import SheetPlatform

final class XzStream: PackedStream {
  private static let library: LoadedLibrary<LzmaFunctions> = LoadedLibrary(
    LzmaFunctions(), package: "liblzma5", by: loadLzma)

  private let lzma: LzmaFunctions
  private var stream: lzma_stream = lzma_stream()
  /// Of the streams before this one.
  private var earlierBytes: UInt64 = 0

  init() throws { lzma = try Self.library.functions() }

  deinit { lzma.lzma_end(&stream) }

  func begin() throws {
    earlierBytes += stream.total_in
    let result = lzma.lzma_stream_decoder(&stream, UInt64(Compression.affordableWindow), 0)
    guard result == LZMA_OK else { throw Failure("liblzma could not start") }
  }

  func unpack(_ input: inout Bytes, into output: Buffer<UInt8>) throws -> Bool {
    stream.next_in = input.baseAddress
    stream.avail_in = input.count
    stream.next_out = output.base
    stream.avail_out = output.capacity
    let result = lzma.lzma_code(&stream, LZMA_RUN)
    input = input.part(from: input.count - stream.avail_in)
    output.count = output.capacity - stream.avail_out
    switch result {
    case LZMA_OK, LZMA_BUF_ERROR: return false
    case LZMA_STREAM_END: return true
    case LZMA_MEMLIMIT_ERROR, LZMA_MEM_ERROR:
      let megabytes = Int(clamping: lzma.lzma_memusage(&stream) >> 20)
      throw Failure("the xz data needs \(megabytes.grouped) MB to unpack, over a quarter of this machine's memory")
    case LZMA_OPTIONS_ERROR: throw Failure("the xz data is packed with a filter that this liblzma does not have")
    default: throw Compression.xz.damaged(before: Int(clamping: earlierBytes + stream.total_in))
    }
  }
}

import CLz4
import SheetBase
import SheetPlatform

/// LZ4 in the three framings that writers have used. Each method returns how many bytes came out; nil for bad data.
struct Lz4 {
  private static let library: LoadedLibrary<Lz4Functions> = LoadedLibrary(
    Lz4Functions(), package: "liblz4-1", by: loadLz4)

  private let functions: Lz4Functions

  init() throws { functions = try Self.library.functions() }

  /// The file does not say which it has. Only the right one fills the room exactly.
  func unpackAnyFraming(_ packed: Bytes, into room: Codec.Room) -> Int? {
    if unpackHadoop(packed, into: room) == room.count { return room.count }
    if unpackFrames(packed, into: room) == room.count { return room.count }
    return unpackBlock(packed, into: room)
  }

  func unpackBlock(_ packed: Bytes, into room: Codec.Room) -> Int? {
    let source = UnsafeRawPointer(packed.baseAddress)?.assumingMemoryBound(to: CChar.self)
    let target = UnsafeMutableRawPointer(room.baseAddress)?.assumingMemoryBound(to: CChar.self)
    let size = functions.LZ4_decompress_safe(source, target, Int32(clamping: packed.count), Int32(clamping: room.count))
    return size >= 0 ? Int(size) : nil
  }

  /// Each piece has its unpacked size, and then blocks that follow their own sizes.
  private func unpackHadoop(_ packed: Bytes, into room: Codec.Room) -> Int? {
    var rest = packed
    func takeSize() -> Int? {
      guard rest.count >= MemoryLayout<UInt32>.size else { return nil }
      defer { rest = rest.part(from: MemoryLayout<UInt32>.size) }
      return Int(UInt32(bigEndian: rest.load()))
    }
    var filled = 0
    while !rest.isEmpty {
      guard let end = takeSize().map({ filled + $0 }), end <= room.count else { return nil }
      while filled < end {
        guard let length = takeSize(), length <= rest.count,
          let size = unpackBlock(rest.part(0, length), into: Codec.Room(rebasing: room[filled..<end]))
        else { return nil }
        rest = rest.part(from: length)
        filled += size
      }
    }
    return filled
  }

  /// As the `lz4` command writes them.
  private func unpackFrames(_ packed: Bytes, into room: Codec.Room) -> Int? {
    var context: OpaquePointer?
    guard functions.LZ4F_createDecompressionContext(&context, UInt32(LZ4F_VERSION)) == 0 else { return nil }
    defer { _ = functions.LZ4F_freeDecompressionContext(context) }
    var rest = packed
    var filled = 0
    while !rest.isEmpty {
      var taken = rest.count
      var given = room.count - filled
      let target = room.baseAddress?.advanced(by: filled)
      let status = functions.LZ4F_decompress(context, target, &given, rest.baseAddress, &taken, nil)
      guard functions.LZ4F_isError(status) == 0, taken + given > 0 else { return nil }
      rest = rest.part(from: taken)
      filled += given
    }
    return filled
  }
}

import CZlib
import SheetBase
import SheetIO
import SheetPlatform
import SheetWork

/// Unpacks one part of a zip file bit by bit, and checks its size and checksum.
package final class PartReader {
  /// As messages give it.
  package let name: String
  package private(set) var isAtEnd: Bool = false

  private let entry: ZipArchive.Entry
  private let source: any ByteSource
  private let wording: ZipWording
  /// The packed bytes that are still to be read.
  private var unread: Range<Int>
  private let packed: Buffer<UInt8> = Buffer()
  /// On the heap, since zlib keeps its address.
  private let stream: UnsafeMutablePointer<z_stream>
  /// For a method other than deflate, with what it has given and has not been read yet.
  private let decoder: (any Converter)?
  private let decoded: Buffer<UInt8> = Buffer()
  private let translator: (any Converter)?
  private var decodedOffset: Int = 0
  private var unpackedSize: Int = 0
  private var checksum: UInt = 0

  package static let stored: Int = 0
  static let deflated: Int = 8
  private static let otherMethods: [Int: Compression] = [12: .bzip2, 93: .zstd, 95: .xz]
  /// Their decoders cannot pause, so they are fed little, and stopped where even that gives too much.
  private static let decoderPieceSize: Int = 1 << 10
  private static let mostDecoded: Int = 100 << 20
  /// How much is read or unpacked at a time.
  package static let pieceSize: Int = 64 << 10

  init(_ entry: ZipArchive.Entry, in archive: ZipArchive) throws {
    name = entry.name.fitForMessage
    try Self.checkReadable(entry, name: name, in: archive)
    decoder = try Self.otherMethods[entry.method]?.makeDecoder()
    unread = try Self.packedRange(of: entry, name: name, in: archive)
    translator = archive.translation?(name)
    self.entry = entry
    source = archive.source
    wording = archive.wording
    stream = .allocate(capacity: 1)
    stream.initialize(to: z_stream())
    // A negative window size tells zlib that the stream has no header.
    guard inflateInit2_(stream, -MAX_WBITS, ZLIB_VERSION, Int32(MemoryLayout<z_stream>.size)) == Z_OK else {
      throw Failure("out of memory")
    }
  }

  private static func checkReadable(_ entry: ZipArchive.Entry, name: String, in archive: ZipArchive) throws {
    let wording = archive.wording
    guard !entry.isEncrypted else { throw wording.passwordProtected }
    // The stated size can be trusted here, since `read` stops at the first byte beyond it.
    guard entry.size <= 4 << 30 || archive.allowsHugeParts else {
      throw wording.overLimit(part: name, "4 GiB unpacked")
    }
    guard entry.size <= entry.largestSize else {
      throw wording.overLimit(part: name, "1,000 times its packed size past 100 MiB")
    }
    guard entry.method == stored || entry.method == deflated || otherMethods[entry.method] != nil else {
      throw wording.unknownMethod(entry.method, part: name)
    }
  }

  private static func packedRange(of entry: ZipArchive.Entry, name: String, in archive: ZipArchive) throws -> Range<Int>
  {
    let source = archive.source
    let header = try source.read(entry.headerOffset..<entry.headerOffset + ZipArchive.Size.part)
    let nameSize = header.integer(at: 26, size: 2)
    let extraSize = header.integer(at: 28, size: 2)
    let start = entry.headerOffset + ZipArchive.Size.part + nameSize + extraSize
    let end = start + entry.packedSize
    guard header.integer(at: 0, size: 4) == ZipArchive.Signature.part, end <= source.status.size else {
      throw archive.wording.damaged("\(name) is not where the zip directory says")
    }
    return start..<end
  }

  deinit {
    inflateEnd(stream)
    stream.deallocate()
  }

  /// From 0 to 1.
  package var progress: Double { min(1, Double(unpackedSize) / Double(max(1, entry.size))) }

  /// Appends `count` bytes, or fewer at the end. What was unpacked before an error is appended too.
  package func read(_ count: Int, into target: Buffer<UInt8>) throws {
    guard !isAtEnd else { return }
    guard let translator else { return try readAsStored(count, into: target) }
    // A translation is some times longer.
    let stored = Buffer<UInt8>()
    try readAsStored(count / 4 + 1, into: stored)
    try withExtendedLifetime(stored) { try translator.convert(stored.contents) { target.append($0) } }
    if isAtEnd { try translator.finish { target.append($0) } }
  }

  private func readAsStored(_ count: Int, into target: Buffer<UInt8>) throws {
    let start = target.count
    target.reserve(start + count)
    if let decoder {
      try decode(count, by: decoder, into: target)
    } else if entry.method == Self.stored {
      try copy(count, into: target)
    } else {
      try unpack(count, into: target)
    }
    unpackedSize += target.count - start
    checksum = crc32(checksum, target.base + start, UInt32(target.count - start))
    let isSizeRight = isAtEnd ? unpackedSize == entry.size : unpackedSize <= entry.size
    guard isSizeRight else { throw wording.damaged("\(name) does not have its stated size") }
    if isAtEnd, checksum != entry.checksum { throw wording.damaged("\(name) fails its checksum") }
  }

  /// Hands the rest over in pieces.
  package func readToEnd(_ work: WorkHandle, _ take: (Bytes) throws -> Void) throws {
    let piece = Buffer<UInt8>()
    while !isAtEnd {
      try work.check()
      piece.count = 0
      try read(Self.pieceSize, into: piece)
      try withExtendedLifetime(piece) { try take(piece.contents) }
    }
  }

  private func copy(_ count: Int, into target: Buffer<UInt8>) throws {
    let wanted = min(count, unread.count)
    guard try source.read(at: unread.lowerBound, count: wanted, into: target.base + target.count) == wanted else {
      throw Failure.inputChanged
    }
    target.count += wanted
    unread.removeFirst(wanted)
    isAtEnd = unread.isEmpty
  }

  private func decode(_ count: Int, by decoder: any Converter, into target: Buffer<UInt8>) throws {
    while decoded.count - decodedOffset < count, !unread.isEmpty {
      decoded.removeFirst(decodedOffset)
      decodedOffset = 0
      try source.read(unread.prefix(Self.decoderPieceSize), into: packed)
      guard packed.count > 0 else { throw Failure.inputChanged }
      unread.removeFirst(packed.count)
      try decoder.convert(packed.contents) { bytes in
        guard decoded.count <= Self.mostDecoded else { throw wording.overLimit(part: name, "100 MiB from 1 KiB") }
        decoded.append(bytes)
      }
    }
    let end = min(decoded.count, decodedOffset + count)
    target.append(decoded.contents.part(decodedOffset, end))
    decodedOffset = end
    isAtEnd = unread.isEmpty && end == decoded.count
  }

  private func unpack(_ count: Int, into target: Buffer<UInt8>) throws {
    stream.pointee.next_out = target.base + target.count
    stream.pointee.avail_out = UInt32(count)
    defer { target.count += count - Int(stream.pointee.avail_out) }
    while stream.pointee.avail_out > 0, !isAtEnd {
      if stream.pointee.avail_in == 0, !unread.isEmpty {
        try source.read(unread.prefix(Self.pieceSize), into: packed)
        guard packed.count > 0 else { throw Failure.inputChanged }
        unread.removeFirst(packed.count)
        stream.pointee.next_in = packed.base
        stream.pointee.avail_in = UInt32(packed.count)
      }
      let status = inflate(stream, Z_NO_FLUSH)
      isAtEnd = status == Z_STREAM_END || entry.packedSize == 0
      guard isAtEnd || status == Z_OK else { throw wording.damaged("\(name) cannot be unpacked") }
    }
  }
}

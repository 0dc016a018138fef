/// Enough of an open file to tell later whether it was rewritten in place, or at most appended to or touched.
///
/// A file that has grown is judged by samples, since reading it all would cost as much as the work that is guarded.
/// One with only a new time is judged by its checksum, if that was taken.
package final class FileFingerprint: Sendable {
  private struct State {
    /// The last at which the file was known to be intact.
    var modificationTime: [Int]?
    var checksum: Int?
    var isChecksumBegun: Bool = false
  }

  /// Evenly spread, from the first bytes to the last.
  private static let sampleCount: Int = 5
  private static let sampleSize: Int = 4096
  /// A file of up to one piece has its checksum taken at once.
  private static let pieceSize: Int = 256 << 10
  private static let largestSummed: Int = 2 << 30

  private let file: Descriptor
  private let size: Int
  private let samples: [[UInt8]]
  private let state: Locked<State>

  /// Of the first `size` bytes.
  package init(_ file: Descriptor, size: Int) {
    self.file = file
    self.size = size
    state = Locked(State(modificationTime: FileStamp(file)?.modificationTime))
    samples = Self.samples(of: file, size: size)
    if size <= Self.pieceSize { takeChecksum() }
  }

  package var isIntact: Bool {
    guard let stamp = FileStamp(file), stamp.size >= size, Self.samples(of: file, size: size) == samples else {
      return false
    }
    let known = state.current
    guard stamp.size == size, stamp.modificationTime != known.modificationTime else { return true }
    guard let checksum = known.checksum, checksum == self.checksum else { return false }
    state.with { $0.modificationTime = stamp.modificationTime }
    return true
  }

  /// Reads the whole file, the first time that it is called.
  package func takeChecksum() {
    let wasBegun = state.with { state in
      defer { state.isChecksumBegun = true }
      return state.isChecksumBegun
    }
    guard !wasBegun, size <= Self.largestSummed else { return }
    let checksum = checksum
    let time = FileStamp(file)?.modificationTime
    state.with { if $0.modificationTime == time { $0.checksum = checksum } }
  }

  private var checksum: Int? {
    var hasher = Hasher()
    var piece = [UInt8](repeating: 0, count: min(size, Self.pieceSize))
    for offset in stride(from: 0, to: size, by: Self.pieceSize) {
      guard let count = try? file.read(at: offset, count: min(Self.pieceSize, size - offset), into: &piece) else {
        return nil
      }
      piece.withUnsafeBytes { hasher.combine(bytes: UnsafeRawBufferPointer(rebasing: $0[..<count])) }
    }
    return hasher.finalize()
  }

  private static func samples(of file: Descriptor, size: Int) -> [[UInt8]] {
    let length = min(size, sampleSize)
    let gapCount = sampleCount - 1
    let lastOffset = size - length
    let offsets = (0..<gapCount).map { lastOffset / gapCount * $0 } + [lastOffset]
    return offsets.map { offset in
      var bytes = [UInt8](repeating: 0, count: length)
      let count = try? file.read(at: offset, count: length, into: &bytes)
      bytes.removeLast(length - (count ?? 0))
      return bytes
    }
  }
}

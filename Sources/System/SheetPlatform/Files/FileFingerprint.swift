/// Enough of an open file to tell later whether it was rewritten in place, or at most appended to.
///
/// A file that has grown is judged by samples, since reading it all would cost as much as the work that is guarded.
package struct FileFingerprint: Sendable {
  /// Evenly spread, from the first bytes to the last.
  private static let sampleCount: Int = 5
  private static let sampleSize: Int = 4096

  private let file: Descriptor
  private let size: Int
  private let modificationTime: [Int]?
  private let samples: [[UInt8]]

  /// Of the first `size` bytes.
  package init(_ file: Descriptor, size: Int) {
    self.file = file
    self.size = size
    modificationTime = FileStamp(file)?.modificationTime
    samples = Self.samples(of: file, size: size)
  }

  package var isIntact: Bool {
    guard let stamp = FileStamp(file), stamp.size >= size else { return false }
    let isWrittenWithoutGrowing = stamp.size == size && stamp.modificationTime != modificationTime
    return !isWrittenWithoutGrowing && Self.samples(of: file, size: size) == samples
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

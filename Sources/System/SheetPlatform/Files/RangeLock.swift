import Glibc

extension Descriptor {
  /// F_OFD_SETLK, which Swift's Glibc module leaves out.
  private static let setLockOfDescription: Int32 = 37

  /// Takes a read lock that lasts as long as this descriptor. Unlike a plain POSIX lock, it outlives the closing of
  /// others on the same file. False where a writer holds the range; a file system without locks has no such writer.
  package func lockForReading(_ range: Range<Int>) -> Bool { lock(range, as: F_RDLCK) }

  /// The same for the one writer, who takes the first byte.
  func lockForWriting() -> Bool { lock(0..<1, as: F_WRLCK) }

  private func lock(_ range: Range<Int>, as kind: Int32) -> Bool {
    var lock = flock()
    lock.l_type = Int16(kind)
    lock.l_whence = Int16(SEEK_SET)
    lock.l_start = range.lowerBound
    lock.l_len = range.count
    if fcntl(number, Self.setLockOfDescription, &lock) == 0 { return true }
    return errno != EAGAIN && errno != EACCES
  }
}

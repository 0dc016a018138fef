import CLinux
import Glibc

/// The C library's memory routines, for the loops that cannot afford an `Array`.
@usableFromInline package enum Memory {
  /// From this size on, large pages spare an array most of its page faults and TLB misses.
  private static let largeArraySize: Int = 4 << 20
  private static let pageSize: Int = sysconf(Int32(_SC_PAGESIZE))

  /// Ends the program, with one line, where the system has no more to give.
  @usableFromInline package static func resize(_ old: UnsafeMutableRawPointer?, to size: Int) -> UnsafeMutableRawPointer
  {
    guard let memory = realloc(old, size) else { RunningProgram.exitForLackOfMemory() }
    if size >= largeArraySize {
      let misalignment = Int(bitPattern: memory) % pageSize
      madvise(memory - misalignment, size + misalignment, MADV_HUGEPAGE)
    }
    return memory
  }

  @inlinable package static func release(_ memory: UnsafeMutableRawPointer) { free(memory) }

  /// The offset of the first `byte` among the `count` bytes at `start`.
  @inlinable package static func offset(of byte: UInt8, at start: UnsafeRawPointer, count: Int) -> Int? {
    guard let found = memchr(start, Int32(byte), count) else { return nil }
    return UnsafeRawPointer(found) - start
  }

  /// Negative, zero or positive.
  @inlinable package static func compare(_ left: UnsafeRawPointer, _ right: UnsafeRawPointer, count: Int) -> Int {
    Int(memcmp(left, right, count))
  }

  /// Asks for `address` to be brought into the cache, without waiting for it.
  @inlinable @inline(__always) package static func prefetch(_ address: UnsafeRawPointer?) { linux_prefetch(address) }
}

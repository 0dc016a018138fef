import SheetBase
import SheetPlatform
import SheetTable
import SheetWork

/// Bytes that can be read at any offset, by any thread, while more may still be arriving.
package protocol ByteSource: AnyObject, Sendable {
  var status: SourceStatus { get }

  /// Reads up to `count` bytes, and fewer only where the source ends.
  func read(at offset: Int, count: Int, into target: UnsafeMutablePointer<UInt8>) throws -> Int
}

package struct SourceStatus: Sendable {
  /// The bytes that can be read now.
  package var size: Int = 0
  package var phase: Extent.Phase = .reading
  /// The share of the whole that `size` is, where known.
  package var progress: Double?
  /// What ended the source early. The bytes before it are good.
  package var failure: Failure?
  package var notices: [Notice] = []
}

extension ByteSource {
  /// Replaces what `buffer` holds.
  package func read(_ range: Range<Int>, into buffer: Buffer<UInt8>) throws {
    buffer.count = 0
    buffer.reserve(range.count + 1)
    buffer.count = try read(at: range.lowerBound, count: range.count, into: buffer.base)
  }

  package func read(_ range: Range<Int>) throws -> [UInt8] {
    let buffer = Buffer<UInt8>()
    try read(range, into: buffer)
    return withExtendedLifetime(buffer) { Array(buffer.contents) }
  }

  /// Blocks until there are `size` bytes, or no more are on their way, or until `deadline`.
  @discardableResult package func wait(forSize size: Int, _ work: WorkHandle, deadline: Double? = nil) throws
    -> SourceStatus
  {
    try work.wait(deadline: deadline) {
      let status = self.status
      return status.size >= size || status.phase != .reading
    }
    return status
  }
}

/// Bytes that are all in memory.
package final class MemorySource: ByteSource {
  private let bytes: [UInt8]

  package init(_ bytes: [UInt8]) { self.bytes = bytes }

  package var status: SourceStatus { SourceStatus(size: bytes.count, phase: .done, progress: 1) }

  package func read(at offset: Int, count: Int, into target: UnsafeMutablePointer<UInt8>) -> Int {
    let range = (offset..<offset + count).clamped(to: bytes.indices)
    return UnsafeMutableBufferPointer(start: target, count: range.count).initialize(fromContentsOf: bytes[range])
  }
}

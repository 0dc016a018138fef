import SheetBase
import SheetColumns
import SheetText

/// The values of a page or a dictionary, each as the bytes of its plain encoding. A boolean has a byte to itself.
struct StoredValues {
  let count: Int
  let bytes: Bytes
  /// Keeps `bytes` alive.
  let buffer: Buffer<UInt8>
  /// Where each starts, and then where the next would. Nil where all have `width` bytes.
  private let starts: Buffer<UInt32>?
  private let width: Int
  /// The bytes between one's end and the next one's start.
  private let gap: Int

  init(_ bytes: Bytes, in buffer: Buffer<UInt8>, count: Int, width: Int) {
    self.bytes = bytes
    self.buffer = buffer
    self.count = count
    self.width = width
    starts = nil
    gap = 0
  }

  init(_ bytes: Bytes, in buffer: Buffer<UInt8>, starts: Buffer<UInt32>, gap: Int) {
    self.bytes = bytes
    self.buffer = buffer
    self.starts = starts
    self.gap = gap
    count = starts.count - 1
    width = 0
  }

  @inline(__always) subscript(index: Int) -> Bytes {
    guard let starts else { return bytes.part(index &* width, index &* width &+ width) }
    return bytes.part(Int(starts[index]), Int(starts[index &+ 1]) &- gap)
  }

  /// Only for values of that size, and in an encoding of numbers.
  @inline(__always) func number<Value: BitwiseCopyable>(at index: Int) -> Value {
    bytes.load(at: index &* MemoryLayout<Value>.size)
  }

  var memory: Int { buffer.capacity + (starts?.capacity ?? 0) * MemoryLayout<UInt32>.size }

  /// True where one pass over all shows that each is UTF-8. They may be so even where it does not.
  var areSurelyText: Bool {
    guard Kernels.best.isUTF8(bytes) else { return false }
    return (0..<count).allSatisfy { index in
      guard let starts else { return startsCharacter(at: index &* width) }
      return startsCharacter(at: Int(starts[index])) && startsCharacter(at: Int(starts[index]) &- gap)
    }
  }

  @inline(__always) private func startsCharacter(at offset: Int) -> Bool {
    offset >= bytes.count || !UTF8.isContinuation(bytes[offset])
  }
}

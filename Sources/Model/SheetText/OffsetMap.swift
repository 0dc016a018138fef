import SheetBase

/// Turns offsets in one text into offsets in another that has a character for each of its characters.
/// They differ where lower case is shorter or longer in UTF-8, as for ẞ and Ⱥ.
package struct OffsetMap {
  private let source: Bytes
  private let target: Bytes
  private var sourceOffset: Int = 0
  private var targetOffset: Int = 0

  package init(from source: Bytes, to target: Bytes) {
    self.source = source
    self.target = target
  }

  /// Returns the offset in the target. It never goes back.
  package mutating func advance(to offset: Int) -> Int {
    while sourceOffset < min(offset, source.count), targetOffset < target.count {
      sourceOffset += source.scalar(at: sourceOffset)?.length ?? 1
      targetOffset += target.scalar(at: targetOffset)?.length ?? 1
    }
    return targetOffset
  }
}

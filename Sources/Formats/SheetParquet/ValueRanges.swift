import SheetBase
import SheetColumns
import SheetTable
import SheetValues

/// Tells from a file's statistics that some rows have no value within a scan's bounds.
struct ValueRanges {
  /// The codes of the orders that are those of the values themselves: the type's own, and that of IEEE 754.
  private static let naturalOrders: Set<Int> = [1, 2]
  /// Before Arrow 4, it compared the bytes of a decimal as if each had a sign.
  private static let writerOfBadDecimals: String = "parquet-cpp version"

  private let file: ParquetFile
  private let column: StoredColumn
  private let leaf: Leaf
  private let type: ValueType

  /// Nil for a column whose statistics say nothing of the order of `type`.
  init?(of column: StoredColumn, in file: ParquetFile, readAs type: ValueType) {
    guard let leaf = column.leaf, type.kind == column.kind, type.kind != .text else { return nil }
    guard leaf.storage != .int96, leaf.storage != .binary, !leaf.isMisannotated else { return nil }
    self.file = file
    self.column = column
    self.leaf = leaf
    self.type = type
  }

  /// `rows` lie in one row group.
  func excludes(_ keys: ClosedRange<UInt64>, from rows: Range<Int>) throws -> Bool {
    let group = file.group(ofRow: rows.lowerBound)
    guard case .success(let chunk) = file.chunk(of: leaf, in: column, group: group) else { return false }
    if excludes(keys, by: chunk.metadata.statistics) { return true }
    let start = file.groupStarts[group]
    let found = try chunk.places(of: rows.lowerBound - start..<rows.upperBound - start)
    return found.failure == nil && found.places.allSatisfy { excludes(keys, by: $0.statistics) }
  }

  private func excludes(_ keys: ClosedRange<UInt64>, by statistics: Statistics?) -> Bool {
    // A NaN has no key. It may have spoilt the other extreme too, so both are needed.
    guard let extremes = statistics.flatMap(trustedExtremes), let least = key(of: extremes.least),
      let greatest = key(of: extremes.greatest), least <= greatest
    else { return false }
    return !keys.overlaps(least...greatest)
  }

  private func trustedExtremes(in statistics: Statistics) -> Statistics.Extremes? {
    let isStoredAsBytes = leaf.storage == .fixed
    if isStoredAsBytes, file.footer.writer.hasPrefix(Self.writerOfBadDecimals) { return nil }
    let order = file.footer.columnOrders[ifPresent: leaf.index]
    if let order, Self.naturalOrders.contains(order), statistics.extremes.least != nil { return statistics.extremes }
    return isStoredAsBytes || leaf.type == .unsigned ? nil : statistics.signedExtremes
  }

  /// By way of its text, so that it is the very key that a filter would give the cell.
  private func key(of value: [UInt8]?) -> UInt64? {
    guard let value, value.count == leaf.width else { return nil }
    let text = Buffer<UInt8>()
    value.withUnsafeBufferPointer { leaf.type.spell($0, to: text) }
    return withExtendedLifetime(text) { type.key(text.contents)?.bits }
  }
}

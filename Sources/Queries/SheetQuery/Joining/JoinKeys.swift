import SheetBase
import SheetPlatform
import SheetTable
import SheetValues
import SheetWork

/// The columns by which rows of two tables are matched, each with the type by which its values are then read.
package struct JoinKeys: Sendable {
  package typealias Pair = (ours: ColumnID, theirs: ColumnID)

  package private(set) var ours: [RowIdentities.Key] = []
  package private(set) var theirs: [RowIdentities.Key] = []

  /// It reads a column whose sample leaves its type open, but does not wait for the end of a pipe to do so.
  package init(_ pairs: [Pair], ours: inout ColumnTypes, theirs: inout ColumnTypes, _ work: WorkHandle) throws {
    try ours.schema.checkUsable(pairs.map(\.ours))
    try theirs.schema.checkUsable(pairs.map(\.theirs))
    if !ours.table.extent.isOpenPipe {
      try ours.settle(pairs.map(\.ours).filter { ours.guess($0).basis != .seen }, work)
    }
    try theirs.settle(pairs.map(\.theirs), work)
    for pair in pairs {
      guard let types = Self.types(ours.guess(pair.ours), theirs.guess(pair.theirs)) else {
        let (left, right) = (ours.schema[pair.ours].name.abridged, theirs.schema[pair.theirs].name.abridged)
        throw Failure(
          "'\(left)' is of the type \(ours[pair.ours].kind), and the other table's '\(right)' of the type "
            + "\(theirs[pair.theirs].kind), so no rows would match")
      }
      self.ours.append(RowIdentities.Key(pair.ours, type: types.ours))
      self.theirs.append(RowIdentities.Key(pair.theirs, type: types.theirs))
    }
  }

  /// Beside a typed column, a text is read as that type where it can be, unless it is a code such as `007`.
  /// Nil where the two have no value in common.
  static func types(_ ours: TypeGuess, _ theirs: TypeGuess) -> (ours: ValueType, theirs: ValueType)? {
    guard ours.type.kind != theirs.type.kind else { return (ours.type, theirs.type) }
    guard ours.exampleOfCode == nil, theirs.exampleOfCode == nil else { return (.text, .text) }
    func read(_ text: ValueType, as other: ValueType) -> ValueType {
      var type = text
      type.kind = other.kind
      type.spelling.mayHaveCodes = true
      return type
    }
    if ours.type.kind == .text || ours.basis == .nothing { return (read(ours.type, as: theirs.type), theirs.type) }
    if theirs.type.kind == .text || theirs.basis == .nothing { return (ours.type, read(theirs.type, as: ours.type)) }
    return nil
  }
}

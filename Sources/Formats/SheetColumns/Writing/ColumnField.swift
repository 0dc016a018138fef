import SheetBase

/// The type of a column that is to be written, or of a part of its values. Any value may be null.
package struct ColumnField: Sendable {
  package enum Kind: Equatable, Sendable {
    /// One byte each.
    case boolean
    case integer, float
    /// An `Int128`, to be divided by ten to the power of `places`.
    case decimal(digits: Int, places: Int)
    /// An `Int32` of days since 1970.
    case date
    /// Microseconds since midnight.
    case time
    /// With no zone, it is what a clock showed somewhere.
    case timestamp(Clock.Unit, zone: String?)
    case text, bytes
    /// Its one child is the element.
    case list
    case object
  }

  package let name: String
  package let kind: Kind
  package let children: [ColumnField]
  package var metadata: [String: String] = [:]

  package init(_ name: String, _ kind: Kind, children: [ColumnField] = []) {
    self.name = name
    self.kind = kind
    self.children = children
  }

  /// The bytes of one value; 0 where that varies, or it has none of its own.
  package var width: Int {
    switch kind {
    case .boolean: 1
    case .date: 4
    case .integer, .float, .time, .timestamp: 8
    case .decimal: 16
    case .text, .bytes, .list, .object: 0
    }
  }
}

/// A format that holds a table as groups of rows, each of them column by column.
package protocol ColumnFile: Sendable {
  /// What the end of the file has to say of one group.
  associatedtype Summary: Sendable

  init(_ fields: [ColumnField])
  var opening: [UInt8] { get }
  /// It may be called for several groups at once.
  func encode(_ arrays: [ColumnArray], into output: Buffer<UInt8>) throws -> Summary
  func closing(_ groups: [(offset: Int, summary: Summary)]) -> [UInt8]
}

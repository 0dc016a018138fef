import SheetBase
import SheetValues

/// What a cell of a typed table holds, as JSON would class it.
package struct CellForm: Equatable, Sendable, BitwiseCopyable {
  package enum Kind: UInt8, Sendable, BitwiseCopyable {
    /// Dates too.
    case text
    /// Its text is as `append(textOrHex:)` spells them.
    case bytes
    /// Its text is a number as JSON spells one, or else `NaN` or an infinity.
    case number
    /// Its text is `true` or `false`.
    case boolean
    /// Its text is a list or an object, as compact JSON.
    case nested
    case null
    /// The record lacks the key.
    case absent
  }

  package var kind: Kind
  /// Of a null or an absent cell, how many of the objects on its column's `path` are there. The next is the one
  /// that is null or absent: `{"a": null}` has 0 for the column `a.b`, and `{"a": {"b": null}}` has 1 or more.
  package var depth: UInt8

  package init(_ kind: Kind, depth: UInt8 = .max) {
    self.kind = kind
    self.depth = depth
  }

  /// For a cell of a text that is put among typed ones.
  package init(ofText text: Bytes, in kind: ValueType.Kind) {
    let isBoolean = kind == .boolean && (text.equals(Bytes(literal: "true")) || text.equals(Bytes(literal: "false")))
    if text.isEmpty {
      self.init(.null)
    } else if kind == .number, text.isJSONNumber {
      self.init(.number)
    } else {
      self.init(isBoolean ? .boolean : .text)
    }
  }

  package var hasValue: Bool { kind != .null && kind != .absent }
}

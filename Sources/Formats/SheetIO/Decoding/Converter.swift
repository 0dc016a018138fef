import SheetBase

/// Turns one stream of bytes into another, however the input is cut into pieces.
package protocol Converter: AnyObject {
  typealias Emit = (Bytes) throws -> Void

  /// Takes all of `input`, and keeps what it cannot convert yet.
  func convert(_ input: Bytes, emit: Emit) throws
  func finish(emit: Emit) throws
  var notices: [Notice] { get }
  /// Whether it has come to the end of its own part of the input, and wants no more.
  var isSatisfied: Bool { get }
}

extension Converter {
  package var notices: [Notice] { [] }
  package var isSatisfied: Bool { false }
}

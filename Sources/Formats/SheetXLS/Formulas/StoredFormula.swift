import SheetBase

/// A formula as BIFF5 and BIFF8 store it: tokens in postfix order, and then the data that some of them have.
struct StoredFormula {
  /// Stands for one that cannot be spelled, so that its cell does not pass for a typed value.
  static let unreadable: String = "?"

  let tokens: Bytes
  let extras: Fields
  /// Whether it serves many cells, and so states distances where it names other sheets too.
  private(set) var isShared: Bool = false

  /// `skipped` bytes lie before it.
  init(from fields: inout Fields, after skipped: Int) throws {
    try fields.skip(skipped)
    tokens = try fields.take(fields.word())
    extras = fields
  }

  /// From the record of a shared formula or of an array formula.
  init(common record: Record) throws {
    var fields = record.fields
    let rangeAndFlagsSize = record.kind == .sharedFormula ? 8 : 12
    try self.init(from: &fields, after: rangeAndFlagsSize)
    isShared = record.kind == .sharedFormula
  }

  /// Those of conditional formats and of names are shared.
  init(tokens: Bytes, extras: Bytes = .none, isShared: Bool = true) {
    self.tokens = tokens
    self.extras = Fields(extras)
    self.isShared = isShared
  }

  /// The cell whose shared or array formula this one only points at.
  var master: Place? {
    var fields = Fields(tokens)
    guard (try? fields.byte()) == Token.sharedFormula.rawValue else { return nil }
    return try? Place(from: &fields)
  }
}

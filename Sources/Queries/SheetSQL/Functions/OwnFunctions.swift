import SheetBase
import SheetPlatform
import SheetQuery
import SheetSQLite
import SheetValues

/// Gives a connection what SQLite lacks: exact sums, the collations of dates and booleans, and on first use the
/// functions and figures of expressions.
struct OwnFunctions {
  /// Gives 1 or 0 for a word such as Yes.
  static let truth: String = "sheetview_truth"
  /// Gives a date as SQLite's own functions read it, and NULL for any other text.
  static let date: String = "sheetview_date"
  static let collationOfTruths: String = "sheetview_truth"

  let connection: Connection
  let longNumbers: LongNumbers
  let matching: TextPattern.Options
  let zone: TimeZone?

  func defineBasics() throws {
    let sums: [String: RunningSum.Function] = ["sum": .sum, "total": .total, "avg": .mean, "mean": .mean]
    for (name, function) in sums {
      try connection.defineAggregate(name, argumentCount: 1) { [longNumbers] in
        RunningSum(function, longNumbers: longNumbers)
      }
    }
    try connection.define(
      ExactArithmetic.name, argumentCount: nil, ExactArithmetic(longNumbers: longNumbers, zone: zone).compute)
    try connection.define(Self.truth, argumentCount: 1) { call in
      guard call[0].storageClass == .text else { return call.give(call[0]) }
      if let isTrue = Word.truth(call[0].text) { call.give(Int64(isTrue ? 1 : 0)) }
    }
    try connection.define(Self.date, argumentCount: 1) { call in
      guard call[0].storageClass == .text else { return call.give(call[0]) }
      guard var moment = Moment(iso: call[0].text) else { return }
      guard moment.isMonth else { return call.give(call[0]) }
      moment.isMonth = false
      moment.inSQL.withBytes(call.give(text:))
    }
    try connection.defineCollation(InstantOrder.name, InstantOrder(zone: zone).compare)
    try connection.defineCollation(Self.collationOfTruths) { Self.wordOfTruth($0).compare(Self.wordOfTruth($1)) }
  }

  /// The same for all words that mean one truth. Any other text stays as it is.
  static func wordOfTruth(_ text: Bytes) -> Bytes {
    Word.truth(text).map { Bytes(literal: $0 ? "true" : "false") } ?? text
  }

  /// False where there is none of that name.
  func define(_ name: String) throws -> Bool {
    switch name.lowercased() {
    case "regexp": try defineRegexp()
    case "if": try connection.define(name, argumentCount: 3) { $0.give($0[$0[0].float != 0 ? 1 : 2]) }
    case "currency":
      throw Failure(
        "SQL has amounts without their currencies; --add 'c = currency(x)' --then gives it a column of them")
    default:
      if let figure = Aggregate.Function.named(name) {
        try connection.defineAggregate(name, argumentCount: figure.isPercentile ? 2 : 1) { [longNumbers] in
          HeldFigure(figure, longNumbers: longNumbers)
        }
      } else {
        guard let function = Function.named(name) else { return false }
        try define(function)
      }
    }
    return true
  }

  private func define(_ function: Function) throws {
    let single = SingleCall(of: function, matching: matching, zone: zone)
    var spellings: [Buffer<UInt8>] = []
    try connection.define(function.name, argumentCount: nil) { [longNumbers] call in
      while spellings.count < call.count { spellings.append(Buffer()) }
      let arguments: [SingleCall.Value] = (0..<call.count).map { index in
        let storage = call[index].storageClass
        let text = spellings[index]
        text.count = 0
        text.append(call[index], longNumbers: longNumbers)
        guard storage == .text || storage == .blob else { return (storage == .null ? nil : .number, text.contents) }
        return (Moment(iso: text.contents) == nil ? .text : .date, text.contents)
      }
      let (kind, text) = try single.result(for: arguments)
      switch kind {
      case nil: break
      case .number: call.give(plainNumber: text, longNumbers: longNumbers)
      case .boolean: call.give(Int64(Word.truth(text) == true ? 1 : 0))
      case .date: text.string.replacing("T", with: " ").withBytes(call.give(text:))
      case .text: call.give(text: text)
      }
    }
  }

  /// `x REGEXP y` calls `regexp(y, x)`.
  private func defineRegexp() throws {
    var last: (pattern: [UInt8], matcher: Matcher)?
    let text = Buffer<UInt8>()
    try connection.define("regexp", argumentCount: 2) { [matching] call in
      guard call[0].storageClass != .null, call[1].storageClass != .null else { return }
      let pattern = call[0].text
      if !(last?.pattern.elementsEqual(pattern) ?? false) {
        last = (Array(pattern), Matcher(try TextPattern(pattern.string, options: matching.ofFunctions)))
      }
      text.count = 0
      text.append(call[1].text)
      call.give(Int64(try last?.matcher.matches(text.contents) == true ? 1 : 0))
    }
  }
}

extension Buffer<UInt8> {
  /// Plainly; nothing for NULL.
  func append(_ value: ValueReference, longNumbers: LongNumbers) {
    switch value.storageClass {
    case .null: break
    case .integer: append(decimal: value.integer, places: 0)
    case .float:
      if let long = longNumbers.spelling(of: value.float) { append(long) } else { append(float: value.float) }
    case .text, .blob: append(value.text)
    }
  }
}

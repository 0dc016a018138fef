import SheetBase
import SheetViewer

/// What follows `ESC [`: numbers, and a final byte that says what they mean, as in `1;2A` for Shift-Up.
struct ControlSequence {
  typealias Token = InputDecoder.Token

  static let keysByLetter: [Unicode.Scalar: Key.Name] = [
    "A": .up, "B": .down, "C": .right, "D": .left, "H": .home, "F": .end, "P": .f1, "M": .enter,
  ]
  /// For the sequences that end in `~`.
  private static let keysByNumber: [Int: Key.Name] = [
    1: .home, 7: .home, 4: .end, 8: .end, 3: .delete, 5: .pageUp, 6: .pageDown, 11: .f1,
  ]
  private static let parameterBytes: ClosedRange<UInt8> = UInt8(ascii: " ")...UInt8(ascii: "?")
  private static let mostDigits: Int = 9
  private static let shiftModifier: Int = 2
  private static let pasteStart: Int = 200
  private static let pasteEnd: String = "\u{1B}[201~"

  private let parameters: ArraySlice<UInt8>
  private let numbers: [Int]
  private let finalByte: UInt8
  /// The input after the final byte, of which a paste or an old mouse report takes some.
  private let following: ArraySlice<UInt8>

  /// Nil until the final byte has come.
  init?(_ body: ArraySlice<UInt8>) {
    guard let finalIndex = body.firstIndex(where: { !Self.parameterBytes.contains($0) }) else { return nil }
    parameters = body[..<finalIndex]
    finalByte = body[finalIndex]
    following = body[(finalIndex + 1)...]
    let digitRuns = parameters.split { !$0.isDigit }
    numbers = digitRuns.compactMap { Int(String(decoding: $0.prefix(Self.mostDigits), as: UTF8.self)) }
  }

  /// Nil where more bytes are needed.
  var token: Token? {
    if parameters.first == UInt8(ascii: "<"), let report = MouseReport(numbers) {
      let isRelease = finalByte != "M"
      return Token(length: length, event: isRelease ? nil : report.event)
    }
    if finalByte == "M", parameters.isEmpty { return oldMouseReport }
    if finalByte == "~", numbers == [Self.pasteStart] { return paste }
    return Token(length: length, event: key.map(Event.key))
  }

  private var length: Int { parameters.count + 1 }

  /// Each of its numbers is one byte, counted from the space.
  private var oldMouseReport: Token? {
    let numbers = following.prefix(MouseReport.numberCount).map { Int($0) - Int(UInt8.space) }
    guard let report = MouseReport(numbers) else { return nil }
    return Token(length: length + numbers.count, event: report.event)
  }

  private var paste: Token? {
    guard let end = following.firstRange(of: Self.pasteEnd.utf8) else { return nil }
    let text = following[..<end.lowerBound]
    return Token(length: length + text.count + end.count, event: .paste(String(decoding: text, as: UTF8.self)))
  }

  private var key: Key? {
    if finalByte == "Z" { return .shifted(.tab) }
    guard let keyName else { return nil }
    let isShifted = numbers.count == 2 && numbers[1] == Self.shiftModifier
    return isShifted ? .shifted(keyName) : .named(keyName)
  }

  private var keyName: Key.Name? {
    guard finalByte == "~" else { return Self.keysByLetter[Unicode.Scalar(finalByte)] }
    return numbers.first.flatMap { Self.keysByNumber[$0] }
  }
}

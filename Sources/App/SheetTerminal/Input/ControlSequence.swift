import SheetBase
import SheetKeys

/// What follows `ESC [`: numbers, and a final byte that says what they mean, as in `1;2A` for Shift-Up.
struct ControlSequence {
  typealias Token = InputDecoder.Token

  static let keysByLetter: [Unicode.Scalar: Key.Name] = [
    "A": .up, "B": .down, "C": .right, "D": .left, "H": .home, "F": .end, "M": .enter,
    "P": .f1, "Q": .f2, "R": .f3, "S": .f4,
  ]
  /// With Shift after `ESC [`, and with Ctrl after `ESC O`.
  static let rxvtArrows: [Unicode.Scalar: Key.Name] = ["a": .up, "b": .down, "c": .right, "d": .left]
  /// What ends a key's number. In place of `~`, rxvt has `$` for Shift, `^` for Ctrl and `@` for both.
  private static let numberEndings: [Unicode.Scalar] = ["~", "$", "^", "@"]
  private static let keysByNumber: [Int: Key.Name] = [
    1: .home, 7: .home, 4: .end, 8: .end, 3: .delete, 5: .pageUp, 6: .pageDown,
    11: .f1, 12: .f2, 13: .f3, 14: .f4, 15: .f5, 17: .f6, 18: .f7, 19: .f8, 20: .f9, 21: .f10, 23: .f11, 24: .f12,
  ]
  private static let parameterBytes: ClosedRange<UInt8> = UInt8(ascii: " ")...UInt8(ascii: "?")
  private static let mostDigits: Int = 9
  private static let shiftModifier: Int = 2
  private static let controlModifier: Int = 5
  private static let pasteStart: Int = 200
  static let pasteOpening: String = "\u{1B}[\(pasteStart)~"
  private static let pasteEnd: String = "\u{1B}[201~"

  private let parameters: ArraySlice<UInt8>
  private let numbers: [Int]
  private let finalByte: UInt8
  /// The input after the final byte, of which a paste or an old mouse report takes some.
  private let following: ArraySlice<UInt8>

  /// Nil until the final byte has come.
  init?(_ body: ArraySlice<UInt8>) {
    guard let finalIndex = Self.finalIndex(in: body) else { return nil }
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

  /// Whether it is the answer to `EscapeSequence.askForDeviceAttributes`.
  var isDeviceAttributes: Bool { parameters.first == "?" && finalByte == "c" }

  private static func finalIndex(in body: ArraySlice<UInt8>) -> Int? {
    // By the standard a `$` ends nothing, so it would swallow the key after rxvt's.
    let digits = body.prefix(while: \.isDigit)
    let isShiftedInRxvt = !digits.isEmpty && body.dropFirst(digits.count).first == "$"
    if isShiftedInRxvt { return digits.endIndex }
    return body.firstIndex { !parameterBytes.contains($0) }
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
    if parameters.isEmpty, let arrow = Self.rxvtArrows[Unicode.Scalar(finalByte)] { return .shifted(arrow) }
    guard let keyName else { return nil }
    let modifier = numbers.count == 2 ? numbers[1] : nil
    if modifier == Self.shiftModifier || finalByte == "$" { return .shifted(keyName) }
    return modifier == Self.controlModifier || finalByte == "^" ? .controlled(keyName) : .named(keyName)
  }

  private var keyName: Key.Name? {
    let ending = Unicode.Scalar(finalByte)
    guard Self.numberEndings.contains(ending) else { return Self.keysByLetter[ending] }
    return numbers.first.flatMap { Self.keysByNumber[$0] }
  }
}

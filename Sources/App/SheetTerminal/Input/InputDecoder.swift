import SheetBase
import SheetKeys
import SheetOptions
import SheetText

/// Turns a terminal's bytes into events. It holds a sequence back until all of it has come.
package struct InputDecoder {
  /// A run of bytes that belong together.
  struct Token {
    var length: Int
    /// Nil for bytes that mean nothing to the viewer.
    var event: Event?
  }

  /// A lone escape is most likely the Esc key, which must not feel slow.
  private static let patienceAfterOneByte: Double = 0.025
  private static let patienceWithinSequence: Double = 0.5
  /// The rest of a paste would be taken for keys, so it is worth waiting for over a line that stalls.
  private static let patienceWithinPaste: Double = 30
  /// The escape, and the byte that says what kind of sequence follows.
  private static let introducerLength: Int = 2
  private static let longestCharacter: Int = 4

  /// What the terminal has answered about its background.
  package private(set) var theme: Settings.Theme?
  /// Whether the terminal has said what kind it is, which is the last thing that it is asked.
  private(set) var hasDeviceAttributes: Bool = false
  private var pending: [UInt8] = []
  /// The terminal's own sequences, for those that do not follow xterm.
  private let known: [(bytes: [UInt8], key: Key)]

  package init(known: [(bytes: [UInt8], key: Key)] = []) {
    self.known = known.filter { $0.bytes.count > 1 && $0.bytes[0] == ControlCode.escape }
  }

  /// How long to wait for the rest of a sequence, in seconds; nil where none is begun.
  var patience: Double? {
    guard !pending.isEmpty else { return nil }
    if pending.starts(with: ControlSequence.pasteOpening.utf8) { return Self.patienceWithinPaste }
    return pending.count == 1 ? Self.patienceAfterOneByte : Self.patienceWithinSequence
  }

  /// With `isFinal`, no more is coming soon: a lone escape is then the Esc key.
  package mutating func decode(_ bytes: some Sequence<UInt8>, isFinal: Bool = false) -> [Event] {
    pending += bytes
    var events: [Event] = []
    var rest = pending[...]
    while let token = firstToken(in: rest) {
      if let event = token.event { events.append(event) }
      rest = rest.dropFirst(token.length)
    }
    if isFinal {
      events += Self.keys(inUnfinished: rest)
      rest = []
    }
    pending = Array(rest)
    return events
  }

  /// An escape alone, or with one more byte as in Esc and then `]`, was typed after all. Anything longer is dropped.
  private static func keys(inUnfinished bytes: ArraySlice<UInt8>) -> [Event] {
    guard bytes.first == ControlCode.escape, bytes.count <= introducerLength else { return [] }
    let characters = bytes.dropFirst().map { Character(Unicode.Scalar($0)) }
    return [.key(.named(.escape))] + characters.map { .key(.character($0)) }
  }

  /// Nil where more bytes are needed, as in each of the functions that it calls.
  private mutating func firstToken(in bytes: ArraySlice<UInt8>) -> Token? {
    guard let lead = bytes.first else { return nil }
    if lead == ControlCode.escape { return escapeSequence(in: bytes) }
    if ControlCode.includes(lead) { return Token(length: 1, event: Key(controlCode: lead).map(Event.key)) }
    return Self.character(in: bytes, lead: lead)
  }

  private static func character(in bytes: ArraySlice<UInt8>, lead: UInt8) -> Token? {
    // The first byte of a UTF-8 character starts with a 1 for each of its bytes, unless it is the only one.
    let length = (~lead).leadingZeroBitCount.clamped(1, longestCharacter)
    guard bytes.count >= length else { return nil }
    let decoded = bytes.prefix(length).withUnsafeBufferPointer { $0.scalar(at: 0) }
    guard let decoded, let scalar = Unicode.Scalar(decoded.value) else { return Token(length: 1) }
    return Token(length: length, event: .key(.character(Character(scalar))))
  }

  private mutating func escapeSequence(in bytes: ArraySlice<UInt8>) -> Token? {
    if let sequence = known.first(where: { bytes.starts(with: $0.bytes) }) {
      return Token(length: sequence.bytes.count, event: .key(sequence.key))
    }
    guard let kind = bytes.dropFirst().first else { return nil }
    let body = bytes.dropFirst(Self.introducerLength)
    let mayBeReport = body.first?.isDigit ?? true
    var token: Token?
    switch Unicode.Scalar(kind) {
    // Alt-Backspace takes a word, as in a shell.
    case "\u{7F}", "\u{8}": token = Token(length: 0, event: .key(.control("w")))
    case "[" where body.first == "[": token = Self.functionKeyOfConsole(in: body)
    case "[": token = takeControlSequence(in: body)
    case "O": token = KeypadSequence.token(in: body)
    case "]" where mayBeReport: token = takeColourReport(in: body)
    default: return Token(length: 1, event: .key(.named(.escape)))
    }
    token?.length += Self.introducerLength
    return token
  }

  /// The Linux console has `ESC [ [ A` to `ESC [ [ E` for F1 to F5.
  private static func functionKeyOfConsole(in body: ArraySlice<UInt8>) -> Token? {
    guard let letter = body.dropFirst().first else { return nil }
    let keys: [Unicode.Scalar: Key.Name] = ["A": .f1, "B": .f2, "C": .f3, "D": .f4, "E": .f5]
    return Token(length: 2, event: keys[Unicode.Scalar(letter)].map { .key(.named($0)) })
  }

  private mutating func takeControlSequence(in body: ArraySlice<UInt8>) -> Token? {
    guard let sequence = ControlSequence(body) else { return nil }
    if sequence.isDeviceAttributes { hasDeviceAttributes = true }
    return sequence.token
  }

  private mutating func takeColourReport(in body: ArraySlice<UInt8>) -> Token? {
    guard let report = ColourReport(body) else { return nil }
    if let reported = report.theme { theme = reported }
    return Token(length: report.length)
  }
}

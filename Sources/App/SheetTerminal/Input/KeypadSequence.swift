import SheetBase
import SheetKeys

/// What follows `ESC O`: a key of the keypad or an arrow in application mode, which ncurses turns on.
enum KeypadSequence {
  private static let characters: [Unicode.Scalar: Character] = [
    "p": "0", "q": "1", "r": "2", "s": "3", "t": "4", "u": "5", "v": "6", "w": "7", "x": "8", "y": "9",
    "j": "*", "k": "+", "l": ",", "m": "-", "n": ".", "o": "/", "X": "=",
  ]

  /// Nil where more bytes are needed.
  static func token(in body: ArraySlice<UInt8>) -> InputDecoder.Token? {
    // Some terminals put the number of a modifier before the letter.
    let modifier = body.prefix { $0.isDigit || $0 == ";" }
    guard let letter = body.dropFirst(modifier.count).first else { return nil }
    let key = key(for: Unicode.Scalar(letter))
    return InputDecoder.Token(length: modifier.count + 1, event: key.map(Event.key))
  }

  private static func key(for letter: Unicode.Scalar) -> Key? {
    if let character = characters[letter] { return .character(character) }
    return ControlSequence.keysByLetter[letter].map(Key.named) ?? ControlSequence.rxvtArrows[letter].map(Key.controlled)
  }
}

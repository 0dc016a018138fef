import SheetBase
import SheetPlatform

/// A key press, whatever bytes the terminal sent for it.
package enum Key: Hashable, Sendable {
  package enum Name: String, CaseIterable, Sendable {
    case up, down, left, right, home, end, pageUp, pageDown, enter, tab, backspace, delete
    case f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12
    case escape = "esc"
  }

  case character(Character)
  /// With a small letter.
  case control(Character)
  case named(Name)
  case shifted(Name)
  case controlled(Name)

  private static let aliases: [String: Key] = [
    "lt": .character("<"), "gt": .character(">"), "space": .character(" "), "bar": .character("|"),
    "bslash": .character("\\"), "cr": .named(.enter), "return": .named(.enter), "escape": .named(.escape),
    "bs": .named(.backspace), "del": .named(.delete), "pgup": .named(.pageUp), "pgdn": .named(.pageDown),
    "c-[": .named(.escape), "c-m": .named(.enter), "c-j": .named(.enter), "c-i": .named(.tab),
    "c-h": .named(.backspace),
  ]

  /// What a terminal means by this ASCII control code.
  package init?(controlCode code: UInt8) {
    let scalar = Unicode.Scalar(code)
    switch scalar {
    case "\t": self = .named(.tab)
    case "\n", "\r": self = .named(.enter)
    case "\u{1B}": self = .named(.escape)
    case "\u{8}", "\u{7F}": self = .named(.backspace)
    case "\u{1}"..."\u{1A}": self = .control(Character(Unicode.Scalar(code - 1 + UInt8(ascii: "a"))))
    default: return nil
    }
  }

  /// Keys in Vim's notation, as in `jj<Right>/oslo<Enter>`. A `<` that starts no name stands for itself.
  package static func sequence(_ notation: String) throws -> [Key] {
    var keys: [Key] = []
    var rest = notation[...]
    while let character = rest.popFirst() {
      let name = rest.prefix { $0.isLetter || $0.isNumber || $0 == "-" || $0 == "[" }
      let isName = name.first?.isLetter ?? false
      guard character == "<", isName, rest.dropFirst(name.count).first == ">" else {
        keys.append(character.utf8.first.flatMap(Key.init(controlCode:)) ?? .character(character))
        continue
      }
      guard let key = named(name.lowercased()) else {
        throw Failure("unknown key <\(String(name).abridged)>; write <lt> for a plain <")
      }
      keys.append(key)
      rest = rest.dropFirst(name.count + 1)
    }
    return keys
  }

  /// As the help shows it.
  package var label: String {
    switch self {
    case .character(" "): "Space"
    case .character(let character): String(character)
    case .control(let letter): "^" + letter.uppercased()
    case .named(let name):
      [.up: "↑", .down: "↓", .left: "←", .right: "→"][name] ?? name.rawValue.prefix(1).uppercased()
        + name.rawValue.dropFirst()
    case .shifted(let name): "Shift-" + Key.named(name).label
    case .controlled(let name): "^" + Key.named(name).label
    }
  }

  private static func named(_ name: String) -> Key? {
    if let key = aliases[name] ?? Name.allCases.first(where: { $0.rawValue.lowercased() == name }).map(Key.named) {
      return key
    }
    if name.hasPrefix("s-"), case .named(let plain) = named(String(name.dropFirst(2))) { return .shifted(plain) }
    if name.hasPrefix("c-"), case .named(let plain) = named(String(name.dropFirst(2))) { return .controlled(plain) }
    guard name.hasPrefix("c-"), name.utf8.count == 3, let letter = name.last, letter.isLetter else { return nil }
    return .control(letter)
  }
}

extension [Key] {
  /// As the help shows keys that are typed one after the other.
  package var label: String {
    let labels = map(\.label)
    return labels.joined(separator: labels.allSatisfy { $0.count == 1 } ? "" : "·")
  }
}

/// Anything that the user does.
package enum Event: Equatable, Sendable {
  package enum Mouse: Sendable { case press, drag, wheelUp, wheelDown, wheelLeft, wheelRight }

  case key(Key)
  case mouse(Mouse, x: Int, y: Int)
  /// Pasted text, which is never taken for keys.
  case paste(String)
}

/// A line being typed at the bottom of the screen.
package struct Prompt {
  /// The raw values are stored in the history.
  package enum Kind: String, Sendable {
    case command, find, filter, column
    case commandPalette = "palette"
    case addition = "add"
    /// What a command has asked for.
    case answer

    fileprivate var label: String {
      switch self {
      case .command: ":"
      case .find: "/"
      case .filter: "&"
      case .column: "column: "
      case .addition: "add: "
      case .commandPalette: "do: "
      case .answer: ""
      }
    }
  }

  /// What Tab may put in place of the last `length` characters before the caret.
  package struct Completions {
    package var length: Int = 0
    package var options: [String] = []
  }

  /// What a command wants to know.
  package struct Request {
    package enum Offers {
      case nothing, paths
      case columns([String])
    }

    let label: String
    let offers: Offers

    package init(_ label: String, offers: Offers = .nothing) {
      self.label = label
      self.offers = offers
    }
  }

  package let kind: Kind
  package var request: Request?
  package private(set) var characters: [Character] = []
  package var caret: Int = 0
  /// Why the text was refused, until it is edited.
  package var fault: String?
  /// Which of the palette's matches Enter would run.
  package var choice: Int = 0
  /// The completions that Tab is going through, and which is in place.
  package private(set) var cycle: (options: [String], index: Int)?
  private let history: [String]
  private var recalled: Int
  private var draft: [Character] = []

  package init(_ kind: Kind, text: String = "", history: [String]) {
    self.kind = kind
    self.history = history
    recalled = history.count
    insert(text)
  }

  package var label: String { request.map { $0.label + ": " } ?? kind.label }
  package var text: String { String(characters) }
  package var textBeforeCaret: String { String(characters[..<caret]) }

  package mutating func insert(_ text: String) { replace(caret..<caret, with: text) }

  package mutating func edit(_ key: Key) {
    switch key {
    case .character(let character): insert(String(character))
    case .named(.backspace): replace(max(0, caret - 1)..<caret, with: "")
    case .named(.delete), .control("d"): replace(caret..<min(characters.count, caret + 1), with: "")
    case .named(.left), .control("b"): caret = max(0, caret - 1)
    case .named(.right), .control("f"): caret = min(characters.count, caret + 1)
    case .named(.home), .control("a"): caret = 0
    case .named(.end), .control("e"): caret = characters.count
    case .control("u"): replace(0..<caret, with: "")
    case .control("k"): replace(caret..<characters.count, with: "")
    case .control("w"): replace(startOfWord..<caret, with: "")
    case .controlled(.left): caret = startOfWord
    case .controlled(.right):
      caret = characters[caret...].drop(while: \.isWhitespace).drop { !$0.isWhitespace }.startIndex
    case .named(.up), .control("p"): recall(recalled - 1)
    case .named(.down), .control("n"): recall(recalled + 1)
    default: break
    }
    cycle = nil
  }

  /// Puts in the next completion, or the previous one for a negative `step`.
  package mutating func complete(_ found: Completions, step: Int) {
    let options = cycle?.options ?? found.options
    guard !options.isEmpty else { return }
    let beforeFirstStep = step > 0 ? -1 : 0
    let index = ((cycle?.index ?? beforeFirstStep) + step + options.count) % options.count
    let replacedLength = cycle.map { options[$0.index].count } ?? found.length
    replace(max(0, caret - replacedLength)..<caret, with: options[index])
    cycle = options.count > 1 ? (options, index) : nil
  }

  private var startOfWord: Int {
    characters[..<caret].reversed().drop(while: \.isWhitespace).drop { !$0.isWhitespace }.count
  }

  private mutating func replace(_ range: Range<Int>, with text: String) {
    characters.replaceSubrange(range, with: text)
    caret = range.lowerBound + text.count
    fault = nil
    choice = 0
    cycle = nil
  }

  private mutating func recall(_ index: Int) {
    guard (0...history.count).contains(index) else { return }
    if recalled == history.count { draft = characters }
    recalled = index
    replace(characters.indices, with: index < history.count ? history[index] : String(draft))
  }
}

import SheetBase
import SheetStore

/// What the user is in the middle of typing: a count, a prompt, or the answer to a question.
final class InputLine {
  /// Something asked at the bottom of the screen, which one key answers.
  struct Question {
    var text: String
    var answers: [Character: () throws -> Void]
  }

  private static let highestCount: Int = 1 << 44

  private(set) var count: Int?
  private(set) var prompt: Prompt?
  private(set) var question: Question?
  /// Where the window was when the find prompt opened.
  private(set) var findOrigin: Viewport?
  private var isFindStale: Bool = false
  /// The first keys of a sequence that is bound.
  private(set) var begunKeys: [Key] = []
  /// What earlier runs have typed, and what this one has, the oldest first.
  var recalled: [History.Entry] = []
  private(set) var typed: [History.Entry] = []

  /// Returns whether the key was part of a count.
  func addToCount(_ key: Key) -> Bool {
    guard case .character(let character) = key, character.isASCII, let digit = character.wholeNumberValue else {
      return false
    }
    guard digit > 0 || count != nil else { return false }
    count = min((count ?? 0) * 10 + digit, Self.highestCount)
    return true
  }

  func begin(_ keys: [Key]) { begunKeys = keys }

  func takeBegunKeys() -> [Key] {
    defer { begunKeys = [] }
    return begunKeys
  }

  func takeCount() -> Int? { count.take() }

  func ask(_ text: String, answers: [Character: () throws -> Void]) {
    question = Question(text: text, answers: answers)
  }

  @discardableResult func takeQuestion() -> Question? { question.take() }

  func open(_ kind: Prompt.Kind, text: String = "", from viewport: Viewport) {
    prompt = Prompt(kind, text: text, history: history(of: kind))
    findOrigin = kind == .find ? viewport : nil
    isFindStale = false
  }

  /// Brings a prompt back, with the reason why its text was refused.
  func reopen(_ refused: Prompt) { prompt = refused }

  /// Returns whether the text has changed.
  @discardableResult func edit(_ change: (inout Prompt) -> Void) -> Bool {
    guard var edited = prompt else { return false }
    change(&edited)
    let hasChanged = edited.text != prompt?.text
    isFindStale = isFindStale || hasChanged
    prompt = edited
    return hasChanged
  }

  /// The text of the find prompt, if it has changed since the last call.
  func takeTextToFind() -> String? {
    guard findOrigin != nil, isFindStale else { return nil }
    isFindStale = false
    return prompt?.text
  }

  func close(remembering: Bool) {
    findOrigin = nil
    guard let closed = prompt.take(), remembering, !closed.text.isEmpty else { return }
    typed.append(History.Entry(prompt: closed.kind.rawValue, text: closed.text))
  }

  var lastFound: String? { history(of: .find).last }

  private func history(of kind: Prompt.Kind) -> [String] {
    let texts = (recalled + typed).filter { $0.prompt == kind.rawValue }.map(\.text)
    return texts.reversed().withoutRepeats().reversed()
  }
}

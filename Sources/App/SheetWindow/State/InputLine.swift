import SheetBase
import SheetKeys
import SheetStore

/// What the user is in the middle of typing: a count, a prompt, or the answer to a question.
package final class InputLine {
  /// Something asked at the bottom of the screen, which one key answers.
  package struct Question {
    package var text: String
    package var answers: [Character: () throws -> Void]
  }

  private static let highestCount: Int = 1 << 44

  package private(set) var count: Int?
  package private(set) var prompt: Prompt?
  package private(set) var question: Question?
  /// Takes the text of the last prompt that a command opened.
  package private(set) var answer: ((String) throws -> Void)?
  /// Where the window was when the find prompt opened.
  package private(set) var findOrigin: Viewport?
  private var isFindStale: Bool = false
  /// The first keys of a sequence that is bound.
  package private(set) var begunKeys: [Key] = []
  /// What earlier runs have typed, and what this one has, the oldest first.
  package var recalled: [History.Entry] = []
  package private(set) var typed: [History.Entry] = []

  /// Returns whether the key was part of a count.
  package func addToCount(_ key: Key) -> Bool {
    guard case .character(let character) = key, character.isASCII, let digit = character.wholeNumberValue else {
      return false
    }
    guard digit > 0 || count != nil else { return false }
    count = min((count ?? 0) * 10 + digit, Self.highestCount)
    return true
  }

  package func begin(_ keys: [Key]) { begunKeys = keys }

  package func takeBegunKeys() -> [Key] {
    defer { begunKeys = [] }
    return begunKeys
  }

  package func takeCount() -> Int? { count.take() }

  package func ask(_ text: String, answers: [Character: () throws -> Void]) {
    question = Question(text: text, answers: answers)
  }

  @discardableResult package func takeQuestion() -> Question? { question.take() }

  package func open(_ kind: Prompt.Kind, text: String = "") {
    prompt = Prompt(kind, text: text, history: history(of: kind))
    findOrigin = nil
    isFindStale = false
  }

  /// Opens a prompt for a command, which goes on in `answer`.
  package func request(_ request: Prompt.Request, text: String = "", answer: @escaping (String) throws -> Void) {
    open(.answer, text: text)
    prompt?.request = request
    self.answer = answer
  }

  func forgetQuestions() {
    question = nil
    answer = nil
  }

  /// Each text that is typed is looked for from `origin`, which Esc goes back to.
  package func openFind(from origin: Viewport) {
    open(.find)
    findOrigin = origin
  }

  /// Brings a prompt back, with the reason why its text was refused.
  package func reopen(_ refused: Prompt) { prompt = refused }

  /// Returns whether the text has changed.
  @discardableResult package func edit(_ change: (inout Prompt) -> Void) -> Bool {
    guard var edited = prompt else { return false }
    change(&edited)
    let hasChanged = edited.text != prompt?.text
    isFindStale = isFindStale || hasChanged
    prompt = edited
    return hasChanged
  }

  /// The text of the find prompt, if it has changed since the last call.
  package func takeTextToFind() -> String? {
    guard findOrigin != nil, isFindStale else { return nil }
    isFindStale = false
    return prompt?.text
  }

  package func close(remembering: Bool) {
    findOrigin = nil
    guard let closed = prompt.take(), remembering, !closed.text.isEmpty else { return }
    typed.append(History.Entry(prompt: closed.kind.rawValue, text: closed.text))
  }

  package var lastFound: String? { history(of: .find).last }

  private func history(of kind: Prompt.Kind) -> [String] {
    let texts = (recalled + typed).filter { $0.prompt == kind.rawValue }.map(\.text)
    return texts.reversed().withoutRepeats().reversed()
  }
}

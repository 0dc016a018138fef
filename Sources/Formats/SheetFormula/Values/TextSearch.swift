import SheetBase

/// Looks for a text as a spreadsheet does.
struct TextSearch {
  private enum Step: Equatable {
    case literal(Unicode.Scalar)
    case anyOne, anyRun
  }

  private var steps: [Step] = []
  private let isLoose: Bool

  /// What a spreadsheet allows in a loose search. With the longest text, it bounds the work of one search.
  static let longestPattern: Int = 255

  /// A loose search ignores case, and has the wildcards `?` and `*`, which `~` makes literal.
  init(_ pattern: String, isLoose: Bool) {
    self.isLoose = isLoose
    var rest = scalars(of: pattern).prefix(isLoose ? Self.longestPattern : .max)
    while let scalar = rest.popFirst() {
      switch scalar {
      case "?" where isLoose: steps.append(.anyOne)
      case "*" where isLoose: steps.append(.anyRun)
      case "~" where isLoose && "?*~".unicodeScalars.contains(rest.first ?? " "):
        steps.append(.literal(rest.removeFirst()))
      default: steps.append(.literal(scalar))
      }
    }
  }

  static func hasWildcards(_ pattern: String) -> Bool { pattern.utf8.contains { $0 == "*" || $0 == "?" || $0 == "~" } }

  /// In characters.
  func firstOffset(in text: String) -> Int? {
    let text = scalars(of: text)
    let lead = Array(steps.prefix { $0 != .anyRun })
    // What follows a star has the most room after the first place where the lead fits.
    let start = (0...text.count).first { text[$0...].starts(with: lead) { Self.fits($0, $1) } }
    return start.flatMap { Self.matches(text[$0...], steps + [.anyRun]) ? $0 : nil }
  }

  func matchesWhole(_ text: String) -> Bool { Self.matches(scalars(of: text)[...], steps) }

  private func scalars(of text: String) -> [Unicode.Scalar] {
    Array((isLoose ? text.lowercased() : text).unicodeScalars.prefix(FormulaValue.longestText))
  }

  private static func fits(_ scalar: Unicode.Scalar, _ step: Step) -> Bool {
    step == .anyOne || step == .literal(scalar)
  }

  /// Only the latest star ever has to take more.
  private static func matches(_ text: ArraySlice<Unicode.Scalar>, _ steps: [Step]) -> Bool {
    var index = text.startIndex
    var step = 0
    var star: (step: Int, index: Int)?
    while index < text.endIndex {
      if steps[ifPresent: step] == .anyRun {
        step += 1
        star = (step, index)
      } else if step < steps.count, fits(text[index], steps[step]) {
        step += 1
        index += 1
      } else {
        guard let last = star else { return false }
        step = last.step
        index = last.index + 1
        star = (step, index)
      }
    }
    return steps[step...].allSatisfy { $0 == .anyRun }
  }
}

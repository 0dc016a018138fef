import SheetBase
import SheetPlatform

/// The colours and attributes that the user has given to the roles of styles.
package struct OwnStyles: Equatable, Sendable {
  package enum Colour: Equatable, Sendable {
    case terminalDefault
    /// In xterm's table of 256.
    case numbered(UInt8)
    case exact(RGB)
  }

  package enum Attribute: String, CaseIterable, Sendable { case bold, dim, italic, underline, reverse }

  /// What it leaves out stays as it was.
  package struct Rule: Equatable, Sendable {
    package var foreground: Colour?
    package var background: Colour?
    package var attributes: Set<Attribute> = []
  }

  private static let inkRoles: KeyValuePairs<String, Style.Ink> = [
    "text": .plain, "header": .header, "quiet": .quiet, "line": .line, "accent": .accent, "added": .added,
    "deleted": .deleted, "changed": .changed, "moved": .moved, "notice": .notice, "error": .error,
  ]
  private static let fillRoles: KeyValuePairs<String, Style.Fill> = [
    "cursor": .cursor, "selection": .selection, "match": .match, "stripe": .stripe, "bar": .bar, "block": .block,
    "chip": .chip,
  ]
  /// In the order of their numbers. The bright ones follow.
  private static let basicNames: [String] = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"]

  package static let roleNames: [String] = inkRoles.map(\.key) + fillRoles.map(\.key)
  package static let colourNames: [String] = basicNames + basicNames.map { "bright-" + $0 }

  package private(set) var inks: [Style.Ink: Rule] = [:]
  package private(set) var fills: [Style.Fill: Rule] = [:]

  package init() {}

  /// From `ROLE [ATTRIBUTE...] [COLOUR] [on COLOUR]`. A role alone goes back to its usual look.
  package mutating func set(_ text: String) throws {
    var words = text.lowercased().split(whereSeparator: \.isWhitespace).map(String.init)[...]
    let role = words.popFirst() ?? ""
    if let ink = Self.inkRoles.first(where: { $0.key == role })?.value {
      inks[ink] = try Self.rule(of: words)
    } else if let fill = Self.fillRoles.first(where: { $0.key == role })?.value {
      var rule = try Self.rule(of: words)
      // The one colour of a fill is that of the fill itself.
      if rule?.background == nil { rule = rule.map { Rule(background: $0.foreground, attributes: $0.attributes) } }
      fills[fill] = rule
    } else {
      throw Failure("no role '\(role.abridged)'; there are: \(Self.roleNames.joined(separator: ", "))")
    }
  }

  private static func rule(of given: ArraySlice<String>) throws -> Rule? {
    guard !given.isEmpty else { return nil }
    var words = given
    var rule = Rule()
    while let word = words.popFirst() {
      if let attribute = Attribute(rawValue: word) {
        rule.attributes.insert(attribute)
      } else if word == "on" {
        rule.background = try colour(words.popFirst() ?? "")
      } else if rule.foreground == nil {
        rule.foreground = try colour(word)
      } else {
        rule.background = try colour(word)
      }
    }
    return rule
  }

  private static func colour(_ word: String) throws -> Colour {
    if word == "default" { return .terminalDefault }
    if let index = colourNames.firstIndex(of: word) { return .numbered(UInt8(index)) }
    if let number = UInt8(word) { return .numbered(number) }
    if let colour = RGB(hash: word) { return .exact(colour) }
    throw Failure("expected a colour like red, bright-red, 208 or #ff8700, not '\(word.abridged)'")
  }
}

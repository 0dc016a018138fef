import CGumbo
import SheetBase

/// Finds how an element looks: by its kind, then its attributes, then the page's rules, then its own style.
final class Cascade {
  /// Pages repeat a few styles for all their cells.
  private static let mostRemembered: Int = 4096

  private let rules: StyleRules
  private var inlineStyles: [String: Appearance] = [:]

  init(_ rules: StyleRules) { self.rules = rules }

  func appearance(of element: Element, within parent: Appearance = Appearance()) -> Appearance {
    var appearance = parent.inherited
    Self.applyKind(of: element, to: &appearance)
    if element.hasAttributes { Self.applyAttributes(of: element, to: &appearance) }
    rules.apply(for: element, to: &appearance)
    if let style = element["style"] { appearance.override(with: inlineStyle(style)) }
    return appearance
  }

  private func inlineStyle(_ text: Bytes) -> Appearance {
    let key = text.string
    if let known = inlineStyles[key] { return known }
    let appearance = Appearance(CSSSyntax.declarations(in: text))
    if inlineStyles.count < Self.mostRemembered { inlineStyles[key] = appearance }
    return appearance
  }

  private static func applyKind(of element: Element, to appearance: inout Appearance) {
    switch element.tag {
    case GUMBO_TAG_TH, GUMBO_TAG_B, GUMBO_TAG_STRONG: appearance.isBold = true
    case GUMBO_TAG_I, GUMBO_TAG_EM: appearance.isItalic = true
    case GUMBO_TAG_U, GUMBO_TAG_INS: appearance.isUnderlined = true
    case GUMBO_TAG_S, GUMBO_TAG_STRIKE, GUMBO_TAG_DEL: appearance.isStruck = true
    case GUMBO_TAG_CENTER: appearance.alignment = .center
    case GUMBO_TAG_PRE: appearance.keepsSpaces = true
    default: if element.isHeading { appearance.isBold = true }
    }
  }

  private static func applyAttributes(of element: Element, to appearance: inout Appearance) {
    // On a table or an image, `align` places the thing itself.
    let alignsText = element.tag != GUMBO_TAG_TABLE && element.tag != GUMBO_TAG_IMG
    if alignsText, let value = element["align"] { appearance.set("text-align", to: value.trimmed.string) }
    if let value = element["valign"] { appearance.set("vertical-align", to: value.trimmed.string) }
    if let value = element["bgcolor"] { appearance.set("background-color", to: value.trimmed.string) }
    if let value = element["color"] { appearance.set("color", to: value.trimmed.string) }
    if element["hidden"] != nil { appearance.isHidden = true }
  }
}

extension Element {
  var isHeading: Bool { (GUMBO_TAG_H1.rawValue...GUMBO_TAG_H6.rawValue).contains(tag.rawValue) }
}

import SheetText

/// The kinds of grid line.
enum LineWeight {
  case light
  /// Between the frozen cells and those that scroll.
  case freeze
  /// Where an axis that goes round starts again.
  case seam

  var horizontal: Glyph {
    switch self {
    case .light: Glyph("─")
    case .freeze: Glyph("═")
    case .seam: Glyph("┅")
    }
  }

  var vertical: Glyph {
    switch self {
    case .light: Glyph("│")
    case .freeze: Glyph("║")
    case .seam: Glyph("┇")
    }
  }

  var style: Style {
    switch self {
    case .light: Style(.line)
    case .freeze: Style(.quiet)
    case .seam: Style(.accent)
    }
  }
}

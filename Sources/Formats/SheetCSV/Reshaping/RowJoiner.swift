import SheetBase
import SheetText

/// Puts together a row whose cells go on over several lines.
struct RowJoiner: Sendable {
  /// How a cell's next piece follows.
  enum Joint: Sendable {
    case lineBreak
    /// The line was too short for the text.
    case wrap

    /// psql puts a mark in the right margin of a cell that goes on.
    init?(mark: Unicode.Scalar) {
      switch mark {
      case "+", "↵": self = .lineBreak
      case ".", "…": self = .wrap
      default: return nil
      }
    }

    /// In its old style, psql puts one in place of the bar before the next piece.
    init?(bar: Unicode.Scalar) {
      switch bar {
      case ":": self = .lineBreak
      case ";": self = .wrap
      default: return nil
      }
    }
  }

  /// sqlite3 wraps a cell at this width, and leaves no mark.
  private static let unmarkedWrapWidth: Int = 60

  private var cells: [String] = []
  /// The last piece of each, as it was padded.
  private var lastPieces: [String] = []
  /// What the marks of the last line announced.
  var joints: [Joint?] = []

  var isEmpty: Bool { cells.isEmpty }
  var isContinued: Bool { joints.contains { $0 != nil } }

  /// Adds a line's cells, with their padding.
  mutating func add(_ pieces: [String]) {
    for (column, piece) in pieces.enumerated() {
      guard column < cells.count else {
        cells.append(piece)
        continue
      }
      let announced = joints[ifPresent: column] ?? nil
      guard announced != nil || !piece.trimmed.isEmpty else { continue }
      let above = lastPieces[ifPresent: column]?.withoutTrailingBlanks ?? ""
      switch announced ?? (above.displayWidth == Self.unmarkedWrapWidth ? .wrap : .lineBreak) {
      case .lineBreak: cells[column] = cells[column].withoutTrailingBlanks + "\n" + piece
      // A number is padded on its left.
      case .wrap:
        cells[column] +=
          cells[column].allSatisfy { $0.isNumber || "-. ".contains($0) } ? piece.withoutOuterBlanks : piece
      }
    }
    lastPieces = pieces
    joints = []
  }

  /// The row, if there is one, and a fresh start.
  mutating func take(keepsIndentation: Bool = false) -> [[String]] {
    defer { self = RowJoiner() }
    guard !cells.isEmpty else { return [] }
    return [
      cells.map {
        keepsIndentation && $0.contains(where: \.isLetter) ? $0.withoutTrailingBlanks : $0.withoutOuterBlanks
      }
    ]
  }
}

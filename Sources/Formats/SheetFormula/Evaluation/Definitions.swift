import SheetBase
import SheetPlatform
import SheetTable

/// What a workbook says beside its cells that formulas go by.
package struct Definitions: Sendable {
  package struct Name: Sendable {
    package let text: String
    /// Nil where it holds in every sheet.
    package let sheet: Int?
    /// Its references are those of the cell A1.
    package let formula: String

    package init(_ text: String, sheet: Int?, formula: String) {
      self.text = text
      self.sheet = sheet
      self.formula = formula
    }
  }

  package struct DeclaredTable: Sendable {
    package let name: String
    /// With its header and its totals.
    package let area: Area
    package var columns: [String] = []
    package var hasHeader: Bool = true
    package var hasTotals: Bool = false
    /// The name of its style.
    package var style: String = ""

    package init(_ name: String, area: Area) {
      self.name = name
      self.area = area
    }
  }

  /// How circles are solved: by at most so many rounds, until no cell changes by more than so much.
  package struct Iteration: Sendable {
    let rounds: Int
    let tolerance: Double

    package init(rounds: Int?, tolerance: Double?) {
      self.rounds = (rounds ?? 100).clamped(1, 32_767)
      self.tolerance = tolerance ?? 0.001
    }
  }

  private struct Key: Hashable {
    let name: String
    let sheet: Int?
  }

  package let conventions: Conventions
  package let sheets: [String]
  package let names: [Name]
  package var tables: [DeclaredTable] = []
  /// Nil where a circle is a mistake.
  package var iteration: Iteration?

  private let sheetIndexes: [String: Int]
  private let meanings: [Key: String]
  private let parsed: Locked<[Key: Formula]> = Locked([:])

  package init(sheets: [String], names: [Name], conventions: Conventions) {
    self.sheets = sheets
    self.names = names
    self.conventions = conventions
    sheetIndexes = Dictionary(sheets.enumerated().map { ($1.lowercased(), $0) }) { first, _ in first }
    meanings = Dictionary(names.map { (Key(name: $0.text.lowercased(), sheet: $0.sheet), $0.formula) }) { first, _ in
      first
    }
  }

  /// One, or those from one to another, as in `Jan:Dec`.
  func sheets(named name: String) -> ClosedRange<Int>? {
    if let index = sheetIndexes[name.lowercased()] { return index...index }
    let ends = name.lowercased().split(separator: ":").map { sheetIndexes[String($0)] }
    guard ends.count == 2, let first = ends[0], let last = ends[1] else { return nil }
    return min(first, last)...max(first, last)
  }

  /// `name` is in lower case. One of the sheet's own hides the workbook's.
  func formula(named name: String, in sheet: Int) -> Formula? {
    guard let key = [sheet, nil].lazy.map({ Key(name: name, sheet: $0) }).first(where: { meanings[$0] != nil }) else {
      return nil
    }
    if let known = parsed.with({ $0[key] }) { return known }
    let formula = Formula(
      FormulaText((meanings[key] ?? "").utf8), in: Cell(sheet: 0, number: 1, column: 0).address, definitions: self)
    parsed.with { $0[key] = formula }
    return formula
  }

  /// With its sheet, as a formula would have it.
  package func spell(_ area: Area) -> String { "\(sheets[area.sheet].asSheetName)!\(area.range)" }
}

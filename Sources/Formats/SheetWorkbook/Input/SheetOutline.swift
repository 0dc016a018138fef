import SheetBase
import SheetTable

/// What a sheet says around its rows.
package struct SheetOutline: Sendable {
  /// Its groups and number formats are filled in for it, from levels and from the cells.
  package var design: SheetDesign = SheetDesign()
  /// Whether `design` has every merge before the rows have ended, so that they can help to find the header.
  package var hasAllMerges: Bool = false
  /// The rows that a filter or a declared table starts at, and those that are declared to be totals.
  package var headerNumbers: [Int] = []
  package var totalNumbers: [Int] = []
  /// How many rows the header is declared to have.
  package var headerRows: Int?
  /// Whether even a few rows before any damage are worth showing. Those of a part that fails its checksum are not.
  package var isSoundUntilDamage: Bool = false
  /// By column index: the style of the cells that no row states.
  package var columnStyles: [Int: Int] = [:]
  /// By row number: what the styles of declared tables lay under the cells' own looks.
  package var tableLooks: [Int: [(columns: ClosedRange<Int>, look: LookChange)]] = [:]
  /// By column index, in any order. The levels of rows come with each `SheetRow`.
  package var columnLevels: [LevelRun] = []
  /// Whether a group's summary follows its members, rather than leading them.
  package var sumsBelow: Bool = true
  package var sumsRight: Bool = true
  /// Whether the workbook asks for its formulas to be calculated when it is opened.
  package var awaitsCalculation: Bool = false
  /// By row number, what edits have changed.
  var changes: [Int: RowChange] = [:]
  package var notices: [Notice] = []
  private(set) var conditionalFormats: [ConditionalFormat] = []
  /// With those that were over the limits.
  private(set) var statedFormats: Int = 0
  private(set) var lostNotesAndLinks: Int = 0
  private var ruleRanges: Int = 0
  private var annotationBytes: Int = 0

  private static let mostRules: Int = 10_000
  private static let mostRuleRanges: Int = 100_000
  /// For notes and links together.
  private static let mostAnnotationBytes: Int = 64 << 20
  /// What one takes beside its text.
  private static let annotationSize: Int = 100

  package init() {}

  package mutating func add(_ format: ConditionalFormat) {
    statedFormats += 1
    guard conditionalFormats.count < Self.mostRules, ruleRanges + format.ranges.count <= Self.mostRuleRanges else {
      return
    }
    ruleRanges += format.ranges.count
    conditionalFormats.append(format)
  }

  /// A second note on a cell follows the first, as a reply does.
  package mutating func addNote(_ stated: String, by author: String, at cell: Address) {
    var text = stated.withoutOuterBlanks
    let name = author.withoutOuterBlanks
    guard !text.isEmpty else { return }
    // Excel starts a note's own text with the name.
    if !name.isEmpty, !text.hasPrefix(name + ":") { text = "\(name): \(text)" }
    guard takeRoom(for: text) else { return }
    if design.notes[cell] != nil { text = "\n" + text }
    design.notes[cell, default: ""] += text
  }

  package mutating func addLink(_ link: SheetDesign.Link) {
    if !link.target.isEmpty, takeRoom(for: link.target) { design.links.append(link) }
  }

  /// Takes in the links that were gathered apart from it.
  mutating func addLinks(of other: SheetOutline) {
    lostNotesAndLinks += other.lostNotesAndLinks
    for link in other.design.links { addLink(link) }
  }

  private mutating func takeRoom(for text: String) -> Bool {
    annotationBytes += text.utf8.count + Self.annotationSize
    if annotationBytes > Self.mostAnnotationBytes { lostNotesAndLinks += 1 }
    return annotationBytes <= Self.mostAnnotationBytes
  }
}

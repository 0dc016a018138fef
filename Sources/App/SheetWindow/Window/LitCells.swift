import SheetFormula
import SheetRender
import SheetTable

/// The cells that one formula reads, or the formulas that read one cell, while they are lit up.
package struct LitCells: Sendable {
  package struct Link: Sendable {
    package let area: Area
    package let sheet: String
    /// Its place in the text of the formula, where it has one.
    package let bytes: Range<Int>?
    /// As in "Rates!B2, Growth, 2026: 5%".
    package let summary: String
    package let ink: Style.Ink
  }

  /// A cell that a link was followed from.
  package struct Visit: Sendable {
    package let sheet: String
    package let address: Address
    package let direction: Trace.Direction
    package let chosen: Int
  }

  private static let inks: [Style.Ink] = [.accent, .deleted, .moved, .added, .changed]
  /// Only so many are gone through one by one, since each is described.
  private static let mostLinks: Int = 1000

  package let origin: Cell
  package let direction: Trace.Direction
  package let links: [Link]
  /// With those that are not among `links`.
  package let count: Int
  /// The link that Enter follows.
  package var chosen: Int = 0
  private let sheet: String

  package init(_ direction: Trace.Direction, of origin: Cell, in book: Book) throws {
    self.origin = origin
    self.direction = direction
    sheet = book.definitions.sheets[origin.sheet]
    let found: [(bytes: Range<Int>?, area: Area)] =
      direction == .precedents
      ? try book.links(from: origin).map { ($0.bytes, $0.area) } : try book.readers(of: origin).map { (nil, Area($0)) }
    count = found.count
    let shown = found.prefix(Self.mostLinks)
    try book.calculate(Set(shown.map(\.area.sheet)).sorted())
    var labels = Labels(of: book)
    var inks: [Area: Style.Ink] = [:]
    links = try shown.map { bytes, area in
      let ink = inks[area] ?? Self.inks[direction == .precedents ? inks.count % Self.inks.count : 0]
      inks[area] = ink
      var summary = area.sheet == origin.sheet ? area.range.description : book.definitions.spell(area)
      let label = try labels.label(of: area)
      if !label.isEmpty { summary += " " + label }
      if area.range.isSingleCell {
        let value = try book.texts(of: area.first).shown
        summary += ": " + (value.isEmpty ? "empty" : value)
      }
      return Link(area: area, sheet: book.definitions.sheets[area.sheet], bytes: bytes, summary: summary, ink: ink)
    }
  }

  package var visit: Visit { Visit(sheet: sheet, address: origin.address, direction: direction, chosen: chosen) }

  /// Of a cell of the origin's sheet. The chosen link wins where several have it.
  package func link(at address: Address) -> (ink: Style.Ink, isChosen: Bool)? {
    let cell = Cell(sheet: origin.sheet, address)
    if links[chosen].area.contains(cell) { return (links[chosen].ink, true) }
    return links.first { $0.area.contains(cell) }.map { ($0.ink, false) }
  }
}

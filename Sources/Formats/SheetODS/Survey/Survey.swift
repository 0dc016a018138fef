import SheetBase
import SheetFormula
import SheetTable
import SheetValues
import SheetWorkbook
import SheetXML

/// Reads any part of a spreadsheet into its `Catalog`, and passes over the rows.
final class Survey: XMLHandler {
  let xml: XMLReader
  private(set) var catalog: Catalog
  /// The open elements but for rows and what is in them, each with the `name` that it states.
  private var ancestors: [(element: String, name: String)] = []
  private var style: StatedStyle?
  private var numberStyle: NumberStyle?
  private var ruleRanges: [CellRange] = []
  private var ruleCount: Int = 0
  private var content: [UInt8] = []

  private static let mostSheets: Int = 10_000
  /// Of rules, of names and of filters.
  private static let mostEntries: Int = 100_000
  private static let longestContent: Int = 1024

  init(part: String, adding catalog: Catalog) {
    xml = XMLReader(part: part)
    self.catalog = catalog
  }

  func start(_ element: Bytes, _ attributes: XMLAttributes) throws {
    guard xml.depth == ancestors.count + 1, !("table-row" ~= element) else { return }
    let parent = ancestors.last?.element ?? ""
    let element = element.string
    let name = attributes.string("name") ?? ""
    ancestors.append((element, name))
    content = []
    style?.read(element, attributes)
    numberStyle?.start(element, attributes)
    switch (parent, element) {
    case ("spreadsheet", "table"): try addSheet(named: name, attributes)
    case ("styles", _), ("automatic-styles", _):
      if element == "style" { style = StatedStyle(attributes) } else { numberStyle = NumberStyle(element, attributes) }
    case (_, "null-date"):
      if attributes.string("date-value")?.hasPrefix("1904") ?? false { catalog.dateSystem = .from1904 }
    case (_, "iteration") where attributes.string("status") == "enable":
      catalog.iteration = Definitions.Iteration(
        rounds: attributes.integer("steps"), tolerance: attributes.number("minimum-difference"))
    case (_, "database-range"): readFilter(attributes)
    case ("named-expressions", _): readName(name, attributes)
    case (_, "conditional-format"):
      ruleRanges = OpenFormula.places(attributes.string("target-range-address") ?? "").map(\.range)
    case ("conditional-format", _) where ruleCount < Self.mostEntries:
      ruleCount += 1
      changeSheet { $0.rules.append(StatedRule(element, attributes, ranges: ruleRanges)) }
    case ("color-scale", _), ("data-bar", _), ("icon-set", _):
      changeSheet { if let last = $0.rules.indices.last { $0.rules[last].addStop(attributes) } }
    default: break
    }
    xml.wantsText = numberStyle != nil || element == "config-item"
  }

  func text(_ text: Bytes) {
    if content.count < Self.longestContent { content += text }
  }

  func end(_ element: Bytes) {
    guard xml.depth == ancestors.count, let (element, name) = ancestors.popLast() else { return }
    let text = String(decoding: content, as: UTF8.self)
    xml.wantsText = false
    numberStyle?.end(element, text: text)
    if element == "config-item" { readSetting(name, text) }
    guard let list = ancestors.last?.element, list == "styles" || list == "automatic-styles" else { return }
    if let style { catalog.styles.add(style, named: name) }
    if let numberStyle { catalog.styles.add(numberStyle, named: name) }
    style = nil
    numberStyle = nil
  }

  private func addSheet(named name: String, _ attributes: XMLAttributes) throws {
    guard catalog.sheets.count < Self.mostSheets else {
      throw Refusal.overLimit(part: xml.part, "\(Self.mostSheets.grouped) sheets")
    }
    let fallback = "Sheet\(catalog.sheets.count + 1)"
    catalog.sheets.append(
      Catalog.Sheet(name: name.isEmpty ? fallback : name, styleName: attributes.string("style-name") ?? ""))
  }

  private func changeSheet(_ change: (inout Catalog.Sheet) -> Void) {
    if let last = catalog.sheets.indices.last { change(&catalog.sheets[last]) }
  }

  private func readFilter(_ attributes: XMLAttributes) {
    guard attributes.flag("display-filter-buttons") ?? false, attributes.flag("contains-header") ?? true,
      let place = OpenFormula.places(attributes.string("target-range-address") ?? "").first,
      catalog.headerNumbers.count < Self.mostSheets, catalog.headerNumbers[place.sheet]?.count ?? 0 < Self.mostEntries
    else { return }
    catalog.headerNumbers[place.sheet, default: []].append(place.range.numbers.lowerBound)
  }

  private func readName(_ name: String, _ attributes: XMLAttributes) {
    let address = attributes.string("cell-range-address")
    guard let formula = address.map({ "[\($0)]" }) ?? attributes.string("expression"),
      catalog.names.count < Self.mostEntries
    else { return }
    let base = OpenFormula.places(attributes.string("base-cell-address") ?? "").first?.range.first
    let meaning = FormulaText(OpenFormula.translated(formula).utf8).inFirstCell(from: base)
    let isOfSheet = ancestors.contains { $0.element == "table" }
    catalog.names.append(Definitions.Name(name, sheet: isOfSheet ? catalog.sheets.indices.last : nil, formula: meaning))
  }

  /// A sheet's settings lie in an entry with its name, in the map `Tables`.
  private func readSetting(_ key: String, _ text: String) {
    guard ancestors.dropLast().last?.name == "Tables", let sheet = ancestors.last?.name,
      key.hasSuffix("SplitMode") || key.hasSuffix("SplitPosition"), catalog.settings.count < Self.mostSheets,
      catalog.settings[sheet]?[key] == nil
    else { return }
    catalog.settings[sheet, default: [:]][key] = text.withBytes { $0.trimmed.wholeNumber }
  }
}

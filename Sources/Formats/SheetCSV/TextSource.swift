import SheetBase
import SheetGuess
import SheetIO
import SheetPlatform
import SheetTable
import SheetWork

/// The tables of a text. Where each starts is known only from the end of the one before it.
struct TextSource: Source {
  private struct Found {
    let name: String
    let table: DelimitedTable
    let place: TextPlace
  }

  /// So many are opened unasked, if each ends within its sample.
  private static let mostOpenedAhead: Int = 100

  private let opener: TextOpener
  private var found: [Found] = []

  init(_ opening: Opening) throws {
    var opener = try TextOpener(opening)
    let wanted = opening.options.sheet ?? opening.options.table.map(String.init)
    self.opener = opener
    opener.options = Self.forSeeking(opener.options)
    var place = opener.text.start
    var isLate = false
    while true {
      let (table, section) = try opener.open(at: place)
      let name = section.flatMap { isLate || isListed($0) ? nil : $0 } ?? Self.name(at: found.count)
      found.append(Found(name: name, table: table, place: place))
      let isSought = wanted.map { !isListed($0) } ?? false
      if isSought, table.extent.phase == .reading {
        isLate = true
        try table.finish(opening.work)
      }
      guard isSought || found.count < Self.mostOpenedAhead, let next = try table.nextPlace() else { break }
      place = next
    }
    let count = max(found.count, found[0].table.schema.report?.areas.count ?? 1)
    if let table = opening.options.table, table > count { throw Failure.noTable(table, among: count) }
  }

  /// One more appears when the last turns out to end before the text does.
  var entries: [TableEntry] {
    var names = found.map(\.name)
    if found.last?.table.extent.nextTableNumber != nil { names.append(Self.name(at: names.count)) }
    return names.count > 1 ? names.map { TableEntry(name: $0) } : []
  }

  var defaultIndex: Int {
    if let table = opener.options.table, found.count > 1 { return table - 1 }
    if let index = found.firstIndex(where: { $0.name.lowercased() == "data" }) { return index }
    let index = TableAreas.dominant(among: found.map(\.table.extent.rows))
    return found[index].table.schema.header.isEmpty ? 0 : index
  }

  func openTable(at index: Int, _ work: WorkHandle) throws -> any Table {
    var opener = opener
    guard index < found.count else {
      guard let place = try found.last?.table.nextPlace() else { throw Failure.noTable(index + 1, among: found.count) }
      opener.options.table = nil
      return try opener.open(at: place).table
    }
    guard Self.forSeeking(opener.options) != opener.options else { return found[index].table }
    if found.count > 1 { opener.options.table = nil }
    return try opener.open(at: found[index].place).table
  }

  /// Options that describe a table are for the chosen one, which is not known yet.
  private static func forSeeking(_ given: ReadingOptions) -> ReadingOptions {
    var options = given
    options.types = []
    if options.sheet != nil { options.forgetShape() }
    options.table = nil
    return options
  }

  private static func name(at index: Int) -> String { "table \(index + 1)" }

  private func isListed(_ wanted: String) -> Bool {
    let isNumber = Int(wanted).map { $0 <= found.count } ?? false
    return isNumber || found.contains { $0.name.lowercased() == wanted.trimmed.lowercased() }
  }
}

import SheetPlatform
import SheetSQLite
import SheetTable
import SheetWork

/// An input whose tables a query may name.
package struct QueryFile: Sendable {
  /// Endings that say how a file is packed, and come after the one that says what it is.
  private static let packings: Set<String> = ["gz", "zst", "xz", "bz2", "zip"]

  /// Its name without folders or endings, as a plain word: `stock_may` for `in/stock-may.csv.gz`.
  let stem: String
  /// Which of its tables the stem stands for.
  let index: Int
  private let table: any Table
  private let source: (any Source)?

  /// `table` is the one at `index` of `source`, if that has several. It may be a placeholder.
  package init(path: String, table: any Table, source: (any Source)?, index: Int) {
    var parts = Path.name(of: path).split(separator: ".")
    if parts.count > 2, let last = parts.last, Self.packings.contains(last.lowercased()) { parts.removeLast() }
    if parts.count > 1 { parts.removeLast() }
    stem = parts.joined(separator: ".").asPlainWord
    self.table = table
    self.source = source
    self.index = index
  }

  var entries: [TableEntry] { source?.entries ?? [] }
  var database: SQLiteSource? { source as? SQLiteSource }

  func table(at wanted: Int, _ work: WorkHandle) throws -> any Table {
    let isOpen = wanted == index && !table.schema.traits.isPlaceholder
    guard !isOpen, let source else { return try table.records(work) }
    return try source.openTable(at: wanted, work).records(work)
  }
}

extension String {
  /// With an underscore for whatever SQL would need quotes for.
  var asPlainWord: String { String(map { $0.isLetter || $0.isNumber ? $0 : "_" }) }
}

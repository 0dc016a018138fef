import SheetBase
import SheetPlatform
import SheetWork

/// The tables of one input: a text has one, and a workbook one for each sheet.
package protocol Source: Sendable {
  /// Empty where the input is one table with no name.
  var entries: [TableEntry] { get }

  /// Which is opened where none is asked for.
  var defaultIndex: Int { get }

  /// Those that it declares among its tables.
  var foreignKeys: [ForeignKey] { get }
  /// Returns once the sample is read.
  func openTable(at index: Int, _ work: WorkHandle) throws -> any Table
}

/// A table as its source lists it.
package struct TableEntry: Equatable, Sendable {
  package var name: String
  package var isHidden: Bool

  package init(name: String, isHidden: Bool = false) {
    self.name = name
    self.isHidden = isHidden
  }
}

extension Source {
  package var foreignKeys: [ForeignKey] { [] }
  package var defaultIndex: Int { entries.firstIndex { !$0.isHidden } ?? 0 }

  /// The table that `--sheet` means: by name, else by its number from 1.
  package func index(ofTable wanted: String?) throws -> Int {
    guard let wanted else { return defaultIndex }
    let names = entries.map(\.name)
    let loose = wanted.trimmed.lowercased()
    if let index = names.firstIndex(of: wanted) { return index }
    if let index = names.firstIndex(where: { $0.trimmed.lowercased() == loose }) { return index }
    if let number = Int(wanted), (1...max(1, names.count)).contains(number) { return number - 1 }
    throw Failure(refusal(of: wanted, among: names))
  }

  private func refusal(of wanted: String, among names: [String]) -> String {
    guard !names.isEmpty else { return "--sheet chooses among several tables, and this input has only one" }
    let mostListed = 8
    let unlisted = names.count - mostListed
    var hint = "there are " + names.prefix(mostListed).map { "'\($0.abridged)'" }.joined(separator: ", ")
    if unlisted > 0 { hint += " and \(unlisted.grouped) more" }
    if let number = Int(wanted) { return "no sheet \(number); \(hint)" }
    if unlisted > 0, let nearest = wanted.nearest(among: names) { hint = "did you mean '\(nearest.abridged)'?" }
    return "no sheet named '\(wanted.abridged)'; \(hint)"
  }
}

/// An input that is one table with no name.
package struct SingleSource: Source {
  private let table: any Table

  package init(_ table: any Table) { self.table = table }

  package var entries: [TableEntry] { [] }
  package func openTable(at index: Int, _ work: WorkHandle) -> any Table { table }
}

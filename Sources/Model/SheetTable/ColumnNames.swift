import SheetBase
import SheetText

/// A reference that none of a table's columns answers to.
package struct UnknownColumn: Error, CustomStringConvertible {
  package let description: String
  /// Whether a row that has not been read yet might add it.
  package let mayComeLate: Bool
}

extension Schema {
  package var columnIDs: [ColumnID] { columns.indices.map(ColumnID.init) }

  /// The name of an object stands for its columns, and so does a range such as `Jan..Dec`. Unknown names are passed over if `isLenient`.
  package func columns(named references: [String], isLenient: Bool) throws -> [ColumnID] {
    try references.flatMap { reference in
      do {
        return [try column(named: reference)]
      } catch {
        let members = columns(inObject: ColumnName.unbracketed(reference.trimmed))
        guard members.isEmpty else { return members }
        guard !isLenient else { return (try? columns(inRange: reference)) ?? [] }
        guard let range = try columns(inRange: reference) else { throw error }
        return range
      }
    }
  }

  /// As `columns(named:)` takes them. A longer run of neighbours is written as a range.
  package func written(_ ids: [ColumnID]) -> [String] {
    let shortestRange = 4
    var runs: [[ColumnID]] = []
    for id in ids {
      if runs.last?.last?.index == id.index - 1 { runs[runs.count - 1].append(id) } else { runs.append([id]) }
    }
    return runs.flatMap { run in
      let names = run.map { ColumnName.written(self[$0].name) }
      return names.count < shortestRange ? names : [names[0] + ColumnName.rangeDots + names[names.count - 1]]
    }
  }

  /// With the names of its columns in the place of each range, for a list that may have expressions too.
  package func expandingRanges(_ terms: [String]) throws -> [String] {
    try terms.flatMap { term in
      guard (try? column(named: term)) == nil, let range = try columns(inRange: term) else { return [term] }
      return range.map { ColumnName.written(self[$0].name) }
    }
  }

  /// An end that is left out is the table's. Nil where `reference` is no range, since neither end is a column.
  private func columns(inRange reference: String) throws -> [ColumnID]? {
    var mistake: (any Error)?
    for dots in reference.indices where reference[dots...].hasPrefix(ColumnName.rangeDots) {
      let ends = [String(reference[..<dots]), String(reference[dots...].dropFirst(ColumnName.rangeDots.count))]
      guard ends.contains(where: { !$0.trimmed.isEmpty && (try? column(named: $0)) != nil }) else { continue }
      do {
        let first = ends[0].trimmed.isEmpty ? 0 : try column(named: ends[0]).index
        let last = ends[1].trimmed.isEmpty ? columns.count - 1 : try column(named: ends[1]).index
        return stride(from: first, through: last, by: first <= last ? 1 : -1).map(ColumnID.init)
      } catch {
        mistake = mistake ?? error
      }
    }
    if let mistake { throw mistake }
    return nil
  }

  private func columns(inObject name: String) -> [ColumnID] {
    columnIDs.filter { self[$0].path.count > 1 && self[$0].name.hasPrefix(name + ".") }
  }

  /// The column that a flag or a command means: by name, by capital letters, or by its number as in `@3`.
  package func column(named reference: String) throws -> ColumnID {
    if let index = columns.firstIndex(where: { $0.name == reference }) { return ColumnID(index) }
    let name = ColumnName.unbracketed(reference.trimmed)
    let loose = name.trimmed.lowercased()
    if let index = columns.firstIndex(where: { $0.name == name }) { return ColumnID(index) }
    if let index = columns.firstIndex(where: { $0.name.lowercased() == loose }) { return ColumnID(index) }
    if let id = ColumnID(letters: name), id.index < columns.count { return id }
    if let index = columns.firstIndex(where: { Superscript.lower($0.name.lowercased()) == loose }) {
      return ColumnID(index)
    }
    if name.hasPrefix("@"), let number = Int(name.dropFirst()) {
      guard number >= 1, number <= columns.count else {
        throw UnknownColumn(
          description: "no column \(name): there are \(columns.count.grouped)",
          mayComeLate: (1...Limit.columns).contains(number))
      }
      return ColumnID(number - 1)
    }
    let hint = name.nearest(among: columns.map(\.name)).map { "; did you mean '\($0.abridged)'?" } ?? ""
    throw UnknownColumn(
      description: "no column named '\(name.abridged)'\(hint)",
      mayComeLate: traits.gainsNamedColumns || Self.isLetters(name))
  }

  /// Several small letters are far more likely a mistyped name, which should be refused at once.
  private static func isLetters(_ name: String) -> Bool {
    guard let id = ColumnID(letters: name.count == 1 ? name.uppercased() : name) else { return false }
    return id.index < Limit.columns
  }
}

import SheetBase

/// A reference that none of a table's columns answers to.
package struct UnknownColumn: Error, CustomStringConvertible {
  package let description: String
  /// Whether a row that has not been read yet might add it.
  package let mayComeLate: Bool
}

extension Schema {
  package var columnIDs: [ColumnID] { columns.indices.map(ColumnID.init) }

  /// The name of an object stands for its columns. Unknown names are passed over if `isLenient`.
  package func columns(named references: [String], isLenient: Bool) throws -> [ColumnID] {
    try references.flatMap { reference in
      do {
        return [try column(named: reference)]
      } catch {
        let members = columns(inObject: ColumnName.unbracketed(reference.trimmed))
        guard isLenient || !members.isEmpty else { throw error }
        return members
      }
    }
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

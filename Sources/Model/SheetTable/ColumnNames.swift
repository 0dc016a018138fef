import SheetBase
import SheetPlatform

extension Schema {
  package var columnIDs: [ColumnID] { columns.indices.map(ColumnID.init) }

  /// Unknown names are passed over if `isLenient`.
  package func columns(named references: [String], isLenient: Bool) throws -> [ColumnID] {
    guard isLenient else { return try references.map(column(named:)) }
    return references.compactMap { try? column(named: $0) }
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
        throw Failure("no column \(name): there are \(columns.count.grouped)")
      }
      return ColumnID(number - 1)
    }
    let hint = name.nearest(among: columns.map(\.name)).map { "; did you mean '\($0.abridged)'?" } ?? ""
    throw Failure("no column named '\(name.abridged)'\(hint)")
  }
}

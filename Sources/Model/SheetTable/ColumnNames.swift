import SheetBase
import SheetPlatform

extension Schema {
  /// The column that a flag or a command means: by name, by capital letters, or by place as in `@3`.
  /// `width` allows for columns that turned up after the sample.
  package func column(named reference: String, width: Int = 0) throws -> ColumnID {
    let width = max(width, columns.count)
    if let index = columns.firstIndex(where: { $0.name == reference }) { return ColumnID(index) }
    let name = ColumnName.unbracketed(reference.trimmed)
    let loose = name.trimmed.lowercased()
    if let index = columns.firstIndex(where: { $0.name == name })
      ?? columns.firstIndex(where: { $0.name.lowercased() == loose })
    {
      return ColumnID(index)
    }
    if let id = ColumnID(letters: name), id.index < width { return id }
    if name.hasPrefix("@"), let place = Int(name.dropFirst()) {
      guard place >= 1, place <= width else { throw Failure("no column \(name): there are \(width.grouped)") }
      return ColumnID(place - 1)
    }
    let hint = name.nearest(among: columns.map(\.name)).map { "; did you mean '\($0.abridged)'?" } ?? ""
    throw Failure("no column named '\(name.abridged)'\(hint)")
  }
}

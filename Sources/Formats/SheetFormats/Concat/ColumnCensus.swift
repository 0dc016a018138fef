import SheetBase
import SheetTable
import SheetValues

/// Which files have each column, and as what type.
struct ColumnCensus: Sendable {
  /// Some files, by their number and the first of them.
  private struct Files: CustomStringConvertible {
    let first: String
    var count: Int

    var description: String { count == 1 ? first : "\(first) and \((count - 1).grouped) more" }
  }

  private struct Entry {
    var lacking: Files?
    /// In the order in which they were met.
    var types: [(name: String, files: Files)] = []
  }

  private var all: Files?
  /// By the index of the column of the whole.
  private var entries: [Entry] = []

  /// `types` has the file's columns, with nil for one in which it has no value.
  mutating func add(file path: String, types: [ColumnID: ValueType?]) {
    let width = types.keys.map { $0.index + 1 }.max() ?? 0
    entries += repeatElement(Entry(lacking: all), count: max(0, width - entries.count))
    for index in entries.indices {
      switch types[ColumnID(index)] {
      case nil: Self.add(path, to: &entries[index].lacking)
      case .some(nil): break
      case .some(let type?): add(path, as: Self.name(of: type), at: index)
      }
    }
    Self.add(path, to: &all)
  }

  /// Each column's type, and then where the files differ.
  func facts(of schema: Schema) -> [Fact] {
    var facts = schema.columns.map { Fact("schema", $0.name, Self.name(of: $0.type)) }
    for (column, entry) in zip(schema.columns, entries) {
      if let lacking = entry.lacking { facts.append(Fact("differences", column.name, "missing from \(lacking)")) }
      guard entry.types.count > 1 else { continue }
      facts += entry.types.map { Fact("differences", column.name, "\($0.name) in \($0.files)") }
    }
    return facts
  }

  private mutating func add(_ path: String, as type: String, at index: Int) {
    if let place = entries[index].types.firstIndex(where: { $0.name == type }) {
      entries[index].types[place].files.count += 1
    } else {
      entries[index].types.append((type, Files(first: path, count: 1)))
    }
  }

  private static func add(_ path: String, to files: inout Files?) {
    files = Files(first: files?.first ?? path, count: (files?.count ?? 0) + 1)
  }

  private static func name(of type: ValueType) -> String {
    type.kind.rawValue + (type.unit.name.map { " (\($0))" } ?? "")
  }
}

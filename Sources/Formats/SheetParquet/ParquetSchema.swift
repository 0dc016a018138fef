import SheetBase
import SheetColumns
import SheetTable
import SheetValues

extension Schema {
  init(of file: ParquetFile, options: ReadingOptions, compression: String?) throws {
    var origin = Origin(format: "parquet")
    origin.compression = compression
    origin.labels = ["Parquet"]
    var columns = file.columns.map { stored in
      if let leaf = stored.leaf, !stored.isUntyped { return leaf.type.column(at: stored.path) }
      return Column(path: stored.path, guess: TypeGuess(.text, basis: stored.isUntyped ? .nothing : .given))
    }
    if let index = file.rangeIndex {
      columns.append(Column(path: [index.name], guess: TypeGuess(.number, basis: .given)))
    }
    self.init(origin: origin, typed: columns)
    traits.readsByColumn = true
    notices = Self.notices(about: file)
    try heed(options)
  }

  private static func notices(about file: ParquetFile) -> [Notice] {
    let mostNamed = 5
    var notices = file.columns.lazy.compactMap(noticeOfType).prefix(mostNamed).map(\.self) as [Notice]
    // Some writers leave the total at 0.
    let stated = file.footer.rowCount
    if stated != 0, stated != file.rowCount, !file.columns.isEmpty {
      notices.append(Notice("the footer counts \(stated.counted("row")), but its groups have \(file.rowCount.grouped)"))
    }
    return notices
  }

  private static func noticeOfType(of column: StoredColumn) -> Notice? {
    guard let leaf = column.field.leaves.first(where: \.isMisannotated) else { return nil }
    return Notice("\(column.name.abridged): \(leaf.typeName) is no valid type, so the values are shown as stored")
  }
}

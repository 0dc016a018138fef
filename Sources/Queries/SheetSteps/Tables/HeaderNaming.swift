import SheetBase
import SheetTable

/// Keeping a header in step with columns that are new, or have new names.
extension Schema {
  var hasObjects: Bool { columns.contains { $0.path.count > 1 } }

  /// The other cells stay as the file has them, unless the header is one of objects, which is made anew.
  mutating func writeNamesIntoHeader(of changed: [ColumnID], hadObjects: Bool) {
    guard !hadObjects, !hasObjects else {
      let all = columns
      columns = []
      return append(typed: all)
    }
    guard !header.isEmpty else {
      header = [Row(number: 0, cells: columns.map(\.name))]
      return
    }
    let lastNumber = header[header.count - 1].number
    headerMerges.removeAll { merge in
      merge.numbers.contains(lastNumber) && changed.contains { merge.columns.contains($0.index) }
    }
    header = header.map { row in
      var cells = row.cells + repeatElement("", count: max(0, (changed.max()?.index ?? 0) + 1 - row.count))
      var details = row.details
      for column in changed where !isUnderGroup(column, inRow: row.number) {
        cells[column.index] = row.number == lastNumber ? self[column].name : ""
        details[column.index]?.stored = nil
        details[column.index]?.formula = nil
      }
      var named = Row(number: row.number, cells: cells)
      named.details = details
      return named
    }
  }

  /// For other rows that are made of this table's, under `columns`. They are numbered from 1.
  func reshaped(to columns: [Column]) -> Schema {
    var schema = self
    schema.titleRows = []
    schema.foreignColumns = []
    schema.report = nil
    schema.columns = []
    schema.lateColumnCount = 0
    schema.traits = TableTraits()
    schema.traits.isTyped = traits.isTyped
    schema.traits.hasStoredValues = traits.hasStoredValues
    schema.traits.readsByColumn = traits.readsByColumn
    schema.traits.gainsNamedColumns = traits.gainsNamedColumns
    schema.append(typed: columns)
    return schema
  }

  /// A column for this table, under a name that is not `taken`.
  func adopting(_ given: Column, besides taken: inout Set<String>) -> Column {
    var column = given
    var copy = 1
    while !taken.insert(column.name).inserted {
      copy += 1
      column.name = "\(given.name)_\(copy)"
    }
    if copy > 1 || column.path.isEmpty { column.path = [column.name] }
    if !traits.isTyped { column.path = [] }
    return column
  }

  private func isUnderGroup(_ column: ColumnID, inRow number: Int) -> Bool {
    headerMerges.contains { $0.numbers.contains(number) && $0.columns.contains(column.index) }
  }
}

extension Table {
  /// The rows of the header that say something of `columns`, with a group's name over each of its columns.
  package func headerTiers(over columns: [ColumnID]) -> [Row] {
    let schema = schema
    let merges = schema.headerMerges + (design?.merges ?? [])
    var tiers = schema.header.map { header in
      let groups = merges.filter { $0.first.number == header.number }
      let anchors = columns.map { column in groups.first { $0.columns.contains(column.index) }?.first.column ?? column }
      var tier = Row(number: header.number, cells: anchors.map { header[$0.index].trimmed })
      for (offset, anchor) in anchors.enumerated() { tier.details[offset] = header.details[anchor.index] }
      return tier
    }
    let kept = columns.map { schema[$0].tiers }
    if let count = kept.first?.count, count > 0, kept.allSatisfy({ $0.count == count }) {
      tiers = (0..<count).map { tier in Row(number: 0, cells: kept.map { $0[tier] }) }
    }
    let filled = tiers.filter { !$0.isBlank }
    let isEachNamed = columns.indices.allSatisfy { offset in filled.contains { !$0[offset].isEmpty } }
    return isEachNamed || filled.count > 1 ? filled : [Row(number: 0, cells: columns.map { schema[$0].name })]
  }
}

import SheetBase
import SheetTable

/// Finds each new column's old one. A letter is no name, since it changes when a column before it is removed.
struct ColumnAlignment {
  /// A column that no name of its own has given a partner.
  private struct LooseColumn {
    let index: Int
    /// Its header, without what makes that unique.
    let heading: String
    /// The old index of the last column before it that was matched by name.
    let anchor: Int?
    var sketch: [UInt64] = []
  }

  private static let mostRowsSampled: Int = 1000
  private static let mostCellsSampled: Int = 200_000
  /// The least hashes of a column's values stand for them all.
  private static let sketchSize: Int = 64
  /// How far columns may have shifted, beyond what the tables' widths show.
  private static let reach: Int = 16
  private static let mostPairsWeighed: Int = 500_000

  private(set) var oldColumns: [Int?]
  /// On a sheet the header is cells like any others, so one may have been edited.
  private let allowsRenaming: Bool

  init(_ tables: Sides<any Table>) {
    let schemas = tables.map(\.schema)
    allowsRenaming = schemas.old.isOfWorkbook && schemas.new.isOfWorkbook
    // Where only one has a header, names cannot be compared.
    let haveNames = schemas.old.header.isEmpty == schemas.new.header.isEmpty
    let headings = tables.map { haveNames ? Self.headings(of: $0) : [String](repeating: "", count: $0.extent.columns) }
    let places = headings.map { Dictionary(grouping: $0.indices) { [all = $0] in all[$0] } }
    oldColumns = headings.new.map { heading in
      guard !heading.isEmpty, places.new[heading]?.count == 1, places.old[heading]?.count == 1 else { return nil }
      return places.old[heading]?.first
    }
    let taken = Set(oldColumns)
    let loose = Sides(
      old: Self.looseColumns(headings.old, partners: headings.old.indices.map { taken.contains($0) ? $0 : nil }),
      new: Self.looseColumns(headings.new, partners: oldColumns))
    let mayPair = allowsRenaming || loose.new.contains { places.old[$0.heading] != nil }
    guard mayPair, !loose.old.isEmpty, !loose.new.isEmpty else { return }
    let band = abs(loose.old.count - loose.new.count) + Self.reach
    if loose.new.count * min(band, loose.old.count) <= Self.mostPairsWeighed {
      align(
        Sides(old: Self.sketched(loose.old, of: tables.old), new: Self.sketched(loose.new, of: tables.new)), band: band)
    }
    pairNamesakesInOrder(loose, takesUnnamed: loose.new.count * min(band, loose.old.count) > Self.mostPairsWeighed)
  }

  /// Empty for a column that only has a letter.
  private static func headings(of table: any Table) -> [String] {
    let schema = table.schema
    let names = Set(schema.columns.map(\.name))
    return (0..<table.extent.columns).map { index in
      let name = schema[ColumnID(index)].name
      guard !schema.traits.isTyped else { return name }
      guard let stated = schema.header.last(where: { !$0[index].trimmed.isEmpty })?[index].trimmed else {
        return name.hasPrefix(ColumnID(index).letters) ? "" : name
      }
      guard let bar = name.lastIndex(of: "_"), Int(name[bar...].dropFirst()) != nil, !name.hasSuffix(stated) else {
        return name
      }
      return names.contains(String(name[..<bar])) ? String(name[..<bar]) : name
    }
  }

  private static func looseColumns(_ headings: [String], partners: [Int?]) -> [LooseColumn] {
    var anchor: Int?
    return headings.indices.compactMap { index in
      anchor = partners[index] ?? anchor
      return partners[index] == nil ? LooseColumn(index: index, heading: headings[index], anchor: anchor) : nil
    }
  }

  private static func sketched(_ columns: [LooseColumn], of table: any Table) -> [LooseColumn] {
    let count = min(table.extent.rows, mostRowsSampled, max(1, mostCellsSampled / table.extent.columns))
    let rows = table.schema.titleRows + (0..<count).compactMap(table.row)
    let space = Buffer<UInt8>()
    return columns.map { column in
      var hashes: Set<UInt64> = []
      for row in rows where column.index < row.count {
        space.count = 0
        row.withValue(column.index) { space.append($0.trimmed) }
        if space.count > 0 { hashes.insert(space.contents.hash()) }
      }
      var sketched = column
      sketched.sketch = Array(hashes.sorted().prefix(sketchSize))
      return sketched
    }
  }

  /// What pairing the two is worth; nil where they cannot be one column.
  private func worth(_ old: LooseColumn, _ new: LooseColumn) -> Double? {
    var rest = Sides(old: old.sketch[...], new: new.sketch[...])
    var common = 0
    while let one = rest.old.first, let other = rest.new.first {
      if one == other { common += 1 }
      rest = Sides(old: rest.old.dropFirst(one <= other ? 1 : 0), new: rest.new.dropFirst(other <= one ? 1 : 0))
    }
    let most = max(old.sketch.count, new.sketch.count)
    guard old.heading == new.heading || (allowsRenaming && common * 2 > most) else { return nil }
    // One or two values in common may be chance.
    let likeness = most == 0 ? 0.1 : Double(common) / Double(most + 4)
    // Where the cells do not tell, both having some counts most, then the same neighbour, then the same letter.
    let areBothFilled = !old.sketch.isEmpty && !new.sketch.isEmpty
    return likeness + (areBothFilled ? 0.2 : 0.01) + (old.anchor == new.anchor ? 0.05 : 0)
      + (old.index == new.index ? 0.001 : 0)
  }

  /// Finds the pairs that keep the order and are worth most together.
  private mutating func align(_ loose: Sides<[LooseColumn]>, band: Int) {
    typealias Chain = (worth: Double, last: Int?)
    var links: [(old: Int, new: Int, before: Int?)] = []
    // The best for the new columns so far, and the old ones before each index.
    var best = [Chain](repeating: (0, nil), count: loose.old.count + 1)
    var overall: Chain = (0, nil)
    for (place, new) in loose.new.enumerated() {
      let near = (place - band..<place + band + 1).clamped(to: loose.old.indices)
      if let last = near.last, best[last + 1].worth < best[last].worth { best[last + 1] = best[last] }
      var diagonal = best[near.lowerBound]
      for index in near {
        let above = best[index + 1]
        if best[index].worth > above.worth { best[index + 1] = best[index] }
        if let gain = worth(loose.old[index], new), diagonal.worth + gain > best[index + 1].worth {
          links.append((loose.old[index].index, new.index, diagonal.last))
          best[index + 1] = (diagonal.worth + gain, links.count - 1)
        }
        if best[index + 1].worth > overall.worth { overall = best[index + 1] }
        diagonal = above
      }
    }
    var link = overall.last
    while let (old, new, before) = link.map({ links[$0] }) {
      oldColumns[new] = old
      link = before
    }
  }

  /// Those that have changed their order, or were too many to weigh.
  private mutating func pairNamesakesInOrder(_ loose: Sides<[LooseColumn]>, takesUnnamed: Bool) {
    let taken = Set(oldColumns)
    var free = Dictionary(grouping: loose.old.reversed().filter { !taken.contains($0.index) }, by: \.heading)
    for column in loose.new where oldColumns[column.index] == nil && (takesUnnamed || !column.heading.isEmpty) {
      oldColumns[column.index] = free[column.heading]?.popLast()?.index
    }
  }
}

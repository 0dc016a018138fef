import SheetBase
import SheetTable

/// The objects that some columns' paths describe, with their keys in the order of those columns.
struct ObjectShape: Sendable {
  /// A key may be a plain value in one record and an object in another, so it may have both.
  struct Member: Sendable {
    /// As JSON, with its colon.
    var key: [UInt8] = []
    /// For the object of a record that has a plain value under the same key.
    var spareKey: [UInt8] = []
    var column: ColumnID?
    var object: ObjectShape?

    /// Its own, and all that lie under it.
    var columns: [ColumnID] { [column].compactMap(\.self) + (object?.members.flatMap(\.columns) ?? []) }
  }

  private struct Leaf {
    let column: ColumnID
    let path: ArraySlice<String>
  }

  /// The columns that lie under one key.
  private struct Group {
    let name: String
    var column: ColumnID?
    var inner: [Leaf] = []
  }

  private(set) var members: [Member]

  init(of columns: [ColumnID], in schema: Schema) {
    self.init(
      columns.map { id in
        let column = schema[id]
        return Leaf(column: id, path: column.path.isEmpty ? [column.name] : column.path[...])
      })
  }

  private init(_ leaves: [Leaf]) {
    let groups = Self.groups(of: leaves)
    let mixed = groups.filter { $0.column != nil && !$0.inner.isEmpty }
    let names = Self.madeUnique((groups + mixed).map(\.name))
    var spareNames = names[groups.count...]
    members = zip(groups, names).map { group, name in
      var member = Member(key: CellWriter.jsonKey(name), column: group.column)
      guard !group.inner.isEmpty else { return member }
      member.object = ObjectShape(group.inner)
      if group.column != nil { member.spareKey = CellWriter.jsonKey(spareNames.removeFirst()) }
      return member
    }
  }

  /// With only the members at these places.
  func keeping(_ places: Set<Int>) -> ObjectShape {
    var part = self
    part.members = places.sorted().map { members[$0] }
    return part
  }

  /// Keys are told apart by their bytes, as in JSON, where Swift would take two spellings of `é` for one.
  private static func groups(of leaves: [Leaf]) -> [Group] {
    var groups: [Group] = []
    var places: [[UInt8]: Int] = [:]
    for leaf in leaves {
      let name = leaf.path[leaf.path.startIndex]
      let isValue = leaf.path.count == 1
      var place = places[Array(name.utf8)] ?? groups.count
      let isRepeated = isValue && groups[ifPresent: place]?.column != nil
      if isRepeated { place = groups.count } else { places[Array(name.utf8)] = place }
      if place == groups.count { groups.append(Group(name: name)) }
      if isValue {
        groups[place].column = leaf.column
      } else {
        groups[place].inner.append(Leaf(column: leaf.column, path: leaf.path.dropFirst()))
      }
    }
    return groups
  }

  private static func madeUnique(_ names: [String]) -> [String] {
    var seen: Set<[UInt8]> = []
    return zip(names, ColumnName.madeUnique(names)).map { name, numbered in
      seen.insert(Array(name.utf8)).inserted ? name : numbered
    }
  }
}

import SheetBase
import SheetPlatform
import SheetTable

/// How an unpivot deals its columns out: each group becomes a row, and each measure a column of that.
struct ColumnGroups: Sendable {
  /// What the columns of values are called.
  let measures: [String]
  /// For each tier of names, a cell for each group.
  let names: [Row]
  /// For each of the columns, its group and its measure.
  let places: [(group: Int, measure: Int)]

  var count: Int { names.first?.count ?? 0 }

  /// With no `measures`, each column is a group. Else its name starts or ends with one, and the rest names its group.
  init(_ columns: [ColumnID], of table: any Table, measures: [String]) throws {
    guard !measures.isEmpty else {
      self.measures = ["value"]
      names = table.headerTiers(over: columns)
      places = columns.indices.map { ($0, 0) }
      return
    }
    let schema = table.schema
    var groups: [String: Int] = [:]
    var taken: Set<[Int]> = []
    places = try columns.map { column in
      let name = schema[column].name
      guard let (measure, rest) = Self.split(name, by: measures) else {
        throw Failure("the name '\(name.abridged)' neither starts nor ends with one of the measures")
      }
      let group = groups[rest] ?? groups.count
      groups[rest] = group
      guard taken.insert([group, measure]).inserted else {
        throw Failure("two columns are the \(measures[measure].abridged) of '\(rest.abridged)'")
      }
      return (group, measure)
    }
    self.measures = measures
    names = [Row(number: 0, cells: groups.sorted { $0.value < $1.value }.map(\.key))]
  }

  /// The longest measure that fits counts.
  private static func split(_ name: String, by measures: [String]) -> (measure: Int, rest: String)? {
    let fitting = measures.indices.filter { name.hasPrefix(measures[$0]) || name.hasSuffix(measures[$0]) }
    guard let measure = fitting.max(by: { measures[$0].count < measures[$1].count }) else { return nil }
    let length = measures[measure].count
    return (
      measure, String(name.hasPrefix(measures[measure]) ? name.dropFirst(length) : name.dropLast(length)).withoutJoints
    )
  }
}

extension String {
  /// Without the marks at its ends that join it to the other part of a name.
  package var withoutJoints: String {
    func isJoint(_ character: Character) -> Bool { character.isWhitespace || "._-:/,".contains(character) }
    return String(drop(while: isJoint).reversed().drop(while: isJoint).reversed())
  }
}

import SheetBase
import SheetValues

extension Column {
  /// A column of a typed table. `path` names the objects that it lies in, and then itself.
  package init(path: [String], guess: TypeGuess) {
    self.init(name: path.joined(separator: "."), guess: guess)
    self.path = path
  }
}

extension Schema {
  /// For a file that states its columns' names, and has no record for them. Its data starts at row 1.
  package init(origin: Origin, typed columns: [Column]) {
    self.init(origin: origin, columns: [])
    traits.isTyped = true
    append(typed: columns)
  }

  /// Takes the types and the spellings of the empty value that the user has named.
  package mutating func heed(_ options: ReadingOptions) throws {
    nullSpellings = NullSpellings(options.nulls)
    for rule in options.types where !columns.isEmpty {
      let id = try column(named: rule.column)
      guard rule.kind != self[id].type.kind else { continue }
      var rules = TypeRules()
      rules.kind = rule.kind
      rules.decimal = options.decimal
      rules.dateOrder = options.dateOrder
      self.columns[id.index].guess = TypeEvidence().guess(rules)
    }
  }

  /// Names are made unique, and the header is made anew.
  package mutating func append(typed added: [Column]) {
    var taken = Set(columns.map(\.name))
    let uniqueNames = ColumnName.madeUnique(added.map(\.name))
    for (wanted, var column) in zip(uniqueNames, added) {
      column.name = wanted.isEmpty ? ColumnID(columns.count).letters : wanted
      var copy = 1
      while !taken.insert(column.name).inserted {
        copy += 1
        column.name = "\(wanted)_\(copy)"
      }
      if copy > 1 || wanted != column.path.joined(separator: ".") { noteRenaming(of: column) }
      columns.append(column)
    }
    makeHeaderOfPaths()
  }

  /// A key with a dot in it, and a key inside an object, can have the same name.
  private mutating func noteRenaming(of column: Column) {
    let name = column.path.joined(separator: ".")
    guard name.contains("."), let first = columns.first(where: { $0.name == name }), first.path != column.path else {
      return
    }
    let mostNotices = 20
    guard notices.count < mostNotices else { return }
    notices.append(
      Notice("two different keys are named '\(name.abridged)', so the second is '\(column.name.abridged)'"))
  }

  /// A row for each level of objects. The last is row 0, and has the columns' own names.
  private mutating func makeHeaderOfPaths() {
    let paths = columns.map { $0.path.count > 1 ? $0.path : [$0.name] }
    let groupLevels = (paths.map(\.count).max() ?? 1) - 1
    header = []
    headerMerges = []
    for level in 0..<groupLevels {
      appendHeaderRow(number: level - groupLevels, groups: paths.map { $0.count > level + 1 ? $0[...level] : [] })
    }
    if !paths.isEmpty { header.append(Row(number: 0, cells: paths.map { $0[$0.count - 1] })) }
  }

  private mutating func appendHeaderRow(number: Int, groups: [ArraySlice<String>]) {
    var cells = groups.map { _ in "" }
    var start = 0
    while start < groups.count {
      let end = groups[start...].firstIndex { $0 != groups[start] } ?? groups.count
      if let name = groups[start].last {
        cells[start] = name
        if end - start > 1 { headerMerges.append(CellRange(numbers: number...number, columns: start...end - 1)) }
      }
      start = end
    }
    header.append(Row(number: number, cells: cells))
  }
}

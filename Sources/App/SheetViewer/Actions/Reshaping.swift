import SheetBase
import SheetOptions
import SheetPlatform
import SheetQuery
import SheetTable
import SheetText

/// The keys that change a view's options, by where the cursor is.
extension Viewer {
  func reshape(_ command: Command, times: Int) throws {
    let (view, cursor) = (sheet.view, sheet.cursor)
    switch command {
    case .circular:
      try change { $0.circular = $0.circular == nil ? .both : nil }
      return say(sheet.options.circular == nil ? "circular scrolling is off" : "circular scrolling is on")
    case .wrap: return try change { $0.wraps.toggle() }
    case .showAll: return try showAll()
    case .dropChip:
      return try remove(
        sheet.chips.first { $0.target == .filter(sheet.options.query.filters.count - 1) }?.target
          ?? sheet.chips.first?.target)
    case .foldAll: return try foldAll()
    default: break
    }
    guard let column = sheet.column, !view.isEmpty else { return }
    let name = ColumnName.written(view.schema[column].name)
    let isThis = { (name: String?) in
      name.flatMap { try? view.schema.column(named: $0, width: view.extent.columns) } == column
    }
    switch command {
    case .freezeColumns:
      let count = view.cell(at: cursor).columns.upperBound
      try change { $0.frozen.x = view.frozen.x != count ? count : view.design == nil ? nil : 0 }
    case .freezeRows:
      let count = view.cell(at: cursor).rows.upperBound
      try change {
        $0.frozen.y = view.frozen.y != count ? count : $0.frozen.y == nil || count == view.head.count ? 0 : nil
      }
    case .merge: try merge()
    case .fit, .widen:
      let width = newWidth(command, times: times)
      try change {
        $0.widths = $0.widths.filter { !isThis($0.target) } + [ViewOptions.Rule(target: name, size: .fixed(width))]
      }
    case .hide:
      let places = sheet.selection.active?.mode == .columns ? sheet.regions.flatMap(\.columns) : [cursor.column]
      try change { $0.hidden += places.map { ColumnName.written(view.schema[view.columns[$0]].name) } }
    case .keepValue:
      guard view.position(at: cursor.row) != nil, let row = view.row(at: cursor.row) else {
        throw Failure("move to a value to keep its rows")
      }
      try change { $0.query.filters.append(.expression(Expression.keeping(row[column.index], column: name))) }
    case .sort(let isDescending):
      try change { options in
        let isAgain = isThis(options.query.sort.first?.column) && options.query.sort.first?.isDescending == isDescending
        options.query.sort =
          isAgain ? Array(options.query.sort.dropFirst()) : [Query.SortKey(column: name, isDescending: isDescending)]
      }
    case .group:
      try change {
        ($0.query.group, $0.foldsSections, $0.foldExceptions) = (isThis($0.query.group) ? nil : name, false, [])
      }
    default: try fold()
    }
  }

  /// Takes away what a chip stands for.
  func remove(_ target: Target?) throws {
    switch target {
    case .filter(let index):
      try change { if $0.query.filters.indices.contains(index) { $0.query.filters.remove(at: index) } }
    case .sort: try change { $0.query.sort = [] }
    case .group: try change { ($0.query.group, $0.foldsSections, $0.foldExceptions) = (nil, false, []) }
    case .hiddenColumns: try showAll()
    default: say("there is no filter or sort to remove")
    }
  }

  /// The user's own hiding goes first, and then a workbook's.
  private func showAll() throws {
    let isOwn = !sheet.options.hidden.isEmpty || !sheet.options.columns.isEmpty
    guard isOwn || sheet.view.design != nil else { return say("nothing is hidden") }
    try change { if isOwn { ($0.hidden, $0.columns) = ([], []) } else { $0.reading.showsHidden = true } }
  }

  private func newWidth(_ command: Command, times: Int) -> Int {
    let (layout, place) = (sheet.layout(size: size).layout, sheet.cursor.column)
    let axis = layout.axes.x
    guard case .widen(let step) = command else {
      let texts = layout.cells.filter { $0.whole.columns == place..<place + 1 }.map {
        sheet.view.content(of: $0.whole).shownText
      }
      let widest = texts.map { $0.withBytes { Glyphs.width(of: $0, limit: axis.length) } }.max() ?? 1
      return widest.clamped(1, (place < axis.frozen ? axis.length / 2 : axis.window) - axis.rules.gap)
    }
    return (axis.distance(over: place..<place + 1) - axis.rules.gap + step * times).clamped(1, 2000)
  }

  private func merge() throws {
    let (view, regions) = (sheet.view, sheet.regions.filter { !$0.isSingle })
    let held = view.statedMerge(at: sheet.cursor)
    if regions.isEmpty || regions == [view.cell(at: sheet.cursor)], let held {
      guard view.options.merges.contains(held) else { throw Failure("\(held) is merged in the file itself") }
      try change { $0.merges.removeAll(where: held.contains) }
    } else {
      guard !regions.isEmpty else { throw Failure("select some cells first, with v") }
      let ranges = try regions.map { region in
        let isAdjacent = zip(view.columns[region.columns], view.columns[region.columns].dropFirst()).allSatisfy(<)
        guard let range = view.address(of: region), isAdjacent, region.rows.count == 1 || view.projection.order == nil
        else {
          throw Failure("these cells are not neighbours in the file; remove the sort to merge them")
        }
        return range
      }
      try change { $0.merges += ranges }
    }
    sheet.selection = Selection()
  }

  private func fold() throws {
    let view = sheet.view
    if case .body(.unchanged(let run)) = view.line(sheet.cursor.row) {
      return try change { $0.openedRuns.insert(view.projection.rowIndex(at: run.lowerBound)) }
    }
    guard let section = view.section(at: sheet.cursor.row), let identity = view.projection.sections?.identities[section]
    else {
      throw Failure("nothing to fold here; z groups by a column")
    }
    try change { $0.foldExceptions.formSymmetricDifference([identity]) }
  }

  private func foldAll() throws {
    guard sheet.options.query.group == nil else {
      return try change { ($0.foldsSections, $0.foldExceptions) = (!$0.foldsSections, []) }
    }
    guard sheet.options.diff != nil else { throw Failure("nothing to fold; z groups by a column") }
    try change { ($0.showsUnchanged, $0.openedRuns) = (!$0.showsUnchanged, []) }
  }
}

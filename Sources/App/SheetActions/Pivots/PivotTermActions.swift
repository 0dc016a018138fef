import SheetDocument
import SheetGrid
import SheetLayout
import SheetOptions
import SheetPivot
import SheetPlatform
import SheetQuery
import SheetSteps
import SheetTable
import SheetValues
import SheetWindow
import SheetWork

/// Changing and removing the keys and figures of a pivot or of sections, by where the cursor is.
package struct PivotTermActions: WindowAction {
  /// One of a stage's keys or figures.
  private struct Slot {
    let list: WritableKeyPath<PivotTerms, [String]>
    let index: Int
  }

  let tabs: Tabs
  let feedback: Feedback
  let bindings: Bindings
  let changer: ViewChanger
  let panels: PanelStack
  let pivots: PivotActions

  /// That of the cursor's figure, or else of the last one.
  package func takeNextFunction() throws {
    let terms = window.options.editedTerms
    let own = slotAtCursor.flatMap { $0.list == \PivotTerms.figures ? $0.index : nil }
    let index = own ?? (grid.result.pivot == nil ? nil : terms.figures.indices.last)
    guard let index, let figure = try? Aggregate(parsing: terms.figures[index]), let argument = figure.argument
    else {
      return try pivots.mark(as: .figure)
    }
    let kind = try kindOfArgument(argument)
    guard let next = MarkedColumn.figure(after: figure, kind: kind, besides: terms.figures) else { return }
    try replace(Slot(list: \.figures, index: index), with: next)
  }

  /// That of the cursor's key, or else of the first key that has dates.
  package func takeNextPeriod() throws {
    guard grid.result.pivot != nil else { return try takeNextPeriodOfSections() }
    let terms = window.options.editedTerms
    let keys = [\PivotTerms.across, \PivotTerms.rows].flatMap { list in
      terms[keyPath: list].indices.map { Slot(list: list, index: $0) }
    }
    for slot in [slotAtCursor].compactMap({ $0 }) + keys where slot.list != \PivotTerms.figures {
      let key = terms[keyPath: slot.list][slot.index]
      guard let marked = MarkedColumn(key: key, of: grid.result.source), marked.hasPeriods else { continue }
      return try replace(slot, with: marked.key(after: key))
    }
    throw Failure("no key of this pivot has dates; \(bindings.key(for: "pivot-across")) adds one across")
  }

  /// In the list of a pivot's columns, all that is made of the cursor's goes.
  package func unmark() throws {
    if case .sourceColumns = window.role { return try unmarkListedColumns() }
    let acrossInstead = window.options.editedTerms.across.indices.last.map { Slot(list: \.across, index: $0) }
    guard let slot = slotAtCursor ?? acrossInstead else { throw Failure("there is no key or figure here to take away") }
    try changer.change { options in options.editTerms { $0[keyPath: slot.list].remove(at: slot.index) } }
  }

  /// Nil for the count that a pivot has when no figure is asked for, and while the grid is of an earlier query.
  private var slotAtCursor: Slot? {
    guard !grid.isEmpty, let column = window.column else { return nil }
    let terms = window.options.editedTerms
    guard let pivot = grid.result.pivot else {
      let index = terms.figures.lastIndex(where: MarkedColumn(column, of: grid.relation).isBehind(figure:))
      return index.map { Slot(list: \.figures, index: $0) }
    }
    var slot = pivot.key(of: column).map { Slot(list: \.rows, index: $0) }
    if let place = pivot.place(of: column) {
      let isOnValueAcross = window.cursor.row < pivot.plan.acrossKeys.count
      slot =
        isOnValueAcross ? Slot(list: \.across, index: window.cursor.row) : Slot(list: \.figures, index: place.figure)
    }
    guard let slot else { return nil }
    let isStillThere = terms[keyPath: slot.list].count == grid.options.editedTerms[keyPath: slot.list].count
    return isStillThere && slot.index < terms[keyPath: slot.list].count ? slot : nil
  }

  private func kindOfArgument(_ argument: String) throws -> ValueType.Kind {
    let source = grid.result.source
    let terms = try WorkHandle.withoutReading {
      try Terms([argument], in: source.table, matching: grid.options.matching, $0)
    }
    return terms.map { source.types.carried(to: $0.table)[$0[argument]].kind } ?? .number
  }

  /// A sort by the old one goes on by the new.
  private func replace(_ slot: Slot, with term: String) throws {
    let old = window.options.editedTerms[keyPath: slot.list][slot.index]
    try changer.change { options in
      for stage in options.indexOfEditedFigures..<options.steps.stages.count {
        options.steps.stages[stage].renameInSort(old, to: term)
      }
      options.editTerms { $0[keyPath: slot.list][slot.index] = term }
    }
    feedback.say(term)
  }

  private func takeNextPeriodOfSections() throws {
    guard !grid.isEmpty, let column = window.column else { return }
    var keys = window.options.editedSort?.sectionKeys(in: grid.schema) ?? []
    let candidates =
      [MarkedColumn(column, of: grid.relation)] + keys.compactMap { MarkedColumn(key: $0, of: grid.relation) }
    guard let marked = candidates.first(where: \.hasPeriods) else {
      throw Failure("move to a column of dates to group by their month, year, day or hour")
    }
    if let index = keys.firstIndex(where: marked.isBehind(key:)) {
      keys[index] = marked.key(after: keys[index])
    } else {
      keys.append(marked.key)
    }
    try changer.change { $0.setSectionKeys(keys) }
  }

  private func unmarkListedColumns() throws {
    let indexes = window.chosenRowIndexes
    panels.close()
    let source = grid.result.source
    try changer.change { options in
      options.editTerms { terms in
        for index in indexes {
          guard index < source.table.schema.columns.count else {
            terms.figures.removeAll {
              (try? Aggregate(parsing: $0)).map { $0.function == .count && $0.argument == nil } ?? true
            }
            continue
          }
          let marked = MarkedColumn(ColumnID(index), of: source)
          terms.rows.removeAll(where: marked.isBehind(key:))
          terms.across.removeAll(where: marked.isBehind(key:))
          terms.figures.removeAll(where: marked.isBehind(figure:))
        }
      }
    }
  }
}

extension Stage {
  /// With several figures across, a column's name ends in that of its figure.
  fileprivate mutating func renameInSort(_ old: String, to new: String) {
    guard old.contains("("), var keys = step(SortStep.self)?.keys else { return }
    for index in keys.indices {
      let name = ColumnName.unbracketed(keys[index].column)
      if name.hasSuffix(old) { keys[index].column = ColumnName.written(name.dropLast(old.count) + new) }
    }
    self[SortStep.keysFlag] = keys.map(\.description)
  }
}

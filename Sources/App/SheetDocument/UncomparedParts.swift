import SheetBase
import SheetDiff
import SheetGuess
import SheetTable

/// What differs between two inputs, though it is no change of a row or a column.
struct UncomparedParts {
  /// Formulas are only in whole rows, which are slow to read, so they are looked at in about so many cells.
  private static let mostCells: Int = 50_000

  let comparison: Comparison

  var notices: [Notice] {
    let old = comparison.old
    let new = comparison.new
    guard !old.schema.columns.isEmpty, !new.schema.columns.isEmpty else { return [] }
    let above = notice(ofLines: "above", old: Self.caption(of: old), new: Self.caption(of: new))
    let under = notice(ofLines: "under", old: Self.notes(of: old), new: Self.notes(of: new))
    return [above, under, noticeOfFormulas].compactMap(\.self)
  }

  /// A copy in another format lacks titles, notes and formulas as a matter of course.
  private var isOneFormat: Bool { comparison.old.schema.origin.format == comparison.new.schema.origin.format }

  private static func caption(of table: any Table) -> [String] {
    let schema = table.schema
    let lines = schema.caption.isEmpty ? schema.titleRows.map(\.asLine) : schema.caption
    return lines.filter { !$0.isEmpty }
  }

  /// Counts of rows and timings say nothing of their own.
  private static func notes(of table: any Table) -> [String] {
    table.extent.notes.map(\.asLine).filter { !$0.isEmpty && !TailFinder.isTrailer($0) }
  }

  private func notice(ofLines side: String, old: [String], new: [String]) -> Notice? {
    guard old != new, isOneFormat || !(old.isEmpty || new.isEmpty) else { return nil }
    let index = zip(old, new).prefix { $0 == $1 }.count
    let spelled = [old, new].map { lines in lines[ifPresent: index].map { "'\($0.abridged)'" } ?? "nothing" }
    return Notice("the lines \(side) the table differ, which counts as no change: \(spelled[0]) is now \(spelled[1])")
  }

  private var noticeOfFormulas: Notice? {
    guard isOneFormat, comparison.new.design != nil else { return nil }
    let mostRows = max(1, Self.mostCells / comparison.new.schema.columns.count)
    var lost: [Address] = []
    for (index, oldIndex) in comparison.pairing.olds.prefix(mostRows).enumerated() where oldIndex >= 0 {
      guard let old = comparison.old.row(at: Int(oldIndex)) else { continue }
      guard old.details.values.contains(where: { $0.formula != nil }) else { continue }
      lost += lostFormulas(from: old, to: comparison.new.row(at: index))
    }
    for (old, new) in comparison.footer { lost += lostFormulas(from: old, to: new) }
    guard let first = lost.first else { return nil }
    let subject = lost.count == 1 ? "the formula in \(first) is" : "the formulas in \(first) and other cells are"
    return Notice("\(subject) replaced by the same value as a constant, which counts as no change")
  }

  private func lostFormulas(from old: Row?, to new: Row?) -> [Address] {
    guard let old, let new else { return [] }
    let lost = comparison.columns.shared.filter { pair in
      let isLost = old.details[pair.old.index]?.formula != nil && new.details[pair.new.index]?.formula == nil
      return isLost && old.value(pair.old.index) == new.value(pair.new.index)
    }
    return lost.map { Address(number: new.number, column: $0.new) }
  }
}

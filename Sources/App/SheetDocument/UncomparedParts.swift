import SheetBase
import SheetDiff
import SheetGuess
import SheetTable

/// The lines around two tables that differ, where they are no cells: a text's caption may only say when it was written.
struct UncomparedParts {
  let comparison: Comparison

  var notices: [Notice] {
    let old = comparison.old
    let new = comparison.new
    guard comparison.alignment == nil, !old.schema.columns.isEmpty, !new.schema.columns.isEmpty else { return [] }
    let above = notice(ofLines: "above", old: Self.caption(of: old), new: Self.caption(of: new))
    let under = notice(ofLines: "under", old: Self.notes(of: old), new: Self.notes(of: new))
    return [above, under].compactMap(\.self)
  }

  /// A copy in another format lacks titles and notes as a matter of course.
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
}

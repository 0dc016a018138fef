import SheetBase
import SheetPlatform

/// What is typed into a cell of a workbook, in memory alone.
package struct CellEdit: Equatable, Sendable, CustomStringConvertible {
  /// As in `B2`, `Rates!B2`, `B2:D2` or a defined name.
  package private(set) var cell: String
  package let text: String

  /// From `CELL=VALUE`.
  package init(_ stated: String) throws {
    // The name of a sheet may have the sign too.
    let start = stated.first == "'" ? stated.firstRange(of: "'!")?.upperBound : nil
    guard let sign = stated[(start ?? stated.startIndex)...].firstIndex(of: "="), sign > stated.startIndex else {
      throw Failure("expected a cell and its value, like B2=5 or Rates!B2=4%, not '\(stated.abridged)'")
    }
    cell = String(stated[..<sign]).trimmed
    text = String(stated[sign...].dropFirst())
  }

  package var description: String { "\(cell)=\(text)" }

  /// The same edit, for a view of any sheet. This one was made in `sheet`.
  func anchored(in sheet: String?) -> CellEdit {
    guard let sheet, CellRange(cell.filter { $0 != "$" }) != nil else { return self }
    var edit = self
    edit.cell = "\(sheet.asSheetName)!\(cell)"
    return edit
  }
}

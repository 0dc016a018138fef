import SheetBase
import SheetFormula
import SheetTable
import SheetWork
import SheetZip

/// A kind of workbook. It says how its sheets are read, and gets tables, conditional formats and formulas for that.
package protocol WorkbookSource: Source {
  var origin: Origin { get }
  var options: ReadingOptions { get }
  /// It is asked for only once a formula is to be worked out.
  func definitions(_ work: WorkHandle) throws -> Definitions
  func readers(_ work: WorkHandle) throws -> SheetReaders
  /// Nil for a sheet that has a grid.
  func lack(ofSheet index: Int) -> SheetLack?
}

/// Why a sheet has no grid.
package enum SheetLack: String {
  case chart = "is a chart, and has no cells"
  case other = "has no cells"
}

/// Makes readers that share their styles and their texts.
package struct SheetReaders {
  /// `work` is for getting it ready, and `reading` lasts as long as it reads.
  package typealias Make = (_ index: Int, CellContext, _ work: WorkHandle, _ reading: WorkHandle) throws ->
    any BatchReader

  let styles: StyleSheet
  let strings: (any SharedTexts)?
  let make: Make

  package init(styles: StyleSheet, strings: any SharedTexts, make: @escaping Make) {
    self.styles = styles
    self.strings = strings
    self.make = make
  }

  package init(styles: StyleSheet, stream: @escaping (_ index: Int, WorkHandle) throws -> any SheetStream) {
    self.styles = styles
    strings = nil
    make = { index, context, work, reading in
      StreamReader(try stream(index, work), packer: RowPacker(context, work: reading))
    }
  }
}

extension WorkbookSource {
  package func lack(ofSheet index: Int) -> SheetLack? { nil }

  /// A chart has no cells to show.
  package var defaultIndex: Int {
    let visible = entries.enumerated().filter { !$1.isHidden }.map(\.offset)
    return visible.first { lack(ofSheet: $0) == nil } ?? visible.first ?? 0
  }

  package func openTable(at index: Int, _ work: WorkHandle) throws -> any Table {
    try SheetOpener(sheet: index, of: self, work).open(work)
  }

  /// As in "the sheet 'Sales'".
  package static func title(ofSheet name: String) -> String { "the sheet '\(name.fitForMessage)'" }
}

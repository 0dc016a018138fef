import SheetDocument
import SheetGrid
import SheetLayout
import SheetOptions
import SheetTable
import SheetWindow

/// Going to a cell that may lie in another sheet.
package struct CellJumps: WindowAction {
  let tabs: Tabs
  let jobs: Jobs
  let moves: MoveActions
  let sheets: TabActions
  let panels: PanelStack

  /// The cell, the alignment and the offset that some commands have asked for.
  func go(asIn asked: Settings) {
    go(toCellNamed: asked.goto, alignment: asked.alignment)
    if let offset = asked.offset { moves.scroll(to: offset) }
  }

  /// As in `C50`, `Rates!B2` or a defined name.
  package func go(toCellNamed name: String?, alignment: Pair<Axis.Alignment>?) {
    guard let name, Address(name) == nil else {
      return moves.go(to: name.flatMap { Address($0) }, alignment: alignment)
    }
    jobs.start(.move, for: window, label: "reading") { [document = tabs.fileWindow.grid.document] work in
      try document.cell(named: name, work)
    } done: { result in
      let (sheet, address) = try result.get()
      try go(to: address, in: sheet, alignment: alignment)
    }
  }

  func go(
    to address: Address, in sheet: String, alignment: Pair<Axis.Alignment>? = nil,
    then: @escaping () throws -> Void = {}
  ) throws {
    func arrive() throws {
      moves.go(to: address, alignment: alignment)
      moves.withRows(address.number, then)
    }
    guard !grid.showsSheet || grid.document.opened.name != sheet else { return try arrive() }
    try sheets.showSheet(sheet) {
      panels.closeAll()
      try arrive()
    }
  }
}

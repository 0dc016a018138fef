import SheetTable

/// A defined name or a declared table, for a list of them.
package struct ListedName: Sendable {
  /// After its sheet, where it holds only there.
  package let name: String
  package let formula: String
  /// Of its one cell.
  package var value: String = ""
  package var place: (sheet: String, address: Address)?
}

extension Book {
  /// The older formats have them without the `_xlnm.` before them.
  private static let reservedNames: Set<String> = ["_FilterDatabase", "Print_Area", "Print_Titles"]

  /// In the order of the alphabet, and without those that the spreadsheet keeps for itself.
  package func listedNames() throws -> [ListedName] {
    let own = definitions.names.filter { !$0.text.hasPrefix("_xl") && !Self.reservedNames.contains($0.text) }
    let names = try own.map { name in
      let term = Formula.Term.name(name.text.lowercased(), sheet: name.sheet)
      let area = try areas(of: term, in: Cell(sheet: name.sheet ?? 0, number: 1, column: 0)).first
      let prefix = name.sheet.map { definitions.sheets[$0].asSheetName + "!" } ?? ""
      return try listed(prefix + name.text, formula: FormulaText(name.formula.utf8).shown, area: area)
    }
    let tables = try definitions.tables.map { try listed($0.name, formula: definitions.spell($0.area), area: $0.area) }
    return (names + tables).sorted { $0.name.lowercased() < $1.name.lowercased() }
  }

  private func listed(_ name: String, formula: String, area: Area?) throws -> ListedName {
    var listed = ListedName(name: name, formula: "=" + formula)
    guard let area else { return listed }
    listed.place = (definitions.sheets[area.sheet], area.first.address)
    guard area.isCell else { return listed }
    try calculate([area.sheet])
    listed.value = try texts(of: area.first).shown
    return listed
  }
}

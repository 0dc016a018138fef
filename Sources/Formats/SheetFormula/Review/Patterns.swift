import SheetBase
import SheetTable

/// Holds each cell of a sheet to the formulas around it.
struct Patterns {
  private typealias Step = (rows: Int, columns: Int)

  private static let steps: [Step] = [(0, 1), (1, 0)]

  private let book: Book
  private let sheet: StoredSheet

  init(of index: Int, in book: Book) throws {
    self.book = book
    sheet = try book.sheet(index)
  }

  /// What looks wrong with it, if anything does.
  func doubt(about cell: Cell) throws -> String? {
    guard sheet.owner(of: cell.address) == cell.address else { return nil }
    return try shortSum(at: cell) ?? Self.steps.lazy.compactMap { try? breakOfRun(at: cell, along: $0) }.first
  }

  private func formula(at cell: Cell, _ step: Step = (0, 0), times: Int = 1) -> Formula? {
    let place = sheet.place(of: cell.moved(rows: step.rows * times, columns: step.columns * times).address)
    return place.flatMap { $0.column.formulas[$0.slot] }
  }

  private func isNumber(at cell: Cell) -> Bool {
    sheet.place(of: cell.address).map { $0.column.values[$0.slot].number != nil } ?? false
  }

  /// The cell lies inside a run of copies, and is not one of a line of its own kind that crosses the run.
  private func breakOfRun(at cell: Cell, along step: Step) throws -> String? {
    let own = formula(at: cell)
    guard let usual = formula(at: cell, step, times: -1), own !== usual, own != nil || isNumber(at: cell),
      isInside(usual, at: cell, along: step)
    else { return nil }
    let across: Step = (step.columns, step.rows)
    let isOfOwnLine = [-1, 1].contains { side in
      let beside = cell.moved(rows: across.rows * side, columns: across.columns * side)
      let isAlike = own == nil ? formula(at: beside) == nil && isNumber(at: beside) : formula(at: beside) === own
      guard isAlike, own == nil else { return isAlike }
      // A typed number beside it is of another kind only where it breaks a run too.
      return formula(at: beside, step, times: -1) != nil
    }
    guard !isOfOwnLine, try !addsUpItsLine(cell, along: step) else { return nil }
    let expected = usual.source.text(in: cell.address).abridged
    guard own != nil else { return "a typed number, where its neighbours would have =\(expected)" }
    return "=\(try book.text(ofFormulaAt: cell)?.abridged ?? ""), where its neighbours would have =\(expected)"
  }

  /// With a copy on each side and three in all; or a typed number that ends a run of five, with only a total after it.
  private func isInside(_ usual: Formula, at cell: Cell, along step: Step) -> Bool {
    func count(towards side: Int) -> Int {
      (1...5).prefix { formula(at: cell, step, times: side * $0) === usual }.count
    }
    guard count(towards: 1) == 0 else { return count(towards: -1) + count(towards: 1) >= 3 }
    let next = cell.moved(rows: step.rows, columns: step.columns)
    return formula(at: cell) == nil && count(towards: -1) == 5 && (formula(at: next) != nil || !isNumber(at: next))
  }

  /// As a subtotal does.
  private func addsUpItsLine(_ cell: Cell, along step: Step) throws -> Bool {
    let areas = try book.precedents(of: cell)
    let inLine = areas.filter {
      step.rows == 0 ? $0.range.numbers == cell.number...cell.number : $0.range.columns == cell.column...cell.column
    }
    return !areas.isEmpty && inLine.count == areas.count && (areas.count > 1 || !areas[0].isCell)
      && formula(at: cell)?.calls.isDisjoint(with: ["SUM", "SUBTOTAL", "AVERAGE"]) == false
  }

  /// A plain sum in line with its range, where a figure of the same block lies just outside that and no total has it.
  private func shortSum(at cell: Cell) throws -> String? {
    guard let own = formula(at: cell), own.calls == ["SUM"], case .call(_, let arguments) = own.term,
      arguments.count == 1,
      case .cells(nil, _, _) = arguments[0], let area = try book.precedents(of: cell).first, !area.isCell
    else { return nil }
    let isDown = area.range.columns == cell.column...cell.column && area.range.numbers.upperBound < cell.number
    let isAcross = area.range.numbers == cell.number...cell.number && area.range.columns.upperBound < cell.column
    let step: Step = isDown ? (1, 0) : (0, 1)
    // A moving sum has copies of itself in its own line.
    guard isDown || isAcross, formula(at: cell, step) !== own, formula(at: cell, step, times: -1) !== own else {
      return nil
    }
    let (last, before) = (
      Cell(sheet: cell.sheet, area.range.last), area.first.moved(rows: -step.rows, columns: -step.columns)
    )
    var outside = [last.moved(rows: step.rows, columns: step.columns)].filter { $0 != cell }
    // Before a row's figures stand those of other kinds, such as a price or a code.
    if isDown, before.number > 1, try !book.isPeriod(before) { outside.append(before) }
    for missed in outside where isNumber(at: missed) {
      let neighbour = missed == before ? area.first : last
      guard formula(at: missed) === formula(at: neighbour), try isLeftOut(missed, isDown: isDown),
        try hasStyle(missed, of: neighbour)
      else { continue }
      return "the sum of \(area.range) stops short of \(missed.address)"
    }
    return nil
  }

  private func isLeftOut(_ cell: Cell, isDown: Bool) throws -> Bool {
    try !book.readers(of: cell).contains {
      $0.sheet == cell.sheet && (isDown ? $0.column == cell.column : $0.number == cell.number)
    }
  }

  /// Whether both write a number alike.
  private func hasStyle(_ cell: Cell, of other: Cell) throws -> Bool {
    let shown = [cell, other].map {
      sheet.place(of: $0.address).map { sheet.spell(1234.5, Int($0.column.styles[$0.slot])).shown.filter(\.isNumber) }
    }
    return shown[0] == shown[1]
  }
}

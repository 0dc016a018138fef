import SheetBase
import SheetQuery
import SheetTable
import SheetValues
import SheetWork

/// The figures that were asked for under the sections.
package struct SectionFigures: Sendable {
  private static var mostSampledSections: Int { 512 }

  package let figures: [Aggregate]
  package let notices: [Notice]
  private let results: [Figures]
  /// Nil for a figure that is no number.
  private let styles: [FigureStyle?]

  /// `plan` has no keys, and is over the table of `relation`. Rows in `excluded` do not count.
  package init(
    _ plan: PivotPlan, in relation: Relation, sections: Sections, excluding excluded: RowSet?, _ work: WorkHandle
  ) throws {
    let homes = try Self.homes(in: sections, of: relation, excluding: excluded)
    var types = relation.types.carried(to: plan.table)
    let positions = relation.positions(for: plan.parts)
    var scan = Scan(plan.table, columns: plan.figureColumns, only: relation.kept, work)
    scan.rows = scan.rows.clamped(to: 0..<homes.count)
    let (parts, notices) = try plan.accumulating(types: &types, work, accumulators: \.self) { [scan] types in
      let budget = MemoryBudget(for: "working out these figures")
      return try scan.reduce {
        try Accumulators(for: plan.parts, types: types, positions: positions, budget: budget)
      } visit: { accumulators, block in
        try accumulators.add(
          GroupedBlock(block: block, groups: homes.base + block.firstRow, groupCount: sections.count))
      }
    }
    let targets = Array(0..<UInt32(sections.count))
    let results = try plan.figures(
      of: parts.map { Partial($0, targets: targets) }, groupCount: sections.count, types: types, work)
    self.results = results
    figures = plan.figures
    self.notices = notices + plan.table.extent.notices
    styles = zip(plan.figures, results).map { figure, result in
      let type = figure.resultType(types, figures: result)
      guard type.kind == .number else { return nil }
      let sampled = stride(from: 0, to: sections.count, by: sections.count / Self.mostSampledSections + 1)
      let sample = sampled.flatMap { result.amounts(of: figure.function, group: $0) }.compactMap {
        BigDecimal(plain: $0.text)
      }
      let format = figure.column.flatMap { plan.table.design?.numberFormats[$0] }
      var style = FigureStyle(of: figure.function, unit: type.unit, sample: sample, format: format)
      if let column = figure.column { style.decimal = types[column].spelling.decimal }
      return style
    }
  }

  /// As the screen shows it.
  package func text(ofFigure index: Int, section: Int) -> String {
    let function = figures[index].function
    let amounts = results[index].amounts(of: function, group: section)
    return styles[index]?.text(of: amounts, function: function) ?? amounts.first?.text ?? ""
  }

  /// Each row's section.
  private static func homes(in sections: Sections, of relation: Relation, excluding excluded: RowSet?) throws
    -> Buffer<UInt32>
  {
    let rowCount = relation.kept?.bounds.upperBound ?? relation.count
    try MemoryBudget(for: "working out these figures").take(rowCount * MemoryLayout<UInt32>.stride)
    let homes = Buffer(repeating: GroupedBlock.noGroup, count: rowCount)
    for section in 0..<sections.count {
      for row in sections.positions(section).lazy.map(relation.rowIndex) where !(excluded?.contains(row) ?? false) {
        homes[row] = UInt32(section)
      }
    }
    return homes
  }
}

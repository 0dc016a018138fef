import SheetOptions
import SheetPlatform
import SheetSteps
import SheetTable

extension StepResult {
  /// The columns that `--plot` or `--shade` names. In a pivot, a figure's name stands for all its columns but the totals.
  package func columns(charted names: [String], isLenient: Bool = false) throws -> [ColumnID] {
    let schema = table.schema
    return try names.flatMap { name in
      let unbracketed = ColumnName.unbracketed(name)
      guard let pivot, let figure = pivot.plan.figures.firstIndex(where: { $0.name == name || $0.name == unbracketed })
      else {
        return try schema.columns(named: [name], isLenient: isLenient)
      }
      let totals = pivot.totalColumns
      return schema.columnIDs.filter { pivot.place(of: $0)?.figure == figure && !totals.contains($0) }
    }
  }

  /// The counts and sums of a pivot, which are zero where it has no row, unless a later step has taken some away.
  package var tallies: Set<ColumnID> {
    guard let pivot, relation.count == pivot.table.extent.rows else { return [] }
    return Set(
      table.schema.columnIDs.filter { column in
        pivot.place(of: column).map { [.sum, .count, .distinct].contains(pivot.plan.figures[$0.figure].function) }
          ?? false
      })
  }

  /// What `--plot` and `--against` name.
  package func plotted(by options: ViewOptions) throws -> (columns: [ColumnID], against: ColumnID?) {
    let columns = try columns(charted: options.plot)
    guard !columns.isEmpty else { throw Failure("there are no values to plot") }
    let against = try options.against.map(table.schema.column(named:))
    if let pivot, let against, pivot.plan.rowKeys.count > 1, table.schema[against].type.kind != .date,
      !columns.allSatisfy(pivot.additiveColumns.contains)
    {
      throw Failure("its bars would add up figures that are no sums or counts; pivot by that key alone")
    }
    return (columns, against)
  }
}

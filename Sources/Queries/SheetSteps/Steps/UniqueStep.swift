import SheetQuery
import SheetTable

/// Drops the rows that repeat an earlier one, in some columns or in all.
package struct UniqueStep: Step {
  package static let flag: StepFlag = StepFlag(
    name: "unique", value: .columns("COLUMN,..."),
    summary: "drop the rows that repeat an earlier one, in these or in all",
    noun: "the removal of duplicates", isValueOptional: true,
    read: { $0.isEmpty ? [""] : try StepFlag.columns(in: $0) })

  static let kind: StepKind = StepKind(
    flags: [flag], effect: .choosesRows, activity: "dropping duplicates", standsAlone: true,
    searchWords: ["duplicates", "deduplicate", "dedupe", "distinct", "repeats", "uniq"],
    examples: [
      StepExample(
        "the first order of each item", "--unique=item",
        gives: "id,city,item,qty,price", "1,Oslo,bolt,4,2.5", "2,Lagos,nut,10,0.5")
    ],
    make: { arguments in
      let values = arguments.values(of: flag)
      return values.isEmpty ? [] : [UniqueStep(columns: values.filter { !$0.isEmpty })]
    })

  /// None stands for all.
  package let columns: [String]

  package var kind: StepKind { Self.kind }

  package var arguments: [Argument] { [Argument](Self.flag, columns.isEmpty ? [""] : columns) }

  package var label: String { columns.isEmpty ? "unique" : "unique " + columns.joined(separator: ", ") }

  package func bind(to input: StepResult, in context: StepContext) throws -> BoundStep {
    let table = input.table
    guard columns.isEmpty else {
      let named = try table.schema.columns(named: columns, isLenient: false)
      return input.keeping(FirstRows(1, per: named, of: table), in: context)
    }
    return .choosingRows {
      // Two rows may differ only in a column that turns up late, and then the pass is made again.
      while true {
        let known = table.schema.columnIDs
        let result = try input.keeping(FirstRows(1, per: known, of: table), in: context).run()
        guard table.schema.columns.count > known.count else { return result }
      }
    }
  }
}

import SheetBase
import SheetTable
import SheetValues

extension TypeGuess {
  /// JSON says which values are numbers and booleans. Its strings get a type by their values, as the cells of a text do.
  init(of column: Int, in block: Block, given: ValueType.Kind?, options: ReadingOptions) {
    var evidence = TypeEvidence()
    var kinds: [CellForm.Kind] = []
    block.forEachCell(in: column, usesValues: true) { row, cell in
      guard !cell.isEmpty else { return }
      let kind = block.form(row, column).kind
      if !kinds.contains(kind) { kinds.append(kind) }
      if kind != .nested { evidence.add(cell.trimmed) }
    }
    var rules = TypeRules()
    rules.kind = given
    rules.dateOrder = options.dateOrder
    rules.decimal = kinds == [.text] ? options.decimal : .point
    rules.allowsCodes = kinds != [.number]
    self = evidence.guess(rules)
    guard given == nil else { return }
    if kinds == [.nested] { self = TypeGuess(.text, basis: .given) }
    if kinds == [.number] { type.kind = .number }
  }
}

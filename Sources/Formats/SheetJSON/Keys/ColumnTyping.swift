import SheetBase
import SheetTable
import SheetValues

extension TypeGuess {
  /// JSON says which values are numbers and booleans. It has no dates, so those are looked for among its strings.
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
    self = evidence.guess(rules)
    guard given == nil, !kinds.isEmpty else { return }
    let isOnlyText = kinds.allSatisfy { $0 == .text || $0 == .nested }
    if isOnlyText, type.kind != .date {
      let example = (0..<block.count).lazy.map { block.value($0, column) }.first { !$0.isEmpty }
      self = TypeGuess(textThatReadsAs: type.kind, example: example?.string ?? "")
    } else if kinds == [.number] {
      type.kind = .number
    }
  }
}

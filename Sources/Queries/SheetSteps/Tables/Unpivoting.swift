import SheetBase
import SheetTable
import SheetValues
import SheetWork

/// Makes a row of each filled cell in some columns.
struct Unpivoting: Expander {
  enum Field: Hashable {
    case name(tier: Int)
    case value
  }

  struct Rows: Expansion {
    fileprivate let rule: Unpivoting
    fileprivate let block: Block
    /// Row by row, the offsets of the filled cells among the rule's columns.
    private let filled: Buffer<UInt32> = Buffer()
    /// Where each row starts in `filled`, and then where the next one would.
    private let starts: Buffer<Int> = Buffer(repeating: 0, count: 1)

    fileprivate init(_ block: Block, by rule: Unpivoting) {
      self.rule = rule
      self.block = block
      let width = rule.columns.count
      let isFilled = Buffer(repeating: false, count: block.count * width)
      for (offset, (column, type)) in zip(rule.columns, rule.types).enumerated() {
        block.forEachCell(in: column.index, usesValues: true) { row, cell in
          let value = cell.trimmed
          isFilled[row * width + offset] = value.last?.isDigit ?? false || type.isFilled(value)
        }
      }
      for row in 0..<block.count {
        for offset in 0..<width where isFilled[row * width + offset] { filled.append(UInt32(offset)) }
        starts.append(filled.count)
      }
    }

    func count(ofRow row: Int) -> Int { starts[row + 1] - starts[row] }

    func column(behind piece: Piece) -> ColumnID? { rule.columns[offset(of: piece)] }

    func fill(_ vector: ColumnVector, with field: Field, for pieces: [Piece]) {
      if case .name(let tier) = field {
        let names = rule.names[tier]
        return names.cells.fill(vector, count: pieces.count, keepsForms: rule.isTyped) {
          names.codes[offset(of: pieces[$0])]
        }
      }
      let scratch = Buffer<UInt8>()
      var appender = CellAppender(filling: vector, keepsForms: rule.isTyped)
      for piece in pieces { appender.append(value(of: piece, scratch: scratch)) }
      appender.finish()
    }

    fileprivate func value(of piece: Piece, scratch: Buffer<UInt8>) -> BorrowedCell {
      let offset = offset(of: piece)
      let cell = block.borrowedCell(piece.row, rule.columns[offset].index)
      return rule.mix.cell(cell, of: rule.types[offset], scratch: scratch)
    }

    private func offset(of piece: Piece) -> Int { Int(filled[starts[piece.row] + piece.ordinal]) }
  }

  /// What one row of the header says over each column.
  private struct Tier {
    let cells: CellDictionary
    let codes: Buffer<UInt32> = Buffer()
    private(set) var evidence: TypeEvidence = TypeEvidence()

    init(_ labels: Row) {
      let (batch, builder) = (CellDictionary.Batch(), CellDictionary.Builder())
      let block = Block([labels], of: Schema(origin: .derived, columns: []))
      for column in 0..<labels.count {
        let cell = block.borrowedCell(0, column)
        batch.append(cell)
        evidence.add(SpelledValue(value: cell.value, shown: cell.text))
      }
      withExtendedLifetime(block) {}
      builder.appendCodes(of: batch, to: codes)
      cells = CellDictionary(builder)
    }
  }

  private static let sampledCells: Int = 20_000

  let columns: [ColumnID]
  private let types: [ValueType]
  private let names: [Tier]
  private let mix: ColumnMix
  private let isTyped: Bool

  /// `schema` has the types that the columns of `table` have turned out to have.
  init(_ columns: [ColumnID], of table: any Table, schema: Schema) {
    self.columns = columns
    types = columns.map { schema[$0].type }
    names = Self.tiers(over: columns, in: table).map(Tier.init)
    mix = ColumnMix(columns.map { schema[$0] })
    isTyped = schema.traits.isTyped
  }

  /// What it makes of `table`, as `name`, `name_2` and so on, and `value`.
  func fields(of table: any Table, _ work: WorkHandle) throws -> [(field: Field, column: Column)] {
    let tiers = names.enumerated().map { (Field.name(tier: $0), Column(name: "name", guess: $1.evidence.guess())) }
    var value = try mix.sharedColumn ?? mix.column(by: evidence(in: table, work), in: table.schema)
    value.name = "value"
    return tiers + [(.value, value)]
  }

  func expansion(of block: Block) -> Rows { Rows(block, by: self) }

  func isRounded(_ field: Field, given rounded: Set<ColumnID>, _ work: WorkHandle) -> Bool {
    field == .value && columns.contains(where: rounded.contains)
  }

  private func evidence(in table: any Table, _ work: WorkHandle) throws -> TypeEvidence {
    var evidence = TypeEvidence()
    let scratch = Buffer<UInt8>()
    try table.forEachFirstBlock(rows: max(1, Self.sampledCells / columns.count), columns: columns, work) { block in
      let rows = expansion(of: block)
      for row in 0..<block.count {
        for ordinal in 0..<rows.count(ofRow: row) {
          let cell = rows.value(of: Piece(row: row, ordinal: ordinal), scratch: scratch)
          evidence.add(SpelledValue(value: cell.value, shown: cell.text))
        }
      }
    }
    return evidence
  }

  /// The rows of the header that say something of `columns`, with a group's name over each of its columns.
  private static func tiers(over columns: [ColumnID], in table: any Table) -> [Row] {
    let schema = table.schema
    let merges = schema.headerMerges + (table.design?.merges ?? [])
    let tiers = schema.header.map { header in
      let groups = merges.filter { $0.first.number == header.number }
      let anchors = columns.map { column in groups.first { $0.columns.contains(column.index) }?.first.column ?? column }
      var tier = Row(number: header.number, cells: anchors.map { header[$0.index].trimmed })
      for (offset, anchor) in anchors.enumerated() { tier.details[offset] = header.details[anchor.index] }
      return tier
    }
    let filled = tiers.filter { !$0.isBlank }
    let isEachNamed = columns.indices.allSatisfy { offset in filled.contains { !$0[offset].isEmpty } }
    return isEachNamed ? filled : [Row(number: 0, cells: columns.map { schema[$0].name })]
  }
}

import SheetBase
import SheetTable
import SheetValues
import SheetWork

/// Makes a row of each filled cell in some columns, or of each group of them that has one.
struct Unpivoting: Expander {
  enum Field: Hashable {
    case name(tier: Int)
    case value(measure: Int)
  }

  struct Rows: Expansion {
    fileprivate let rule: Unpivoting
    fileprivate let block: Block
    /// Row by row, the groups that have a filled cell.
    private let filled: Buffer<UInt32> = Buffer()
    /// Where each row starts in `filled`, and then where the next one would.
    private let starts: Buffer<Int> = Buffer(repeating: 0, count: 1)

    fileprivate init(_ block: Block, by rule: Unpivoting) {
      self.rule = rule
      self.block = block
      let width = rule.groups.count
      let isFilled = Buffer(repeating: false, count: block.count * width)
      for (offset, (column, type)) in zip(rule.columns, rule.types).enumerated() {
        let group = rule.groups.places[offset].group
        block.forEachCell(in: column.index, usesValues: true) { row, cell in
          let value = cell.trimmed
          if value.last?.isDigit ?? false || type.isFilled(value) { isFilled[row * width + group] = true }
        }
      }
      for row in 0..<block.count {
        for group in 0..<width where isFilled[row * width + group] { filled.append(UInt32(group)) }
        starts.append(filled.count)
      }
    }

    func count(ofRow row: Int) -> Int { starts[row + 1] - starts[row] }

    func column(behind piece: Piece) -> ColumnID? { rule.offsets[0][group(of: piece)].map { rule.columns[$0] } }

    func fill(_ vector: ColumnVector, with field: Field, for pieces: [Piece]) {
      switch field {
      case .name(let tier):
        let names = rule.names[tier]
        names.cells.fill(vector, count: pieces.count, keepsForms: rule.isTyped) { names.codes[group(of: pieces[$0])] }
      case .value(let measure):
        var appender = CellAppender(filling: vector, keepsForms: rule.isTyped)
        forEachValue(of: measure, in: pieces) { appender.append($0) }
        appender.finish()
      }
    }

    fileprivate func forEachValue(of measure: Int, in pieces: [Piece], _ body: (BorrowedCell) -> Void) {
      let (offsets, mix) = (rule.offsets[measure], rule.mixes[measure])
      let scratch = Buffer<UInt8>()
      for piece in pieces {
        guard let offset = offsets[group(of: piece)] else {
          body(.null)
          continue
        }
        body(
          mix.cell(block.borrowedCell(piece.row, rule.columns[offset].index), of: rule.types[offset], scratch: scratch))
      }
    }

    private func group(of piece: Piece) -> Int { Int(filled[starts[piece.row] + piece.ordinal]) }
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
  private let groups: ColumnGroups
  /// By measure and then by group, the offset of its column among `columns`.
  private let offsets: [[Int?]]
  /// By measure.
  private let mixes: [ColumnMix]
  private let isTyped: Bool

  /// `schema` has the types that the columns have turned out to have.
  init(_ columns: [ColumnID], in groups: ColumnGroups, schema: Schema) {
    self.columns = columns
    self.groups = groups
    types = columns.map { schema[$0].type }
    names = groups.names.map(Tier.init)
    var offsets = groups.measures.map { _ in [Int?](repeating: nil, count: groups.count) }
    for (offset, place) in groups.places.enumerated() { offsets[place.measure][place.group] = offset }
    self.offsets = offsets
    mixes = offsets.map { own in ColumnMix(own.compactMap { $0.map { schema[columns[$0]] } }) }
    isTyped = schema.traits.isTyped
  }

  /// What it makes of `table`, as `name`, `name_2` and so on, and then the measures.
  func fields(of table: any Table, _ work: WorkHandle) throws -> [(field: Field, column: Column)] {
    let tiers = names.enumerated().map { (Field.name(tier: $0), Column(name: "name", guess: $1.evidence.guess())) }
    let values = try mixes.enumerated().map { measure, mix in
      var value = try mix.sharedColumn ?? mix.column(by: evidence(of: measure, in: table, work), in: table.schema)
      value.name = groups.measures[measure]
      value.tiers = []
      return (Field.value(measure: measure), value)
    }
    return tiers + values
  }

  func expansion(of block: Block) -> Rows { Rows(block, by: self) }

  func isRounded(_ field: Field, given rounded: Set<ColumnID>, _ work: WorkHandle) -> Bool {
    guard case .value(let measure) = field else { return false }
    return offsets[measure].contains { $0.map { rounded.contains(columns[$0]) } ?? false }
  }

  private func evidence(of measure: Int, in table: any Table, _ work: WorkHandle) throws -> TypeEvidence {
    var evidence = TypeEvidence()
    try table.forEachFirstBlock(rows: max(1, Self.sampledCells / columns.count), columns: columns, work) { block in
      let rows = expansion(of: block)
      let pieces = (0..<block.count).flatMap { row in (0..<rows.count(ofRow: row)).map { Piece(row: row, ordinal: $0) }
      }
      rows.forEachValue(of: measure, in: pieces) { evidence.add(SpelledValue(value: $0.value, shown: $0.text)) }
    }
    return evidence
  }
}

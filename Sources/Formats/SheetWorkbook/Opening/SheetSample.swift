import SheetBase
import SheetFormula
import SheetGuess
import SheetPlatform
import SheetTable
import SheetValues

/// The first rows of a sheet, from which its header and its columns are found.
struct SheetSample {
  static let lastNumber: Int = 1000
  private static let mostWeight: Int = 2 << 20

  private let context: CellContext
  private let options: ReadingOptions
  private(set) var rows: [Row] = []
  private(set) var isFull: Bool = false
  private(set) var hasCells: Bool = false
  private var lastSeen: Int = 0
  private var folded: [ClosedRange<Int>] = []
  private var hiddenNumbers: Set<Int> = []
  private var weight: Int = 0
  private var sharedFormulas: [Int: SharedFormula] = [:]
  /// By column: how many more of its cells are numbers than are texts with a digit, which might be read as numbers.
  private var numberLead: [Int: Int] = [:]
  /// By column and then by style: how many numbers have it.
  private var numberStyles: [Int: [Int: Int]] = [:]

  init(context: CellContext, options: ReadingOptions) {
    self.context = context
    self.options = options
  }

  mutating func add(_ batch: RowBatch) {
    sharedFormulas.merge(batch.sharedFormulas) { first, _ in first }
    let decoder = RowDecoder(context)
    folded = batch.foldedRows
    RowRecord.forEach(in: batch.records.contents) { record in
      guard !record.header.hasOnlyLooks else { return true }
      hasCells = true
      let first = RowSieve.number(of: record, after: lastSeen)
      for number in first..<first + Int(record.header.rows) {
        isFull = isFull || number > Self.lastNumber || weight > Self.mostWeight
        guard !isFull else { return false }
        add(record, number: number, decoder: decoder)
      }
      return true
    }
  }

  private mutating func add(_ record: RowRecord, number: Int, decoder: RowDecoder) {
    if options.isRaw { rows += (lastSeen + 1..<number).map { Row(number: $0, cells: []) } }
    lastSeen = number
    weight += Int(max(record.header.weight, record.header.size))
    guard !record.header.isHidden || options.reveals(row: number) || folded.holds(number) else {
      hiddenNumbers.insert(number)
      return
    }
    let row = decoder.row(record, number: number) { sharedFormulas[$0] }
    record.forEachCell { cell in
      guard cell.kind != .blank else { return }
      let hasDigit = row.withCell(cell.column) { $0.contains(where: \.isDigit) }
      guard cell.kind == .number || hasDigit else { return }
      for column in cell.columns { numberLead[column, default: 0] += cell.kind == .number ? 1 : -1 }
    }
    record.forEachCell { cell in
      guard cell.kind == .number else { return }
      for column in cell.columns { numberStyles[column, default: [:]][cell.style, default: 0] += 1 }
    }
    rows.append(row)
  }

  /// For each column, the format that most of its numbers have, if that suits a sum.
  var numberFormats: [ColumnID: FigureStyle.Format] {
    let styles = context.styles.snapshot
    var writers: [ColumnID: FigureStyle.Format] = [:]
    for (column, counts) in numberStyles {
      var byFormat: [ObjectIdentifier: Int] = [:]
      for (style, count) in counts { byFormat[ObjectIdentifier(styles[style].format), default: 0] += count }
      let formats = counts.keys.sorted().map { styles[$0].format }
      let commonest = formats.max {
        byFormat[ObjectIdentifier($0), default: 0] < byFormat[ObjectIdentifier($1), default: 0]
      }
      if let commonest, commonest.suitsFigures {
        writers[ColumnID(column)] = FigureStyle.Format { commonest.text(for: $0) }
      }
    }
    return writers
  }

  func shape(hints: Hints) -> Shape {
    var hints = hints
    hints.hiddenNumbers = hiddenNumbers
    return Shape(sample: rows, options: options, hints: hints)
  }

  func schema(of shape: Shape, origin: Origin, merges: [CellRange]?) throws -> Schema {
    var schema = try shape.schema(origin: origin)
    if let table = options.table, table > shape.report?.areas.count ?? 1 {
      throw Failure.noTable(table, among: shape.report?.areas.count ?? 1)
    }
    schema.titleRows = shape.captionRows
    if let merges, let first = shape.header.first, let last = shape.header.last {
      schema.headerMerges = merges.filter {
        $0.numbers.lowerBound >= first.number && $0.numbers.upperBound <= last.number
      }
    }
    for column in schema.columns.indices where numberLead[column, default: 0] >= 0 {
      settleDecimalPoint(of: &schema.columns[column].guess, column: column, data: shape.data)
    }
    return schema
  }

  /// A stored number has a decimal point, whatever the flags or the texts in other columns say.
  private func settleDecimalPoint(of guess: inout TypeGuess, column: Int, data: [Row]) {
    guess.rules.decimal = .point
    guard guess.type.spelling.decimal != .point || guess.basis == .ambiguous else { return }
    var evidence = TypeEvidence()
    for row in data { row.withSpelledValue(column) { evidence.add($0) } }
    guess = evidence.guess(guess.rules)
  }
}

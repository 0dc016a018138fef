import SheetBase
import SheetJSON
import SheetTable
import SheetValues
import SheetWork

/// Makes a row of each element in a column of lists, or of each part of its texts.
struct Exploding: Expander {
  /// The keys that lead from an element to a cell, as `JSONElements` spells them. None for the element itself.
  typealias Field = [UInt8]

  final class Rows: Expansion {
    /// The cells that one field has, in the order of their elements.
    private struct Cells {
      let vector: ColumnVector
      var appender: CellAppender
      /// Counted through the block.
      let elements: Buffer<Int> = Buffer()

      init() {
        vector = ColumnVector()
        appender = CellAppender(filling: vector, keepsForms: true)
      }
    }

    private let rule: Exploding
    private let paths: TextIndex = TextIndex()
    /// By the number of their path.
    private var cells: [Cells] = []
    /// The first element of each row, and then that of the next.
    private let starts: Buffer<Int> = Buffer(repeating: 0, count: 1)

    fileprivate init(_ block: Block, by rule: Exploding) {
      self.rule = rule
      let lists = JSONElements(opensObjects: rule.findsFields)
      for row in 0..<block.count {
        let first = starts[row]
        let count = rule.forEachCell(in: block.borrowedCell(row, rule.column.index), lists) { element, path, cell in
          let number = Int(paths.number(of: path))
          if number == cells.count { cells.append(Cells()) }
          cells[number].appender.append(cell)
          cells[number].elements.append(first + element)
        }
        starts.append(first + max(1, count))
      }
      for field in cells { field.appender.finish() }
    }

    /// Those that have a value, with the types that this block shows.
    var sampledFields: [(field: Field, column: Column)] { fields(typedBy: rule.guess(for:)) }

    var fields: [(field: Field, column: Column)] {
      rule.findsFields ? fields { _ in TypeGuess(.text, basis: .nothing) } : []
    }

    func count(ofRow row: Int) -> Int { starts[row + 1] - starts[row] }

    func fill(_ vector: ColumnVector, with field: Field, for pieces: [Piece]) {
      let own = cells(of: field)
      let whole = cells(of: [])
      var appender = CellAppender(filling: vector, keepsForms: rule.isTyped)
      for piece in pieces {
        let element = starts[piece.row] + piece.ordinal
        let itself = Self.cell(of: element, in: whole)
        appender.append(Self.cell(of: element, in: own) ?? rule.cellForNoValue(besides: itself))
      }
      appender.finish()
    }

    private func fields(typedBy guess: (ColumnVector) -> TypeGuess) -> [(field: Field, column: Column)] {
      cells.indices.filter { paths[$0].count > 0 || cells[$0].vector.nulls.contents.contains(false) }.map { number in
        (Array(paths[number]), rule.column(at: paths[number], guess: guess(cells[number].vector)))
      }
    }

    private func cells(of field: Field) -> Cells? {
      cells.indices.first { paths[$0].elementsEqual(field) }.map { cells[$0] }
    }

    /// Of a key that an object has twice, the last counts.
    private static func cell(of element: Int, in cells: Cells?) -> BorrowedCell? {
      guard let cells else { return nil }
      let index = (0..<cells.elements.count).firstIndex { cells.elements[$0] > element } - 1
      return index >= 0 && cells.elements[index] == element ? cells.vector[index] : nil
    }
  }

  private static let sampledRows: Int = 1000

  private(set) var findsFields: Bool = true
  /// Those of the first rows.
  private(set) var fields: [(field: Field, column: Column)] = []
  private let column: ColumnID
  private let source: Column
  /// Nil for commas, where a text may be a list too.
  private let separator: [UInt8]?
  private let isTyped: Bool

  /// Where the first rows have elements and none is an object, any object that comes later stays one cell.
  init(_ column: ColumnID, of table: any Table, at separator: String?, _ work: WorkHandle) throws {
    self.column = column
    self.separator = separator.map { Array($0.utf8) }
    source = table.schema[column]
    isTyped = table.schema.traits.isTyped
    var sampled: [(field: Field, column: Column)] = []
    try table.forEachFirstBlock(rows: Self.sampledRows, columns: [column], work) { block in
      let known = Set(sampled.map(\.field))
      sampled += expansion(of: block).sampledFields.filter { !known.contains($0.field) }
    }
    findsFields = sampled.isEmpty || sampled.contains { !$0.field.isEmpty }
    fields = sampled.isEmpty ? [([], self.column(at: .none, guess: TypeGuess(.text, basis: .nothing)))] : sampled
  }

  var columns: [ColumnID] { [column] }

  func expansion(of block: Block) -> Rows { Rows(block, by: self) }

  func isRounded(_ field: Field, given rounded: Set<ColumnID>, _ work: WorkHandle) -> Bool { rounded.contains(column) }

  private var path: [String] { source.path.count > 1 ? source.path : [source.name] }

  private func column(at keys: Bytes, guess: TypeGuess) -> Column {
    let inner = keys.split(separator: JSONElements.endOfKey, omittingEmptySubsequences: false).dropLast()
    var column = Column(path: path + inner.map { String(decoding: $0, as: UTF8.self) }, guess: guess)
    if !isTyped { column.path = [] }
    return column
  }

  private func guess(for vector: ColumnVector) -> TypeGuess {
    var evidence = TypeEvidence()
    for row in vector.cells.indices { evidence.add(SpelledValue(value: vector[row].value, shown: vector[row].text)) }
    var rules = source.guess.rules
    rules.kind = nil
    let areNumbers = vector.forms.contents.allSatisfy { $0.kind == .number || !$0.hasValue }
    rules.allowsCodes = !areNumbers
    if areNumbers { rules.decimal = .point }
    return evidence.guess(rules)
  }

  /// For a field that an element lacks. `itself` is set unless the element is an object.
  private func cellForNoValue(besides itself: BorrowedCell?) -> BorrowedCell {
    guard let itself else { return BorrowedCell(.none, form: CellForm(.absent, depth: UInt8(clamping: path.count))) }
    let depth = min(itself.form.depth, UInt8(clamping: path.count - 1))
    return BorrowedCell(.none, form: CellForm(itself.form.kind == .null ? .null : .absent, depth: depth))
  }

  /// Returns how many elements there are. An empty list has a null, so that it keeps its row.
  private func forEachCell(in cell: BorrowedCell, _ lists: JSONElements, _ visit: JSONElements.Visit) -> Int {
    let text = cell.value.trimmed
    if cell.form.kind == .nested || separator == nil, let count = lists.forEachCell(in: text, visit) {
      if count == 0 { visit(0, .none, .null) }
      return count
    }
    let parts = cell.form.kind == .text ? parts(of: text) : [text]
    guard parts.count > 1 || parts[0].count < text.count else {
      visit(0, .none, cell)
      return 1
    }
    for (index, part) in parts.enumerated() { visit(index, .none, BorrowedCell(part, form: CellForm(.text))) }
    return parts.count
  }

  /// Never none.
  private func parts(of text: Bytes) -> [Bytes] {
    guard separator != nil || text.first != UInt8(ascii: "[") || text.last != UInt8(ascii: "]") else {
      return Self.elements(ofPythonList: text.part(1, text.count - 1))
    }
    let separator = separator ?? [UInt8(ascii: ",")]
    var parts: [Bytes] = []
    var start = 0
    var next = 0
    while let found = text.position(of: separator[0], from: next) {
      next = found + 1
      guard text.part(from: found).starts(with: separator) else { continue }
      parts.append(text.part(start, found).trimmed)
      start = found + separator.count
      next = start
    }
    return parts + [text.part(from: start).trimmed]
  }

  /// pandas writes a list into a CSV as `['a, b', 'c']`.
  private static func elements(ofPythonList inner: Bytes) -> [Bytes] {
    var elements: [Bytes] = []
    var rest = inner.trimmed
    while true {
      let isQuoted = rest.first == UInt8(ascii: "'") || rest.first == .doubleQuote
      let close = isQuoted ? rest.position(of: rest[0], from: 1) : nil
      let end = rest.position(of: UInt8(ascii: ","), from: close ?? 0) ?? rest.count
      let element = rest.part(0, end).trimmed
      elements.append(close == element.count - 1 ? element.part(1, element.count - 1) : element)
      guard end < rest.count else { return elements }
      rest = rest.part(from: end + 1).trimmed
    }
  }
}

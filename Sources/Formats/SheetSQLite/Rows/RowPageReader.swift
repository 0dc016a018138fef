import SheetBase
import SheetTable
import SheetValues

/// Turns what a `RowPageWriter` wrote into vectors.
struct RowPageReader {
  private let page: UnsafeRawPointer
  private let width: Int
  private let rowCount: Int
  /// Where each cell of the wanted rows starts, row after row.
  private let starts: Buffer<Int>

  /// Of the page's `rows`, which have `width` cells each. Texts will point into `bytes`.
  init(_ bytes: Buffer<UInt8>, width: Int, rows: Range<Int>) {
    page = UnsafeRawPointer(bytes.base)
    self.width = width
    rowCount = rows.count
    starts = Buffer(capacity: rows.count * width)
    var offset = 0
    for _ in 0..<rows.lowerBound * width { offset = end(ofCellAt: offset) }
    for _ in 0..<rows.count * width {
      starts.append(offset)
      offset = end(ofCellAt: offset)
    }
  }

  /// `columns` pairs each column of the table that is wanted with its place in the page.
  func fill(_ block: Block, firstRow: Int, columns: some Sequence<(ColumnID, Int)>) {
    block.reset()
    block.firstRow = firstRow
    block.firstNumber = firstRow + 1
    for (column, place) in columns { fillVector(for: column, at: place, in: block) }
    block.adoptVectors(count: rowCount)
  }

  private func fillVector(for column: ColumnID, at place: Int, in block: Block) {
    let common = commonTag(at: place)
    let vector = block.makeVector(for: column, encoding: Self.encoding(for: common))
    vector.kind = Self.kind(of: common ?? .text)
    var hasNulls = false
    for row in 0..<rowCount {
      let start = starts[row * width + place]
      let isNull = tag(at: start) == .null
      vector.nulls.append(isNull)
      if isNull { hasNulls = true }
      switch common {
      case .integer: vector.integers.append(isNull ? 0 : content(at: start))
      case .float: vector.floats.append(isNull ? 0 : content(at: start))
      case .text, .longNumber, .boolean, .bytes, .nested, .null: vector.texts.append(isNull ? .none : text(at: start))
      case nil: spell(cellAt: start, into: vector)
      }
    }
    if common == nil { vector.pointTextsIntoStorage() }
    if !hasNulls { vector.nulls.count = 0 }
  }

  /// Nil where the column's values are of several sorts.
  private func commonTag(at place: Int) -> CellTag? {
    var common = CellTag.null
    for row in 0..<rowCount {
      let own = tag(at: starts[row * width + place])
      guard own != common, own != .null else { continue }
      guard common == .null else { return nil }
      common = own
    }
    return common
  }

  private static func encoding(for common: CellTag?) -> ColumnVector.Encoding {
    switch common {
    case .integer: .decimals(places: 0)
    case .float: .floats
    default: .text
    }
  }

  private static func kind(of tag: CellTag) -> CellForm.Kind {
    switch tag {
    case .null: .null
    case .integer, .float, .longNumber: .number
    case .text: .text
    case .boolean: .boolean
    case .bytes: .bytes
    case .nested: .nested
    }
  }

  private func spell(cellAt start: Int, into vector: ColumnVector) {
    switch tag(at: start) {
    case .null: break
    case .integer: vector.storage.append(decimal: content(at: start) as Int64, places: 0)
    case .float: vector.storage.append(float: content(at: start) as Double)
    case .text, .longNumber, .boolean, .bytes, .nested: vector.storage.append(text(at: start))
    }
    vector.endText()
    vector.forms.append(CellForm(Self.kind(of: tag(at: start))))
  }

  private func tag(at start: Int) -> CellTag {
    CellTag(rawValue: page.load(fromByteOffset: start, as: UInt8.self)) ?? .null
  }

  /// What follows the cell's tag.
  private func content<Value: BitwiseCopyable>(at start: Int) -> Value {
    page.loadUnaligned(fromByteOffset: start + 1, as: Value.self)
  }

  private func text(at start: Int) -> Bytes {
    let first = page + start + 1 + MemoryLayout<RowPageWriter.Length>.size
    return Bytes(
      start: first.assumingMemoryBound(to: UInt8.self), count: Int(content(at: start) as RowPageWriter.Length))
  }

  private func end(ofCellAt start: Int) -> Int {
    switch tag(at: start) {
    case .null: start + 1
    case .integer, .float: start + 1 + MemoryLayout<Int64>.size
    case .text, .longNumber, .boolean, .bytes, .nested:
      start + 1 + MemoryLayout<RowPageWriter.Length>.size + text(at: start).count
    }
  }
}

extension RowPageReader {
  /// For a page that has every column. Nil asks for all.
  func fill(_ block: Block, firstRow: Int, wanted: [ColumnID]?) {
    let places = wanted?.map(\.index).filter { $0 < width } ?? Array(0..<width)
    fill(block, firstRow: firstRow, columns: places.lazy.map { (ColumnID($0), $0) })
  }
}

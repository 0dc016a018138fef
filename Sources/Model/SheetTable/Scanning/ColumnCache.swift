import SheetBase
import SheetPlatform
import SheetWork

/// The columns of a text that scans have asked for more than once, so that the next question need not read the file.
package final class ColumnCache: Sendable {
  /// One column of one span.
  private enum Cells: Sendable {
    case askedOnce
    case decimals(Buffer<Int32>, places: Int)
    /// As a `ColumnVector` stores them.
    case texts(Buffer<UInt8>, ends: Buffer<UInt32>)

    var byteCount: Int {
      switch self {
      case .askedOnce: 0
      case .decimals(let digits, _): digits.count * MemoryLayout<Int32>.stride
      case .texts(let bytes, let ends): bytes.count + ends.count * MemoryLayout<UInt32>.stride
      }
    }
  }

  private struct Span {
    let rows: Range<Int>
    let firstNumber: Int
    var cells: Cells = .askedOnce
  }

  private final class Column {
    let budget: MemoryBudget = MemoryBudget()
    /// Numbers the spans by their first rows.
    private let starts: WordIndex = WordIndex()
    private var spans: [Span] = []

    func span(of rows: Range<Int>) -> Span? {
      starts.find(UInt64(rows.lowerBound)).entry.flatMap { spans[$0].rows == rows ? spans[$0] : nil }
    }

    /// It takes the place of any other that starts there.
    func put(_ span: Span) {
      let number = Int(starts.number(of: UInt64(span.rows.lowerBound)))
      if number < spans.count { spans[number] = span } else { spans.append(span) }
    }
  }

  /// Only a screen has a next question.
  package static let isWanted: Locked<Bool> = Locked(false)

  private static let mostColumnsAtOnce: Int = 8
  private static var room: Int { min(MemoryPool.limit / 8, 512 << 20) }

  private let columns: Locked<[ColumnID: Column]> = Locked([:])

  package init() {}

  /// False unless it has all of `wanted`.
  package func fill(_ block: Block, with rows: Range<Int>, of wanted: [ColumnID]) -> Bool {
    let found = columns.with { known in wanted.compactMap { known[$0]?.span(of: rows) } }
    guard let first = found.first, found.count == wanted.count, found.allSatisfy({ $0.cells.byteCount > 0 }) else {
      return false
    }
    block.reset()
    for (column, span) in zip(wanted, found) {
      switch span.cells {
      case .askedOnce:
        break
      case .decimals(let digits, let places):
        let target = block.makeVector(for: column, encoding: .decimals(places: places)).integers.resize(to: rows.count)
        let source = digits.base
        for row in 0..<rows.count { target[row] = Int64(source[row]) }
      case .texts(let bytes, let ends):
        let vector = block.makeVector(for: column, encoding: .text)
        vector.storage.append(bytes.contents)
        vector.storageEnds.append(ends.contents)
        vector.pointTextsIntoStorage()
      }
    }
    block.adoptVectors(count: rows.count)
    block.firstRow = rows.lowerBound
    block.firstNumber = first.firstNumber
    return true
  }

  /// Notes that `wanted` were read from the file into `block`, and keeps those for which it is not the first time.
  package func note(_ wanted: [ColumnID], in block: Block) {
    let isUnbroken = block.count > 0 && block.number(block.count - 1) == block.number(0) + block.count - 1
    guard isUnbroken, wanted.count <= Self.mostColumnsAtOnce else { return }
    for column in wanted {
      let isDue = columns.with { known in
        if let span = known[column]?.span(of: block.rows) {
          return span.cells.byteCount == 0 && makeRoom(in: &known, keeping: wanted)
        }
        let own = known[column] ?? Column()
        own.put(Span(rows: block.rows, firstNumber: block.number(0)))
        known[column] = own
        return false
      }
      guard isDue, let cells = Self.copy(column.index, of: block) else { continue }
      columns.with { known in
        known[column]?.put(Span(rows: block.rows, firstNumber: block.number(0), cells: cells))
        try? known[column]?.budget.take(cells.byteCount)
      }
    }
  }

  package func removeAll() { columns.with { $0 = [:] } }

  private func makeRoom(in known: inout [ColumnID: Column], keeping wanted: [ColumnID]) -> Bool {
    func hasRoom() -> Bool { known.values.reduce(0) { $0 + $1.budget.bytes } < Self.room && MemoryPool.hasRoom(for: 0) }
    if !hasRoom() { known = known.filter { wanted.contains($0.key) } }
    return hasRoom()
  }

  /// Nil where a row is too short to have the column, which a vector would not tell.
  private static func copy(_ column: Int, of block: Block) -> Cells? {
    let space = Buffer<Bytes>()
    defer { withExtendedLifetime(space) {} }
    let cells = block.cells(in: column, usesValues: false, space: space)
    if let decimals = decimals(in: cells) { return decimals }
    guard !cells.indices.contains(where: { cells[$0].isEmpty && block.isNull($0, column) }) else { return nil }
    let (bytes, ends) = (
      Buffer<UInt8>(capacity: cells.reduce(cells.count) { $0 + $1.count }), Buffer<UInt32>(capacity: cells.count)
    )
    for cell in cells {
      bytes.append(cell)
      bytes.append(0)
      ends.append(UInt32(bytes.count))
    }
    return .texts(bytes, ends: ends)
  }

  /// Nil unless all are short, have the same places, and are spelled just as a vector would spell them.
  private static func decimals(in cells: UnsafeBufferPointer<Bytes>) -> Cells? {
    let mostDigits = 9
    let places = cells[0].position(of: UInt8(ascii: ".")).map { cells[0].count - $0 - 1 } ?? 0
    let numbers = Buffer<Int32>(capacity: cells.count)
    for cell in cells {
      let isNegative = cell.first == UInt8(ascii: "-")
      let text = cell.part(from: isNegative ? 1 : 0)
      let wholeCount = text.count - (places > 0 ? places + 1 : 0)
      guard wholeCount > 0, wholeCount + places <= mostDigits, wholeCount == 1 || text[0] != "0" else { return nil }
      var digits: Int32 = 0
      for (index, byte) in text.enumerated() {
        guard index == wholeCount ? byte == "." : byte.isDigit else { return nil }
        if index != wholeCount { digits = digits &* 10 &+ Int32(byte &- UInt8(ascii: "0")) }
      }
      guard digits != 0 || !isNegative else { return nil }
      numbers.append(isNegative ? -digits : digits)
    }
    return .decimals(numbers, places: places)
  }
}

import SheetLayout
import SheetText

/// A picture in Braille, of which each terminal cell has two dots across and four down.
struct Dots: Sendable {
  static let perCell: Pair<Int> = Pair(x: 2, y: 4)
  private static let blankPattern: UInt32 = 0x2800
  /// The bit of each dot of a cell, by its line and then its column.
  private static let bits: [UInt8] = [0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80]

  private let width: Int
  private var cells: [UInt8]

  /// In terminal cells.
  init(width: Int, height: Int) {
    self.width = width
    cells = [UInt8](repeating: 0, count: width * height)
  }

  @inline(__always) mutating func set(x: Int, y: Int) {
    let bit = Self.bits[y % Self.perCell.y * Self.perCell.x + x % Self.perCell.x]
    cells[y / Self.perCell.y * width + x / Self.perCell.x] |= bit
  }

  mutating func join(_ start: Pair<Int>, to end: Pair<Int>) {
    let steps = max(abs(end.x - start.x), abs(end.y - start.y), 1)
    for step in 0...steps {
      let share = Double(step) / Double(steps)
      set(
        x: start.x + Int((Double(end.x - start.x) * share).rounded()),
        y: start.y + Int((Double(end.y - start.y) * share).rounded()))
    }
  }

  mutating func add(_ other: Dots) {
    for index in cells.indices { cells[index] |= other.cells[index] }
  }

  /// Of a terminal cell; nil where it has no dot.
  func glyph(x: Int, y: Int) -> Glyph? {
    let pattern = cells[y * width + x]
    return pattern == 0 ? nil : Unicode.Scalar(Self.blankPattern + UInt32(pattern)).map(Glyph.init)
  }
}

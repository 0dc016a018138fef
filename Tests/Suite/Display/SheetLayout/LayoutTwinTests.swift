import SheetBase
import SheetLayout
import Testing

@testable import TestSupport

/// One axis by the manual's arithmetic, with every position worked out.
private struct PlainAxis {
  /// The frozen cells, or one lap.
  struct Run {
    var cells: Range<Int>
    var shift: Int
    var window: Range<Int>
    var isFrozen = false
  }

  var sizes: [Int]
  var rules = Axis.Rules()
  var length: Int
  var offset: Int

  init(_ dice: inout Dice) {
    sizes = (0..<dice.roll(1...14)).map { _ in dice.roll(1...7) }
    (length, offset) = (dice.roll(4...50), dice.roll(-120...200))
    (rules.gap, rules.frozen) = (dice.roll(0...3), dice.roll(0...4))
    (rules.isCircular, rules.repeatsFrozen) = (dice.oneIn(2), dice.oneIn(2))
  }

  func start(_ cell: Int) -> Int { rules.gap + sizes[..<cell].map { $0 + rules.gap }.reduce(0, +) }

  var frozen: Int { (0...min(rules.frozen, sizes.count)).last { $0 == 0 || 4 * start($0) <= 3 * length } ?? 0 }

  var runs: [Run] {
    let (count, window) = (sizes.count, start(frozen)..<length)
    let still = Run(cells: 0..<frozen, shift: 0, window: 0..<length, isFrozen: true)
    guard rules.isCircular, start(count) > length else {
      return [
        still, Run(cells: frozen..<count, shift: -offset.clamped(0, max(0, start(count) - length)), window: window),
      ]
    }
    let first = rules.repeatsFrozen ? 0 : frozen
    let lap = start(count) - start(first)
    let shift = -((offset % lap + lap) % lap)
    return [still]
      + (0...3).map { Run(cells: ($0 == 0 ? frozen : first)..<count, shift: shift + $0 * lap, window: window) }
  }

  func span(_ cells: Range<Int>, in run: Run) -> Range<Int> {
    start(cells.lowerBound) + run.shift..<start(cells.upperBound) - rules.gap + run.shift
  }

  func axis(isMeasured: Bool) -> Axis {
    let known = Sizes(usual: 1, exceptions: Dictionary(uniqueKeysWithValues: zip(0..., sizes)))
    return Axis(count: sizes.count, length: length, sizes: isMeasured ? Sizes { sizes[$0] } : known, rules: rules)
  }
}

private func randomMerges(_ dice: inout Dice, rows: Int, columns: Int) -> [Region] {
  (0..<dice.roll(0...6)).reduce(into: []) { merges, _ in
    let (row, column) = (dice.roll(0...rows - 1), dice.roll(0...columns - 1))
    let merge = Region(
      rows: row..<min(rows, row + dice.roll(1...6)), columns: column..<min(columns, column + dice.roll(1...6)))
    if !merges.contains(where: merge.overlaps) { merges.append(merge) }
  }
}

@Test(arguments: 0..<4) func layoutAgreesWithItsBruteForceTwin(seed: Int) {
  var dice = Dice(seed: seed)
  for _ in 0..<150 {
    let (x, y) = (PlainAxis(&dice), PlainAxis(&dice))
    let merges = randomMerges(&dice, rows: y.sizes.count, columns: x.sizes.count)
    let singles = y.sizes.indices.flatMap { row in x.sizes.indices.map { Region(Place(row: row, column: $0)) } }
    var expected: [[Range<Int>]] = []
    for whole in merges + singles.filter({ !merges.contains(where: $0.overlaps) }) {
      for down in y.runs where down.cells.overlaps(whole.rows) {
        for across in x.runs where across.cells.overlaps(whole.columns) {
          let (rows, columns) = (whole.rows.clamped(to: down.cells), whole.columns.clamped(to: across.cells))
          let (ys, xs) = (y.span(rows, in: down), x.span(columns, in: across))
          guard ys.overlaps(down.window), xs.overlaps(across.window) else { continue }
          let pane = (down.isFrozen ? 0 : 2)..<(across.isFrozen ? 4 : 5)
          expected.append([ys, xs, ys.clamped(to: down.window), xs.clamped(to: across.window), rows, columns, pane])
        }
      }
    }
    var content = Layout.Content()
    content.merges = { region in merges.filter(region.overlaps) }
    let layout = Layout(
      axes: Pair(x: x.axis(isMeasured: dice.oneIn(2)), y: y.axis(isMeasured: dice.oneIn(2))),
      scroll: Pair(x: Scroll(line: x.offset), y: Scroll(line: y.offset)), content: content)
    let panes: [Layout.Pane: Range<Int>] = [.corner: 0..<4, .top: 0..<5, .left: 2..<4, .body: 2..<5]
    let found = layout.cellsInReadingOrder.map {
      [$0.frame.ys, $0.frame.xs, $0.clip.ys, $0.clip.xs, $0.piece.rows, $0.piece.columns, panes[$0.pane]!]
    }
    #expect(found.count == expected.count && Set(found) == Set(expected), "\(x) \(y) \(merges)")

    for cell in layout.cells where cell.whole.isSingle {
      #expect(layout.place(x: cell.clip.x, y: cell.clip.y) == cell.whole.first)
    }
  }
}

@Test func alignmentGivesTheStatedOffsets() {
  var dice = Dice(seed: 9)
  for _ in 0..<300 {
    let plain = PlainAxis(&dice)
    guard plain.frozen < plain.sizes.count else { continue }
    let (axis, cell) = (plain.axis(isMeasured: dice.oneIn(2)), dice.roll(plain.frozen...plain.sizes.count - 1))
    let (start, end) = (plain.start(cell) - plain.start(plain.frozen), plain.start(cell + 1) - plain.length)
    for (alignment, offset) in [(Axis.Alignment.start, start), (.end, end), (.center, (start + end) >> 1)] {
      #expect(axis.scroll(showing: cell..<cell + 1, alignment, from: Scroll()) == axis.normalized(Scroll(line: offset)))
    }
  }
}

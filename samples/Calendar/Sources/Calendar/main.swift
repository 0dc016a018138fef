// Draws a year's plan as text, with the layout core alone. `swift run Calendar 10` scrolls it on by ten months.
import SheetLayout

struct Plan: LayoutSource {
  let months: [String] = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]
  /// Each has a row, and a bar over some months.
  let tasks: [(name: String, months: Range<Int>)] = [("Prune", 0..<2), ("Sow", 2..<5), ("Harvest", 7..<11)]

  var rowCount: Int { 1 + tasks.count }
  var columnCount: Int { 1 + months.count }
  var gap: Pair<Int> { Pair(x: 1, y: 0) }
  var frozen: Pair<Int> { Pair(x: 1, y: 1) }
  var isCircular: Pair<Bool> { Pair(x: true, y: false) }

  func height(ofRow row: Int) -> Int { 1 }
  func width(ofColumn column: Int) -> Int { column == 0 ? 7 : 4 }

  func merges(crossing region: Region) -> [Region] {
    tasks.enumerated().map { index, task in
      Region(rows: index + 1..<index + 2, columns: task.months.lowerBound + 1..<task.months.upperBound + 1)
    }
  }

  func text(of cell: Layout.Cell) -> String {
    let place = cell.whole.first
    if place.row == 0 { return place.column == 0 ? "" : months[place.column - 1] }
    if place.column == 0 { return tasks[place.row - 1].name }
    return cell.whole == Region(place) ? "." : String(repeating: "=", count: cell.frame.width)
  }
}

let plan = Plan()
let width: Int = 40
let firstMonth: Int = CommandLine.arguments.dropFirst().first.flatMap { Int($0) } ?? 0
let scroll = Pair(x: Scroll(cell: 1 + firstMonth % plan.months.count), y: Scroll())
let layout = Layout(of: plan, width: width, height: plan.rowCount, scroll: scroll)

var lines = [[Character]](repeating: [Character](repeating: " ", count: width), count: plan.rowCount)
for cell in layout.cells {
  for (x, character) in zip(cell.frame.xs, plan.text(of: cell)) where cell.clip.xs.contains(x) {
    lines[cell.clip.y][x] = character
  }
}
for line in lines { print(String(line)) }

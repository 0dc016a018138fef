import SheetLayout
import SheetQuery
import SheetTable

/// Everything that shapes a view. Undo keeps these, and a command line can be printed from one.
package struct ViewOptions: Equatable, Sendable {
  package enum Grid: String, CaseIterable, Sendable { case none, columns, rows, all }
  package enum Circular: String, CaseIterable, Sendable { case rows, columns, both }
  package enum Liveness: Sendable { case watch, follow }

  package enum Width: Equatable, Sendable {
    case auto
    case fixed(Int)
    case percent(Double)
    case range(ClosedRange<Int>)
  }

  /// A size for one column or row, or for all where `target` is nil.
  package struct Rule<Target: Equatable & Sendable, Size: Equatable & Sendable>: Equatable, Sendable {
    package var target: Target?
    package var size: Size

    package init(target: Target?, size: Size) {
      self.target = target
      self.size = size
    }
  }

  package var reading: ReadingOptions = ReadingOptions()
  package var query: Query = Query()
  package var find: String?
  package var columns: [String] = []
  package var hidden: [String] = []
  package var diff: String?
  package var key: [String] = []
  package var liveness: Liveness?

  package var frozen: Pair<Int?> = Pair(x: nil, y: nil)
  package var merges: [CellRange] = []
  package var mergeRepeats: [String] = []
  package var circular: Circular?
  package var repeatsFrozen: Bool = false
  package var widths: [Rule<String, Width>] = []
  package var rowHeights: [Rule<Int, Int>] = []
  package var wraps: Bool = false
  package var spacing: Pair<Int>?
  package var grid: Grid?
  package var isBare: Bool = false
  package var guardsFormulas: Bool = true

  package var foldsSections: Bool = false
  /// The identities of the sections that are not as `foldsSections` says.
  package var foldExceptions: Set<UInt64> = []
  package var showsUnchanged: Bool = false
  /// The first rows of the unchanged runs that have been opened.
  package var openedRuns: Set<Int> = []

  package init() {}

  package var isCircular: Pair<Bool> {
    Pair(x: circular == .columns || circular == .both, y: circular == .rows || circular == .both)
  }
}

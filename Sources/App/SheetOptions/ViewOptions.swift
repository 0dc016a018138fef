import SheetDiff
import SheetLayout
import SheetQuery
import SheetSteps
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
  package var steps: StepList = StepList()
  package var matching: TextPattern.Options = TextPattern.Options()
  package var find: String?
  package var columns: [String] = []
  package var hidden: [String] = []
  package var comparing: ComparisonRules = ComparisonRules()
  package var liveness: Liveness?

  package var frozen: Pair<Int?> = Pair(x: nil, y: nil)
  package var merges: [CellRange] = []
  package var mergeRepeats: [String] = []
  package var mergeBlocks: [String] = []
  package var shade: [String] = []
  package var plot: [String] = []
  package var against: String?
  package var circular: Circular?
  package var repeatsFrozen: Bool = false
  package var widths: [Rule<String, Width>] = []
  package var rowHeights: [Rule<Int, Int>] = []
  package var wraps: Bool = false
  package var spacing: Pair<Int>?
  package var grid: Grid?
  package var isBare: Bool = false
  /// Whether a file's own colours are left out.
  package var isPlain: Bool = false
  package var printsTotals: Bool = false
  package var guardsFormulas: Bool = true
  /// Whether JSON is written by the columns' types, though the table's file has none.
  package var writesTypes: Bool = false

  package var foldsSections: Bool = false
  /// The identities of the sections that are not as `foldsSections` says.
  package var foldExceptions: Set<UInt64> = []
  /// The members of each group of rows that has been folded here, or opened if it was saved folded.
  package var toggledGroups: Set<ClosedRange<Int>> = []
  package var showsUnchanged: Bool = false
  /// The first rows of the unchanged runs that have been opened.
  package var openedRuns: Set<Int> = []

  package init() {}

  /// Whether all the files make one table.
  package var gathersFiles: Bool { steps.contains(ConcatStep.self) || steps.contains(SQLStep.self) }

  /// The file that the last comparison is with.
  package var diff: String? { steps.all(DiffStep.self).last?.path }

  /// Whether something was folded or opened by hand, which no flag can say.
  package var hasSingleFolds: Bool { !foldExceptions.isEmpty || !openedRuns.isEmpty || !toggledGroups.isEmpty }

  package var isCircular: Pair<Bool> {
    Pair(x: circular == .columns || circular == .both, y: circular == .rows || circular == .both)
  }
}

import SheetCheck
import SheetDiff
import SheetFormula
import SheetQuery
import SheetSQL
import SheetTable
import SheetWork

/// The options of a view that belong to no step, but that steps go by.
package struct StepSettings: Equatable, Sendable {
  package var matching: TextPattern.Options = TextPattern.Options()
  package var reading: ReadingOptions = ReadingOptions()
  package var comparing: ComparisonRules = ComparisonRules()
  /// Whether a mistake says which step has it, as it must where a flag may stand more than once.
  package var namesFailedStep: Bool = false

  package init() {}
}

/// The inputs of a view. Steps open none themselves, since a pipe can be read only once and a file may be watched.
package protocol StepFiles: Sendable {
  /// What the first step is given: the first file's table, or the union of all.
  var base: any Table { get }

  /// Those that a query may name.
  var queryFiles: [QueryFile] { get }

  /// Nil unless the input is one workbook.
  var book: SharedBook? { get }

  /// Of the same sheets as `allTables`, and of the hidden ones.
  func audit(_ work: WorkHandle) throws -> Audit?

  /// Each table of the input, unless the options have chosen one.
  func allTables(_ work: WorkHandle) throws -> [Inspection.Subject]

  /// The other table of a join. It has been read to its end.
  func table(of input: JoinedInput, _ work: WorkHandle) throws -> any Table

  func differences(of table: any Table, fromFileAt path: String, rules: ComparisonRules, _ work: WorkHandle) throws
    -> Differences
}

/// All that a step is given besides its input.
package struct StepContext: Sendable {
  package let settings: StepSettings
  package let files: any StepFiles
  package let work: WorkHandle
  /// What the same step made of the same table before that grew.
  package internal(set) var earlier: StepResult?
  /// Whether the same step has been run before, on rows that have grown or been read again since.
  var isRepeat: Bool = false
  /// Takes the first rows of a result, while the rest are still being read.
  package internal(set) var early: (@Sendable (StepResult) -> Void)?

  package init(settings: StepSettings, files: any StepFiles, _ work: WorkHandle) {
    self.settings = settings
    self.files = files
    self.work = work
  }
}

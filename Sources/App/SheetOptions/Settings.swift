import SheetBase
import SheetExport
import SheetLayout
import SheetTable

/// Everything that a command line says.
package struct Settings: Sendable {
  package enum Action: Equatable, Sendable {
    case help, version, count, statistics, dumpSource, dumpRoles, dumpScreen
    case dumpLayout(asJSON: Bool)
    case frequency(String)
    case pick(column: String?)
    case completions(Shell)
  }

  package enum Shell: String, CaseIterable, Sendable { case bash, zsh, fish }
  package enum Theme: String, CaseIterable, Sendable { case dark, light }

  package enum ConfigurationChoice: Equatable, Sendable {
    case usual, ignored
    case file(String)
  }

  package var files: [String] = []
  package var view: ViewOptions = ViewOptions()
  package var action: Action?
  /// The stage before which `--tidy` stood, until the table has shown which steps that stands for.
  package var tidiedStage: Int?
  package var format: ExportFormat?
  package var goto: String?
  package var alignment: Pair<Axis.Alignment>?
  package var offset: Pair<Int>?
  package var size: Pair<Int>?
  /// In bytes.
  package var memory: Int?
  package var keys: String = ""
  package var usesMouse: Bool = true
  package var theme: Theme?
  package var quitsIfOneScreen: Bool = false

  package var configuration: ConfigurationChoice = .usual
  package var viewFile: String?
  package var resumes: Bool = false
  package var keepsHistory: Bool = true
  /// The part of `view` that files gave, and no flag. What the table lacks of it is left out, and not refused.
  package var stored: ViewOptions?
  /// The part of that which the settings file gave.
  package var defaults: ViewOptions = ViewOptions()
  /// What was amiss in those files.
  package var notices: [Notice] = []
  /// Those of the notices that are about a saved view. With any, nothing is printed.
  package var faultsOfView: [Notice] = []

  package init() {}
}

import SheetExport
import SheetLayout
import SheetTable

/// Everything that a command line says.
package struct Settings: Sendable {
  package enum Action: Equatable, Sendable {
    case help, version, count, statistics, dumpSource, dumpScreen
    case dumpLayout(asJSON: Bool)
    case frequency(String)
    case pick(column: String?)
    case completions(Shell)
  }

  package enum Shell: String, CaseIterable, Sendable { case bash, zsh, fish }
  package enum Theme: String, CaseIterable, Sendable { case dark, light }

  package var files: [String] = []
  package var view: ViewOptions = ViewOptions()
  package var action: Action?
  package var format: ExportFormat?
  package var goto: Address?
  package var alignment: Pair<Axis.Alignment>?
  package var offset: Pair<Int>?
  package var size: Pair<Int>?
  package var keys: String = ""
  package var usesMouse: Bool = true
  package var theme: Theme?

  package init() {}
}

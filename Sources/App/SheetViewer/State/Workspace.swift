import SheetDocument
import SheetLayout
import SheetOptions
import SheetPlatform
import SheetQuery
import SheetStore

/// The parts of a viewer, each of which owns its state. Actions are given this, and keep none of their own.
final class Workspace {
  /// Those of the first file.
  let settings: Settings
  var configuration: Configuration
  let folders: UserFolders
  /// Without a terminal nothing is watched, and a table is read only as far as the frame needs.
  let isInteractive: Bool
  let tabs: Tabs
  let feedback: Feedback
  let jobs: Jobs
  let input: InputLine = InputLine()
  let script: Script = Script()
  let outbox: Outbox = Outbox()
  /// Under `-F`, until it is known whether the table fits, or the user has begun to browse.
  var mayPrintInstead: Bool = false
  var size: Pair<Int> {
    didSet { if size != oldValue { tabs.window.viewport.revealCursor() } }
  }

  init(
    _ opened: [OpenedDocument], configuration: Configuration, folders: UserFolders, size: Pair<Int>,
    signal: ProgressSignal, wake: (@Sendable () -> Void)?
  ) throws {
    settings = opened[0].settings
    self.configuration = configuration
    self.folders = folders
    self.size = size
    isInteractive = wake != nil
    tabs = try Tabs(opened, defaults: configuration.defaults.view)
    feedback = Feedback(tabs: tabs, isInteractive: isInteractive)
    jobs = Jobs(feedback: feedback, signal: signal, wake: wake ?? {})
  }

  var isPicking: Bool {
    if case .pick = settings.action { true } else { false }
  }

  var changing: Changing { Changing(workspace: self) }
  var finding: Finding { Finding(workspace: self) }
  var folding: Folding { Folding(workspace: self) }
  var helping: Helping { Helping(workspace: self) }
  var keepingUp: KeepingUp { KeepingUp(workspace: self) }
  var moving: Moving { Moving(workspace: self) }
  var oneScreen: OneScreen { OneScreen(workspace: self) }
  var output: Output { Output(workspace: self) }
  var panels: Panels { Panels(workspace: self) }
  var pivoting: Pivoting { Pivoting(workspace: self) }
  var drillingDown: DrillingDown { DrillingDown(workspace: self) }
  var remarking: Remarking { Remarking(workspace: self) }
  var picturing: Picturing { Picturing(workspace: self) }
  var pressing: Pressing { Pressing(workspace: self) }
  var prompting: Prompting { Prompting(workspace: self) }
  var recalling: Recalling { Recalling(workspace: self) }
  var records: Records { Records(workspace: self) }
  var reshaping: Reshaping { Reshaping(workspace: self) }
  var selecting: Selecting { Selecting(workspace: self) }
  var switching: Switching { Switching(workspace: self) }
  var typedCommand: TypedCommand { TypedCommand(workspace: self) }
}

/// Some related things that commands can do.
protocol Actions {
  /// Held unowned, since the workspace's own jobs call back into its actions.
  var workspace: Workspace { get }
}

extension Actions {
  var window: Window { workspace.tabs.window }
  var grid: ViewGrid { window.grid }
  var jobs: Jobs { workspace.jobs }
  var axes: Pair<Axis> { window.axes(screen: workspace.size) }

  func say(_ text: String) { workspace.feedback.say(text) }

  /// How a message tells the user to run a command.
  func key(for name: String) -> String { workspace.configuration.keymap.key(for: name) }

  /// The view's rows; of a pipe that is still open, those that have come.
  var rowsAtHand: Relation {
    let wouldWait = workspace.isInteractive && grid.relation.isWhole && grid.extent.isOpenPipe
    return wouldWait ? grid.relation.subset([0..<grid.extent.settledRows]) : grid.relation
  }
}

import SheetDocument
import SheetKeys
import SheetLayout
import SheetOptions
import SheetPlatform
import SheetRender

/// All the state of a viewer, in parts that each own some. A frame reads it; an action is given only its own parts.
package final class Workspace {
  /// Those of the first file.
  package let settings: Settings
  package let display: Display
  package let bindings: Bindings
  package let tabs: Tabs
  package let feedback: Feedback
  package let jobs: Jobs
  package let input: InputLine = InputLine()
  package let script: Script = Script()
  package let outbox: Outbox = Outbox()
  package var styles: OwnStyles = OwnStyles()

  /// `opened` is not empty. `defaults` are those of the settings file.
  package init(
    _ opened: [OpenedDocument], defaults: ViewOptions, keymap: Keymap, size: Pair<Int>, signal: ProgressSignal,
    wake: (@Sendable () -> Void)?
  ) throws {
    settings = opened[0].settings
    display = Display(size: size, isInteractive: wake != nil)
    bindings = Bindings(keymap)
    tabs = try Tabs(opened, defaults: defaults)
    feedback = Feedback(tabs: tabs, isInteractive: display.isInteractive)
    jobs = Jobs(feedback: feedback, signal: signal, wake: wake ?? {})
  }

  /// The callbacks of jobs, questions and choices hold actions, which hold the parts that keep those callbacks.
  deinit {
    jobs.stopAll()
    input.forgetQuestions()
    tabs.dropPanels()
  }

  package var isPicking: Bool {
    if case .pick = settings.action { true } else { false }
  }
}

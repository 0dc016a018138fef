import SheetGrid
import SheetOptions

/// A change of view that needs long work, and how far it has come.
package enum PendingChange {
  /// What to go back to if the work is stopped after its first rows were shown.
  package struct Fallback {
    package let grid: ViewGrid
    package let viewport: Viewport
  }

  case none
  /// The window has not been shown yet, and these options wait for that.
  case unstarted(ViewOptions)
  /// A job is working towards these options. There is a fallback where it replaced one that was `previewing`.
  case running(ViewOptions, fallback: Fallback?)
  /// The window shows the first rows of the job's result.
  case previewing(fallback: Fallback)

  /// The options that the window does not show yet.
  package var options: ViewOptions? {
    switch self {
    case .unstarted(let options), .running(let options, _): options
    case .none, .previewing: nil
    }
  }

  var fallback: Fallback? {
    switch self {
    case .running(_, let fallback): fallback
    case .previewing(let fallback): fallback
    case .none, .unstarted: nil
    }
  }
}

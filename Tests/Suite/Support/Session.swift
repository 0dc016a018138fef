import SheetCommand
import SheetDocument
import SheetLayout
import SheetOptions
import SheetPlatform
import SheetWork
import Testing

@testable import SheetGrid
@testable import SheetKeys
@testable import SheetViewer
@testable import SheetWindow

/// A viewer that a test types at.
final class Session {
  let folder: Scratch
  let viewer: Viewer

  /// `isLive` makes it behave as on a terminal: it watches the file, and does not wait for work.
  convenience init(
    _ table: String, _ flags: String = "", size: Pair<Int> = Pair(x: 80, y: 16), isLive: Bool = false,
    in folder: Scratch = Scratch()
  ) throws {
    try self.init(files: [folder.write(table)], flags, size: size, isLive: isLive, in: folder)
  }

  /// Flags that have spaces in them can go among `files`.
  init(
    files: [String], _ flags: String = "", size: Pair<Int> = Pair(x: 80, y: 16), isLive: Bool = false,
    in folder: Scratch
  ) throws {
    self.folder = folder
    let request = try Request(arguments: files + words(flags), folders: folder.userFolders, isForScreen: isLive)
    let wake: @Sendable () -> Void = { testSignal.send() }
    viewer = try Viewer(
      request.openAll(signal: testSignal), configuration: request.configuration ?? Configuration(),
      folders: folder.userFolders, size: size, signal: testSignal, wake: isLive ? wake : nil)
    if isLive {
      try wait { !viewer.workspace.script.isOpening || viewer.feedback.ending != nil }
    } else {
      try viewer.settle()
    }
  }

  var text: String { viewer.frame().text }
  var status: String { String(text.split(separator: "\n").last ?? "") }
  var selection: [String] { viewer.window.regions.compactMap(viewer.window.grid.address).map(\.description) }

  var cursor: String? {
    viewer.window.grid.sourceAddress(of: viewer.window.grid.cell(at: viewer.window.cursor))?.description
  }

  var copied: String? {
    if case .copy(let text) = viewer.feedback.effects.last { text } else { nil }
  }

  @discardableResult func type(_ keys: String) throws -> Session {
    for key in try Key.sequence(keys) { try send(.key(key)) }
    return self
  }

  func send(_ event: Event) throws {
    viewer.handle(event)
    if viewer.workspace.display.isInteractive {
      try wait { !viewer.workspace.jobs.isBusy }
    } else {
      try viewer.settle()
    }
  }

  func wait(for wanted: String, at place: SourceLocation = #_sourceLocation) throws {
    try wait(at: place) { text.contains(wanted) }
  }

  /// Runs the viewer as its event loop would, until the condition holds.
  func wait(at place: SourceLocation = #_sourceLocation, until isMet: () -> Bool) throws {
    var hasMet = false
    try WorkHandle().wait(deadline: Machine.now + 60) {
      viewer.advance()
      _ = viewer.frame()
      viewer.startBackgroundWork()
      hasMet = isMet()
      return hasMet
    }
    try #require(hasMet, "\(text)", sourceLocation: place)
  }
}

let stock = """
  part,aisle,qty,price
  bolt,A,40,0.15
  hinge,B,6,3.20
  latch,B,11,7.05
  nut,A,200,0.05
  washer,A,75,0.02

  """

let orders = """
  id,city,status,amount,date
  1,Oslo,open,80,2025-01-05
  2,Lagos,open,120.50,2025-01-20
  3,Oslo,paid,1999.99,2025-02-01
  4,,paid,5,2024-02-11
  5,Oslo,paid,0.01,2025-02-03

  """

/// Rows of `r1c1`, `r1c2` and so on, with no header.
func grid(rows: Int, columns: Int) -> String {
  (1...rows).map { row in (1...columns).map { "r\(row)c\($0)" }.joined(separator: ",") + "\n" }.joined()
}

extension Session {
  /// The cells of each row that the window has.
  var rows: [[String]] {
    let grid = viewer.window.grid
    return (0..<grid.positionCount).compactMap(grid.row(atPosition:)).map { row in grid.columns.map { row[$0.index] } }
  }

  /// The same, a text for each row.
  var lines: [String] { rows.map { $0.joined(separator: ",") } }

  var message: String { viewer.feedback.message?.text ?? "" }

  /// Those that give the file's own view, under any panels.
  var flagsOfFile: String { viewer.workspace.tabs.fileWindow.options.flags }
}

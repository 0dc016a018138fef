import SheetBase
import SheetDocument
import SheetLayout
import SheetOptions
import SheetPlatform
import SheetStore
import SheetTable
import SheetTerminal
import SheetViewer
import SheetWork

package enum ExitStatus: Int32 {
  case done = 0
  /// `--diff` found differences, `--check` found faults, or nothing was picked.
  case negative = 1
  case failed = 2

  init(hasFindings: Bool) { self = hasFindings ? .negative : .done }
}

/// From the arguments to an exit status.
package struct Program {
  /// How long the screen waits for a pipe's sample before it shows what has come.
  private static let patienceWithPipes: Double = 0.1
  /// How long it waits under `-F` to learn whether it is needed.
  private static let patienceWithFit: Double = 0.4

  private let streams: Streams
  private let folders: UserFolders
  private let signal: ProgressSignal = ProgressSignal()

  package init(streams: Streams, folders: UserFolders = UserFolders()) {
    self.streams = streams
    self.folders = folders
  }

  package func run(_ arguments: [String]) -> ExitStatus {
    guard let call = GitDiff(arguments) else { return status(of: arguments) }
    try? streams.print(call.heading)
    _ = status(of: call.arguments)
    // At any other status git gives up, and leaves out the files that follow.
    return .done
  }

  private func status(of arguments: [String]) -> ExitStatus {
    do {
      return try carryOut(arguments)
    } catch let error as Descriptor.WriteError {
      // The reader has what it wanted.
      if error.isClosedPipe { return .done }
      streams.tell("standard output: \(error)")
    } catch {
      streams.tell("\(error)")
    }
    return .failed
  }

  private func carryOut(_ arguments: [String]) throws -> ExitStatus {
    let flags = try Settings(arguments: arguments)
    if let memory = flags.memory { MemoryPool.limit = memory }
    switch flags.action {
    case .help: try streams.print(Usage.help)
    case .version: try streams.print("sheetview \(Usage.version)\n")
    case .completions(let shell): try streams.print(Usage.completions(for: shell))
    default: return try openFiles(arguments, flags: flags)
    }
    return .done
  }

  private func openFiles(_ arguments: [String], flags: Settings) throws -> ExitStatus {
    if let format = flags.format, format.isBinary, streams.isOutputTerminal {
      throw Failure("--to \(format.rawValue) is not for a terminal; add > out.\(format.rawValue)")
    }
    if flags.files.isEmpty, streams.isInputTerminal {
      streams.error(Usage.brief + "sheetview --help lists the options.\n")
      return .failed
    }
    func request(isForScreen: Bool = false) throws -> Request {
      try Request(arguments: arguments, folders: folders, isForScreen: isForScreen)
    }
    switch flags.action {
    case .pick where Screen.terminalSize == nil && !flags.keys.isEmpty && !streams.isOutputTerminal:
      let request = try request()
      return try conclude(settledViewer(request, size: flags.size ?? Screen.defaultSize), settings: request.settings)
    case .pick: return try browse(request(isForScreen: true))
    case nil where flags.format == nil && streams.isOutputTerminal: return try browse(request(isForScreen: true))
    case .dumpScreen, .dumpLayout: return try dump(request())
    default: return try print(request())
    }
  }

  private func print(_ request: Request) throws -> ExitStatus {
    let settings = request.settings
    if settings.view.liveness != nil { streams.tell("--watch and --follow need the screen; printing the table once") }
    let format = settings.format ?? .table
    let takesSeveralFiles = settings.action == .count || settings.action == .dumpSource || format == .table
    guard takesSeveralFiles || request.parts.count == 1 else {
      throw Failure("--to \(format.rawValue) prints one file at a time")
    }
    let statuses = try request.parts.map { part in
      var once = part
      once.settings.view.liveness = nil
      let opened = try once.open(signal: signal)
      return try Printer(settings: opened.settings, streams: streams, signal: signal).print(opened.document) {
        try settledViewer(of: [opened], request, size: settings.size ?? Screen.defaultSize)
      }
    }
    return statuses.contains(.negative) ? .negative : .done
  }

  private func settledViewer(of opened: [OpenedDocument]? = nil, _ request: Request, size: Pair<Int>) throws -> Viewer {
    let viewer = try Viewer(
      opened ?? request.openAll(signal: signal), configuration: request.configuration ?? Configuration(),
      folders: folders, size: size, signal: signal)
    try viewer.settle()
    return viewer
  }

  private func browse(_ request: Request) throws -> ExitStatus {
    let wakeup = Wakeup()
    ColumnCache.isWanted.with { $0 = true }
    // Bad flags are refused before the terminal is touched.
    let opened = try request.openAll(signal: signal, patience: Self.patienceWithPipes)
    Keyring.shared.mayAsk.with { $0 = false }
    let viewer = try Viewer(
      opened,
      configuration: request.configuration ?? Configuration(), folders: folders,
      size: Screen.terminalSize ?? Screen.defaultSize, signal: signal, wake: { wakeup.send() })
    try viewer.awaitFit(for: Self.patienceWithFit)
    if viewer.feedback.ending == nil {
      defer { for failure in viewer.keepState() { streams.tell("\(failure)") } }
      try EventLoop.run(viewer, settings: request.settings, signal: signal, wakeup: wakeup)
    }
    return try conclude(viewer, settings: request.settings)
  }

  private func conclude(_ viewer: Viewer, settings: Settings) throws -> ExitStatus {
    switch viewer.feedback.ending {
    case .failed(let error):
      throw error
    case .picked(let rows, let columns):
      try Printer(settings: settings, streams: streams, signal: signal).printPicked(rows, columns: columns)
      try viewer.result.checkWhole()
      return .done
    case .fitted(let text, let notices):
      try streams.print(text)
      streams.tell(notices, about: viewer.result.document.name)
      return ExitStatus(hasFindings: viewer.hasFindings)
    case .quit, nil:
      let wasPicking = settings.action != nil
      return wasPicking ? .negative : ExitStatus(hasFindings: viewer.hasFindings)
    }
  }

  private func dump(_ request: Request) throws -> ExitStatus {
    let settings = request.settings
    let viewer = try settledViewer(request, size: settings.size ?? Screen.terminalSize ?? Screen.defaultSize)
    switch settings.action {
    case .dumpLayout(asJSON: true): try streams.print("\(viewer.layoutDump().json)\n")
    case .dumpLayout: try streams.print(viewer.layoutDump().text)
    default: try streams.print(viewer.frame().text)
    }
    streams.tell(viewer.notices + viewer.messageAsNotices, about: viewer.result.document.name)
    try viewer.result.checkWhole()
    return ExitStatus(hasFindings: viewer.hasFindings)
  }
}

extension Viewer {
  /// With no screen, the last message goes to standard error with the notices.
  var messageAsNotices: [Notice] { feedback.message.map { [Notice($0.text)] } ?? [] }
}

import SheetBase
import SheetDocument
import SheetLayout
import SheetOptions
import SheetPlatform
import SheetTerminal
import SheetViewer
import SheetWork

package enum ExitStatus: Int32 {
  case done = 0
  /// `--diff` found differences, or nothing was picked.
  case negative = 1
  case failed = 2

  init(hasDifferences: Bool) { self = hasDifferences ? .negative : .done }
}

/// From the arguments to an exit status.
package struct Program {
  /// How long the screen waits for a pipe's sample before it shows what has come.
  private static let patienceWithPipes: Double = 0.1

  private let streams: Streams
  private let signal: ProgressSignal = ProgressSignal()

  package init(streams: Streams) { self.streams = streams }

  package func run(_ arguments: [String]) -> ExitStatus {
    do {
      return try run(Settings(arguments: arguments))
    } catch let error as Descriptor.WriteError {
      // The reader has what it wanted.
      if error.isClosedPipe { return .done }
      streams.tell("standard output: \(error)")
    } catch {
      streams.tell("\(error)")
    }
    return .failed
  }

  private func run(_ settings: Settings) throws -> ExitStatus {
    switch settings.action {
    case .help: try streams.print(Usage.help)
    case .version: try streams.print("sheetview \(Usage.version)\n")
    case .completions(let shell): try streams.print(Usage.completions(for: shell))
    default: return try openFiles(settings)
    }
    return .done
  }

  private func openFiles(_ given: Settings) throws -> ExitStatus {
    var settings = given
    if let format = settings.format, format.isBinary, streams.isOutputTerminal {
      throw Failure("--to \(format.rawValue) is not for a terminal; add > out.\(format.rawValue)")
    }
    if settings.files.isEmpty, streams.isInputTerminal {
      streams.error(Usage.brief + "sheetview --help lists the options.\n")
      return .failed
    }
    if settings.files.isEmpty { settings.files = [Document.standardInputPath] }
    guard settings.files.count(where: { $0 == Document.standardInputPath }) <= 1 else {
      throw Failure("standard input can be read only once")
    }
    switch settings.action {
    case .pick: return try browse(settings)
    case nil where settings.format == nil && streams.isOutputTerminal: return try browse(settings)
    case .dumpScreen, .dumpLayout: return try dump(settings)
    default: return try print(settings)
    }
  }

  private func print(_ given: Settings) throws -> ExitStatus {
    var settings = given
    if settings.view.liveness.take() != nil {
      streams.tell("--watch and --follow need the screen; printing the table once")
    }
    let format = settings.format ?? .table
    let takesSeveralFiles = settings.action == .count || settings.action == .dumpSource || format == .table
    guard takesSeveralFiles || settings.files.count == 1 || settings.view.gathersFiles else {
      throw Failure("--to \(format.rawValue) prints one file at a time")
    }
    let printer = Printer(settings: settings, streams: streams, signal: signal)
    let statuses = try Self.pathsOfEachTable(settings).map { try printer.print(document(of: $0, settings)) }
    return statuses.contains(.negative) ? .negative : .done
  }

  private static func pathsOfEachTable(_ settings: Settings) -> [[String]] {
    settings.view.gathersFiles ? [settings.files] : settings.files.map { [$0] }
  }

  private func documents(_ settings: Settings, patience: Double? = nil) throws -> [Document] {
    try Self.pathsOfEachTable(settings).map { paths in
      let document = try document(of: paths, settings, patience: patience)
      try document.readOn(toColumnsOf: settings, WorkHandle(signal: signal))
      return document
    }
  }

  private func document(of paths: [String], _ settings: Settings, patience: Double? = nil) throws -> Document {
    // A file's sample is never long in coming, even through a decoder.
    let areFiles = paths.allSatisfy { path in
      let stamp = path == Document.standardInputPath ? FileStamp(.standardInput) : FileStamp(path: path)
      return stamp?.isRegular ?? true
    }
    let deadline = areFiles ? nil : patience.map { Machine.now + $0 }
    let work = WorkHandle(signal: signal)
    guard settings.view.gathersFiles else {
      return try Document(path: paths[0], options: settings.view, work, deadline: deadline)
    }
    return try Document(gathering: paths, options: settings.view, work, deadline: deadline)
  }

  private func settledViewer(_ settings: Settings, size: Pair<Int>) throws -> Viewer {
    let viewer = try Viewer(documents: documents(settings), settings: settings, size: size, signal: signal)
    try viewer.settle()
    return viewer
  }

  private func browse(_ settings: Settings) throws -> ExitStatus {
    let viewer: Viewer
    let picksByKeysAlone = Screen.terminalSize == nil && !settings.keys.isEmpty && !streams.isOutputTerminal
    if picksByKeysAlone {
      viewer = try settledViewer(settings, size: settings.size ?? Screen.defaultSize)
    } else {
      let documents = try documents(settings, patience: Self.patienceWithPipes)
      viewer = try EventLoop.run(documents: documents, settings: settings, signal: signal)
    }
    switch viewer.feedback.ending {
    case .failed(let error):
      throw error
    case .picked(let rows, let columns):
      try Printer(settings: settings, streams: streams, signal: signal).printPicked(rows, columns: columns)
      try viewer.result.document.checkWhole()
      return .done
    case .quit, nil:
      let wasPicking = settings.action != nil
      return wasPicking ? .negative : ExitStatus(hasDifferences: viewer.hasDifferences)
    }
  }

  private func dump(_ settings: Settings) throws -> ExitStatus {
    let viewer = try settledViewer(settings, size: settings.size ?? Screen.terminalSize ?? Screen.defaultSize)
    switch settings.action {
    case .dumpLayout(asJSON: true): try streams.print("\(viewer.layoutDump().json)\n")
    case .dumpLayout: try streams.print(viewer.layoutDump().text)
    default: try streams.print(viewer.frame().text)
    }
    let document = viewer.result.document
    streams.tell(viewer.notices + viewer.messageAsNotices, about: document.name)
    try document.checkWhole()
    return ExitStatus(hasDifferences: viewer.hasDifferences)
  }
}

extension Viewer {
  /// With no screen, the last message goes to standard error with the notices.
  var messageAsNotices: [Notice] { feedback.message.map { [Notice($0.text)] } ?? [] }
}

import SheetBase
import SheetDocument
import SheetLayout
import SheetOptions
import SheetPlatform
import SheetTerminal
import SheetViewer
import SheetWork

/// From the arguments to an exit status.
package struct Program {
  /// Where output and notices go, and whether a person is at the other end.
  package struct Streams: Sendable {
    package var output: @Sendable (Bytes) throws -> Void
    package var error: @Sendable (String) -> Void
    package var isOutputTerminal: Bool = false
    package var isInputTerminal: Bool = false

    package init(output: @escaping @Sendable (Bytes) throws -> Void, error: @escaping @Sendable (String) -> Void) {
      self.output = output
      self.error = error
    }

    package static var standard: Streams {
      let (output, errors) = (Descriptor.standardOutput, Descriptor.standardError)
      var streams = Streams(output: { try output.write($0) }, error: { try? errors.write($0) })
      (streams.isOutputTerminal, streams.isInputTerminal) = (output.isTerminal, Descriptor.standardInput.isTerminal)
      return streams
    }

    func print(_ text: String) throws { try text.withBytes(output) }

    func tell(_ message: String) { error("sheetview: \(message.printable)\n") }

    func tell(_ notices: [Notice], about name: String) {
      for notice in notices.withoutRepeats() { tell("\(name): \(notice)") }
    }
  }

  private let streams: Streams
  private let signal: ProgressSignal = ProgressSignal()

  package init(streams: Streams) { self.streams = streams }

  package func run(_ arguments: [String]) -> Int32 {
    do {
      return try run(Settings(arguments: arguments))
    } catch let error as Descriptor.WriteError {
      // The reader has what it wanted.
      if error.isClosedPipe { return 0 }
      streams.tell("standard output: \(error)")
    } catch {
      streams.tell("\(error)")
    }
    return 2
  }

  private func run(_ given: Settings) throws -> Int32 {
    var settings = given
    switch settings.action {
    case .help: try streams.print(Usage.help)
    case .version: try streams.print("sheetview \(Usage.version)\n")
    case .completions(let shell): try streams.print(Usage.completions(for: shell))
    default:
      if settings.files.isEmpty, streams.isInputTerminal {
        streams.error(Usage.brief + "sheetview --help lists the options.\n")
        return 2
      }
      if settings.files.isEmpty { settings.files = ["-"] }
      guard settings.files.count(where: { $0 == "-" }) <= 1 else {
        throw Failure("standard input can be read only once")
      }
      return try open(settings)
    }
    return 0
  }

  private func open(_ given: Settings) throws -> Int32 {
    var settings = given
    switch settings.action {
    case .pick: return try browse(settings)
    case nil where settings.format == nil && streams.isOutputTerminal: return try browse(settings)
    case .dumpScreen, .dumpLayout: return try dump(settings)
    default:
      if settings.view.liveness.take() != nil {
        streams.tell("--watch and --follow need the screen; printing the table once")
      }
      let isTable = settings.action == .count || settings.action == .dumpSource || settings.format ?? .table == .table
      guard isTable || settings.files.count == 1 else {
        throw Failure("--to \(settings.format?.rawValue ?? "") prints one file at a time")
      }
      return try settings.files.map {
        try Printer(settings: settings, streams: streams, signal: signal).print(path: $0)
      }.max() ?? 0
    }
  }

  private func documents(_ settings: Settings, patience: Double? = nil) throws -> [Document] {
    try settings.files.map { path in
      // A file's sample is never long in coming, even through a decoder.
      let isPipe =
        (path == "-" ? FileStamp(.standardInput) : FileStamp(path: path))?.isRegular == false
      return try Document(
        path: path, options: settings.view, WorkHandle(signal: signal),
        deadline: patience.flatMap { isPipe ? Machine.now + $0 : nil })
    }
  }

  private func browse(_ settings: Settings) throws -> Int32 {
    let viewer: Viewer
    if Screen.terminalSize == nil, !settings.keys.isEmpty, !streams.isOutputTerminal {
      // A script may pick by keys alone.
      viewer = try Viewer(
        documents: documents(settings), settings: settings, size: settings.size ?? Pair(x: 80, y: 24), signal: signal)
      try viewer.settle()
    } else {
      viewer = try EventLoop.run(documents: documents(settings, patience: 0.1), settings: settings, signal: signal)
    }
    switch viewer.ending {
    case .failed(let error): throw error
    case .picked(let rows, let columns):
      try Printer(settings: settings, streams: streams, signal: signal).printPicked(rows, columns: columns)
      try viewer.document.checkWhole()
      return 0
    default: return settings.action == nil ? (viewer.document.diff?.comparison.hasDifferences == true ? 1 : 0) : 1
    }
  }

  private func dump(_ settings: Settings) throws -> Int32 {
    let size = settings.size ?? Screen.terminalSize ?? Pair(x: 80, y: 24)
    let viewer = try Viewer(documents: documents(settings), settings: settings, size: size, signal: signal)
    try viewer.settle()
    switch settings.action {
    case .dumpLayout(asJSON: true): try streams.print("\(viewer.layoutJSON())\n")
    case .dumpLayout: try streams.print(viewer.layoutText())
    default: try streams.print(viewer.frame().text)
    }
    let document = viewer.document
    streams.tell(viewer.notices + (viewer.message.map { [Notice($0.text)] } ?? []), about: document.name)
    try document.checkWhole()
    return document.diff?.comparison.hasDifferences == true ? 1 : 0
  }
}

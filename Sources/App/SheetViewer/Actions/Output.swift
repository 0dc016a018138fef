import SheetBase
import SheetDocument
import SheetExport
import SheetOptions
import SheetPlatform
import SheetText

/// Taking things out of the viewer: the clipboard, files, and the command line.
struct Output: Actions {
  private struct TooLarge: Error {}

  /// What the status line needs beside a command line that it shows.
  private static let roomBesideCommand: Int = 30

  unowned let workspace: Workspace

  func askHowToCopy() {
    let formats: [Character: ExportFormat] = ["m": .markdown, "c": .csv, "j": .json, "t": .tsv]
    let answers = formats.mapValues { format in { copy(as: format) } }
    workspace.input.ask("copy as  m Markdown  c CSV  j JSON  t TSV", answers: answers)
  }

  func copy(as format: ExportFormat) {
    guard !grid.isEmpty else { return }
    let source = window
    let limit = workspace.outbox.clipboardLimit
    let document = grid.document
    let regions = source.chosenRegions
    let cells = regions.map { $0.columns.count * $0.rows.count }.reduce(0, +)
    jobs.start(.copy, for: source, label: "copying") { [excerpt = Excerpt(regions, of: grid, as: format)] work in
      let text = Buffer<UInt8>()
      let guarded = try excerpt.write(work) { bytes in
        guard text.count + bytes.count <= limit else { throw TooLarge() }
        text.append(bytes)
      }
      try document.checkNotRewritten()
      // One cell is pasted into a line of its own less often than into the middle of one.
      if cells == 1, format == .tsv, text.count > 0 { text.count -= 1 }
      return (text: withExtendedLifetime(text) { text.contents.string }, guarded: guarded)
    } done: { result in
      if case .failure(is TooLarge) = result { return offerToSave(as: format) }
      let copied = try result.get()
      workspace.feedback.request(.copy(copied.text))
      source.selection = Selection()
      let formatName = format == .markdown ? "Markdown" : format.rawValue.uppercased()
      say("copied \(cells.counted("cell")) as \(formatName)" + Self.remark(onGuarded: copied.guarded))
    }
  }

  /// Saves the selection, or else the whole view.
  func write(to name: String, offersSummary: Bool = true) throws {
    guard !name.isEmpty else { throw Failure(":write needs a file name, such as out.csv") }
    guard !jobs.isRunning(.write) else {
      throw Failure("another file is still being written; \(key(for: "cancel")) stops that")
    }
    let summary = SectionSummary(workspace: workspace)
    if offersSummary, summary.isInView { return summary.offer(savingTo: name) }
    try whereFree(name) { try startWriting(to: name) }
  }

  /// Runs `write` unless `name` is an input. A file that is there is replaced only with the user's leave.
  func whereFree(_ name: String, _ write: @escaping () throws -> Void) throws {
    guard let existing = FileStamp(path: Path.expanded(name)) else { return try write() }
    guard !isInput(existing) else { throw Failure("\(name) is the input, which is never written to") }
    guard existing.isRegular else { return try write() }
    workspace.input.ask("\(name) exists; replace it? y/n", answers: ["y": write])
  }

  /// A file that is being written is finished first.
  func quit() {
    guard jobs.isRunning(.write) else { return workspace.feedback.end(.quit) }
    workspace.outbox.quitsOnceWritten = true
    say("quitting once the file is written")
  }

  /// Those of the file's own table, which a panel may cover.
  var optionsOfFile: ViewOptions { window.role.isOtherView ? window.options : workspace.tabs.fileWindow.options }

  func showCommandLine() throws {
    let options = optionsOfFile
    var words = ["sheetview"]
    let paths = workspace.tabs.fileWindow.grid.document.paths
    for path in paths where paths != [Document.standardInputPath] {
      let looksLikeFlag = path.hasPrefix("-") && path != Document.standardInputPath
      words.append(looksLikeFlag ? "./" + path : path)
    }
    let line = ShellWords.line(words + options.arguments)
    workspace.feedback.request(.copy(line))
    let copied = options.hasSingleFolds ? "copied, without the single folds" : "copied"
    guard line.displayWidth + Self.roomBesideCommand > workspace.size.x else { return say("\(copied): \(line)") }
    try workspace.panels.show([[line]], columns: ["command"], titled: "command")
    say(copied)
  }

  private func offerToSave(as format: ExportFormat) {
    let command = "write selection." + (format == .markdown ? "md" : format.rawValue)
    let kilobytes = workspace.outbox.clipboardLimit >> 10
    workspace.input.ask(
      "too large for the clipboard (over \(kilobytes.grouped) KB); save it to a file? y/n",
      answers: ["y": { workspace.prompting.open(.command, text: command) }])
  }

  private func isInput(_ file: FileStamp) -> Bool {
    let windows = workspace.tabs.fileWindows
    let paths =
      windows.flatMap(\.options.comparedPaths) + windows.flatMap(\.grid.document.joinedPaths) + workspace.settings.files
    // An input that has been renamed is known only by the stamp that it was opened with.
    let stamps = paths.compactMap(FileStamp.init(path:)) + windows.compactMap(\.grid.document.input?.stamp)
    return stamps.contains { $0.identity == file.identity }
  }

  private func startWriting(to name: String) throws {
    let format = try ExportFormat(writing: name)
    let table = grid.table
    let document = grid.document
    let isSelection = !window.selection.isEmpty
    let excerpt =
      isSelection ? Excerpt(window.regions, of: grid, as: format) : try Excerpt(all: rowsAtHand, of: grid, as: format)
    workspace.outbox.quitsOnceWritten = false
    jobs.start(.write, for: workspace.tabs.fileWindow, label: "writing") { work in
      var guarded = 0
      try Document.naming(name) {
        do {
          try AtomicFile.write(to: Path.expanded(name)) { file in
            guarded = try excerpt.write(work, to: file.write)
            try document.checkNotRewritten()
          }
        } catch let error as Descriptor.WriteError {
          throw Failure(error)
        }
      }
      return guarded
    } done: { result in
      var text = (isSelection ? "wrote the selection to " : "wrote ") + name + Self.remark(onGuarded: try result.get())
      if table.extent.failure != nil { text += "; the input is damaged, so rows may be missing" }
      say(text)
      if workspace.outbox.quitsOnceWritten { workspace.feedback.end(.quit) }
    }
  }

  private static func remark(onGuarded count: Int) -> String {
    count == 0 ? "" : "; \(count.counted("formula")) got a leading ' (:no-formula-guard turns that off)"
  }
}

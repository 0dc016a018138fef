import SheetBase
import SheetDocument
import SheetExport
import SheetGrid
import SheetKeys
import SheetLayout
import SheetOptions
import SheetPlatform
import SheetTable
import SheetText
import SheetWindow

/// Taking things out of the viewer: the clipboard, files, and the command line.
package struct OutputActions: WindowAction {
  private struct TooLarge: Error {}

  /// What the status line needs beside a command line that it shows.
  private static let roomBesideCommand: Int = 30

  let tabs: Tabs
  let jobs: Jobs
  let feedback: Feedback
  let bindings: Bindings
  let display: Display
  let input: InputLine
  let outbox: Outbox
  let panels: PanelStack
  let drillDown: DrillDown
  let overwriteGuard: OverwriteGuard

  package func askHowToCopy() {
    let formats: [Character: ExportFormat] = ["m": .markdown, "c": .csv, "j": .json, "t": .tsv]
    let answers = formats.mapValues { format in { copy(as: format) } }
    input.ask("copy as  m Markdown  c CSV  j JSON  t TSV", answers: answers)
  }

  package func copy(as format: ExportFormat) {
    guard !grid.isEmpty else { return }
    let source = window
    let limit = outbox.clipboardLimit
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
      return (text: text.string, guarded: guarded)
    } done: { result in
      if case .failure(is TooLarge) = result { return offerToSave(as: format) }
      let copied = try result.get()
      feedback.request(.copy(copied.text))
      source.selection = Selection()
      let formatName = format == .markdown ? "Markdown" : format.rawValue.uppercased()
      feedback.say("copied \(cells.counted("cell")) as \(formatName)" + Self.remark(onGuarded: copied.guarded))
    }
  }

  /// Saves the selection, or else the whole view.
  package func write(to name: String, offersSummary: Bool = true) throws {
    guard !name.isEmpty else { throw Failure(":write needs a file name, such as out.csv") }
    guard !jobs.isRunning(.write) else {
      throw Failure("another file is still being written; \(bindings.key(for: "cancel")) stops that")
    }
    if offersSummary, grid.showsOnlySummary, window.selection.isEmpty { return offerSummary(savingTo: name) }
    try overwriteGuard.writing(to: name) { try startWriting(to: name) }
  }

  /// A file that is being written is finished first.
  package func quit() {
    guard jobs.isRunning(.write) else { return feedback.end(.quit) }
    outbox.quitsOnceWritten = true
    feedback.say("quitting once the file is written")
  }

  package func showCommandLine() throws {
    let options = tabs.optionsOfFile
    var words = ["sheetview"]
    let paths = tabs.fileWindow.grid.document.paths
    for path in paths where paths != [Document.standardInputPath] {
      let looksLikeFlag = path.hasPrefix("-") && path != Document.standardInputPath
      words.append(looksLikeFlag ? "./" + path : path)
    }
    let line = ShellWords.line(words + options.arguments)
    feedback.request(.copy(line))
    let copied = options.hasSingleFolds ? "copied, without the single folds" : "copied"
    guard line.displayWidth + Self.roomBesideCommand > display.size.x else { return feedback.say("\(copied): \(line)") }
    try panels.show([[line]], columns: ["command"], titled: "command")
    feedback.say(copied)
  }

  /// The summary opens over the sections, so that what was saved can be seen.
  private func offerSummary(savingTo name: String) {
    let save = { try write(to: name, offersSummary: false) }
    let saveSummary = { drillDown.open(options: grid.optionsOfSummary, titled: "summary", then: save) }
    input.ask("save only the summary, a line for each section? y/n", answers: ["y": saveSummary, "n": save])
  }

  private func offerToSave(as format: ExportFormat) {
    let command = "write selection." + (format == .markdown ? "md" : format.rawValue)
    let kilobytes = outbox.clipboardLimit >> 10
    input.ask(
      "too large for the clipboard (over \(kilobytes.grouped) KB); save it to a file? y/n",
      answers: ["y": { input.open(.command, text: command) }])
  }

  private func startWriting(to name: String) throws {
    let format = try ExportFormat(writing: name)
    let table = grid.table
    let document = grid.document
    let isSelection = !window.selection.isEmpty
    let excerpt =
      isSelection
      ? Excerpt(window.regions, of: grid, as: format)
      : try Excerpt(all: grid.availableRows(on: display), of: grid, as: format)
    outbox.quitsOnceWritten = false
    jobs.start(.write, for: tabs.fileWindow, label: "writing") { work in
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
      feedback.say(text)
      if outbox.quitsOnceWritten { feedback.end(.quit) }
    }
  }

  private static func remark(onGuarded count: Int) -> String {
    count == 0 ? "" : "; \(count.counted("formula")) got a leading ' (:no-formula-guard turns that off)"
  }
}

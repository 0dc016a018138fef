import SheetBase
import SheetExport
import SheetLayout
import SheetOptions
import SheetPlatform
import SheetText
import SheetWork

/// Taking things out of the viewer: the clipboard, files, and the command line.
extension Viewer {
  private struct TooLarge: Error {}

  func askHowToCopy() {
    let formats: [Character: ExportFormat] = ["m": .markdown, "c": .csv, "j": .json, "t": .tsv]
    question = Question(
      text: "copy as  m Markdown  c CSV  j JSON  t TSV",
      answers: formats.mapValues { format in { [unowned self] in try copy(as: format) } })
  }

  func copy(as format: ExportFormat) throws {
    guard !sheet.view.isEmpty else { return }
    let (sheet, limit) = (sheet, clipboardLimit)
    let regions = sheet.selection.isEmpty ? [sheet.view.cell(at: sheet.cursor)] : sheet.regions
    let exports = exports(of: regions, as: format)
    let cells = regions.map { ($0.columns.count, $0.rows.count) }.map(*).reduce(0, +)
    jobs.start(.copy, for: sheet, label: "copying") { work in
      let text = Buffer<UInt8>()
      let guarded = try Self.write(exports(), work) { bytes in
        guard text.count + bytes.count <= limit else { throw TooLarge() }
        text.append(bytes)
      }
      // One cell is pasted into a line of its own less often than into the middle of one.
      if cells == 1, format == .tsv, text.count > 0 { text.count -= 1 }
      return (text: withExtendedLifetime(text) { text.contents.string }, guarded: guarded)
    } done: { [unowned self] result in
      switch result {
      case .success(let (text, guarded)):
        effects.append(.copy(text))
        sheet.selection = Selection()
        say(
          "copied \(cells.counted("cell")) as \(format == .markdown ? "Markdown" : format.rawValue.uppercased())"
            + Self.guardNotice(guarded))
      case .failure(is TooLarge):
        let name = "selection." + (format == .markdown ? "md" : format.rawValue)
        question = Question(
          text: "too large for the clipboard (over \((limit >> 10).grouped) KB); save it to a file? y/n",
          answers: ["y": { [unowned self] in open(.command, text: "write " + name) }])
      case .failure(let error): report(error)
      }
    }
  }

  /// Saves the selection, or else the whole view.
  func write(to name: String, replaces: Bool = false) throws {
    guard !name.isEmpty else { throw Failure(":write needs a file name, such as out.csv") }
    guard !isWriting else { throw Failure("another file is still being written; Esc stops that") }
    let (path, sheet) = (Path.expanded(name), sheet)
    if let existing = FileStamp(path: path) {
      let documents = tabs.map { $0.stack[0] }
      let paths =
        documents.flatMap { [$0.view.document.input?.path, $0.options.diff] }.compactMap { $0 } + settings.files
      let inputs = paths.compactMap(FileStamp.init(path:)) + documents.compactMap { $0.view.document.input?.stamp }
      guard !inputs.contains(where: { $0.identity == existing.identity }) else {
        throw Failure("\(name) is the input, which is never written to")
      }
      guard replaces || !existing.isRegular else {
        question = Question(
          text: "\(name) exists; replace it? y/n",
          answers: ["y": { [unowned self] in try write(to: name, replaces: true) }])
        return
      }
    }
    guard !name.lowercased().hasSuffix(".xlsx") else {
      throw Failure("workbooks cannot be written; end the name in .csv, .tsv, .json, .jsonl, .md or .txt")
    }
    let format = ExportFormat(path: name) ?? .csv
    var whole = Export(
      readRows, as: format, columns: try sheet.view.options.shownColumns(of: sheet.view.table, isLenient: true))
    whole.guardsFormulas = sheet.options.guardsFormulas
    let isSelection = !sheet.selection.isEmpty
    let exports = isSelection ? exports(of: sheet.regions, as: format) : { @Sendable [whole] in [whole] }
    jobs.start(.write, for: fileSheet, label: "writing") { work in
      var guarded = 0
      try AtomicFile.write(to: path) { file in guarded = try Self.write(exports(), work, to: file.write) }
      return guarded
    } done: { [unowned self] result in
      switch result {
      case .success(let guarded):
        let damage = sheet.view.table.extent.failure == nil ? "" : "; the input is damaged, so rows may be missing"
        say("wrote \(isSelection ? "the selection to " : "")\(name)" + Self.guardNotice(guarded) + damage)
        if quitsOnceWritten { ending = .quit }
      case .failure(let error): report(Failure("\(name): \(error)"))
      }
    }
    quitsOnceWritten = false
  }

  /// A file that is being written is finished first.
  func quit() {
    guard isWriting else {
      ending = .quit
      return
    }
    quitsOnceWritten = true
    say("quitting once the file is written")
  }

  private var isWriting: Bool { tabs.contains { jobs.isRunning(.write, for: $0.stack[0]) } }

  func showCommandLine() throws {
    let (options, view) = (fileSheet.options, fileSheet.view)
    let path = view.document.input?.path.map { [$0.hasPrefix("-") ? "./" + $0 : $0] } ?? []
    let line = ShellWords.line(["sheetview"] + path + options.arguments)
    effects.append(.copy(line))
    guard line.displayWidth + 30 > size.x else { return say("copied: " + line) }
    try show(text: line, titled: "command")
    say("copied")
  }

  private static func guardNotice(_ count: Int) -> String {
    count == 0 ? "" : "; \(count.counted("formula")) got a leading ' (:no-formula-guard turns that off)"
  }

  /// An empty line parts one table from the next. Returns how many cells were guarded.
  private static func write(
    _ exports: [Export], _ work: WorkHandle, to emit: @escaping @Sendable (Bytes) throws -> Void
  )
    throws -> Int
  {
    try exports.enumerated().reduce(0) { guarded, next in
      if next.offset > 0 { try "\n".withBytes(emit) }
      return guarded + (try next.element.write(work, to: emit))
    }
  }

  /// Blocks that share their rows or their columns make one table. Finding their rows is left to the job.
  private func exports(of regions: [Region], as format: ExportFormat) -> @Sendable () -> [Export] {
    let view = sheet.view
    var groups: [(rows: [Range<Int>], columns: [Int])] = []
    if Set(regions.map(\.rows)).count == 1 || format == .json {
      groups = [(regions.map(\.rows), Set(regions.flatMap(\.columns)).sorted())]
    } else {
      for region in regions {
        let same = groups.firstIndex { $0.columns == Array(region.columns) }
        if let same {
          groups[same].rows.append(region.rows)
        } else {
          groups.append(([region.rows], Array(region.columns)))
        }
      }
    }
    let parts = groups.map { rows, columns in
      let isChosen = { (place: Int) in rows.contains { $0.contains(place) } }
      var export = Export(view.projection, as: format, columns: columns.map { view.columns[$0] })
      if format == .tsv { export.header = view.head.indices.filter(isChosen).map { view.head[$0] } }
      export.footer = view.footer.indices.filter { isChosen(view.body.upperBound + $0) }.map { view.footer[$0] }
      export.guardsFormulas = view.options.guardsFormulas
      return (export: export, positions: Self.joined(rows.map(view.positions)))
    }
    return {
      parts.map { export, positions in
        var chosen = export
        chosen.projection = export.projection.subset(positions)
        return chosen
      }
    }
  }
}

import SheetPlatform
import SheetWindow

/// Keeps what is saved from replacing an input, or any other file unasked.
struct OverwriteGuard {
  let tabs: Tabs
  let input: InputLine
  let inputPaths: [String]

  /// Runs `write` unless `name` is an input. A file that is there is replaced only if the user agrees.
  func writing(to name: String, _ write: @escaping () throws -> Void) throws {
    guard let existing = FileStamp(path: Path.expanded(name)) else { return try write() }
    guard !isInput(existing) else { throw Failure("\(name) is the input, which is never written to") }
    guard existing.isRegular else { return try write() }
    input.ask("\(name) exists; replace it? y/n", answers: ["y": write])
  }

  private func isInput(_ file: FileStamp) -> Bool {
    let windows = tabs.fileWindows
    let paths =
      windows.flatMap(\.options.otherPaths) + windows.flatMap(\.grid.document.unitedPaths) + inputPaths
    // An input that has been renamed is known only by the stamp that it was opened with.
    let stamps = paths.compactMap(FileStamp.init(path:)) + windows.compactMap(\.grid.document.input?.stamp)
    return stamps.contains { $0.identity == file.identity }
  }
}

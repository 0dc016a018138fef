import SheetPlatform

extension Completion {
  /// More could not be gone through, and each costs a look at its file.
  private static let mostPaths: Int = 200

  /// The names in the folder that `typed` leads to. A folder's ends in a slash, and hidden ones need their dot.
  static func paths(after typed: String) -> Prompt.Completions {
    let start = typed.lastIndex(of: "/").map(typed.index(after:)) ?? typed.startIndex
    let folder = start == typed.startIndex ? "./" : Path.expanded(String(typed[..<start]))
    let begun = String(typed[start...])
    let all = ((try? Folder.names(in: folder)) ?? []).filter { !$0.hasPrefix(".") || begun.hasPrefix(".") }
    let exact = all.filter { $0.hasPrefix(begun) }
    let found = exact.isEmpty ? matching(begun, among: all, anywhere: true).options : exact
    let names = found.sorted().prefix(mostPaths).map { FileStamp(path: folder + $0)?.isFolder == true ? $0 + "/" : $0 }
    return Prompt.Completions(length: begun.count, options: names)
  }
}

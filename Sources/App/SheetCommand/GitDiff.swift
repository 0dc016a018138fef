import SheetText

/// A call from `git diff` to its external diff program, which git tells by nothing but its arguments.
struct GitDiff {
  /// The path, and then the file, the hash and the mode of each side. A renamed file has its new path and a message too.
  private static let argumentCounts: [Int] = [7, 9]

  private let oldPath: String
  private let newPath: String
  /// The same comparison as a command line, with the flags that the user has put before git's own arguments.
  let arguments: [String]

  init?(_ given: [String]) {
    let calls = Self.argumentCounts.filter { $0 <= given.count }.map { Array(given.suffix($0)) }
    guard let call = calls.first(where: { Self.isVersion($0[2], mode: $0[3]) && Self.isVersion($0[5], mode: $0[6]) })
    else {
      return nil
    }
    oldPath = call[0]
    newPath = call[ifPresent: 7] ?? call[0]
    arguments = ["--to=table"] + given.dropLast(call.count) + ["--diff=" + call[1], "--", call[4]]
  }

  var heading: String { "diff a/\(oldPath.printable) b/\(newPath.printable)\n" }

  /// A side that is not there has a point for both.
  private static func isVersion(_ hash: String, mode: String) -> Bool {
    let isHash = hash.count >= 7 && hash.allSatisfy(\.isHexDigit)
    return (hash == "." && mode == ".") || (isHash && mode.count == 6 && Int(mode, radix: 8) != nil)
  }
}

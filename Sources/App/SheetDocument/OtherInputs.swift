import SheetIO
import SheetPlatform
import SheetWork

/// The inputs that `--diff` and `--join` name. The tabs of one file share them, since a pipe can be read only once.
final class OtherInputs: Sendable {
  private let byPath: Locked<[String: Input]> = Locked([:])

  /// Nil unless it has been opened.
  subscript(path: String) -> Input? { byPath.current[path] }

  func input(at path: String, mode: Input.Mode, _ work: WorkHandle) throws -> Input {
    try byPath.with { byPath in
      let input = try byPath[path] ?? Document.input(at: path, mode: mode, work)
      byPath[path] = input
      return input
    }
  }

  /// Lets go of the files, so that each is opened afresh when it is next needed. Those at `kept` paths stay.
  func closeFiles(but kept: [String]) {
    byPath.with { $0 = $0.filter { $0.value.stamp == nil || kept.contains($0.key) } }
  }
}

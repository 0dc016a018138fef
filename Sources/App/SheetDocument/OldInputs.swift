import SheetIO
import SheetPlatform
import SheetWork

/// The inputs that `--diff` names. The tabs of one file share them, since a pipe can be read only once.
final class OldInputs: Sendable {
  private let byPath: Locked<[String: Input]> = Locked([:])

  func wasRewritten(at path: String) -> Bool { byPath.current[path]?.wasRewritten ?? false }

  func input(at path: String, _ work: WorkHandle) throws -> Input {
    try byPath.with { byPath in
      let input = try byPath[path] ?? Document.input(at: path, mode: .once, work)
      byPath[path] = input
      return input
    }
  }

  /// Lets go of the files, so that each is opened afresh when it is next compared with.
  func closeFiles() { byPath.with { $0 = $0.filter { $0.value.stamp == nil } } }
}

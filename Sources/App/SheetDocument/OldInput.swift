import SheetIO
import SheetPlatform
import SheetWork

/// The input that `--diff` names. The tabs of one file share it, since a pipe can be read only once.
final class OldInput: Sendable {
  private let latest: Locked<(path: String, input: Input)?> = Locked(nil)

  var wasRewritten: Bool { latest.current?.input.wasRewritten ?? false }

  /// With `reopens`, a file is opened afresh.
  func input(at path: String, reopens: Bool, _ work: WorkHandle) throws -> Input {
    try latest.with { latest in
      if let latest, latest.path == path, !reopens || latest.input.stamp == nil { return latest.input }
      let input = try Document.input(at: path, mode: .once, work)
      latest = (path, input)
      return input
    }
  }
}

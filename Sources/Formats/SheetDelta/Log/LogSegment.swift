import SheetBase
import SheetPlatform

/// The files of a log that make up its newest version: a checkpoint, if there is one, and each commit after it.
package struct LogSegment: Equatable {
  private static let versionDigits: Int = 20

  package let version: Int
  /// The parts of one checkpoint.
  package let checkpoint: [String]
  package let commits: [String]

  /// `names` are those of the files in `_delta_log`. `_last_checkpoint` only saves a listing, and may be out of date.
  package init(names: [String]) throws {
    var commits: [Int: String] = [:]
    var checkpoints: [Int: [String]] = [:]
    var unfinished: [[Int]: [Int: String]] = [:]
    for name in names.sorted() {
      let parts = name.split(separator: ".", omittingEmptySubsequences: false)
      guard parts[0].utf8.count == Self.versionDigits, let version = Int(parts[0]), (0..<Int.max).contains(version)
      else { continue }
      if parts.dropFirst() == ["json"] { commits[version] = name }
      guard parts.count > 2, parts[1] == "checkpoint", parts.last == "parquet" || parts.last == "json" else { continue }
      if parts.count <= 4 {
        checkpoints[version] = [name]
      } else if parts.count == 5, let part = Int(parts[2]), let count = Int(parts[3]), part >= 1, part <= count {
        unfinished[[version, count], default: [:]][part] = name
        if let found = unfinished[[version, count]], found.count == count {
          checkpoints[version] = found.values.sorted()
        }
      }
    }
    let start = checkpoints.keys.max()
    guard let version = [commits.keys.max(), start].compactMap(\.self).max() else {
      throw Failure("its Delta log has no commit")
    }
    self.version = version
    checkpoint = start.flatMap { checkpoints[$0] } ?? []
    var needed: [String] = []
    for number in stride(from: (start ?? -1) + 1, through: version, by: 1) {
      guard let name = commits[number] else {
        throw Failure("its Delta log has a gap: version \(number) is missing, and no checkpoint covers it")
      }
      needed.append(name)
    }
    self.commits = needed
  }
}

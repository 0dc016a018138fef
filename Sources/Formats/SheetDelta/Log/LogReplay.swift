import SheetBase
import SheetPlatform

/// The state of a table, as the actions so far have left it.
package struct LogReplay {
  struct LiveFile {
    /// As the log spells it, with its escapes undone.
    let path: String
    let partitionValues: JSON?
    let deletions: DeletionVector?
    /// The commit that added it, or else its time, since a checkpoint forgets the commit.
    let age: (commit: Int, time: Int)
  }

  /// One data file may be added and removed in one commit, with other deletions.
  private struct Key: Hashable {
    let path: [UInt8]
    let deletions: DeletionVector.Place?
  }

  /// A table may allow variants and have none. One that has a column of them is refused for that.
  private static let knownFeatures: Set<String> = [
    "columnMapping", "deletionVectors", "timestampNtz", "v2Checkpoint", "typeWidening", "typeWidening-preview",
    "variantType", "variantType-preview", "variantShredding", "variantShredding-preview", "vacuumProtocolCheck",
  ]
  private static let newestReaderVersion: Int = 3

  private var requirements: JSON?
  private var metadata: JSON?
  private var live: [Key: LiveFile] = [:]

  package init() {}

  /// `commit` counts from 1, and is 0 for a checkpoint.
  package mutating func apply(_ action: JSON, ofCommit commit: Int) throws {
    requirements = action["protocol"] ?? requirements
    metadata = action["metaData"] ?? metadata
    // Those of a checkpoint are of files that it does not add.
    if let removed = action["remove"], commit > 0 { live[try Self.entry(of: removed, commit: commit).key] = nil }
    if let added = action["add"] {
      let (key, file) = try Self.entry(of: added, commit: commit)
      live[key] = file
    }
  }

  /// The oldest first.
  func files() throws -> [LiveFile] {
    guard Set(live.keys.map(\.path)).count == live.count else {
      throw Failure("its Delta log is damaged: it adds one file twice")
    }
    return live.values.sorted { ($0.age.commit, $0.age.time, $0.path) < ($1.age.commit, $1.age.time, $1.path) }
  }

  /// Throws where the table needs what this reader lacks.
  func schema() throws -> DeltaSchema {
    guard let version = requirements?["minReaderVersion"]?.integer, let metadata else {
      throw Failure("its Delta log is damaged: it states no protocol, or no schema")
    }
    guard version <= Self.newestReaderVersion else {
      throw Failure("this Delta table needs reader version \(version), which is not supported")
    }
    let features = requirements?["readerFeatures"]?.elements.compactMap(\.string) ?? []
    if let unknown = features.first(where: { !Self.knownFeatures.contains($0) }) {
      throw Failure("this Delta table needs the feature '\(unknown.abridged)', which is not supported")
    }
    if let provider = metadata["format"]?["provider"]?.string, provider.lowercased() != "parquet" {
      throw Failure("this Delta table has files of '\(provider.abridged)', and only those of Parquet are supported")
    }
    return try DeltaSchema(metadata, mayMapColumns: version == 2 || features.contains("columnMapping"))
  }

  private static func entry(of action: JSON, commit: Int) throws -> (key: Key, file: LiveFile) {
    guard let path = action["path"]?.string?.withoutPercentEscapes else { throw Failure("an action names no file") }
    let deletions = try action["deletionVector"].map(DeletionVector.init)
    let time = commit == 0 ? action["modificationTime"]?.integer ?? 0 : 0
    let file = LiveFile(
      path: path, partitionValues: action["partitionValues"], deletions: deletions, age: (commit, time))
    return (Key(path: Array(path.utf8), deletions: deletions?.place), file)
  }
}

import SheetPlatform

/// The two files beside a database in WAL mode: the log of commits, and the index that its readers and writers share.
struct WriteAheadLog: Sendable {
  /// What differs after each commit.
  enum Version: Equatable {
    case empty
    case indexed([UInt8])
    case unindexed(FileStamp)
  }

  /// In the index: the number of the last committed frame, then the size, checksum and salts that go with it.
  private static let lastCommit: Range<Int> = 16..<40
  private static let frameNumberSize: Int = 4

  /// By path. Closing any descriptor of an index would drop the locks that SQLite has on it, so they stay open.
  private static let openIndexes: Locked<[String: Descriptor]> = Locked([:])

  let path: String
  private let indexPath: String

  /// `database` has no links in it.
  init(of database: String) {
    path = database + "-wal"
    indexPath = database + "-shm"
  }

  var stamp: FileStamp? { FileStamp(path: path) }
  var hasIndex: Bool { FileStamp(path: indexPath) != nil }

  var version: Version {
    guard let stamp, stamp.size > 0 else { return .empty }
    guard let index = openIndex() else { return .unindexed(stamp) }
    var bytes = [UInt8](repeating: 0, count: Self.lastCommit.count)
    _ = try? index.read(at: Self.lastCommit.lowerBound, count: bytes.count, into: &bytes)
    let hasCommit = bytes.prefix(Self.frameNumberSize).contains { $0 != 0 }
    return hasCommit ? .indexed(bytes) : .empty
  }

  private func openIndex() -> Descriptor? {
    guard let stamp = FileStamp(path: indexPath), stamp.isRegular else { return nil }
    return Self.openIndexes.with { open in
      let isCurrent = open[indexPath].flatMap(FileStamp.init)?.identity == stamp.identity
      if !isCurrent { open[indexPath] = try? Descriptor(path: indexPath) }
      return open[indexPath]
    }
  }
}

import SheetBase
import SheetIO
import SheetPlatform

/// How to open a database as it is now, so that SQLite makes no file beside it, and how to tell that it has changed.
struct Access {
  enum Method {
    /// Nothing can change it.
    case fixed
    /// A rollback journal: a reader's lock keeps writers waiting.
    case locking
    /// WAL mode, with the index that writers keep: a transaction holds its version, and is in no writer's way.
    case sharedLog
    /// WAL mode with no log, which SQLite would create.
    case withoutLog
    /// A log with no index, which SQLite would create. It is built in memory instead.
    case privateLog
  }

  /// The bytes on which SQLite's readers have their lock.
  private static let readersRange: Range<Int> = 0x4000_0002..<0x4000_0200
  /// These need no escape in a URI.
  private static let plainPunctuation: [UInt8] = Array("/._-".utf8)

  private(set) var method: Method = .fixed
  private(set) var size: Int = 0
  private(set) var log: WriteAheadLog?
  /// Set where the file is cut short. Its whole pages are read.
  private(set) var shortfall: Failure?
  private var path: String?
  private var content: SourceFileSystem.Content?
  /// Holds a reader's lock, without which a writer that closes would fold the log into the database and delete it.
  private var lockedFile: Descriptor?
  /// The database, and a log that is read without its index.
  private var watchedFiles: [Descriptor] = []
  private var fingerprints: [FileFingerprint] = []

  init(to database: Database) throws {
    switch database {
    case .empty: break
    case .bytes(let bytes): try read(bytes)
    case .file(let path): try open(path)
    }
  }

  var uri: String {
    if let content { return content.uri }
    guard let path else { return "file::memory:" }
    let start = "file://" + path.systemBytes.map(Self.spelledInURI).joined()
    switch method {
    case .withoutLog: return start + "?immutable=1"
    case .privateLog: return start + "?vfs=unix-none"
    case .fixed, .locking, .sharedLog: return start
    }
  }

  private static func spelledInURI(_ byte: UInt8) -> String {
    guard !byte.isLetter, !byte.isDigit, !plainPunctuation.contains(byte) else { return String(Unicode.Scalar(byte)) }
    return "%" + (byte < 0x10 ? "0" : "") + String(byte, radix: 16)
  }

  /// Whether the files are still as they were at `noteVersion`.
  var isIntact: Bool { fingerprints.allSatisfy(\.isIntact) }

  mutating func noteVersion() {
    fingerprints = watchedFiles.map { FileFingerprint($0, size: FileStamp($0)?.size ?? 0) }
  }

  private mutating func read(_ bytes: any ByteSource) throws {
    let header = try DatabaseHeader(bytes.read(0..<DatabaseHeader.size))
    size = bytes.status.size
    shortfall = bytes.status.failure ?? header.shortfall(ofSize: size)
    content = SourceFileSystem.Content(bytes, size: size - size % header.pageSize)
    if size < header.pageSize { throw shortfall ?? Failure("the database is cut short, within its first page") }
  }

  private mutating func open(_ path: String) throws {
    let file = try Descriptor(path: path)
    // The lock comes first, so that a log that is found below stays.
    let isLocked = file.lockForReading(Self.readersRange)
    let log = WriteAheadLog(of: path)
    self.path = path
    self.log = log
    size = FileStamp(file)?.size ?? 0
    if let logStamp = log.stamp {
      guard logStamp.isRegular else { throw Failure("\(Path.name(of: log.path)) is not a regular file") }
      size += logStamp.size
      method = log.hasIndex ? .sharedLog : .privateLog
    } else if isLocked {
      try chooseMethodWithoutLog(for: file, at: path)
    }
    // A writer in exclusive mode never lets go, and keeps no index. Its log can be read all the same.
    guard isLocked || method == .privateLog else { throw SQLiteError.locked }
    switch method {
    case .fixed: break
    case .sharedLog: lockedFile = file
    case .locking, .withoutLog: watchedFiles = [try Descriptor(path: path)]
    case .privateLog: watchedFiles = try [path, log.path].map { try Descriptor(path: $0) }
    }
  }

  private mutating func chooseMethodWithoutLog(for file: Descriptor, at path: String) throws {
    var bytes = [UInt8](repeating: 0, count: DatabaseHeader.size)
    let count = try file.read(at: 0, count: bytes.count, into: &bytes)
    let header = try DatabaseHeader(Array(bytes.prefix(count)))
    let hasJournal = FileStamp(path: path + "-journal") != nil
    guard hasJournal || header.shortfall(ofSize: size) == nil else {
      return try read(Input(path: path, signal: ProgressSignal()).source)
    }
    method = header.usesLog ? .withoutLog : .locking
  }
}

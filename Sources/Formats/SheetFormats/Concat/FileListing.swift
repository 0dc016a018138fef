import SheetBase
import SheetPlatform
import SheetWork

/// The files that some paths stand for, with those in folders, in the order of their names' bytes.
struct FileListing {
  struct File: Sendable {
    let path: String
    /// Whether the user named it, and did not just name its folder.
    let isNamed: Bool
  }

  static let standardInputPath: String = "-"
  /// How the names start of what Spark and Hadoop leave beside their tables.
  private static let markers: [String] = ["_SUCCESS", "_metadata", "_common_metadata", "_started_", "_committed_"]

  private(set) var files: [File] = []
  private(set) var remarks: Remarks = Remarks()
  private var listedFolders: Set<[UInt64]> = []
  private var listedPaths: Set<[UInt8]> = []
  /// Links wait, so that a folder goes by its real name where both are listed.
  private var linkedFolders: [String] = []
  private let output: FileStamp? = FileStamp(.standardOutput)

  init(_ paths: [String], _ work: WorkHandle) throws {
    for path in paths { try add(named: path, work) }
    while !linkedFolders.isEmpty { try addFolder(linkedFolders.removeFirst(), work) }
    files.sort { $0.path.utf8.lexicographicallyPrecedes($1.path.utf8) }
  }

  private mutating func add(named path: String, _ work: WorkHandle) throws {
    guard path != Self.standardInputPath else { return add(File(path: path, isNamed: true)) }
    guard let stamp = FileStamp(path: path) else { throw Failure.system(path) }
    if stamp.isFolder { try addFolder(path, work) } else { add(File(path: path, isNamed: true), stamp: stamp) }
  }

  private mutating func add(_ file: File, stamp: FileStamp? = nil) {
    if let stamp, stamp.isRegular, stamp.identity == output?.identity {
      remarks.leaveOut(file.path, because: "it is the output")
    } else if listedPaths.insert(Array(file.path.utf8)).inserted {
      files.append(file)
    } else {
      remarks.add(Notice("named twice, and read once"), about: file.path, changesRows: true)
    }
  }

  /// The system's limit on a path's length bounds how deep this goes.
  private mutating func addFolder(_ path: String, _ work: WorkHandle) throws {
    guard listedFolders.insert(FileStamp(path: path)?.identity ?? []).inserted else {
      return remarks.leaveOut(path, because: "this folder is listed already")
    }
    let names: [String]
    do {
      names = try Folder.names(in: path)
    } catch {
      return remarks.add(Failure(error), about: path)
    }
    let prefix = path.utf8.last == "/" ? path : path + "/"
    for name in names.sorted() where name.utf8.first != "." && !Self.markers.contains(where: name.hasPrefix) {
      try work.check()
      try add(name, at: prefix + name, work)
    }
  }

  private mutating func add(_ name: String, at path: String, _ work: WorkHandle) throws {
    guard let stamp = FileStamp(path: path) else { return remarks.add(Failure.system(), about: path) }
    if stamp.isRegular, Companion.isOne(name) {
      remarks.leaveOut(path, because: "not a table")
    } else if stamp.isRegular {
      add(File(path: path, isNamed: false), stamp: stamp)
    } else if !stamp.isFolder {
      remarks.leaveOut(path, because: "not a regular file")
    } else if name.hasPrefix("_"), !name.contains("=") {
      remarks.leaveOut(path, because: "a folder such as _temporary holds a writer's own files")
    } else if Path.isLink(path) {
      linkedFolders.append(path)
    } else {
      try addFolder(path, work)
    }
  }
}

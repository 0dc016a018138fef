import SheetBase
import SheetDelta
import SheetPlatform
import SheetWork

/// The files that some paths stand for, with those in folders, in the order of their names' bytes.
struct FileListing {
  struct File: Sendable {
    let path: String
    /// Whether the user named it, and did not just name its folder.
    let isNamed: Bool
    /// Set for a file that a Delta table's log names, with that table's folder.
    var delta: (file: DeltaFile, folder: String)?
    /// What its folders, or its table's log, say of all its rows.
    var partitions: [Partition] = []

    /// The files of a Delta table stay in the log's order.
    fileprivate var sortKey: String.UTF8View { (delta?.folder ?? path).utf8 }
  }

  static let standardInputPath: String = "-"
  /// How the names start of what Spark and Hadoop leave beside their tables.
  private static let markers: [String] = ["_SUCCESS", "_metadata", "_common_metadata", "_started_", "_committed_"]

  private(set) var files: [File] = []
  private(set) var remarks: Remarks = Remarks()
  /// Set where all that was named is one Delta table.
  private(set) var soleTable: DeltaTable?
  private let solePath: String?
  private var listedFolders: Set<[UInt64]> = []
  private var listedPaths: Set<[UInt8]> = []
  /// Links wait, so that a folder goes by its real name where both are listed.
  private var linkedFolders: [String] = []
  private let output: FileStamp? = FileStamp(.standardOutput)

  init(_ paths: [String], _ work: WorkHandle) throws {
    solePath = paths.count == 1 ? paths[0] : nil
    for path in paths { try add(named: path, work) }
    while !linkedFolders.isEmpty { try addFolder(linkedFolders.removeFirst(), work) }
    files.sort { $0.sortKey.lexicographicallyPrecedes($1.sortKey) }
  }

  private mutating func add(named path: String, _ work: WorkHandle) throws {
    guard path != Self.standardInputPath else { return add(File(path: path, isNamed: true)) }
    guard let stamp = FileStamp(path: path) else { throw Failure.system(path) }
    guard stamp.isFolder else { return add(File(path: path, isNamed: true), stamp: stamp) }
    try addFolder(path, isNamed: true, work)
  }

  private mutating func add(_ file: File, stamp: FileStamp? = nil) {
    if let stamp, stamp.isRegular, stamp.identity == output?.identity {
      remarks.leaveOut(file.path, because: "it is the output")
    } else if listedPaths.insert(Array(file.path.utf8)).inserted {
      var file = file
      if file.delta == nil { file.partitions = Partition.all(of: file.path) }
      files.append(file)
    } else {
      remarks.add(Notice("named twice, and read once"), about: file.path, changesRows: true)
    }
  }

  /// The system's limit on a path's length bounds how deep this goes.
  private mutating func addFolder(_ path: String, isNamed: Bool = false, _ work: WorkHandle) throws {
    guard listedFolders.insert(FileStamp(path: path)?.identity ?? []).inserted else {
      return remarks.leaveOut(path, because: "this folder is listed already")
    }
    let names: [String]
    do {
      names = try Folder.names(in: path)
    } catch {
      return remarks.add(Failure(error), about: path)
    }
    do {
      if let kind = ManagedFolder(path, names: names) {
        guard kind == .delta else { throw kind.refusal }
        return add(try DeltaTable(folder: path, work), at: path)
      }
      if isNamed { try ManagedFolder.checkIsNoPart(path) }
    } catch let failure as Failure {
      throw Failure("\(path): \(failure)")
    }
    let prefix = path.utf8.last == "/" ? path : path + "/"
    for name in names.sorted() where name.utf8.first != "." && !Self.markers.contains(where: name.hasPrefix) {
      try work.check()
      try add(name, at: prefix + name, work)
    }
  }

  private mutating func add(_ table: DeltaTable, at folder: String) {
    if folder == solePath { soleTable = table }
    let outer = folder == solePath ? [] : Partition.all(of: folder + "/" + DeltaTable.logName)
    for file in table.files {
      let own = file.partitionValues.map(Partition.init)
      let partitions = outer.filter { partition in !own.contains { $0.name == partition.name } } + own
      add(File(path: file.path, isNamed: true, delta: (file, folder), partitions: partitions))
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

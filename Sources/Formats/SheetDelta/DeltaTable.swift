import SheetBase
import SheetPlatform
import SheetWork

/// A Delta Lake table at its newest version. Its folder also has the files of older ones, so only the log tells which count.
package struct DeltaTable: Sendable {
  package static let logName: String = "_delta_log"

  package let version: Int
  package let schema: DeltaSchema
  package let files: [DeltaFile]

  package init(folder: String, _ work: WorkHandle) throws {
    let root = TableFolder(folder)
    let segment = try LogSegment(names: Folder.names(in: root.prefix + Self.logName))
    var replay = LogReplay()
    var sidecars: [String] = []
    func read(_ name: String, asCommit commit: Int) throws {
      let path = Self.logName + "/" + name
      do {
        try LogActions.forEach(inFile: root.prefix + path, work) { action in
          try work.check()
          try replay.apply(action, ofCommit: commit)
          if let sidecar = action["sidecar"]?["path"]?.string { sidecars.append(sidecar.withoutPercentEscapes) }
        }
      } catch let failure as Failure {
        throw Failure("\(path): \(failure)")
      }
    }
    for name in segment.checkpoint { try read(name, asCommit: 0) }
    for path in sidecars { try read("_sidecars/" + Path.name(of: path), asCommit: 0) }
    for (index, name) in segment.commits.enumerated() { try read(name, asCommit: index + 1) }
    try self.init(replay, version: segment.version, folder: folder)
  }

  package init(_ replay: LogReplay, version: Int, folder: String) throws {
    let root = TableFolder(folder)
    let schema = try replay.schema()
    self.version = version
    self.schema = schema
    files = try replay.files().map { try DeltaFile($0, in: root, schema: schema) }
  }
}

/// Where the files of a table lie.
struct TableFolder: Sendable {
  /// Ends with a slash.
  let prefix: String
  private let realPrefix: String

  init(_ path: String) {
    prefix = path.utf8.last == "/" ? path : path + "/"
    realPrefix = (Path.resolved(path) ?? path) + "/"
  }

  /// A log may name any file at all, and is not trusted with those outside its folder.
  func path(of named: String) throws -> String {
    var path = named[...]
    if path.hasPrefix("file:") { path = "/" + path.dropFirst("file:".count).drop { $0 == "/" } }
    if path.hasPrefix(realPrefix) { path = path.dropFirst(realPrefix.count) }
    let parts = path.utf8.split(separator: UInt8(ascii: "/"), omittingEmptySubsequences: false)
    let isAbsolute = parts[0].isEmpty || parts[0].last == ":"
    guard !isAbsolute, !parts.contains(where: { $0.elementsEqual("..".utf8) }), !path.utf8.contains(0) else {
      throw Failure("its Delta log names a file outside the folder, as a shallow clone does: \(named)")
    }
    return prefix + path
  }
}

import Glibc

package enum Folder {
  /// The names of what is in it, in no order.
  package static func names(in path: String) throws -> [String] {
    guard let listing = opendir(path.systemText) else { throw Failure.system() }
    defer { closedir(listing) }
    var names: [String] = []
    while true {
      errno = 0
      guard let entry = readdir(listing) else { break }
      names.append(name(of: entry))
    }
    guard errno == 0 else { throw Failure.system("cannot list") }
    return names.filter { $0 != "." && $0 != ".." }
  }

  /// Makes it, and those above it that are missing, for their owner alone.
  package static func makePrivate(_ path: String) throws {
    for folder in Path.folders(of: path) + [path] where !(FileStamp(path: folder)?.isFolder ?? false) {
      guard mkdir(folder.systemText, S_IRWXU) == 0 || errno == EEXIST else { throw Failure.system() }
    }
  }

  /// An entry is only as long as its name, so the whole `d_name` must not be copied.
  private static func name(of entry: UnsafeMutablePointer<dirent>) -> String {
    guard let name = UnsafePointer(entry).pointer(to: \.d_name) else { return "" }
    return String(systemText: UnsafeRawPointer(name).assumingMemoryBound(to: CChar.self))
  }
}

import Glibc

/// A path is read by scalars, since an accent at the start of a name would join the slash before it.
package enum Path {
  package static func name(of path: String) -> String {
    path.unicodeScalars.split(separator: "/").last.map { String($0) } ?? path
  }

  package static func folder(of path: String) -> String {
    guard let slash = path.unicodeScalars.lastIndex(of: "/") else { return "." }
    return slash == path.startIndex ? "/" : String(path.unicodeScalars[..<slash])
  }

  /// With its links followed; nil where it does not exist.
  package static func resolved(_ path: String) -> String? {
    guard let real = realpath(path.systemText, nil) else { return nil }
    defer { free(real) }
    return String(systemText: real)
  }

  /// Those of its folders that are symbolic links.
  static func linkedFolders(of path: String) -> [String] { folders(of: path).filter(isLink) }

  /// Each folder that the path names on its way.
  package static func folders(of path: String) -> [String] {
    let scalars = path.unicodeScalars
    return scalars.indices.dropFirst().filter { scalars[$0] == "/" }.map { String(scalars[..<$0]) }
  }

  package static func isLink(_ path: String) -> Bool {
    var about = stat()
    guard lstat(path.systemText, &about) == 0 else { return false }
    return about.st_mode & S_IFMT == S_IFLNK
  }

  /// A file that is gone already, or cannot be removed, is left at that.
  package static func remove(_ path: String) { unlink(path.systemText) }

  /// With a leading `~/` as a shell would read it.
  package static func expanded(_ path: String) -> String {
    guard path.hasPrefix("~/"), let home = Machine.environment("HOME") else { return path }
    return home + path.dropFirst()
  }
}

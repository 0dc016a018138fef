import Glibc

/// What tells one state of a file from another.
package struct FileStamp: Equatable, Sendable {
  /// The device and the inode, which stay the same while the file is only written to.
  package let identity: [UInt64]
  package let size: Int
  private let kind: mode_t
  let permissions: mode_t
  private let times: [Int]

  package init?(path: String) {
    var about = stat()
    guard stat(path, &about) == 0 else { return nil }
    self.init(about)
  }

  package init?(_ file: Descriptor) {
    var about = stat()
    guard fstat(file.number, &about) == 0 else { return nil }
    self.init(about)
  }

  private init(_ about: stat) {
    identity = [UInt64(about.st_dev), UInt64(about.st_ino)]
    size = about.st_size
    kind = about.st_mode & S_IFMT
    permissions = about.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO)
    // `cp -p` and rsync set the time of modification, but nothing can set the time of change.
    times = [about.st_mtim, about.st_ctim].flatMap { [$0.tv_sec, $0.tv_nsec] }
  }

  package var isRegular: Bool { kind == S_IFREG }
  package var isFolder: Bool { kind == S_IFDIR }
  package var isNamedPipe: Bool { kind == S_IFIFO }
}

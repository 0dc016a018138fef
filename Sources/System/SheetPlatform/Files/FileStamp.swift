import Glibc

/// What tells one state of a file from another.
package struct FileStamp: Equatable, Sendable {
  /// The device and the inode, which stay the same while the file is only written to.
  package let identity: [UInt64]
  package let size: Int
  private let kind: mode_t
  let permissions: mode_t
  /// In seconds and nanoseconds. Unlike the time of change, it stays when the file is renamed or deleted.
  package let modificationTime: [Int]
  private let changeTime: [Int]

  package init?(path: String) {
    var about = stat()
    guard stat(path.systemText, &about) == 0 else { return nil }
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
    modificationTime = [about.st_mtim.tv_sec, about.st_mtim.tv_nsec]
    // `cp -p` and rsync set the time of modification, but nothing can set the time of change.
    changeTime = [about.st_ctim.tv_sec, about.st_ctim.tv_nsec]
  }

  package var isRegular: Bool { kind == S_IFREG }
  package var isFolder: Bool { kind == S_IFDIR }
  package var isNamedPipe: Bool { kind == S_IFIFO }
}

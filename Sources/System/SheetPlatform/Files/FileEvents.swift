import CLinux
import Glibc

/// inotify's events for one file, and for its folders, since a file or a folder is replaced by renaming another.
struct FileEvents {
  /// inotify misses what other machines write to these. The numbers are the types that statfs(2) lists.
  private enum RemoteFileSystem: Int {
    case nfs = 0x6969
    case smb = 0x517B
    case cifs = 0xFF53_4D42
    case smb2 = 0xFE53_4D42
    case fuse = 0x6573_5546
    case plan9 = 0x0102_1997
  }

  private static let renames: UInt32 = UInt32(IN_CREATE | IN_DELETE | IN_MOVED_FROM | IN_MOVED_TO | IN_MOVE_SELF)
  private static let writes: UInt32 = UInt32(IN_MODIFY | IN_ATTRIB | IN_CLOSE_WRITE)
  private static let endsOfWatch: UInt32 = UInt32(IN_IGNORED | IN_MOVE_SELF)
  private static let readSize: Int = 8 << 10

  let queue: Descriptor

  /// Nil where inotify cannot be relied on for `path`.
  init?(path: String) {
    guard RemoteFileSystem(rawValue: linux_file_system_type(path.systemText)) == nil else { return nil }
    let number = inotify_init1(Int32(IN_NONBLOCK | IN_CLOEXEC))
    guard number >= 0 else { return nil }
    queue = Descriptor(owning: number)
    let replaceable = [path, Path.resolved(path) ?? path] + Path.linkedFolders(of: path)
    // A folder that may not be read cannot be watched, which is no reason to give up on the rest.
    for folder in Set(replaceable.flatMap(Path.folders)) {
      inotify_add_watch(number, folder.systemText, UInt32(IN_MOVE_SELF))
    }
    for folder in Set(replaceable.map(Path.folder)) {
      guard inotify_add_watch(number, folder.systemText, Self.renames) >= 0 else { return nil }
    }
    // Writes are watched on the file alone, so that busy neighbours cost nothing.
    let isWatched = inotify_add_watch(number, path.systemText, Self.writes) >= 0
    guard isWatched || errno == ENOENT else { return nil }
  }

  /// False where a watch has ended, as when the folder is gone, so that only polling is sure to see the file return.
  func drain() -> Bool {
    var bytes = [UInt8](repeating: 0, count: Self.readSize)
    var isStillWatching = true
    while true {
      let count = read(queue.number, &bytes, bytes.count)
      guard count > 0 else { return isStillWatching }
      var offset = 0
      while offset < count {
        let event = bytes.withUnsafeBytes { $0.loadUnaligned(fromByteOffset: offset, as: inotify_event.self) }
        if event.mask & Self.endsOfWatch != 0 { isStillWatching = false }
        offset += MemoryLayout<inotify_event>.size + Int(event.len)
      }
    }
  }
}

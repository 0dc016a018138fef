import CLinux
import Glibc

/// Tells when a file may have changed. It watches the folder, since editors replace a file by renaming another.
package final class FileWatcher: Sendable {
  private let stopper: Descriptor = Descriptor(owning: eventfd(0, Int32(EFD_CLOEXEC)))

  /// NFS, SMB, CIFS, SMB2, FUSE and 9P, where inotify misses what other machines write.
  private static let remoteFileSystems: [Int] = [0x6969, 0x517B, 0xFF53_4D42, 0xFE53_4D42, 0x6573_5546, 0x0102_1997]

  /// `changed` is called on another thread, once writing has paused for `quiet` seconds or gone on for ten times that.
  package init(path: String, quiet: Double, usesInotify: Bool = true, changed: @escaping @Sendable () -> Void) {
    let events = usesInotify ? Self.subscribe(path) : nil
    let first = FileStamp(path: path)
    NativeThread.detach { [stopper] in
      var (stamp, events) = (first, events)
      var since: Double?
      while true {
        let timeout = since != nil ? quiet : events == nil ? 0.5 : -1
        var waited = [stopper.number, events?.number ?? -1].map { pollfd(fd: $0, events: Int16(POLLIN), revents: 0) }
        guard poll(&waited, 2, Int32(timeout * 1000)) >= 0 else { continue }
        guard waited[0].revents == 0 else { return }
        if let source = events, waited[1].revents != 0, !Self.drain(source) { events = nil }
        let now = FileStamp(path: path)
        let isMoving = now != stamp
        if usesInotify, now != nil, now?.identity != stamp?.identity { events = Self.subscribe(path) }
        stamp = now
        if isMoving { since = since ?? Machine.now }
        if let start = since, Machine.now - start >= (isMoving ? quiet * 10 : quiet) {
          since = isMoving ? Machine.now : nil
          changed()
        } else if waited[1].revents != 0 {
          // A busy writer raises an event for each write; they can wait.
          poll(&waited, 1, Int32(quiet * 500))
        }
      }
    }
  }

  deinit { eventfd_write(stopper.number, 1) }

  private static func subscribe(_ path: String) -> Descriptor? {
    guard !remoteFileSystems.contains(linux_file_system_type(path)) else { return nil }
    let number = inotify_init1(Int32(IN_NONBLOCK | IN_CLOEXEC))
    guard number >= 0 else { return nil }
    let events = Descriptor(owning: number)
    let renames = UInt32(IN_CREATE | IN_DELETE | IN_MOVED_FROM | IN_MOVED_TO | IN_MOVE_SELF)
    for folder in Set(([path, Path.resolved(path) ?? path] + Path.linkedFolders(of: path)).map(Path.folder)) {
      guard inotify_add_watch(number, folder, renames) >= 0 else { return nil }
    }
    // Writes are watched on the file alone, so that busy neighbours cost nothing.
    let isWatched = inotify_add_watch(number, path, UInt32(IN_MODIFY | IN_ATTRIB | IN_CLOSE_WRITE)) >= 0
    return isWatched || errno == ENOENT ? events : nil
  }

  /// False where a watch has ended, as when the folder is gone, so that only polling is sure to see the file return.
  private static func drain(_ events: Descriptor) -> Bool {
    var bytes = [UInt8](repeating: 0, count: 8192)
    var isWhole = true
    while case let count = read(events.number, &bytes, bytes.count), count > 0 {
      var offset = 0
      while offset < count {
        let event = bytes.withUnsafeBytes { $0.loadUnaligned(fromByteOffset: offset, as: inotify_event.self) }
        if event.mask & UInt32(IN_IGNORED | IN_MOVE_SELF) != 0 { isWhole = false }
        offset += MemoryLayout<inotify_event>.size + Int(event.len)
      }
    }
    return isWhole
  }
}

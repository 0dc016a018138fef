import CLinux
import Glibc

package enum AtomicFile {
  /// Fills a new file beside `path`, and gives it that name only once all of it is on disk.
  package static func write(to path: String, _ fill: (Descriptor) throws -> Void) throws {
    let target = Path.resolved(path) ?? path
    let old = FileStamp(path: target)
    guard old?.isRegular != false else { throw Failure("it is not a regular file") }
    let draft = "\(Path.folder(of: target))/.sheetview-\(UInt32.random(in: 0...UInt32.max))"
    let mode: mode_t = old == nil ? 0o666 : 0o600
    // Where it can, the draft has no name until it is whole, so that not even a signal leaves it behind.
    let unnamed = access("/proc/self/fd", X_OK) == 0 ? linux_open_draft(Path.folder(of: target), mode) : -1
    let file =
      unnamed >= 0
      ? Descriptor(owning: unnamed) : try Descriptor(path: draft, flags: O_WRONLY | O_CREAT | O_EXCL, mode: mode)
    do {
      try fill(file)
      if let old { fchmod(file.number, old.permissions) }
      guard fsync(file.number) == 0,
        unnamed < 0 || linkat(AT_FDCWD, "/proc/self/fd/\(file.number)", AT_FDCWD, draft, AT_SYMLINK_FOLLOW) == 0,
        rename(draft, target) == 0
      else { throw Failure.system() }
    } catch {
      unlink(draft)
      throw error
    }
  }
}

import CLinux
import Glibc

package enum AtomicFile {
  private static let everyoneReadsAndWrites: mode_t = 0o666
  private static let ownerReadsAndWrites: mode_t = 0o600
  /// The only path to a file that has no name.
  private static let openFilesFolder: String = "/proc/self/fd"

  /// Fills a new file beside `path`, and gives it that name only once all of it is on disk.
  package static func write(to path: String, isPrivate: Bool = false, _ fill: (Descriptor) throws -> Void) throws {
    let target = Path.resolved(path) ?? path
    let old = FileStamp(path: target)
    if let old, !old.isRegular { throw Failure("it is not a regular file") }
    let folder = Path.folder(of: target)
    let draftPath = "\(folder)/.sheetview-\(UInt32.random(in: 0...UInt32.max))"
    // A replacement stays private until it is given the old file's permissions.
    let mode = old == nil && !isPrivate ? everyoneReadsAndWrites : ownerReadsAndWrites
    let unnamedDraft = openUnnamed(in: folder, mode: mode)
    let draft = try unnamedDraft ?? Descriptor(path: draftPath, flags: O_WRONLY | O_CREAT | O_EXCL, mode: mode)
    do {
      try fill(draft)
      if let old, !isPrivate { fchmod(draft.number, old.permissions) }
      guard fsync(draft.number) == 0 else { throw Failure.system() }
      if let unnamedDraft { try link(unnamedDraft, to: draftPath) }
      guard rename(draftPath.systemText, target.systemText) == 0 else { throw Failure.system() }
    } catch {
      Path.remove(draftPath)
      throw error
    }
  }

  /// Not even a signal leaves behind a draft that has no name. Nil where the system cannot make one, or name it later.
  private static func openUnnamed(in folder: String, mode: mode_t) -> Descriptor? {
    guard access(openFilesFolder, X_OK) == 0 else { return nil }
    let number = linux_open_draft(folder.systemText, mode)
    return number >= 0 ? Descriptor(owning: number) : nil
  }

  private static func link(_ file: Descriptor, to path: String) throws {
    let source = "\(openFilesFolder)/\(file.number)"
    guard linkat(AT_FDCWD, source, AT_FDCWD, path.systemText, AT_SYMLINK_FOLLOW) == 0 else { throw Failure.system() }
  }
}

import CSQLite
import SheetIO
import SheetPlatform

/// A VFS by which SQLite reads a `ByteSource`, so that a database from a pipe or an archive needs no file of its own.
enum SourceFileSystem {
  /// The first `size` of some bytes. It has to outlive the connections that read it.
  final class Content: Sendable {
    let bytes: any ByteSource
    let size: Int

    init(_ bytes: any ByteSource, size: Int) {
      self.bytes = bytes
      self.size = size
    }

    var uri: String {
      let address = Int(bitPattern: Unmanaged.passUnretained(self).toOpaque())
      return "file:database?immutable=1&vfs=\(registeredName)&\(addressParameter)=\(address)"
    }

    /// SQLite wants zeros past the end.
    fileprivate func read(at offset: Int, count: Int, into target: UnsafeMutablePointer<UInt8>) -> Int32 {
      let available = max(0, min(count, size - offset))
      guard let done = try? bytes.read(at: offset, count: available, into: target) else { return SQLITE_IOERR }
      (target + done).update(repeating: 0, count: count - done)
      return done == count ? SQLITE_OK : sqlite_short_read
    }
  }

  /// As SQLite allocates it, with its own part first.
  private struct File {
    var base: sqlite3_file
    var content: Unmanaged<Content>
  }

  private static let addressParameter: String = "content"

  /// All but the opening of the database itself is left to the usual VFS. SQLite keeps what it is given for good.
  private static let registeredName: String = {
    let name: StaticString = "sheetview"
    let system = UnsafeMutablePointer<sqlite3_vfs>.allocate(capacity: 1)
    system.initialize(to: sqlite.sqlite3_vfs_find(nil)?.pointee ?? sqlite3_vfs())
    system.pointee.zName = UnsafeRawPointer(name.utf8Start).assumingMemoryBound(to: CChar.self)
    system.pointee.xOpen = { _, name, file, flags, outcome in
      guard flags & SQLITE_OPEN_MAIN_DB == 0 else { return SourceFileSystem.open(name, as: file) }
      let usual = sqlite.sqlite3_vfs_find(nil)
      return usual?.pointee.xOpen(usual, name, file, flags, outcome) ?? SQLITE_CANTOPEN
    }
    _ = sqlite.sqlite3_vfs_register(system, 0)
    return name.description
  }()

  nonisolated(unsafe) private static let methods: UnsafePointer<sqlite3_io_methods> = {
    var methods = sqlite3_io_methods()
    methods.iVersion = 1
    methods.xRead = { file, target, count, offset in
      guard let content = SourceFileSystem.content(of: file), let target else { return SQLITE_IOERR }
      return content.read(at: Int(offset), count: Int(count), into: target.assumingMemoryBound(to: UInt8.self))
    }
    methods.xFileSize = { file, size in
      size?.pointee = Int64(SourceFileSystem.content(of: file)?.size ?? 0)
      return SQLITE_OK
    }
    methods.xClose = { _ in SQLITE_OK }
    methods.xLock = { _, _ in SQLITE_OK }
    methods.xUnlock = { _, _ in SQLITE_OK }
    methods.xWrite = { _, _, _, _ in SQLITE_READONLY }
    methods.xTruncate = { _, _ in SQLITE_READONLY }
    methods.xSync = { _, _ in SQLITE_READONLY }
    methods.xFileControl = { _, _, _ in SQLITE_NOTFOUND }
    methods.xDeviceCharacteristics = { _ in SQLITE_IOCAP_IMMUTABLE }
    let kept = UnsafeMutablePointer<sqlite3_io_methods>.allocate(capacity: 1)
    kept.initialize(to: methods)
    return UnsafePointer(kept)
  }()

  private static func open(_ name: UnsafePointer<CChar>?, as file: UnsafeMutablePointer<sqlite3_file>?) -> Int32 {
    let address = UnsafeRawPointer(bitPattern: Int(sqlite.sqlite3_uri_int64(name, addressParameter, 0)))
    guard let file, let address else { return SQLITE_CANTOPEN }
    let opened = File(base: sqlite3_file(pMethods: methods), content: .fromOpaque(address))
    UnsafeMutableRawPointer(file).storeBytes(of: opened, as: File.self)
    return SQLITE_OK
  }

  private static func content(of file: UnsafeMutablePointer<sqlite3_file>?) -> Content? {
    UnsafeRawPointer(file)?.load(as: File.self).content.takeUnretainedValue()
  }
}

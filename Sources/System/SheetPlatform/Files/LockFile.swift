import Glibc

/// Lets programs take turns at rewriting a file.
package enum LockFile {
  private static let microsecondsBetweenTries: UInt32 = 5000

  /// Runs `body` while no other holder of `path` does. One that has been stopped is waited for only `patience` seconds.
  package static func holding(_ path: String, patience: Double, _ body: () throws -> Void) throws {
    let file = try Descriptor(path: path, flags: O_RDWR | O_CREAT, mode: S_IRUSR | S_IWUSR)
    let deadline = Machine.now + patience
    while !file.lockForWriting() {
      guard Machine.now < deadline else { throw Failure("another program holds it locked") }
      usleep(microsecondsBetweenTries)
    }
    try withExtendedLifetime(file, body)
  }
}

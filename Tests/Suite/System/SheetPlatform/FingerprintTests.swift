import Glibc
import SheetPlatform
import Testing

@testable import TestSupport

@Suite struct FingerprintTests {
  private let folder = Scratch()
  private let bytes = [UInt8](repeating: 65, count: 600_000)

  private func touch(_ path: String) { utimes(path, [timeval(tv_sec: 9, tv_usec: 0), timeval(tv_sec: 9, tv_usec: 0)]) }

  @Test(arguments: [false, true]) func aNewTimeIsJudgedByTheChecksum(isChanged: Bool) throws {
    let path = folder.write(bytes)
    let fingerprint = FileFingerprint(try Descriptor(path: path), size: bytes.count)
    fingerprint.takeChecksum()
    // This byte lies between the samples.
    if isChanged { folder.write(bytes.prefix(50_000) + [66], flags: 0) }
    touch(path)
    #expect(fingerprint.isIntact == !isChanged)
  }

  @Test func withoutAChecksumANewTimeIsARewrite() throws {
    let path = folder.write(bytes)
    let fingerprint = FileFingerprint(try Descriptor(path: path), size: bytes.count)
    touch(path)
    #expect(!fingerprint.isIntact)
  }

  @Test func aTouchedInputIsSavedFrom() throws {
    let session = try Session(stock, in: folder)
    touch(folder.path + "/t.csv")
    try session.type(":write \(folder.path)/saved.csv<Enter>")
    #expect(folder.read("saved.csv") == stock)
  }
}

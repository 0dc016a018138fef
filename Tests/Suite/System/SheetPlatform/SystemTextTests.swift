import SheetPlatform
import Testing

@testable import TestSupport

@Suite struct SystemTextTests {
  @Test func anyBytesComeBackAsTheyWere() {
    var dice = Dice(seed: 1)
    let pieces: [[UInt8]] = [[0x61], [0xE9], [0xFF], [0x80], [0xC3, 0xA9], [0xED, 0xA0], [0xF4, 0x8F, 0xBF, 0xA9]]
    for _ in 0..<500 {
      let bytes = (0..<dice.roll(0...6)).flatMap { _ in dice.pick(pieces) }
      #expect(String(systemBytes: bytes).systemBytes == bytes)
    }
  }

  @Test func aNameThatIsNotUTF8IsOpenedAndListed() {
    let folder = Scratch()
    let name = String(systemBytes: Array("caf".utf8) + [0xE9])
    #expect(sheetview([folder.write("k\n1\n2\n", to: name), "--count"]).output == "2\n")
    #expect(names(in: folder.path).map(\.systemBytes) == [Array("caf".utf8) + [0xE9]])
    #expect(sheetview([folder.path, "--count"]).output == "2\n")
    let database = contents(of: folder.database("create table t (a); insert into t values (1)"))
    #expect(sheetview([folder.write(database, to: name), "--count"]).output == "1\n")
  }
}

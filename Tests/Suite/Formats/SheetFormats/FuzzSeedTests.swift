import FuzzTargets
import Testing

@testable import TestSupport

/// As `printf %b` reads `\n`, `\\`, `\xHH` and `\0NNN`.
private func unescaped(_ line: ArraySlice<UInt8>) -> [UInt8] {
  var (rest, bytes) = (line, [UInt8]())
  func takeNumber(digits: Int, radix: Int) -> UInt8 {
    let text = rest.dropFirst().prefix(digits).prefix { Int(String(Unicode.Scalar($0)), radix: radix) != nil }
    rest = rest.dropFirst(1 + text.count)
    return UInt8(truncatingIfNeeded: Int(String(decoding: text, as: UTF8.self), radix: radix) ?? 0)
  }
  while let byte = rest.popFirst() {
    switch byte == UInt8(ascii: "\\") ? rest.first.map({ Character(Unicode.Scalar($0)) }) : nil {
    case "x": bytes.append(takeNumber(digits: 2, radix: 16))
    case "0": bytes.append(takeNumber(digits: 3, radix: 8))
    case "n":
      rest.removeFirst()
      bytes.append(UInt8(ascii: "\n"))
    case "\\": bytes.append(rest.removeFirst())
    default: bytes.append(byte)
    }
  }
  return bytes
}

/// A seed is one line, with escapes. What the fuzzer finds is kept as one more.
@Test(arguments: FuzzTarget.allCases) func aFuzzTargetPassesOnItsSeeds(target: FuzzTarget) {
  let lines = contents(of: "\(projectRoot)/Tests/Fuzzing/Seeds/\(target)").split(separator: 10)
  #expect(!lines.isEmpty)
  #expect(lines.compactMap { target.fault(in: unescaped($0)) } == [])
}

import FuzzTargets
import Testing

/// A seed is one line, with `\n` for a line break. What the fuzzer finds is kept as one more.
@Test(arguments: FuzzTarget.allCases) func aFuzzTargetPassesOnItsSeeds(target: FuzzTarget) {
  let lines = contents(of: "\(projectRoot)/Tests/Fuzzing/Seeds/\(target)").split(separator: 10)
  #expect(!lines.isEmpty)
  #expect(lines.compactMap { target.fault(in: Array($0.replacing("\\n".utf8, with: [10]))) } == [])
}

import Glibc
import Testing

@testable import SheetPlatform
@testable import TestSupport

/// `files` may lie in the folders `cpu` and `job`.
private func groups<Result>(_ membership: String, _ files: [String: String], ask: (ControlGroups) -> Result) -> Result {
  let root = Scratch()
  let folders = ["cpu", "cpu/job", "job"].map { root.path + "/" + $0 }
  for folder in folders { mkdir(folder, 0o700) }
  let paths = files.map { root.write($0.value + "\n", to: $0.key) }
  defer {
    for path in paths + folders.reversed() { remove(path) }
    withExtendedLifetime(root) {}
  }
  return ask(ControlGroups(membershipFile: root.write(membership, to: "membership"), root: root.path))
}

@Test(
  arguments: [
    (["job/cpu.max": "150000 100000"], 2),
    (["job/cpu.max": "max 100000"], nil),
    (["job/cpu.max": "800000 100000", "cpu.max": "300000 100000"], 3),
    (["cpu/job/cpu.cfs_quota_us": "20000", "cpu/job/cpu.cfs_period_us": "100000"], 1),
    (["cpu/cpu.cfs_quota_us": "400000", "cpu/cpu.cfs_period_us": "100000"], 4),
    (["cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"], nil),
  ] as [([String: String], Int?)])
func theQuotaOfAControlGroupLimitsTheProcessors(files: [String: String], limit: Int?) {
  #expect(groups("4:cpuset:/other\n3:cpu,cpuacct:/job\n0::/job\n", files, ask: \.processorLimit) == limit)
}

@Test func theLeastMemoryOfTheGroupsCounts() {
  #expect(groups("0::/job\n", ["job/memory.max": "max", "memory.max": "4096"], ask: \.memoryLimit) == 4096)
}

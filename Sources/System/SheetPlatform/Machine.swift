import CLinux
import Glibc

/// What this computer has to work with.
package enum Machine {
  /// Past 16 threads, reading is bound by memory and each only adds its buffers.
  private static let mostCores: Int = 16

  package static let cores: Int = max(1, min(Int(linux_usable_processors()), mostCores))

  /// The physical memory, or less where a control group or a resource limit allows less.
  package static let memory: Int = {
    var addressSpace = rlimit()
    getrlimit(__rlimit_resource_t(RLIMIT_AS.rawValue), &addressSpace)
    let physical = sysconf(Int32(_SC_PHYS_PAGES)) * sysconf(Int32(_SC_PAGESIZE))
    let usable = min(physical, Int(clamping: addressSpace.rlim_cur))
    return controlGroupLimits().reduce(usable, min)
  }()

  /// Seconds on a clock that never goes back.
  package static var now: Double {
    var time = timespec()
    clock_gettime(CLOCK_MONOTONIC, &time)
    return Double(time.tv_sec) + Double(time.tv_nsec) / 1e9
  }

  /// Nil for a variable that is empty, as for one that is not set.
  package static func environment(_ name: String) -> String? {
    guard let pointer = getenv(name) else { return nil }
    let value = String(cString: pointer)
    return value.isEmpty ? nil : value
  }

  /// The limits on memory of this process's control group, and of each group above it.
  private static func controlGroupLimits() -> [Int] {
    let version2Prefix = "0::"
    let membership = firstLines(of: "/proc/self/cgroup").first { $0.hasPrefix(version2Prefix) }
    let folders = membership?.dropFirst(version2Prefix.count).split(separator: "/") ?? []
    let version2Paths = (0...folders.count).map { depth in
      "/sys/fs/cgroup/" + folders.prefix(depth).joined(separator: "/") + "/memory.max"
    }
    let version1Path = "/sys/fs/cgroup/memory/memory.limit_in_bytes"
    return (version2Paths + [version1Path]).compactMap { path in
      guard let limit = firstLines(of: path).first else { return nil }
      return Int(limit)
    }
  }

  /// As many as one page holds; none where the file cannot be read.
  private static func firstLines(of path: String) -> [Substring] {
    let file = open(path, O_RDONLY | O_CLOEXEC)
    guard file >= 0 else { return [] }
    defer { close(file) }
    var bytes = [UInt8](repeating: 0, count: 4096)
    let count = read(file, &bytes, bytes.count)
    return String(decoding: bytes.prefix(max(0, count)), as: UTF8.self).split(separator: "\n")
  }
}

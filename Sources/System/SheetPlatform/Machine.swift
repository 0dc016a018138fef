import CLinux
import Glibc

/// What this computer has to work with.
package enum Machine {
  /// Past 16 threads, reading is bound by memory and each only adds its buffers.
  package static let cores: Int = max(1, min(Int(linux_usable_processors()), 16))

  /// The physical memory, or less where a control group or a resource limit allows less.
  package static let memory: Int = {
    var space = rlimit()
    getrlimit(__rlimit_resource_t(RLIMIT_AS.rawValue), &space)
    let physical = sysconf(Int32(_SC_PHYS_PAGES)) * sysconf(Int32(_SC_PAGESIZE))
    return groupLimits().reduce(min(physical, Int(clamping: space.rlim_cur)), min)
  }()

  /// Seconds on a clock that never goes back.
  package static var now: Double {
    var time = timespec()
    clock_gettime(CLOCK_MONOTONIC, &time)
    return Double(time.tv_sec) + Double(time.tv_nsec) / 1e9
  }

  package static func environment(_ name: String) -> String? {
    getenv(name).map { String(cString: $0) }.flatMap { $0.isEmpty ? nil : $0 }
  }

  private static func groupLimits() -> [Int] {
    let own = lines(of: "/proc/self/cgroup").first { $0.hasPrefix("0::") }?.dropFirst(3).split(separator: "/") ?? []
    let paths = (0...own.count).map { "/sys/fs/cgroup/" + own.prefix($0).joined(separator: "/") + "/memory.max" }
    return (paths + ["/sys/fs/cgroup/memory/memory.limit_in_bytes"]).compactMap {
      lines(of: $0).first.flatMap { Int($0) }
    }
  }

  private static func lines(of path: String) -> [Substring] {
    let file = open(path, O_RDONLY | O_CLOEXEC)
    guard file >= 0 else { return [] }
    defer { close(file) }
    var bytes = [UInt8](repeating: 0, count: 4096)
    let count = read(file, &bytes, bytes.count)
    return String(decoding: bytes.prefix(max(0, count)), as: UTF8.self).split(separator: "\n")
  }
}

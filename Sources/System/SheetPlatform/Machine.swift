import CLinux
import Glibc

/// What this computer has to work with.
package enum Machine {
  /// Past 16 threads, reading is bound by memory and each only adds its buffers.
  private static let mostCores: Int = 16

  /// Threads beyond a control group's quota would only use it up sooner, and then all be paused.
  package static let cores: Int = {
    let allowed = min(Int(linux_usable_processors()), ControlGroups.own.processorLimit ?? .max)
    return max(1, min(allowed, mostCores))
  }()

  /// The physical memory, or less where a control group or a resource limit allows less.
  package static let memory: Int = {
    let physical = sysconf(Int32(_SC_PHYS_PAGES)) * sysconf(Int32(_SC_PAGESIZE))
    let usable = min(physical, addressSpaceLimit ?? .max)
    return min(usable, ControlGroups.own.memoryLimit ?? .max)
  }()

  /// What `ulimit -v` allows, in bytes; nil where there is no limit.
  static var addressSpaceLimit: Int? {
    var limit = rlimit()
    getrlimit(__rlimit_resource_t(RLIMIT_AS.rawValue), &limit)
    return Int(exactly: limit.rlim_cur)
  }

  /// How many files `ulimit -n` lets this process have open.
  package static var descriptorLimit: Int {
    var limit = rlimit()
    getrlimit(__rlimit_resource_t(RLIMIT_NOFILE.rawValue), &limit)
    return Int(clamping: limit.rlim_cur)
  }

  /// Seconds on a clock that never goes back.
  package static var now: Double {
    var time = timespec()
    clock_gettime(CLOCK_MONOTONIC, &time)
    return Double(time.tv_sec) + Double(time.tv_nsec) / 1e9
  }

  /// Nil for a variable that is empty, as for one that is not set.
  package static func environment(_ name: String) -> String? {
    guard let pointer = getenv(name) else { return nil }
    let value = String(systemText: pointer)
    return value.isEmpty ? nil : value
  }
}

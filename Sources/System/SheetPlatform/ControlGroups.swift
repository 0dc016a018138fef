import Glibc

/// The limits that a process's control groups, and the groups above them, put on it. cgroups(7) has both versions.
struct ControlGroups {
  static let own: ControlGroups = ControlGroups(membershipFile: "/proc/self/cgroup", root: "/sys/fs/cgroup")

  private static let readSize: Int = 4096

  /// Lines such as `0::/a/b` in version 2, and `3:cpu,cpuacct:/a/b` in version 1.
  private let memberships: [Substring]
  private let root: String

  init(membershipFile: String, root: String) {
    memberships = Self.firstLines(of: membershipFile)
    self.root = root
  }

  /// In bytes; nil where there is none.
  var memoryLimit: Int? {
    let version1 = version1Folders(of: "memory").compactMap { Self.numbers(in: $0 + "/memory.limit_in_bytes").first }
    let version2 = version2Folders.compactMap { Self.numbers(in: $0 + "/memory.max").first }
    return (version1 + version2).min()
  }

  /// How many processors the quota of time keeps busy, rounded up; nil where there is none.
  var processorLimit: Int? {
    let version1 = version1Folders(of: "cpu").map { folder in
      Self.numbers(in: folder + "/cpu.cfs_quota_us") + Self.numbers(in: folder + "/cpu.cfs_period_us")
    }
    let version2 = version2Folders.map { Self.numbers(in: $0 + "/cpu.max") }
    return (version1 + version2).compactMap(Self.processors).min()
  }

  private var version2Folders: [String] { folders(under: root) { $0.isEmpty } }

  private func version1Folders(of controller: Substring) -> [String] {
    folders(under: "\(root)/\(controller)") { $0.contains(controller) }
  }

  /// From `mount` down to the process's group. In a container, `mount` is that group, and the others do not exist.
  private func folders(under mount: String, whereControllers areWanted: ([Substring]) -> Bool) -> [String] {
    for line in memberships {
      let fields = line.split(separator: ":", maxSplits: 2, omittingEmptySubsequences: false)
      guard fields.count == 3, areWanted(fields[1].split(separator: ",")) else { continue }
      let names = fields[2].split(separator: "/")
      return (0...names.count).map { depth in mount + "/" + names.prefix(depth).joined(separator: "/") }
    }
    return [mount]
  }

  /// No quota is written as `max` in version 2, and as -1 in version 1.
  private static func processors(quotaAndPeriod numbers: [Int]) -> Int? {
    guard numbers.count == 2 else { return nil }
    let quota = numbers[0]
    let period = numbers[1]
    guard quota > 0, period > 0 else { return nil }
    return (quota - 1) / period + 1
  }

  private static func numbers(in path: String) -> [Int] {
    let words = firstLines(of: path).first?.split(separator: " ") ?? []
    return words.compactMap { Int($0) }
  }

  /// As many as one read gives; none where the file cannot be read.
  private static func firstLines(of path: String) -> [Substring] {
    let file = open(path, O_RDONLY | O_CLOEXEC)
    guard file >= 0 else { return [] }
    defer { close(file) }
    var bytes = [UInt8](repeating: 0, count: readSize)
    let count = read(file, &bytes, bytes.count)
    return String(decoding: bytes.prefix(max(0, count)), as: UTF8.self).split(separator: "\n")
  }
}

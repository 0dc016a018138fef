import SheetPlatform

/// The few parts of something spilled that were read last.
package final class RecentParts<Part: Sendable>: Sendable {
  private let parts: Locked<[(index: Int, part: Part)]> = Locked([])

  package init() {}

  package func part(_ index: Int, read: () throws -> Part) rethrows -> Part {
    if let known = parts.with({ $0.last { $0.index == index } }) { return known.part }
    let part = try read()
    parts.with { $0 = $0.suffix(Machine.cores + 1) + [(index, part)] }
    return part
  }
}

import SheetBase
import SheetQuery
import SheetWork

/// Gathers what one kind of figure needs to know of each group, on one thread.
protocol Accumulator: AnyObject {
  /// The cells that it could not read.
  var misfits: Misfits { get }
  var byteCount: Int { get }

  func add(_ rows: GroupedBlock)

  /// Joins what the threads have gathered. Totals are figures of wider groups, and so come from the rows too.
  static func figures(of parts: [Self], by regrouping: Regrouping, _ work: WorkHandle) throws -> any GroupFigures
}

extension Accumulator {
  /// `parts` are all of this one's class.
  func figures(ofAll parts: [any Accumulator], by regrouping: Regrouping, _ work: WorkHandle) throws
    -> any GroupFigures
  {
    try Self.figures(of: parts.compactMap { $0 as? Self }, by: regrouping, work)
  }
}

/// One kind of figure for each group.
protocol GroupFigures: Sendable {
  /// Plain, as the statistics have it; empty where the group has no value to work it out from.
  func text(of function: Aggregate.Function, group: Int) -> String
}

/// Says which of `count` groups each thread's own groups belong to.
struct Regrouping: Sendable {
  let count: Int
  /// For each thread, by its own groups.
  let targets: [[UInt32]]

  /// `targets` are those of one thread after another, and `groupCounts` says how many each has.
  init(count: Int, targets: [UInt32], groupCounts: [Int]) {
    self.count = count
    var rest = targets[...]
    self.targets = groupCounts.map { groupCount in
      defer { rest = rest.dropFirst(groupCount) }
      return Array(rest.prefix(groupCount))
    }
  }

  /// Visits each group of each of the threads' `parts`.
  @inline(__always) func forEachGroup<Part>(of parts: [Part], _ body: (Part, _ group: Int, _ target: Int) -> Void) {
    for (part, targets) in zip(parts, targets) {
      for (group, target) in targets.enumerated() { body(part, group, Int(target)) }
    }
  }
}

extension Buffer {
  /// Appends `value` until there are `total` elements.
  func fill(upTo total: Int, with value: Element) { append(value, times: total - count) }
}

import SheetTable
import SheetWork

/// Gathers what one kind of aggregate needs to know of each group, on one thread.
///
/// Pivots, the footers of sections and the figures of a selection all get theirs from these.
protocol Accumulator: AnyObject {
  var byteCount: Int { get }

  func add(_ values: ValueVector, of rows: GroupedBlock)

  /// Is called after each block, to put aside what it need not hold.
  func spill(isShortOfMemory: Bool) throws
  /// Joins what several have gathered. Totals are figures of wider groups, and so come from the rows too.
  static func joined(_ parts: [Partial<Self>], groupCount: Int, _ work: WorkHandle) throws -> Self

  /// Of one that was `joined`. It is plain, and empty where the group has no value to work it out from.
  func text(of function: Aggregate.Function, group: Int) -> String
}

/// What one thread has gathered, and which of the joined groups each of its own belongs to.
package struct Partial<Gathered> {
  let gathered: Gathered
  let targets: [UInt32]

  package init(_ gathered: Gathered, targets: [UInt32]) {
    self.gathered = gathered
    self.targets = targets
  }

  func map<Other>(_ transform: (Gathered) -> Other?) -> Partial<Other>? {
    transform(gathered).map { Partial<Other>($0, targets: targets) }
  }

  /// Visits the first `count` of its own groups. It may not have met the rest.
  @inline(__always) func forEachGroup(upTo count: Int, _ body: (_ group: Int, _ target: Int) -> Void) {
    for (group, target) in targets.prefix(count).enumerated() { body(group, Int(target)) }
  }
}

extension Accumulator {
  func spill(isShortOfMemory: Bool) {}

  /// `parts` are all of this one's class.
  func joined(all parts: [Partial<any Accumulator>], groupCount: Int, _ work: WorkHandle) throws -> any Accumulator {
    try Self.joined(parts.compactMap { $0.map { $0 as? Self } }, groupCount: groupCount, work)
  }
}

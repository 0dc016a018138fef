/// The sizes of the cells along one axis. Each is at least 1.
package struct Sizes {
  package let size: (Int) -> Int
  /// The sum over a range. Where sizes have to be measured, it may estimate a long one.
  package let total: (Range<Int>) -> Int
  /// Whether `total` is exact and cheap, so that a far offset can be found by halving.
  package let isComputed: Bool

  /// All the same, but for a few.
  package init(usual: Int, exceptions: [Int: Int] = [:]) {
    size = exceptions.isEmpty ? { _ in usual } : { exceptions[$0] ?? usual }
    total = { range in
      var sum = range.count * usual
      for (index, size) in exceptions where range.contains(index) { sum += size - usual }
      return sum
    }
    isComputed = true
  }

  /// Each is measured when it is needed. Of a range, only the `reach` at each end are, and the rest count as 1.
  package init(reach: Int = .max, measure: @escaping (Int) -> Int) {
    func measuredTotal(_ range: Range<Int>) -> Int { range.reduce(0) { $0 + measure($1) } }
    size = measure
    total = { range in
      guard range.count / 2 > reach else { return measuredTotal(range) }
      let unmeasured = range.count - 2 * reach
      return measuredTotal(range.prefix(reach)) + unmeasured + measuredTotal(range.suffix(reach))
    }
    isComputed = false
  }
}

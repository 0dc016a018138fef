/// What a row of a text or a sheet is for. Only data is counted, summed, sorted, pivoted, joined and seen by SQL.
package enum Role: String, CaseIterable, Sendable {
  case title, header
  /// It names the rows under it.
  case heading
  case data
  /// It is made from other rows.
  case total
  case note, empty
}

/// What the user has said that some rows are.
package struct GivenRole: Equatable, Sendable, CustomStringConvertible {
  package let numbers: [ClosedRange<Int>]
  package let role: Role

  package init(_ numbers: [ClosedRange<Int>], _ role: Role) {
    self.numbers = numbers
    self.role = role
  }

  package var description: String {
    let ranges = numbers.map { $0.count == 1 ? "\($0.lowerBound)" : "\($0.lowerBound):\($0.upperBound)" }
    return ranges.joined(separator: ",") + "=" + role.rawValue
  }
}

extension [GivenRole] {
  /// The last word counts.
  package func role(ofNumber number: Int) -> Role? { last { $0.numbers.contains { $0.contains(number) } }?.role }
}

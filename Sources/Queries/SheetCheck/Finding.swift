import SheetTable

/// Something in a table that looks wrong.
package struct Finding: Sendable {
  package enum Kind: String, CaseIterable, Sendable {
    case ragged, misfit, duplicate, spelling, total, error, formula
  }

  package let kind: Kind
  package let address: Address
  package let detail: String
  /// Nil where the input is one table with no name.
  package var sheet: String?

  init(_ kind: Kind, number: Int, column: ColumnID = ColumnID(0), _ detail: String) {
    self.kind = kind
    address = Address(number: number, column: column)
    self.detail = detail
  }
}

/// The first findings of each kind, and a count of the rest, so that a table which is wrong all over takes no memory.
struct Findings: Sendable {
  private static let mostOfKind: Int = 1000
  /// One mistake that is made all down a column must not crowd the others out.
  private static let mostAlike: Int = 20

  private(set) var listed: [Finding] = []
  /// With those that are not listed.
  private(set) var counts: [Finding.Kind: Int] = [:]
  private var listedCounts: [Finding.Kind: Int] = [:]
  private var countsByDetail: [String: Int] = [:]

  var unlistedCounts: [Finding.Kind: Int] { counts.merging(listedCounts, uniquingKeysWith: -) }

  /// `make` is called only while there is room. It may find that there is nothing after all.
  mutating func add(_ kind: Finding.Kind, _ make: () -> Finding?) {
    if listedCounts[kind, default: 0] < Self.mostOfKind {
      guard let finding = make() else { return }
      if kind == .ragged || countsByDetail[finding.detail, default: 0] < Self.mostAlike {
        listed.append(finding)
        listedCounts[kind, default: 0] += 1
        countsByDetail[finding.detail, default: 0] += 1
      }
    }
    counts[kind, default: 0] += 1
  }

  /// `later` are of the rows that follow.
  mutating func add(_ later: Findings) {
    for finding in later.listed { add(finding.kind) { finding } }
    counts.merge(later.unlistedCounts, uniquingKeysWith: +)
  }
}

/// What has become of one sheet, where inputs with several are compared.
package struct SheetChange: Sendable {
  package enum Fate: Sendable {
    case compared(DiffTable)
    case added, dropped
  }

  package let name: String
  package let fate: Fate

  package init(name: String, fate: Fate) {
    self.name = name
    self.fate = fate
  }

  package var isDifference: Bool {
    guard case .compared(let diff) = fate else { return true }
    return diff.comparison.hasDifferences
  }
}

/// Which table of an old input each table of a new one is compared with.
package struct SheetMatch: Sendable {
  /// The tables of one input.
  package struct Listing: Sendable {
    /// Empty where the input is one table with no name.
    package let names: [String]
    /// The one that was opened first.
    package let home: Int

    package init(names: [String], home: Int) {
      self.names = names
      self.home = home
    }

    var count: Int { max(1, names.count) }
  }

  /// For each new table, the index of its old one.
  package private(set) var olds: [Int?]
  package let hasSeveralSheets: Bool
  private let old: Listing
  private let new: Listing

  /// Tables go by their names. Where each input has only one, or one input has no names, the first opened are a pair.
  package init(old: Listing, new: Listing) {
    self.old = old
    self.new = new
    hasSeveralSheets = old.count > 1 || new.count > 1
    olds = [Int?](repeating: nil, count: new.count)
    guard hasSeveralSheets, !old.names.isEmpty, !new.names.isEmpty else {
      olds[new.home] = old.home
      return
    }
    pairNamesakes { $0 }
    // To a spreadsheet, names that differ only in case are the same.
    pairNamesakes { $0.lowercased() }
  }

  /// The names of the old tables that no new one is compared with.
  package var dropped: [String] { unpairedOlds.map { old.names[$0] } }

  /// Of a new table, where there are several sheets. One with no name goes by that of its old one.
  package func name(at index: Int) -> String { new.names.isEmpty ? old.names[old.home] : new.names[index] }

  private var unpairedOlds: [Int] {
    let paired = Set(olds)
    return old.names.indices.filter { !paired.contains($0) }
  }

  private mutating func pairNamesakes(by spelling: (String) -> String) {
    var free = Dictionary(unpairedOlds.map { (spelling(old.names[$0]), $0) }) { first, _ in first }
    for (index, name) in new.names.enumerated() where olds[index] == nil {
      olds[index] = free.removeValue(forKey: spelling(name))
    }
  }
}

import SheetBase
import SheetDiff
import SheetPlatform
import SheetTable
import SheetWork

/// Comparing the tables of two inputs.
extension Differences {
  /// Which tables are compared.
  enum Scope: Equatable {
    /// The one that `--sheet` has chosen in each input.
    case chosen
    /// The open one with its namesake. `home` is the index of the table that was opened first.
    case namesake(home: Int)
    case everySheet
  }

  init(old: ComparedInput, new: ComparedInput, scope: Scope, rules: ComparisonRules, _ work: WorkHandle) throws {
    var home = new.opened.index
    if case .namesake(let index) = scope { home = index }
    // A chosen sheet needs the others only where its formulas refer to them.
    var known: SheetPairs?
    func findPairs() throws -> SheetPairs {
      let pairs = try known ?? SheetPairs(old: old, new: new, home: home, rules: rules, work)
      known = pairs
      return pairs
    }
    guard scope != .chosen, case let pairs = try findPairs(), pairs.match.hasSeveralSheets else {
      let comparison = try Comparison(
        old: old.openedTable(work), new: new.opened.table, rules: rules,
        otherSheets: { try findPairs().alignment(ofSheet: $0, seenFrom: new.opened.index) }, work)
      self.init(own: try DiffTable(comparison, work))
      notices = UncomparedParts(comparison: comparison).notices
      return
    }
    let ownIndex = new.opened.index
    self.init(own: try pairs.diff(at: ownIndex))
    notices = UncomparedParts(comparison: own.comparison).notices
    if pairs.match.olds[ownIndex] == nil { notices.append(Notice("this sheet is not in the old file")) }
    guard scope == .everySheet else { return }
    try compareEverySheet(of: pairs, ownIndex: ownIndex)
  }

  private mutating func compareEverySheet(of pairs: SheetPairs, ownIndex: Int) throws {
    var isKeyUsed = pairs.rules.key.isEmpty
    var others: [SheetChange] = []
    for (index, oldIndex) in pairs.match.olds.enumerated() {
      var fate = SheetChange.Fate.added
      if oldIndex != nil {
        let diff = index == ownIndex ? own : try pairs.diff(at: index)
        isKeyUsed = isKeyUsed || !diff.comparison.isKeyGuessed
        fate = .compared(diff)
        if index != ownIndex {
          let name = pairs.match.name(at: index).abridged
          notices += UncomparedParts(comparison: diff.comparison).notices.map { $0.about(name) }
        }
      }
      let change = SheetChange(name: pairs.match.name(at: index), fate: fate)
      // A sheet that is as it was is let go, with all that it holds.
      guard index == ownIndex || change.isDifference else { continue }
      sheets.append(change)
      if index != ownIndex { others.append(change) }
    }
    guard isKeyUsed else {
      throw Failure("no sheet has the key '\(pairs.rules.key.joined(separator: ",").abridged)' in both files")
    }
    let dropped = pairs.match.dropped.map { SheetChange(name: $0, fate: .dropped) }
    sheets += dropped
    if let notice = Self.notice(ofOthers: others + dropped) { notices.append(notice) }
  }

  private static func notice(ofOthers others: [SheetChange]) -> Notice? {
    guard !others.isEmpty else { return nil }
    let mostNamed = 8
    var names = others.prefix(mostNamed).map { change in
      switch change.fate {
      case .compared: change.name.abridged
      case .added: "\(change.name.abridged) (added)"
      case .dropped: "\(change.name.abridged) (dropped)"
      }
    }
    if others.count > mostNamed { names.append("…") }
    let subject = others.count.counted("other sheet differs", plural: "other sheets differ")
    return Notice("\(subject): \(names.joined(separator: ", "))")
  }
}

/// The tables of two inputs, matched by name.
private final class SheetPairs {
  let match: SheetMatch
  let rules: ComparisonRules
  private let old: ComparedInput
  private let new: ComparedInput
  private let oldNames: [String]
  private let newNames: [String]
  private let work: WorkHandle
  /// By the new table's index, of those that formulas have asked for.
  private var alignments: [Int: SheetAlignment?] = [:]

  init(old: ComparedInput, new: ComparedInput, home: Int, rules: ComparisonRules, _ work: WorkHandle) throws {
    self.old = old
    self.new = new
    self.rules = rules
    self.work = work
    oldNames = try old.tableNames(work)
    newNames = try new.tableNames(work)
    // A file that was reloaded may have lost the table that was opened first.
    let newHome = newNames.indices.contains(home) ? home : new.opened.index
    match = SheetMatch(
      old: SheetMatch.Listing(names: oldNames, home: old.opened.index),
      new: SheetMatch.Listing(names: newNames, home: newHome))
  }

  func diff(at index: Int) throws -> DiffTable {
    try DiffTable(comparison(at: index) { try self.alignment(ofSheet: $0, seenFrom: index) }, work)
  }

  /// In an archive or a folder, a workbook's sheets are named as in `book.xlsx: Sheet1`. Their own names have no colon.
  func alignment(ofSheet name: String, seenFrom asking: Int) throws -> SheetAlignment? {
    let own = newNames[ifPresent: asking] ?? ""
    let book = own.lastIndex(of: ":").map { own[...$0] + " " } ?? ""
    let wanted = (book + name).lowercased()
    guard let index = newNames.firstIndex(where: { $0.lowercased() == wanted }) else { return nil }
    if let known = alignments[index] { return known }
    let alignment = try comparison(at: index, otherSheets: nil).alignment
    alignments[index] = .some(alignment)
    return alignment
  }

  /// A table with no namesake is compared with an empty one. One that lacks the key's columns has its key guessed.
  private func comparison(at index: Int, otherSheets: Comparison.OtherSheets?) throws -> Comparison {
    let nothing = MemoryTable(schema: Schema(origin: .derived, columns: []), rows: [])
    let oldTable = try match.olds[index].map { try old.table(at: $0, among: oldNames, work) } ?? nothing
    let newTable = try new.table(at: index, among: newNames, work)
    var own = rules
    if try !Comparison.canUse(key: rules.key, old: oldTable, new: newTable, work) { own.key = [] }
    return try Comparison(old: oldTable, new: newTable, rules: own, otherSheets: otherSheets, work)
  }
}

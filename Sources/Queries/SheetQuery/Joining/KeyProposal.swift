import SheetBase
import SheetTable
import SheetValues
import SheetWork

/// Columns by which two tables might be joined, judged by their first rows.
package struct KeyProposal: Sendable {
  /// The different values in the first rows of a column.
  private struct Sample {
    let values: TextIndex = TextIndex()
    var filledCells: Int = 0
    var isUnique: Bool { values.count == filledCells }
  }

  private static let ourRows: Int = 1000
  private static let theirRows: Int = 20_000
  private static let mostColumns: Int = 100
  private static let mostProposals: Int = 12

  package let pairs: [JoinKeys.Pair]
  /// Of the different values in our first rows, how many the other table's have. Nil for several columns.
  package private(set) var found: (count: Int, of: Int)?
  private var score: Double = 0

  /// The likeliest first. `chosen` are the columns that the user is on.
  package static func all(
    for ours: any Table, and theirs: any Table, preferring chosen: [ColumnID], _ work: WorkHandle
  ) throws -> [KeyProposal] {
    let (left, right) = (ours.schema, theirs.schema)
    let namesakes: [JoinKeys.Pair] = left.columnIDs.prefix(Limit.columns / mostColumns).compactMap { column in
      let name = left[column].name.lowercased()
      return right.columnIDs.first { right[$0].name.lowercased() == name }.map { (column, $0) }
    }
    let ourColumns = (chosen + namesakes.map(\.ours) + left.columnIDs).withoutRepeats().prefix(mostColumns)
    let theirColumns = (namesakes.map(\.theirs) + right.columnIDs).withoutRepeats().prefix(mostColumns)
    let ourSamples = try samples(of: Array(ourColumns), in: ours, rows: ourRows, work)
    let theirSamples = try samples(of: Array(theirColumns), in: theirs, rows: theirRows, work)
    var proposals: [KeyProposal] = []
    for (ourColumn, ourSample) in zip(ourColumns, ourSamples) {
      try work.check()
      for (theirColumn, theirSample) in zip(theirColumns, theirSamples) {
        let isNamesake = namesakes.contains { $0 == (ourColumn, theirColumn) }
        var proposal = KeyProposal((ourColumn, theirColumn), ours: ourSample, theirs: theirSample)
        guard isNamesake || proposal.score > 0 else { continue }
        // Small numbers are found in many columns by chance, which a name such as `customer_id` for `id` is not.
        let isAlike = left[ourColumn].name.lowercased().hasSuffix(right[theirColumn].name.lowercased())
        let areNumbers = left[ourColumn].type.kind == .number
        guard isAlike || !areNumbers || theirSample.isUnique else { continue }
        proposal.score *= isAlike ? 4 : areNumbers ? 0.25 : 1
        if chosen.contains(ourColumn) { proposal.score *= 1.5 }
        proposals.append(proposal)
      }
    }
    proposals = Array(proposals.sorted { $0.score > $1.score }.prefix(mostProposals))
    let selected = namesakes.filter { chosen.contains($0.ours) }
    if selected.count > 1 { return [KeyProposal(pairs: selected)] + proposals }
    guard namesakes.count > 1 else { return proposals }
    // Where no one column tells the other table's rows apart, all that the two share are likely to.
    let best = proposals.first.flatMap { theirColumns.firstIndex(of: $0.pairs[0].theirs) }
    let isOneEnough = best.map { theirSamples[$0].isUnique } ?? false
    proposals.insert(KeyProposal(pairs: namesakes), at: isOneEnough ? proposals.count : 0)
    return proposals
  }

  private init(pairs: [JoinKeys.Pair]) { self.pairs = pairs }

  private init(_ pair: JoinKeys.Pair, ours: Sample, theirs: Sample) {
    pairs = [pair]
    let count = (0..<ours.values.count).count { theirs.values.contains(ours.values[$0]) }
    found = (count, ours.values.count)
    guard count > 0 else { return }
    let share = Double(count) / Double(ours.values.count)
    let distinctness = Double(theirs.values.count) / Double(theirs.filledCells)
    score = share * distinctness * Double(Int.bitWidth - count.leadingZeroBitCount)
  }

  private static func samples(of columns: [ColumnID], in table: any Table, rows: Int, _ work: WorkHandle) throws
    -> [Sample]
  {
    let schema = table.schema
    let readers = columns.map { RowIdentities([RowIdentities.Key($0, type: schema[$0].type)], needsEveryKey: true) }
    var samples = columns.map { _ in Sample() }
    try table.forEachFirstBlock(rows: rows, columns: columns, work) { block in
      for (index, reader) in readers.enumerated() {
        for identity in reader.identities(in: block) where !identity.isEmpty {
          _ = samples[index].values.number(of: identity)
          samples[index].filledCells += 1
        }
      }
    }
    return samples
  }
}

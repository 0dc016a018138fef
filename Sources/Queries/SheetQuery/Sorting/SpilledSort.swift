import SheetBase
import SheetTable
import SheetWork

extension Sorter {
  /// The sections that start in one part of the order, and the groups at its two ends.
  private struct PartSections {
    var sections: [(start: Int, identity: UInt64)] = []
    var first: [UInt8] = []
    var last: [UInt8] = []
  }

  /// Only the order itself is held.
  func sortBySpilling(misfits: inout Misfits) throws -> Result {
    let records = try SortedRecords(pileOfKeys(misfits: &misfits), work)
    let order = Buffer<UInt32>(capacity: records.count)
    order.count = records.count
    let parts = try records.map(work) { part in
      for place in part.places {
        let key = part[place].key
        order[place] = UInt32(bigEndian: key.part(from: key.count - MemoryLayout<UInt32>.size).packed.second)
      }
      return keys[0].isGroup ? Self.sections(in: part) : PartSections()
    }
    var result = Result(order: order)
    var last: [UInt8]?
    for part in parts where !part.sections.isEmpty {
      result.sections += part.sections.dropFirst(part.first == last ? 1 : 0)
      last = part.last
    }
    return result
  }

  /// Each ends with its row's rank, which keeps the sort stable.
  private func pileOfKeys(misfits: inout Misfits) throws -> RecordPile {
    let pile = RecordPile()
    let typed = keys.map { (key: $0, type: types[$0.column]) }
    let states = try scan.reduce {
      (maker: RowKeyMaker(keys: typed), writer: RecordPile.Writer(pile))
    } visit: { state, block in
      let packed = state.maker.makeKeys(for: block, kept: kept)
      var rank = kept?.rank(block.firstRow) ?? block.firstRow
      try Self.checkLimit(rows: rank + packed.count)
      try packed.forEachKey { key, groupLength in
        try state.writer.add { bytes in
          bytes.append(key)
          bytes.append(bitsOf: UInt32(truncatingIfNeeded: rank).bigEndian)
        } payload: { bytes in
          if groupLength > 0 { bytes.append(bitsOf: groupLength) }
        }
        rank += 1
      }
    }
    for state in states {
      try state.writer.finish()
      misfits.add(state.maker.misfits)
    }
    return pile
  }

  private static func sections(in part: SortedRecords.Part) -> PartSections {
    var found = PartSections()
    for place in part.places {
      let group = part[place].key.part(0, Int(part[place].payload.packed))
      guard !found.last.withUnsafeBufferPointer(group.equals) else { continue }
      found.sections.append((place, KeyWriter.identity(in: group)))
      found.last = Array(group)
      if found.first.isEmpty { found.first = found.last }
    }
    return found
  }
}

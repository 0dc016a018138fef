import SheetBase
import SheetIO
import SheetPlatform

/// A sheet's data rows in a spool, in segments that are each read back whole. One thread adds while any others read.
final class RowStore: Sendable {
  struct Segment {
    /// The table's indexes.
    var rows: Range<Int>
    var lastNumber: Int
    var bytes: Range<Int>
    /// How many of its rows a block should take at most, since a run of equal rows is spelled out there.
    var longestSpan: Int
  }

  /// Records that are not yet in the spool.
  private struct Pending {
    let records: Buffer<UInt8> = Buffer()
    var rows: Range<Int> = 0..<0
    var weight: Int = 0
    var lastNumber: Int = 0
    var heaviestRun: Int = 0
    var offset: Int = 0
  }

  /// A segment whose rows can be reached one by one.
  private struct OpenSegment {
    let rows: Range<Int>
    /// What `runs` point into.
    let bytes: Buffer<UInt8>
    var runs: [(rows: Range<Int>, record: RowRecord)] = []
  }

  private let spool: Spool
  private let segments: Locked<[Segment]> = Locked([])
  private let pending: Locked<Pending> = Locked(Pending())
  /// The segments that the screen used last, the latest first.
  private let recent: Locked<[OpenSegment]> = Locked([])

  private static let segmentWeight: Int = 128 << 10
  private static let spanWeight: Int = 1 << 20
  private static let longestSpan: Int = 8192
  private static let recentCount: Int = 4

  init(signal: ProgressSignal) { spool = Spool(signal: signal) }

  /// The rows that can be read back.
  var count: Int { segments.with { $0.last?.rows.upperBound ?? 0 } }

  var lastNumber: Int { segments.with { $0.last?.lastNumber ?? 0 } }

  func append(_ record: RowRecord) throws {
    let isFull = pending.with { pending in
      record.write(to: pending.records)
      pending.rows = pending.rows.lowerBound..<pending.rows.upperBound + Int(record.header.rows)
      pending.lastNumber = record.lastNumber
      pending.weight += Int(record.header.weight) + RowRecord.headerSize
      if record.header.rows > 1 { pending.heaviestRun = max(pending.heaviestRun, Int(record.header.weight)) }
      return max(pending.weight, pending.records.count) >= Self.segmentWeight
    }
    if isFull { try flush() }
  }

  func flush() throws {
    try pending.with { pending in
      guard !pending.rows.isEmpty else { return }
      try spool.append(pending.records.contents)
      let segment = Segment(
        rows: pending.rows, lastNumber: pending.lastNumber,
        bytes: pending.offset..<pending.offset + pending.records.count,
        longestSpan: (Self.spanWeight / max(1, pending.heaviestRun)).clamped(1, Self.longestSpan))
      segments.with { $0.append(segment) }
      pending.rows = segment.rows.upperBound..<segment.rows.upperBound
      pending.offset = segment.bytes.upperBound
      pending.records.count = 0
      pending.weight = 0
      pending.heaviestRun = 0
    }
  }

  func segment(holding index: Int) -> Segment? {
    guard index >= 0 else { return nil }
    return segments.with { all in
      let found = all.indices.firstIndex(past: { all[$0].rows.upperBound > index })
      return all[ifPresent: found]
    }
  }

  /// Visits each of `rows` with its number, reading into `records`.
  @inline(__always) func forEach(of rows: Range<Int>, using records: Buffer<UInt8>, _ visit: (RowRecord, Int) -> Void)
    throws
  {
    var next = rows.lowerBound
    while next < rows.upperBound {
      guard let segment = segment(holding: next) else { throw Failure.inputChanged }
      try read(segment, into: records)
      Self.forEach(of: rows, in: records, firstIndex: segment.rows.lowerBound, visit)
      next = segment.rows.upperBound
    }
  }

  /// Visits the records that have these numbers, with runs cut to fit, reading into `records`.
  func forEach(numbered numbers: ClosedRange<Int>, using records: Buffer<UInt8>, _ visit: (RowRecord) throws -> Void)
    throws
  {
    let all = segments.current
    let first = all.indices.firstIndex(past: { all[$0].lastNumber >= numbers.lowerBound })
    for segment in all[first...] {
      try read(segment, into: records)
      try RowRecord.forEach(in: records.contents) { record in
        guard record.number <= numbers.upperBound else { return false }
        if record.lastNumber >= numbers.lowerBound { try visit(record.limited(to: Range(numbers))) }
        return true
      }
      if segment.lastNumber >= numbers.upperBound { return }
    }
  }

  /// Visits one row, if it can be read.
  func visit(_ index: Int, _ visit: (RowRecord, Int) -> Void) {
    recent.with { recent in
      if let found = recent.firstIndex(where: { $0.rows.contains(index) }) {
        let latest = recent.remove(at: found)
        recent.insert(latest, at: 0)
      } else {
        let bytes = recent.count < Self.recentCount ? Buffer() : recent.removeLast().bytes
        guard let segment = segment(holding: index), let opened = try? open(segment, using: bytes) else { return }
        recent.insert(opened, at: 0)
      }
      let runs = recent[0].runs
      guard let run = runs[ifPresent: runs.indices.firstIndex(past: { runs[$0].rows.upperBound > index })] else {
        return
      }
      visit(run.record, run.record.number + index - run.rows.lowerBound)
    }
  }

  private func open(_ segment: Segment, using bytes: Buffer<UInt8>) throws -> OpenSegment {
    try read(segment, into: bytes)
    var opened = OpenSegment(rows: segment.rows, bytes: bytes)
    RowRecord.forEach(in: bytes.contents) { record in
      let start = opened.runs.last?.rows.upperBound ?? segment.rows.lowerBound
      opened.runs.append((start..<start + Int(record.header.rows), record))
      return true
    }
    return opened
  }

  private func read(_ segment: Segment, into records: Buffer<UInt8>) throws {
    try spool.read(segment.bytes, into: records)
    guard records.count == segment.bytes.count else { throw Failure.inputChanged }
  }

  @inline(__always) private static func forEach(
    of rows: Range<Int>, in records: Buffer<UInt8>, firstIndex: Int, _ visit: (RowRecord, Int) -> Void
  ) {
    var start = firstIndex
    RowRecord.forEach(in: records.contents) { record in
      let end = start + Int(record.header.rows)
      for index in (start..<end).clamped(to: rows) { visit(record, record.number + index - start) }
      start = end
      return end < rows.upperBound
    }
  }
}
